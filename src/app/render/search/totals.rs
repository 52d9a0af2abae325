//! Counts of answers, and summaries of puzzles.

use serde::Serialize;

use super::written::{print_batch, puzzle_cell, table, yes_or_no};
use crate::{
    app::{
        output::{
            Cell, Failure, Format,
            search::{Batch, OfPuzzle},
        },
        render::Renderer,
    },
    lang::diagnostic::counted,
    solve::search::{
        Halt,
        puzzles::{Count, Summary},
    },
};

/// One line of JSON: `fields`, and those that counts and summaries share.
#[derive(Serialize)]
struct Line<'a, T> {
    #[serde(skip_serializing_if = "Option::is_none")]
    puzzle: Option<&'a str>,
    #[serde(flatten)]
    fields: T,
    complete: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    stopped: Option<String>,
}

#[derive(Serialize)]
struct CountFields {
    target: String,
    count: usize,
}

#[derive(Serialize)]
struct SummaryFields {
    made: usize,
    targets: usize,
    first_gap: Option<String>,
}

pub(super) fn counts(
    batch: Batch<'_, OfPuzzle<'_, &[Count]>>,
    out: &mut Renderer<'_>,
) -> Result<(), Failure> {
    let rows: Vec<(Option<&str>, &Count)> = batch
        .items
        .iter()
        .flat_map(|item| item.result.iter().map(|count| (item.puzzle, count)))
        .collect();
    match (out.format(), rows.as_slice()) {
        (Format::Json, _) => rows.iter().try_for_each(|&(puzzle, count)| {
            let fields = CountFields { target: count.target.to_string(), count: count.answers };
            let stopped = count.stopped.map(|halt| halt.to_string());
            out.print_json(&Line { puzzle, fields, complete: count.is_complete, stopped })
        }),
        (Format::Text, [(None, count)]) => out.print(&out.style().wrap("", &count_in_words(count))),
        _ => {
            let from_list = rows.iter().any(|(puzzle, _)| puzzle.is_some());
            let mut table =
                table("Counts", from_list, &["target", "count", "complete"], out.rules());
            for &(puzzle, count) in &rows {
                let cells = [
                    Cell::Value(count.target.to_string()),
                    Cell::Count(count.answers),
                    yes_or_no(count.is_complete),
                ];
                table.push(puzzle_cell(puzzle).chain(cells));
            }
            print_batch(&table, batch.is_first, out)
        }
    }?;
    note_halt(rows.iter().find_map(|(_, count)| count.stopped), out)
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

pub(super) fn summaries(
    batch: Batch<'_, OfPuzzle<'_, &Summary>>,
    out: &mut Renderer<'_>,
) -> Result<(), Failure> {
    let first_gap = |summary: &Summary| summary.first_gap.as_ref().map(ToString::to_string);
    match (out.format(), batch.items) {
        (Format::Json, items) => items.iter().try_for_each(|&OfPuzzle { puzzle, result }| {
            let fields = SummaryFields {
                made: result.made,
                targets: result.targets,
                first_gap: first_gap(result),
            };
            let stopped = result.stopped.map(|halt| halt.to_string());
            out.print_json(&Line { puzzle, fields, complete: result.is_complete, stopped })
        }),
        (Format::Text, [OfPuzzle { puzzle: None, result }]) => {
            out.print(&out.style().wrap("", &summary_in_words(result)))
        }
        (_, items) => {
            let from_list = items.iter().any(|item| item.puzzle.is_some());
            let mut table = table(
                "Summary",
                from_list,
                &["made", "targets", "first_gap", "complete"],
                out.rules(),
            );
            for &OfPuzzle { puzzle, result } in items {
                let gap = first_gap(result).map_or(Cell::Empty, Cell::Value);
                let cells = [
                    Cell::Count(result.made),
                    Cell::Count(result.targets),
                    gap,
                    yes_or_no(result.is_complete),
                ];
                table.push(puzzle_cell(puzzle).chain(cells));
            }
            print_batch(&table, batch.is_first, out)
        }
    }?;
    note_halt(batch.items.iter().find_map(|item| item.result.stopped), out)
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

fn note_halt(stopped: Option<Halt>, out: &mut Renderer<'_>) -> Result<(), Failure> {
    stopped
        .map_or(Ok(()), |halt| out.note(&format!("{halt}, so this is only what was found by then")))
}
