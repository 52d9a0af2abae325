//! A game for a person to read: its rows or its shapes, and how it ended.

use std::ops::RangeInclusive;

use super::{data, label::Labels};
use crate::{
    command::Context,
    console::Failure,
    ducci::Game,
    number::with_commas,
    render::{Look, Tone, text},
};

/// A stretch of more steps than this is shown by its two ends.
const LONG: u64 = 40;
const KEPT_AT_EACH_END: u64 = 8;

/// Room for the longest remark beside a row.
const REMARK_WIDTH: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layout {
    Rows,
}

pub(super) struct Listing<'a> {
    pub game: &'a Game,
    pub labels: Labels,
    pub layout: Layout,
    pub all: bool,
}

/// One step, ready to be laid out.
pub(super) struct Shown {
    pub step: u64,
    pub corners: Vec<String>,
    pub remark: Option<&'static str>,
}

impl Listing<'_> {
    pub fn print(&self, context: &mut Context<'_>) -> Result<(), Failure> {
        let look = context.look();
        let width = self.widest_label(context)?;
        let mut rows = self.game.rows();
        let (mut expected, mut is_approximate) = (0, false);
        let runs = if self.all { vec![0..=self.game.last_step()] } else { self.excerpts() };
        for run in &runs {
            if *run.start() > expected {
                let gap = format!("... {} not shown", steps(run.start() - expected));
                context.console.print(&look.paint(Tone::Dim, gap))?;
            }
            expected = run.end().saturating_add(1);
            for step in run.clone() {
                context.budget.check()?;
                let corners: Vec<_> =
                    rows.row(step).iter().map(|one| self.labels.short(one)).collect();
                is_approximate |= corners.iter().any(|label| Labels::is_approximate(label));
                let shown = Shown { step, corners, remark: self.remark(step) };
                context.console.print(&self.row(&shown, width, look))?;
            }
        }
        if is_approximate {
            self.print_start(context)?;
        }
        context.console.print(&look.paint(Tone::Strong, look.wrap("", &verdict(self.game))))?;
        match (is_approximate, runs.len() > 1) {
            (true, _) => context.note("--plain prints every row, with every digit"),
            (_, true) => context.note("--all shows every step"),
            _ => Ok(()),
        }
    }

    /// The ends of the way to the cycle, and of the cycle.
    fn excerpts(&self) -> Vec<RangeInclusive<u64>> {
        let mut runs = Vec::new();
        let mut from = 0;
        for (first, last) in [(0, self.game.steps()), (self.game.steps(), self.game.last_step())] {
            if last - first > LONG {
                runs.push(from..=first + KEPT_AT_EACH_END - 1);
                from = last - KEPT_AT_EACH_END + 1;
            }
        }
        runs.push(from..=self.game.last_step());
        runs
    }

    /// Whole corners only shrink, so the first rows set the width of all. A fraction may outgrow it.
    fn widest_label(&self, context: &Context<'_>) -> Result<usize, Failure> {
        let (mut rows, mut widest) = (self.game.rows(), 0);
        for step in 0..=self.game.last_step().min(LONG) {
            context.budget.check()?;
            let row = rows.row(step);
            widest =
                row.iter().map(|one| text::width(&self.labels.short(one))).fold(widest, usize::max);
        }
        Ok(widest)
    }

    fn remark(&self, step: u64) -> Option<&'static str> {
        self.game.period()?;
        (step == self.game.steps())
            .then_some("cycle begins")
            .or((step == self.game.last_step()).then_some("begins again"))
    }

    /// A row that is too wide goes on in further lines.
    fn row(&self, shown: &Shown, width: usize, look: Look) -> String {
        let margin = self.game.last_step().to_string().len() + 1;
        let room = look.width.saturating_sub(margin);
        let gap = if shown.corners.len() * (width + 2) + REMARK_WIDTH <= room { "  " } else { " " };
        let mut lines =
            vec![look.paint(Tone::Dim, format!("{:>margin$}", format!("{}:", shown.step)))];
        let mut used = 0;
        let corners = shown.corners.iter().map(|corner| format!("{gap}{corner:>width$}"));
        let remark = shown.remark.map(|remark| look.paint(Tone::Warning, format!("  <- {remark}")));
        for piece in corners.chain(remark) {
            let needed = text::width(&piece);
            if used > 0 && used + needed > room {
                lines.push(format!("\n{:margin$}", ""));
                used = 0;
            }
            used += needed;
            lines.push(piece);
        }
        lines.concat()
    }

    /// A line for each corner, unbroken so that it can be copied.
    fn print_start(&self, context: &mut Context<'_>) -> Result<(), Failure> {
        let start = self.game.start();
        if !start.iter().any(|corner| Labels::is_approximate(&self.labels.short(corner))) {
            return Ok(());
        }
        context.console.print("The start, in full:")?;
        context.console.print(&data::written(start, self.labels).join("\n"))
    }
}

/// How the game ended, in a sentence.
pub(super) fn verdict(game: &Game) -> String {
    match (game.period(), game.steps()) {
        (None, 0) => "Score 0: the corners are all zeros already.".to_owned(),
        (None, score) => format!("Score {score}: all zeros after {}.", steps(score)),
        (Some(period), lead) => format!(
            "Never all zeros: a cycle of period {} begins after {}.",
            with_commas(period),
            steps(lead)
        ),
    }
}

fn steps(count: u64) -> String {
    format!("{} step{}", with_commas(count), if count == 1 { "" } else { "s" })
}
