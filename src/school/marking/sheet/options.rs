//! What the teacher may say about a sheet, in place of what is found from it.

use std::{convert::Infallible, str::FromStr};

use super::{cell::SheetRow, split::Split};
use crate::lang::diagnostic::excerpt;

/// A column, by its heading, its letter, or its number from 1. A heading comes first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ColumnName(pub String);

impl FromStr for ColumnName {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(Self(text.trim().to_owned()))
    }
}

impl ColumnName {
    /// Whether it says that there is no such column.
    pub(super) fn is_none(&self) -> bool {
        self.0.eq_ignore_ascii_case("none")
    }

    pub(super) fn heading_in(&self, header: &SheetRow) -> Option<usize> {
        let name = self.0.to_lowercase();
        header.cells.iter().find(|cell| cell.text.to_lowercase() == name).map(|cell| cell.column)
    }

    /// Counted from 0, in a table with this `header` and `width`.
    pub(super) fn index_in(&self, header: Option<&SheetRow>, width: usize) -> Option<usize> {
        let index = header.and_then(|header| self.heading_in(header)).or_else(|| self.position());
        index.filter(|&index| index < width && !self.is_none())
    }

    pub(super) fn position(&self) -> Option<usize> {
        let letter =
            |sum: usize, c: char| Some(26 * sum + c.to_digit(36)?.checked_sub(9)? as usize);
        let by_letter = || (self.0.len() <= 3).then(|| self.0.chars().try_fold(0, letter))?;
        self.0.parse().ok().or_else(by_letter)?.checked_sub(1)
    }
}

/// The letter that a spreadsheet gives to the column with this `index`.
pub(crate) fn column_letter(index: usize) -> String {
    let before = if index >= 26 { column_letter(index / 26 - 1) } else { String::new() };
    format!("{before}{}", char::from(b'A' + (index % 26) as u8))
}

/// The heading of the column with this `index`, or else its letter.
pub(super) fn column_name(header: Option<&SheetRow>, index: usize) -> String {
    let cell = header.and_then(|header| header.cell(index));
    cell.map_or_else(|| column_letter(index), |cell| excerpt(&cell.text))
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    pub split: Option<Split>,
    /// `none` takes no name from any sheet.
    pub name_column: Option<ColumnName>,
    pub target_column: Option<ColumnName>,
    pub answer_columns: Vec<ColumnName>,
    /// Whether each number in front is that of a question. It is then given as the answer's
    /// target, and all that follows it as the expression.
    pub is_numbered: bool,
}

impl Options {
    pub(super) fn columns(&self) -> impl Iterator<Item = &ColumnName> {
        let named = self.name_column.iter().chain(&self.target_column).chain(&self.answer_columns);
        named.filter(|name| !name.is_none())
    }
}
