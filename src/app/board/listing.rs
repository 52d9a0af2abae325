//! A board's answers beside the best that can be done, and the list of boards.

use std::time::Duration;

use serde::Serialize;

use super::table::{self, Answers};
use crate::{
    app::{
        command::Context,
        output::{Cell, Failure, Table},
    },
    lang::{budget::Stop, number::Rational, rules::Stock},
    school::teach::board::{self, Board, FoundBy, Standing},
    solve::search::{Halt, Options},
};

/// Looking at a board must not turn into a long search, unless `--timeout` allows one.
const PATIENCE: Duration = Duration::from_secs(10);

/// The answers on a board.
#[derive(Serialize)]
#[serde(transparent)]
pub(super) struct BoardListing {
    /// A row for the best answer to each target.
    pub table: Table,
    #[serde(skip)]
    pub standing: Standing,
    /// Absent where the answers that were given away are the ones listed.
    #[serde(skip)]
    pub given: Option<Standing>,
    /// The best answers that are known, unless the rules allow no search.
    #[serde(skip)]
    pub best: Option<Answers>,
}

impl BoardListing {
    pub fn own(board: &Board, context: &mut Context<'_>) -> Result<Self, Failure> {
        let rules = context.rules();
        let given = Some(board.standing(FoundBy::Given, rules, &context.budget)?);
        let standing = board.standing(FoundBy::Own, rules, &context.budget)?;
        let best = match rules.stock {
            Stock::Anything => None,
            _ if standing.best.is_empty() => Some(Answers::new()),
            _ => Some(search(&standing.best, context)?),
        };
        let table = table::measured(&standing.best, best.as_ref(), title(context), rules);
        Ok(Self { table, standing, given, best })
    }

    pub fn given(board: &Board, context: &Context<'_>) -> Result<Self, Failure> {
        let standing = board.standing(FoundBy::Given, context.rules(), &context.budget)?;
        let table = table::measured(&standing.best, None, title(context), context.rules());
        Ok(Self { table, standing, given: None, best: None })
    }
}

fn title(context: &Context<'_>) -> String {
    let whose = context.settings.player.as_ref().map(|name| format!("{name}'s board, "));
    whose.unwrap_or_default() + &board::puzzle(context.rules())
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
            context.note(format!("the best answers are not known, since {halt}"))?;
            Ok(Answers::new())
        }
    }
}

pub(super) fn all_boards(context: &mut Context<'_>) -> Result<Table, Failure> {
    let mut table = Table::new("Boards", ["puzzle", "own", "given", "file"]);
    for store in context.player()?.boards()? {
        let file = store.path().file_name().unwrap_or_default().to_string_lossy();
        match store.load() {
            Ok(board) => table.push([
                Cell::Text(board.puzzle().to_owned()),
                Cell::Count(board.stored(FoundBy::Own)),
                Cell::Count(board.stored(FoundBy::Given)),
                Cell::Code(file.into_owned()),
            ]),
            Err(error) => context.note(format!("{file}: {error}"))?,
        }
    }
    Ok(table)
}
