//! A game for a program or a document: bare rows, JSON and tables.

use serde::Serialize;

use super::{label::Labels, response::PlayedGame};
use crate::{
    app::{
        output::{Cell, Failure, Table},
        render::Renderer,
    },
    lang::{diagnostic::Diagnostic, number::Number},
    solve::ducci::{End, Game},
};

/// The most that the rows hold in JSON or a table.
const MAX_VALUES: u64 = 100_000;
const MAX_BYTES: usize = 4_000_000;

pub(super) fn print_plain(
    game: &Game,
    labels: Labels,
    out: &mut Renderer<'_>,
) -> Result<(), Failure> {
    game.rows().try_for_each(|row| {
        out.budget().check()?;
        out.print_verbatim(&written(&row, Labels { unicode: false, ..labels }).join(" "))
    })
}

/// The published fields of a game, but for its rows.
#[derive(Serialize)]
pub(super) struct GameOutcome {
    start: Vec<String>,
    steps: u64,
    end: &'static str,
    period: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    factor: Option<String>,
}

impl GameOutcome {
    pub fn of(game: &Game) -> Self {
        Self {
            start: written(game.start(), Labels::DATA),
            steps: game.steps(),
            end: match game.end() {
                End::Zero => "zero",
                End::Cycle => "cycle",
                End::Endless => "endless",
            },
            period: game.period(),
            factor: game.factor().map(|factor| Labels::DATA.full(factor)),
        }
    }
}

#[derive(Serialize)]
pub(super) struct GameRecord {
    #[serde(flatten)]
    outcome: GameOutcome,
    /// `None` if they are too large.
    rows: Option<Vec<Vec<String>>>,
}

impl From<PlayedGame<'_>> for GameRecord {
    fn from(PlayedGame { game, .. }: PlayedGame<'_>) -> Self {
        Self { outcome: GameOutcome::of(game), rows: all_rows(game) }
    }
}

pub(super) fn print_table(game: &Game, out: &mut Renderer<'_>) -> Result<(), Failure> {
    let rows = all_rows(game).ok_or_else(|| {
        Diagnostic::limit("this game passes the limit for a table: 100,000 numbers, or 4 MB")
            .with_help("--plain prints every row")
    })?;
    let corners = (1..=game.start().len()).map(|corner| format!("corner {corner}"));
    let mut table = Table::new("The four numbers game", ["step".into()].into_iter().chain(corners));
    for (step, row) in [written(game.start(), Labels::DATA)].into_iter().chain(rows).enumerate() {
        table.push([Cell::Count(step)].into_iter().chain(row.into_iter().map(Cell::Value)));
    }
    out.print_table(&table)
}

pub(super) fn written(row: &[Number], labels: Labels) -> Vec<String> {
    row.iter().map(|corner| labels.full(corner)).collect()
}

/// `None` if they are too large.
fn all_rows(game: &Game) -> Option<Vec<Vec<String>>> {
    if game.last_step().saturating_mul(game.start().len() as u64) > MAX_VALUES {
        return None;
    }
    let mut bytes = 0;
    let rows = game.rows().map(|row| {
        let row = written(&row, Labels::DATA);
        bytes += row.iter().map(String::len).sum::<usize>();
        (bytes <= MAX_BYTES).then_some(row)
    });
    rows.collect()
}
