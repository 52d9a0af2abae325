//! Many games at once: the survey and the table of Tribonacci starts.

use serde_json::{Map, json};

use super::{data, label::Labels};
use crate::{
    app::{
        output::{Cell, Failure, Format, Table},
        render::{Renderer, TermStyle, Tone},
    },
    lang::{diagnostic::Diagnostic, number::with_commas},
    solve::ducci::Game,
};

/// Four corners of this many characters fit a line of the table.
const LONGEST_LABEL: usize = 14;

pub(super) fn tabulate(
    games: &mut dyn Iterator<Item = Result<(u32, Game), Diagnostic>>,
    out: &mut Renderer<'_>,
) -> Result<(), Failure> {
    let labels = Labels { unicode: out.style().unicode, ..Labels::DATA };
    let format = out.format();
    let mut table = Table::new("Tribonacci starts", ["k", "a", "b", "c", "d", "steps"]);
    for played in games {
        let (index, game) = played?;
        if format == Format::Json {
            let mut object = data::outcome(&game);
            object["k"] = index.into();
            out.print_json(&object)?;
            continue;
        }
        let corners = match format {
            Format::Text => labels.row_within(LONGEST_LABEL, game.start()),
            _ => data::written(game.start(), Labels::DATA),
        };
        let corners = corners.into_iter().map(Cell::Value);
        let [index, steps] = [index as usize, game.steps() as usize].map(Cell::Count);
        table.push([index].into_iter().chain(corners).chain([steps]));
    }
    if format == Format::Json { Ok(()) } else { out.print_table(&table) }
}

pub(super) fn survey(largest: u32, counts: &[u64], out: &mut Renderer<'_>) -> Result<(), Failure> {
    match out.format() {
        Format::Json => {
            let lengths: Map<_, _> = (0u32..)
                .zip(counts.iter().copied())
                .map(|(steps, games)| (steps.to_string(), games.into()))
                .collect();
            out.print_json(&json!({ "lengths": lengths }))
        }
        Format::Text => out.print(&histogram(largest, counts, out.style())),
        _ => {
            let mut table =
                Table::new(format!("Games with corners in 0..{largest}"), ["steps", "games"]);
            for (steps, games) in counts.iter().enumerate() {
                table.push([Cell::Count(steps), Cell::Value(games.to_string())]);
            }
            out.print_table(&table)
        }
    }
}

fn histogram(largest: u32, counts: &[u64], style: TermStyle) -> String {
    let (total, most) = (counts.iter().sum::<u64>(), counts.iter().copied().max().unwrap_or(1));
    let width = with_commas(most).len().max("games".len());
    let heading = format!("steps  {:>width$}    share", "games");
    let room = style.width.min(TermStyle::PLAIN.width).saturating_sub(heading.len() + 2);
    let mut lines = vec![style.paint(Tone::Strong, heading)];
    let mut all_steps = 0.0;
    for (steps, &games) in counts.iter().enumerate() {
        let share = games as f64 / total as f64;
        all_steps += share * steps as f64;
        let share = match 100.0 * share {
            ..0.005 => "<0.01".to_owned(),
            percent => format!("{percent:.2}"),
        };
        let bar = match (games as f64 / most as f64 * room as f64).round() as usize {
            0 => style.pick("▏", ".").to_owned(),
            length => "█".repeat(length),
        };
        let (games, bar) = (with_commas(games), style.paint(Tone::Number, bar));
        lines.push(format!("{steps:>5}  {games:>width$}  {share:>6}%  {bar}"));
    }
    let summary = format!(
        "Games with corners in 0..{largest}: {}. Mean score {all_steps:.2}, best {}.",
        with_commas(total),
        counts.len() - 1
    );
    lines.push(style.wrap("", &summary));
    lines.join("\n")
}
