//! Reading a sheet, in four stages with data between them.
//!
//! | stage | gives | in |
//! |---|---|---|
//! | cells | rows of cells, from text or from a workbook | `split`, `cell`, `marker` |
//! | layout | the tables, and what each column holds | `layout`, `heading`, `content`, `people` |
//! | roles | one role for each cell, and blocks of cells that may hold answers | `assign`, `rows`, `names`, `role` |
//! | answers | each block's answers, with their steps joined | `answers`, `formula` |
//!
//! Every cell that is not blank has exactly one role. One that holds a calculation gets a verdict, is the
//! working of an answer, is known to be nobody's answer, or gets a [`Notice`] that is a failure.
//!
//! A `roster` has only the first two stages.

mod answers;
mod assign;
mod cell;
mod content;
mod formula;
mod heading;
mod layout;
mod marker;
mod names;
mod notice;
mod numbering;
mod options;
mod people;
mod role;
mod roster;
mod rows;
mod sent;
mod split;

pub(crate) use answers::{Sheet, SheetAnswer};
pub(crate) use cell::{Cell, SheetRow};
pub(crate) use formula::as_typed;
pub(crate) use marker::Marker;
pub(super) use names::{is_generic, is_name};
pub(crate) use notice::{Notice, Override, Refusal};
pub(crate) use numbering::labels;
pub(crate) use options::{ColumnName, Options, column_letter};
pub(crate) use role::{Author, CellRole, Role, SetFor};
pub(crate) use roster::ClassList;
pub(crate) use sent::{Sent, in_order};
pub(crate) use split::{MAX_CELLS, Split};

use super::{
    puzzle::Puzzle,
    target,
    words::{has_digit, starts_with_value},
};
use crate::{
    lang::{
        diagnostic::{Diagnostic, excerpt},
        sort::sort_by_key,
    },
    school::hand_in,
};

/// What counts against a reading: a calculation that it cannot mark, numbers that the puzzle lacks or
/// that stand alone, and a guess about what is no part of an answer.
const UNREAD: usize = 400;
const FOREIGN: usize = 200;
const DOUBTFUL: usize = 100;

/// Reads a text whose lines end in `\n`.
pub(crate) fn read_text(
    text: &str,
    options: &Options,
    puzzle: Puzzle,
) -> Result<Sheet, Diagnostic> {
    let text = &*hand_in::unwrapped(text);
    let (split, rival) =
        options.split.map_or_else(|| choose_split(text, options, puzzle), |split| (split, None));
    let mut sheet = read(split.rows(text)?, Some(split), options, puzzle)?;
    sheet.notices.extend(rival.map(|rival| (1, Notice::two_layouts(split, rival))));
    Ok(sheet)
}

/// Reads one sheet of a workbook.
pub(crate) fn read_cells(
    rows: Vec<SheetRow>,
    options: &Options,
    puzzle: Puzzle,
) -> Result<Sheet, Diagnostic> {
    read(rows, None, options, puzzle)
}

fn read(
    mut rows: Vec<SheetRow>,
    split: Option<Split>,
    options: &Options,
    puzzle: Puzzle,
) -> Result<Sheet, Diagnostic> {
    let printed = marker::take_printed(&mut rows);
    let tables = if options.split == Some(Split::Lines) {
        Vec::new()
    } else {
        layout::tables(&rows, options, puzzle)
    };
    let is_found = |name: &ColumnName| {
        let is_in = |table: &layout::SheetTable| {
            name.index_in(table.header.map(|at| &rows[at]), table.columns.len())
        };
        tables.is_empty() || tables.iter().any(|table| is_in(table).is_some())
    };
    if let Some(name) = options.columns().find(|name| !is_found(name)) {
        return Err(Diagnostic::usage(format!("there is no column `{}`", excerpt(&name.0)))
            .with_help("name a column by its heading, its letter or its number"));
    }
    let is_open = !options.is_numbered && options.target_column.is_none();
    if is_open && tables.iter().any(|table| table.has_questions(&rows)) {
        return Err(Diagnostic::usage("its table holds numbered questions, and no targets")
            .with_help("mark it under the assignment that set it, or name the column of targets"));
    }
    let roles = assign::assign(&rows, &tables, split, options, puzzle);
    drop(rows);
    let mut sheet = answers::read(roles, options, puzzle);
    sheet.add_printed(printed);
    if options.name_column.as_ref().is_some_and(ColumnName::is_none) {
        sheet.answers.iter_mut().for_each(|answer| answer.author = Author::default());
        sheet.notices.retain(|(_, notice)| notice.overridden_by() != Some(Override::NameColumn));
    }
    puzzle.budget.check()?;
    Ok(sheet)
}

