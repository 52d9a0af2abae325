//! Counts of answers, and summaries of puzzles.

use serde::{Serialize, Serializer};

use super::{
    answers::Only,
    conclusion::Caveat,
    written::{print_batch, puzzle_cell, table, yes_or_no},
};
use crate::{
    app::{
        command::Response,
        output::{Cell, Failure, Format},
        render::Renderer,
    },
    lang::diagnostic::counted,
    solve::search::{
        Halt, Options,
        puzzles::{Count, Summary},
    },
};

pub(super) struct OfPuzzle<'a, T> {
    /// As its list names it; `None` for the rules in force.
    pub puzzle: Option<&'a str>,
    pub result: &'a T,
}

/// A long list of puzzles is shown in several of these.
pub(super) struct Counts<'a> {
    pub rows: &'a [OfPuzzle<'a, Count>],
    pub only: Option<Only>,
    pub is_first: bool,
    pub options: &'a Options,
}

pub(super) struct Summaries<'a> {
    pub rows: &'a [OfPuzzle<'a, Summary>],
    pub is_first: bool,
    pub options: &'a Options,
}

#[derive(Serialize)]
struct CountRecord<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    puzzle: Option<&'a str>,
    target: String,
    count: usize,
    complete: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    stopped: Option<String>,
}

#[derive(Serialize)]
struct SummaryRecord<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    puzzle: Option<&'a str>,
    made: usize,
    targets: usize,
    first_gap: Option<String>,
    complete: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    stopped: Option<String>,
}

impl Counts<'_> {
    fn shown(&self) -> impl Iterator<Item = &OfPuzzle<'_, Count>> {
        self.rows.iter().filter(|row| Only::keeps(self.only, row.result.answers > 0))
    }
}

impl Serialize for Counts<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.shown().map(|&OfPuzzle { puzzle, result }| CountRecord {
            puzzle,
            target: result.target.to_string(),
            count: result.answers,
            complete: result.is_complete,
            stopped: result.stopped.map(|halt| halt.to_string()),
        }))
    }
}

impl Response for Counts<'_> {
    fn notes(&self) -> Vec<String> {
        halt_note(self.rows.iter().find_map(|row| row.result.stopped), self.options)
    }

    fn text(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        if let (Format::Text, [OfPuzzle { puzzle: None, result }], None) =
            (out.format(), self.rows, self.only)
        {
            return out.print(&out.style().wrap("", &count_in_words(result)));
        }
        let from_list = self.rows.iter().any(|row| row.puzzle.is_some());
        let mut table = table("Counts", from_list, &["target", "count", "complete"], out.rules());
        for &OfPuzzle { puzzle, result } in self.shown() {
            let target = Cell::Value(result.target.to_string());
            let cells = [target, Cell::Count(result.answers), yes_or_no(result.is_complete)];
            table.push(puzzle_cell(puzzle).chain(cells));
        }
        print_batch(&table, self.is_first, out)
    }
}

fn count_in_words(count: &Count) -> String {
    let (target, answers) = (&count.target, counted(count.answers, "answer"));
    match (count.is_complete, count.answers) {
        (true, 0) => format!("{target} has no answer: every way that the rules allow was tried."),
        (true, _) => format!("{target} has exactly {answers}."),
        (false, 0) => format!("{target} has no answer that the search found; there may be some."),
        (false, _) => {
            format!("{target} has at least {answers}; the search could not try everything.")
        }
    }
}

impl Serialize for Summaries<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.rows.iter().map(|&OfPuzzle { puzzle, result }| SummaryRecord {
            puzzle,
            made: result.made,
            targets: result.targets,
            first_gap: result.first_gap.as_ref().map(ToString::to_string),
            complete: result.is_complete,
            stopped: result.stopped.map(|halt| halt.to_string()),
        }))
    }
}

impl Response for Summaries<'_> {
    fn notes(&self) -> Vec<String> {
        halt_note(self.rows.iter().find_map(|row| row.result.stopped), self.options)
    }

    fn text(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        if let (Format::Text, [OfPuzzle { puzzle: None, result }]) = (out.format(), self.rows) {
            return out.print(&out.style().wrap("", &summary_in_words(result)));
        }
        let from_list = self.rows.iter().any(|row| row.puzzle.is_some());
        let headings = ["made", "targets", "first_gap", "complete"];
        let mut table = table("Summary", from_list, &headings, out.rules());
        for &OfPuzzle { puzzle, result } in self.rows {
            let gap =
                result.first_gap.as_ref().map_or(Cell::Empty, |gap| Cell::Value(gap.to_string()));
            let (made, targets) = (Cell::Count(result.made), Cell::Count(result.targets));
            table.push(puzzle_cell(puzzle).chain([
                made,
                targets,
                gap,
                yes_or_no(result.is_complete),
            ]));
        }
        print_batch(&table, self.is_first, out)
    }
}

fn summary_in_words(summary: &Summary) -> String {
    let made = format!("Made {} of {}", summary.made, counted(summary.targets, "target"));
    match (&summary.first_gap, summary.is_complete) {
        (None, _) => format!("{made}."),
        (Some(gap), true) => format!("{made}; the first gap is {gap}. Every gap is impossible."),
        (Some(gap), false) => {
            format!("{made}; the first gap is {gap}. Not found is not impossible.")
        }
    }
}

fn halt_note(halt: Option<Halt>, options: &Options) -> Vec<String> {
    Vec::from_iter(halt.map(|halt| Caveat::Halted(halt, options).to_string()))
}
