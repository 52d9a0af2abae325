//! Many games at once: the survey and the table of Tribonacci starts.

use serde::{Serialize, Serializer};

use super::{data, label::Labels};
use crate::{
    app::{
        command::Response,
        output::{Cell, Failure, Format, Table},
        render::{Renderer, TermStyle, Tone},
    },
    lang::number::with_commas,
    solve::ducci::Game,
};

/// Four corners of this many characters fit a line of the table.
const LONGEST_LABEL: usize = 14;

pub(super) struct TribonacciScore {
    pub index: u32,
    pub game: Game,
}

#[derive(Serialize)]
struct TribonacciRecord {
    #[serde(flatten)]
    outcome: data::GameOutcome,
    k: u32,
}

impl Serialize for TribonacciScore {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        TribonacciRecord { outcome: data::GameOutcome::of(&self.game), k: self.index }.serialize(to)
    }
}

#[derive(Serialize)]
pub(super) struct TribonacciScores<'a>(pub &'a [TribonacciScore]);

impl Response for TribonacciScores<'_> {
    fn text(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        let labels = Labels { unicode: out.style().unicode, ..Labels::DATA };
        let mut table = Table::new("Tribonacci starts", ["k", "a", "b", "c", "d", "steps"]);
        for TribonacciScore { index, game } in self.0 {
            let start = game.start();
            let corners = match out.format() {
                Format::Text => labels.row_within(LONGEST_LABEL, start),
                _ => data::written(start, Labels::DATA),
            };
            let [index, steps] = [*index as usize, game.steps() as usize].map(Cell::Count);
            table.push(
                [index].into_iter().chain(corners.into_iter().map(Cell::Value)).chain([steps]),
            );
        }
        out.print_table(&table)
    }
}

/// How many games with corners up to `largest` take each number of steps.
#[derive(Serialize)]
pub(super) struct Survey<'a> {
    #[serde(skip)]
    pub largest: u32,
    #[serde(rename = "lengths", serialize_with = "by_steps")]
    pub counts: &'a [u64],
}

fn by_steps<S: Serializer>(counts: &[u64], to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(counts.iter().enumerate())
}

impl Response for Survey<'_> {
    fn text(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        let Self { largest, counts } = *self;
        if out.format() == Format::Text {
            return out.print(&histogram(largest, counts, out.style()));
        }
        let mut table =
            Table::new(format!("Games with corners in 0..{largest}"), ["steps", "games"]);
        for (steps, games) in counts.iter().enumerate() {
            table.push([Cell::Count(steps), Cell::Value(games.to_string())]);
        }
        out.print_table(&table)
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
