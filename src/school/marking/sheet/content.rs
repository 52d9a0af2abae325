//! What the cells of a column hold, for the columns that no heading explains.

use super::{
    cell::{SheetRow, is_date},
    heading::{self, Column},
};
use crate::{
    lang::number::Rational,
    school::{
        hand_in,
        marking::{
            puzzle::Puzzle,
            target,
            words::{has_calculation, has_digit, is_blank, is_only_calculation},
        },
    },
};

pub(super) fn is_answer_row(row: &SheetRow) -> bool {
    let is_answer = |text: &str| {
        content(text) == Content::Sum
            && (is_only_calculation(text) || text.contains(['=', '\\']) || hand_in::is_in(text))
    };
    row.cells.len() > 1 && row.cells.iter().any(|cell| is_answer(cell.entry()))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Content {
    Sum,
    Number,
    /// `Make 7 with four 4s`.
    Question,
    Tiles,
    Words,
    Nothing,
}

fn content(text: &str) -> Content {
    if target::read_label(text).is_some() && !text.contains('/') {
        Content::Number
    } else if is_blank(text) || is_date(text) {
        Content::Nothing
    } else if has_digit(text) && heading::mentions("make target", text) && !text.contains('=') {
        Content::Question
    } else if has_calculation(text) || has_digit(text) && text.contains('=') || hand_in::is_in(text)
    {
        Content::Sum
    } else {
        Content::Words
    }
}

/// What most cells of each column hold. A few calculations among numbers make a column of answers.
pub(super) fn contents(rows: &[SheetRow], columns: &[Column], puzzle: Puzzle) -> Vec<Content> {
    const ALL: [Content; 5] =
        [Content::Words, Content::Tiles, Content::Question, Content::Number, Content::Sum];
    let mut counts = vec![[0_usize; 6]; columns.len()];
    for cell in rows.iter().filter(|row| row.cells.len() > 1).flat_map(|row| &row.cells) {
        if matches!(columns.get(cell.column), Some(Column::Unknown)) {
            let content = match content(cell.entry()) {
                Content::Words if puzzle.tiles_among_words(&cell.text).is_some() => Content::Tiles,
                other => other,
            };
            counts[cell.column][content as usize] += 1;
        }
    }
    let most = |counts: [usize; 6]| {
        let weight =
            |one: &Content| counts[*one as usize] * if *one == Content::Sum { 2 } else { 1 };
        ALL.into_iter().filter(|one| weight(one) > 0).max_by_key(weight).unwrap_or(Content::Nothing)
    };
    counts.into_iter().map(most).collect()
}

/// The first few rows whose answer in column `index` has a value or names a target, with that number.
pub(super) fn values<'a>(
    rows: &'a [SheetRow],
    index: usize,
    puzzle: Puzzle,
) -> Vec<(&'a SheetRow, Rational)> {
    const ENOUGH: usize = 30;
    let value = |row: &'a SheetRow| {
        let text = row.cell(index)?.entry().trim_start_matches(['=', '\'']);
        let named = text.split_once('=').and_then(|(first, _)| {
            target::read_number(first).or_else(|| target::read_number(text.rsplit('=').next()?))
        });
        Some((row, named.or_else(|| puzzle.value(text))?))
    };
    rows.iter().take(ENOUGH).filter_map(value).collect()
}

/// Whether the column `index` has numbers, and nothing else but blanks.
pub(super) fn holds_only_numbers(rows: &[SheetRow], index: usize) -> bool {
    let texts = rows.iter().map(|row| row.text(index)).filter(|text| !is_blank(text));
    let is_number = |text: &str| target::read_number(&text.replace(',', ".")).is_some();
    texts.clone().next().is_some() && texts.clone().all(is_number)
}
