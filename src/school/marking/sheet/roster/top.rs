//! The top of a roster: its titles, and its row of headings if it has one.

use super::{group_heading, notice::NameColumnError};
use crate::school::marking::{
    sheet::{
        cell::SheetRow,
        people::{Hint, Holds},
    },
    words::has_digit,
};

/// A title and a few remarks may stand above the headings.
const MAX_ROWS_ABOVE: usize = 10;
/// In a shorter list, one name may well be unlike the rest.
const ROWS_THAT_SHOW_A_PATTERN: usize = 5;

/// The row whose words are those of headings, in a language that is known.
pub(super) fn plain_header(rows: &[SheetRow]) -> Option<usize> {
    let is_heading = |row: &SheetRow| {
        let texts = || row.cells.iter().map(|cell| &*cell.text);
        let has_groups = texts().any(|text| Hint::of(text) == Hint::Group && !text.contains(' '));
        !texts().any(|text| Holds::of(text) == Holds::Email)
            && texts().any(|it| {
                Hint::is_plain_heading(it)
                    || has_groups && Hint::of(it).is_name() && !it.contains(' ')
            })
    };
    let at = rows.iter().take(MAX_ROWS_ABOVE).position(is_heading)?;
    // Lower down, `Nome` may be somebody's surname, with pupils above it who look just the same.
    let is_alike = |row: &SheetRow| {
        row.cells.len() == rows[at].cells.len()
            && !has_digit(row.text(0))
            && group_heading(row).is_none()
    };
    let is_sure = rows[at].cells.iter().any(|cell| cell.text.to_lowercase().contains("name"));
    (is_sure || !rows[..at].iter().any(is_alike)).then_some(at)
}

/// The row of headings, if there is one, and the first row below all titles and headings.
pub(super) fn find(
    rows: &[SheetRow],
    is_table: bool,
) -> Result<(Option<usize>, usize), NameColumnError> {
    if let Some(at) = plain_header(rows) {
        return Ok((Some(at), at + 1));
    }
    let is_title = |row: &&SheetRow| {
        let has_a_number = |row: &SheetRow| has_digit(row.text(0));
        let is_odd = if is_table {
            row.cells.len() == 1
        } else {
            // `Klasse 7B`, above names with no digit.
            row.text(0).starts_with("# ")
                || has_a_number(row)
                    && 2 * rows.iter().filter(|it| has_a_number(it)).count() < rows.len()
        };
        is_odd && group_heading(row).is_none()
    };
    let start = rows.iter().take_while(is_title).count();
    let mut rest = rows[start..].iter().filter(|row| group_heading(row).is_none());
    let (first, below) = (rest.next().ok_or(NameColumnError::NoNames)?, Vec::from_iter(rest));
    let is_header = match is_header(first, &below) {
        _ if first.line != rows[start].line => false,
        Some(is_header) => is_header,
        None if is_table || is_shorter(first, &below) => {
            let cells = Vec::from_iter(first.cells.iter().map(|cell| &*cell.text));
            return Err(NameColumnError::HeadingOrPupil(cells.join(", ")));
        }
        None => false,
    };
    Ok(if is_header && is_table { (Some(start), start + 1) } else { (None, start) })
}

/// Whether `first` heads the rows `below`, if their cells show it. A heading is words above
/// addresses or numbers, or is the one value in a column of groups that does not come again.
fn is_header(first: &SheetRow, below: &[&SheetRow]) -> Option<bool> {
    if first.cells.iter().any(|cell| Holds::of(&cell.text) == Holds::Email) {
        return Some(false);
    }
    let evidence = Vec::from_iter(first.cells.iter().filter_map(|cell| {
        let texts = below.iter().map(|row| row.text(cell.column)).filter(|text| !text.is_empty());
        let count = |wanted: &str| texts.clone().filter(|text| *text == wanted).count();
        let is_typed =
            |text: &str| matches!(Holds::of(text), Holds::Email | Holds::Time | Holds::Code);
        if 2 * texts.clone().filter(|text| is_typed(text)).count() > texts.clone().count() {
            Some(!is_typed(&cell.text))
        } else if count(&cell.text) > 0 {
            Some(false)
        } else {
            let are_groups = texts.clone().take(ROWS_THAT_SHOW_A_PATTERN).all(|it| count(it) > 2);
            (are_groups && texts.count() >= ROWS_THAT_SHOW_A_PATTERN).then_some(true)
        }
    }));
    let is_lone =
        below.is_empty() && first.cells.iter().any(|it| Holds::of(&it.text) == Holds::Code);
    (!evidence.is_empty() || is_lone).then(|| evidence.contains(&true))
}

/// Whether `first` is one word above a list of whole names, as a heading in any language is.
fn is_shorter(first: &SheetRow, below: &[&SheetRow]) -> bool {
    let is_whole = |row: &SheetRow| row.text(0).trim().contains(' ');
    below.len() >= ROWS_THAT_SHOW_A_PATTERN
        && !is_whole(first)
        && below.iter().all(|row| is_whole(row))
}