/// The way of splitting `text` that accounts for it best, and any other that does as well but gives
/// other answers. A header that is understood settles it, unless some line is an answer as it stands.
fn choose_split(text: &str, options: &Options, puzzle: Puzzle) -> (Split, Option<Split>) {
    const SAMPLE_LINES: usize = 2_000;
    let sample =
        &text[..text.match_indices('\n').nth(SAMPLE_LINES).map_or(text.len(), |(at, _)| at)];
    let mut candidates = Vec::new();
    let mut headed = None;
    for split in Split::ALL
        .into_iter()
        .filter(|&one| one != Split::Lines && sample.contains(one.separator()))
    {
        let Ok(mut rows) = split.rows(sample) else { return (split, None) };
        marker::take_printed(&mut rows);
        let is_mostly_split = |rows: &[SheetRow]| {
            let numbered =
                rows.iter().filter(|row| row.cells.iter().any(|cell| has_digit(&cell.text)));
            let (whole, split): (Vec<_>, Vec<_>) = numbered.partition(|row| row.width == 1);
            split.len() > whole.len()
        };
        let tables = layout::tables(&rows, options, puzzle);
        let is_sure = |table: &&layout::SheetTable| {
            table.is_headed && is_mostly_split(&rows[table.rows.clone()])
        };
        let widths = tables.iter().filter(is_sure);
        headed = headed.max(widths.map(|table| (table.columns.len(), split)).max());
        // A comma in a few lines makes no table, nor one within the answer of `10 = 44/4,4`.
        // Bars and spaces may make one within a page.
        let is_cut = |row: &SheetRow| {
            row.width > 1 && row.text(0).trim_start_matches(['\'', '=']).contains('=')
        };
        let has_cut_claims = split > Split::Tabs && rows.iter().any(is_cut);
        if is_mostly_split(&rows) && !has_cut_claims
            || tables.iter().any(|table| table.is_headed)
            || split >= Split::Bars
        {
            candidates.push(split);
        }
    }
    let headed = headed.map(|(_, split)| split);
    let read_as =
        |text, split: Split| read(split.rows(text).ok()?, Some(split), options, puzzle).ok();
    let is_answer = |line| {
        let is_sound =
            |sheet: Sheet| summary(&sheet).next().is_some() && trouble(&sheet, puzzle) == 0;
        starts_with_value(line)
            && (line.contains('=') || line.contains(": "))
            && read_as(line, Split::Lines).is_some_and(is_sound)
    };
    if candidates.is_empty() || headed.is_some() && !sample.lines().any(is_answer) {
        return (headed.unwrap_or(Split::Lines), None);
    }
    let trial = |split: Split| {
        let sheet = read_as(sample, split)?;
        // Cells that make little sense are no better than lines that make none.
        let (trouble, lines) =
            (trouble(&sheet, puzzle), sheet.answers.chunk_by(|a, b| a.line == b.line).count());
        (split == Split::Lines || split >= Split::Bars || trouble <= FOREIGN * lines)
            .then_some((trouble, split, sheet))
    };
    let mut trials: Vec<_> =
        [Split::Lines].into_iter().chain(candidates).filter_map(trial).collect();
    let least = trials.iter().map(|(trouble, ..)| *trouble).min();
    trials.retain(|(trouble, ..)| Some(*trouble) == least);
    if let Some(split) = headed.filter(|&split| trials.iter().any(|one| one.1 == split)) {
        return (split, None);
    }
    trials.dedup_by(|(.., later), (.., earlier)| summary(later).eq(summary(earlier)));
    let [_, _, ..] = trials[..] else {
        return (trials.first().map_or(Split::Lines, |one| one.1), None);
    };
    // Of readings that fit alike, one in which every answer is right was surely meant.
    let wrong = |sheet: &Sheet| {
        let attempts = sheet.answers.iter().filter(|answer| !answer.is_blank());
        attempts.filter(|answer| puzzle.value(answer.expression()) != answer.target).count()
    };
    sort_by_key(&mut trials, |(.., sheet)| wrong(sheet));
    let is_settled = wrong(&trials[0].2) == 0 && wrong(&trials[1].2) > 0;
    (trials[0].1, (!is_settled).then_some(trials[1].1))
}

/// How badly a reading accounts for its sheet. Each line counts alike, however many answers it has.
fn trouble(sheet: &Sheet, puzzle: Puzzle) -> usize {
    let of_answer = |answer: &SheetAnswer| {
        let doubt =
            DOUBTFUL * usize::from(answer.notes.iter().any(|note| note.doubts_the_layout()));
        puzzle.with_tiles(answer.tiles.as_deref(), |puzzle| {
            match puzzle.parse(answer.expression()) {
                _ if answer.is_blank() || answer.is_impossible => doubt,
                Some(expr) if answer.refusal.is_none() => {
                    let is_other_number =
                        expr.root() == 0 && target::read(answer.expression()) != answer.target;
                    doubt + FOREIGN * usize::from(is_other_number || !puzzle.allows(&expr))
                }
                _ => UNREAD,
            }
        })
    };
    let lines = sheet.answers.chunk_by(|one, next| one.line == next.line);
    let failures = sheet.notices.iter().filter(|(_, notice)| notice.loses_an_answer()).count();
    let nameless = sheet.hand_ins.iter().filter(|one| one.author.name.is_none()).count();
    UNREAD * failures
        + DOUBTFUL * nameless
        + lines.map(|line| line.iter().map(of_answer).sum::<usize>() / line.len()).sum::<usize>()
}

fn summary(sheet: &Sheet) -> impl Iterator<Item = impl PartialEq> {
    let attempts = sheet.answers.iter().filter(|answer| !answer.is_blank());
    attempts
        .map(|answer| (&answer.author.name, &answer.target, answer.expression().replace(' ', "")))
}

#[cfg(test)]
mod tests;
