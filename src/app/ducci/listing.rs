//! A game for a person to read: its rows or its squares, and how it ended.

use super::{
    data,
    label::Labels,
    lines::RowLayout,
    response::{GameLayout, PlayedGame},
    squares::Squares,
    steps::{Shown, remark, steps, verdict},
};
use crate::{
    app::{
        output::Failure,
        render::{Renderer, Tone, text},
    },
    lang::{
        budget::{Budget, Stop},
        number::Number,
    },
    solve::ducci::{End, Game, Rows},
};

/// The rows that set the width of all.
const MEASURED_STEPS: u64 = 40;

/// A longer corner is shown by its first digits.
const LONGEST_LABEL: usize = 60;
const LONGEST_ENDLESS_LABEL: usize = 20;

/// Writes the steps of a game.
struct Labeller<'a> {
    game: &'a Game,
    rows: Rows<'a>,
    labels: Labels,
    room: usize,
    budget: Budget,
    has_rounded: bool,
}

impl Labeller<'_> {
    fn shown(&mut self, step: u64) -> Result<Shown, Stop> {
        let row = self.rows.row(step, &self.budget)?;
        let label = |corner: &Number| {
            let exact = self.labels.exact_within(self.room, corner);
            self.has_rounded |= exact.is_none();
            exact.unwrap_or_else(|| self.labels.rounded(corner))
        };
        let corners = row.iter().map(label).collect();
        Ok(Shown { step, corners, remark: remark(self.game, step) })
    }

    /// Whole corners only shrink, so the first rows set the width of all.
    fn widest(&mut self) -> Result<usize, Stop> {
        (0..=self.game.last_step().min(MEASURED_STEPS))
            .try_fold(0, |most, step| Ok(widest(&self.shown(step)?.corners).max(most)))
    }

    /// A step, and the corners of the next unless it is the last.
    fn with_sides(&mut self, step: u64) -> Result<(Shown, Vec<String>), Stop> {
        let shown = self.shown(step)?;
        let next = (step < self.game.last_step()).then(|| self.shown(step + 1)).transpose()?;
        Ok((shown, next.map(|next| next.corners).unwrap_or_default()))
    }
}

/// Prints the chosen steps, and the verdict.
pub(super) fn print(
    PlayedGame { game, steps: runs, layout, .. }: PlayedGame<'_>,
    labels: Labels,
    out: &mut Renderer<'_>,
) -> Result<(), Failure> {
    let (style, budget) = (out.style(), out.budget().clone());
    let as_squares = layout == GameLayout::Squares;
    // The corners of an endless game are irrational, and often have no form in full.
    let is_endless = game.end() == End::Endless;
    let longest = if is_endless { LONGEST_ENDLESS_LABEL } else { LONGEST_LABEL };
    let room = if as_squares { Squares::room_for_label(style) } else { longest };
    let mut labeller =
        Labeller { game, rows: game.rows(), labels, room, budget, has_rounded: false };
    let start_is_rounded = labeller.shown(0).map(|_| labeller.has_rounded)?;
    let widest_label = labeller.widest()?;
    let mut expected = 0;
    for run in runs {
        if *run.start() > expected {
            let gap = format!("... {} not shown", steps(run.start() - expected));
            out.print(&style.paint(Tone::Dim, gap))?;
        }
        expected = run.end().saturating_add(1);
        if as_squares {
            let squares = Squares::new(widest_label, style);
            for first in run.clone().step_by(squares.in_a_band()) {
                let band = (first..=*run.end()).take(squares.in_a_band());
                let band: Result<Vec<_>, _> = band.map(|step| labeller.with_sides(step)).collect();
                out.print(&squares.band(&band?))?;
            }
        } else {
            let lines = RowLayout { style, widest_label, last_step: game.last_step() };
            for step in run.clone() {
                out.print(&lines.row(&labeller.shown(step)?))?;
            }
        }
    }
    if start_is_rounded && !is_endless {
        // A line for each corner, unbroken so that it can be copied.
        out.print("The start, in full:")?;
        out.print(&data::written(game.start(), labels).join("\n"))?;
    }
    out.print(&style.paint(Tone::Strong, style.wrap("", &verdict(game, labels))))?;
    match (labeller.has_rounded && !is_endless, runs.len() > 1) {
        (true, _) => out.note("--plain prints every row, with every digit"),
        (_, true) => out.note("--all shows every step"),
        _ => Ok(()),
    }
}

/// Prints the first rows of a game that could not be played to its end.
pub(super) fn print_head(
    rows: &[Vec<Number>],
    labels: Labels,
    out: &mut Renderer<'_>,
) -> Result<(), Failure> {
    let rows: Vec<_> = rows.iter().map(|row| labels.row_within(LONGEST_LABEL, row)).collect();
    let widest_label = rows.iter().map(|row| widest(row)).max().unwrap_or(0);
    let lines = RowLayout { style: out.style(), widest_label, last_step: rows.len() as u64 };
    (0..).zip(rows).try_for_each(|(step, corners)| {
        out.print(&lines.row(&Shown { step, corners, remark: None }))
    })
}

fn widest(labels: &[String]) -> usize {
    labels.iter().map(|label| text::width(label)).max().unwrap_or(0)
}
