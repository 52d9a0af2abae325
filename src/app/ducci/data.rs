//! A game for a program or a document: bare rows, JSON and tables.

use serde_json::{Value, json};

use super::label::Labels;
use crate::{
    app::{
        output::{Cell, Failure, Table},
        render::Renderer,
    },
    lang::{
        budget::{Budget, Stop},
        diagnostic::Diagnostic,
        number::Number,
    },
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

pub(super) fn print_json(game: &Game, out: &mut Renderer<'_>) -> Result<(), Failure> {
    let mut object = outcome(game);
    object["rows"] = all_rows(game, out.budget())?.into();
    out.print_json(&object)
}

/// All the fields but `rows`.
fn outcome(game: &Game) -> Value {
    let end = match game.end() {
        End::Zero => "zero",
        End::Cycle => "cycle",
        End::Endless => "endless",
    };
    let start = written(game.start(), Labels::DATA);
    let mut object =
        json!({"start": start, "steps": game.steps(), "end": end, "period": game.period()});
    if let Some(factor) = game.factor() {
        object["factor"] = Labels::DATA.full(factor).into();
    }
    object
}

pub(super) fn print_table(game: &Game, out: &mut Renderer<'_>) -> Result<(), Failure> {
    let rows = all_rows(game, out.budget())?.ok_or_else(|| {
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
fn all_rows(game: &Game, budget: &Budget) -> Result<Option<Vec<Vec<String>>>, Stop> {
    if game.last_step().saturating_mul(game.start().len() as u64) > MAX_VALUES {
        return Ok(None);
    }
    let (mut rows, mut bytes) = (Vec::new(), 0);
    for row in game.rows() {
        budget.check()?;
        let row = written(&row, Labels::DATA);
        bytes += row.iter().map(String::len).sum::<usize>();
        if bytes > MAX_BYTES {
            return Ok(None);
        }
        rows.push(row);
    }
    Ok(Some(rows))
}
