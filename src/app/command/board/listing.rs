//! A board's answers beside the best that can be done, and the list of boards.

use std::{collections::BTreeMap, time::Duration};

use crate::{
    app::{
        command::Context,
        output::{Failure, Output, board::BoardOutput},
    },
    lang::{budget::Stop, number::Rational, rules::Stock, syntax::Expr},
    school::teach::board::{Board, Origin},
    solve::search::{Halt, Options},
};

/// Looking at a board must not turn into a long search, unless `--timeout` allows one.
const PATIENCE: Duration = Duration::from_secs(10);

type Answers = BTreeMap<Rational, Expr>;

pub(super) fn show(
    board: &Board,
    origin: Origin,
    context: &mut Context<'_>,
) -> Result<(), Failure> {
    let (rules, player) = (context.rules(), context.settings.player.as_deref());
    let given = &board.standing(Origin::Given, rules, &context.budget)?;
    if origin == Origin::Given {
        return context.show(Output::Board(BoardOutput::Given { player, given }));
    }
    let own = &board.standing(Origin::Own, rules, &context.budget)?;
    let best = match rules.stock {
        Stock::Anything => None,
        _ if own.best.is_empty() => Some(Answers::new()),
        _ => Some(search(&own.best, context)?),
    };
    context.show(Output::Board(BoardOutput::Own { player, own, given, best: best.as_ref() }))
}

/// The best answers to the same targets; none if the search cannot finish.
fn search(answers: &Answers, context: &mut Context<'_>) -> Result<Answers, Failure> {
    let targets: Vec<Rational> = answers.keys().cloned().collect();
    let options = Options::default();
    context.budget = context.host.budget(context.settings.timeout.or(Some(PATIENCE)));
    let report =
        context.with_solver(|solver, budget| solver.solve(&targets, &options, budget))??;
    match report.stopped {
        None => {
            let found = targets.into_iter().zip(&report.results);
            Ok(found.filter_map(|(target, it)| Some((target, it.answer()?.expr.clone()))).collect())
        }
        Some(Halt::Stopped(Stop::Interrupted)) => Err(Stop::Interrupted.into()),
        Some(halt) => {
            context.note(&format!("the best answers are not known, since {halt}"))?;
            Ok(Answers::new())
        }
    }
}

pub(super) fn all_boards(context: &mut Context<'_>) -> Result<(), Failure> {
    let mut boards = Vec::new();
    for store in context.player()?.boards()? {
        let file = store.path().file_name().unwrap_or_default().to_string_lossy();
        match store.load() {
            Ok(board) => boards.push((file.into_owned(), board)),
            Err(error) => context.note(&format!("{file}: {error}"))?,
        }
    }
    context.show(Output::Board(BoardOutput::Boards(&boards)))
}
