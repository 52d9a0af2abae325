//! A game for a person to read: its rows or its squares, and how it ended.

use std::ops::RangeInclusive;

use super::{data, label::Labels, lines::Lines, squares::Squares};
use crate::{
    budget::{Budget, Stop},
    command::Context,
    console::Failure,
    ducci::{self, Game, Rows},
    number::{Number, with_commas},
    render::{Tone, text},
};

/// A stretch of more steps than this is shown by its two ends.
const LONG: u64 = 40;
const KEPT_AT_EACH_END: u64 = 8;

/// A longer corner is shown by its first digits.
const LONGEST_LABEL: usize = 60;

/// One step, ready to be laid out.
pub(super) struct Shown {
    pub step: u64,
    pub corners: Vec<String>,
    pub remark: Option<&'static str>,
}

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
        let corners = self.labels.row_within(self.room, &self.rows.row(step, &self.budget)?);
        self.has_rounded |= corners.iter().any(|label| Labels::is_approximate(label));
        Ok(Shown { step, corners, remark: remark(self.game, step) })
    }

    /// Whole corners only shrink, so the first rows set the width of all.
    fn widest(&mut self) -> Result<usize, Stop> {
        (0..=self.game.last_step().min(LONG))
            .try_fold(0, |most, step| Ok(widest(&self.shown(step)?.corners).max(most)))
    }

    /// A step, and the corners of the next unless it is the last.
    fn with_sides(&mut self, step: u64) -> Result<(Shown, Vec<String>), Stop> {
        let shown = self.shown(step)?;
        let next = (step < self.game.last_step()).then(|| self.shown(step + 1)).transpose()?;
        Ok((shown, next.map(|next| next.corners).unwrap_or_default()))
    }
}

/// Prints the steps in `runs`, and the verdict.
pub(super) fn print(
    game: &Game,
    runs: &[RangeInclusive<u64>],
    labels: Labels,
    as_squares: bool,
    context: &mut Context<'_>,
) -> Result<(), Failure> {
    let (look, budget) = (context.look(), context.budget.clone());
    let room = if as_squares { Squares::room_for_label(look) } else { LONGEST_LABEL };
    let mut labeller =
        Labeller { game, rows: game.rows(), labels, room, budget, has_rounded: false };
    let start_is_rounded = labeller.shown(0).map(|_| labeller.has_rounded)?;
    let widest_label = labeller.widest()?;
    let mut expected = 0;
    for run in runs {
        if *run.start() > expected {
            let gap = format!("... {} not shown", steps(run.start() - expected));
            context.console.print(&look.paint(Tone::Dim, gap))?;
        }
        expected = run.end().saturating_add(1);
        if as_squares {
            let squares = Squares::new(widest_label, look);
            for first in run.clone().step_by(squares.in_a_band()) {
                let band = (first..=*run.end()).take(squares.in_a_band());
                let band: Result<Vec<_>, _> = band.map(|step| labeller.with_sides(step)).collect();
                context.console.print(&squares.band(&band?))?;
            }
        } else {
            let lines = Lines { look, widest_label, last_step: game.last_step() };
            for step in run.clone() {
                context.console.print(&lines.row(&labeller.shown(step)?))?;
            }
        }
    }
    if start_is_rounded {
        // A line for each corner, unbroken so that it can be copied.
        context.console.print("The start, in full:")?;
        context.console.print(&data::written(game.start(), labels).join("\n"))?;
    }
    context.console.print(&look.paint(Tone::Strong, look.wrap("", &verdict(game))))?;
    match (labeller.has_rounded, runs.len() > 1) {
        (true, _) => context.note("--plain prints every row, with every digit"),
        (_, true) => context.note("--all shows every step"),
        _ => Ok(()),
    }
}

/// Prints the first rows of a game that could not be played to its end.
pub(super) fn print_head(
    start: Vec<Number>,
    labels: Labels,
    context: &mut Context<'_>,
) -> Result<(), Failure> {
    let rows = ducci::unchecked_rows(start, &context.budget).take(KEPT_AT_EACH_END as usize);
    let rows: Vec<_> = rows.map(|row| labels.row_within(LONGEST_LABEL, &row)).collect();
    let widest_label = rows.iter().map(|row| widest(row)).max().unwrap_or(0);
    let lines = Lines { look: context.look(), widest_label, last_step: KEPT_AT_EACH_END };
    (0..).zip(rows).try_for_each(|(step, corners)| {
        context.console.print(&lines.row(&Shown { step, corners, remark: None }))
    })
}

/// The steps worth showing: the ends of the way to the cycle, and those of the cycle.
pub(super) fn excerpts(game: &Game) -> Vec<RangeInclusive<u64>> {
    let mut runs = Vec::new();
    let mut from = 0;
    for (first, last) in [(0, game.steps()), (game.steps(), game.last_step())] {
        if last - first > LONG {
            runs.push(from..=first + KEPT_AT_EACH_END - 1);
            from = last - KEPT_AT_EACH_END + 1;
        }
    }
    runs.push(from..=game.last_step());
    runs
}

/// What is special about a step.
pub(super) fn remark(game: &Game, step: u64) -> Option<&'static str> {
    game.period()?;
    (step == game.steps())
        .then_some("cycle begins")
        .or((step == game.last_step()).then_some("begins again"))
}

/// How the game ended, in a sentence.
pub(super) fn verdict(game: &Game) -> String {
    match (game.period(), game.steps()) {
        (None, 0) => "Score 0: the corners are all zeros already.".to_owned(),
        (None, score) => format!("Score {}: all zeros after {}.", with_commas(score), steps(score)),
        (Some(period), lead) => format!(
            "Never all zeros: a cycle of period {} begins after {}.",
            with_commas(period),
            steps(lead)
        ),
    }
}

fn widest(labels: &[String]) -> usize {
    labels.iter().map(|label| text::width(label)).max().unwrap_or(0)
}

fn steps(count: u64) -> String {
    format!("{} step{}", with_commas(count), if count == 1 { "" } else { "s" })
}
