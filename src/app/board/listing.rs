//! A board's answers beside the best that can be done, and the list of boards.

use std::time::Duration;

use super::{table::Answers, text};
use crate::{
    app::{
        command::{Context, Response},
        output::Failure,
        render::Renderer,
    },
    lang::{budget::Stop, number::Rational, rules::Stock},
    school::teach::board::{Board, Origin, Standing},
    solve::search::{Halt, Options},
};

/// Looking at a board must not turn into a long search, unless `--timeout` allows one.
const PATIENCE: Duration = Duration::from_secs(10);

pub(crate) enum BoardListing {
    /// The player's own answers. `best` has the best that are known, unless the rules allow no search.
    Own { player: Option<String>, own: Standing, given: Standing, best: Option<Answers> },
    /// The answers that were given away.
    Given { player: Option<String>, given: Standing },
    /// All of the player's boards, each with the name of its file.
    Boards(Vec<(String, Board)>),
    /// The board was changed, and that has been said.
    Nothing,
}

impl Response for BoardListing {
    /// Each is a table, whose rows are the records.
    fn json(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        self.text(out)
    }

    fn text(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        match self {
            Self::Own { player, own, given, best } => {
                text::own(player.as_deref(), own, given, best.as_ref(), out)
            }
            Self::Given { player, given } => text::given(player.as_deref(), given, out),
            Self::Boards(boards) => text::boards(boards, out),
            Self::Nothing => Ok(()),
        }
    }
}

pub(super) fn own(board: &Board, context: &mut Context<'_>) -> Result<BoardListing, Failure> {
    let rules = context.rules();
    let given = board.standing(Origin::Given, rules, &context.budget)?;
    let own = board.standing(Origin::Own, rules, &context.budget)?;
    let best = match rules.stock {
        Stock::Anything => None,
        _ if own.best.is_empty() => Some(Answers::new()),
        _ => Some(search(&own.best, context)?),
    };
    Ok(BoardListing::Own { player: context.settings.player.clone(), own, given, best })
}

pub(super) fn given(board: &Board, context: &Context<'_>) -> Result<BoardListing, Failure> {
    let given = board.standing(Origin::Given, context.rules(), &context.budget)?;
    Ok(BoardListing::Given { player: context.settings.player.clone(), given })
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

pub(super) fn all_boards(context: &mut Context<'_>) -> Result<BoardListing, Failure> {
    let mut boards = Vec::new();
    for store in context.player()?.boards()? {
        let file = store.path().file_name().unwrap_or_default().to_string_lossy();
        match store.load() {
            Ok(board) => boards.push((file.into_owned(), board)),
            Err(error) => context.note(&format!("{file}: {error}"))?,
        }
    }
    Ok(BoardListing::Boards(boards))
}
