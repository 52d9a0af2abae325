//! The first stage's data: a sheet as rows of cells.

use std::sync::Arc;

use crate::school::marking::words::is_among;

/// A cell that is not blank. A line of plain text is a row with one cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Cell {
    /// Counted from 0.
    pub column: usize,
    /// What the cell shows.
    pub text: Arc<str>,
    /// Its formula, if a workbook holds one. It starts with `=`.
    pub formula: Option<Arc<str>>,
}

impl Cell {
    /// `None` if `text` is only spaces and the NULs that pad a file.
    pub fn new(column: usize, text: &str) -> Option<Self> {
        let text = text.trim_matches(is_padding);
        (!text.is_empty()).then(|| Self { column, text: text.into(), formula: None })
    }

    /// What was typed into it, as far as that can be known.
    pub fn entry(&self) -> &Arc<str> {
        self.formula.as_ref().unwrap_or(&self.text)
    }
}

pub(super) fn is_padding(c: char) -> bool {
    c.is_whitespace() || c == '\0'
}

/// A row that is not blank.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct SheetRow {
    /// Counted from 1.
    pub line: usize,
    /// How many cells it was written with, blank ones too.
    pub width: usize,
    /// From the left.
    pub cells: Vec<Cell>,
    /// Whether a space stood before each cell but the first, as after the comma of `Lee, Ann`.
    pub is_spaced: bool,
}

impl SheetRow {
    pub fn of(line: usize, texts: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let mut row = Self { line, is_spaced: true, ..Self::default() };
        for text in texts {
            row.cells.extend(Cell::new(row.width, text.as_ref()));
            row.is_spaced &= row.width == 0 || text.as_ref().starts_with(' ');
            row.width += 1;
        }
        row
    }

    pub fn cell(&self, column: usize) -> Option<&Cell> {
        self.cells.binary_search_by_key(&column, |cell| cell.column).ok().map(|at| &self.cells[at])
    }

    /// Empty for a blank cell.
    pub fn text(&self, column: usize) -> &str {
        self.cell(column).map_or("", |cell| &cell.text)
    }
}

/// Whether `text` is a date or a time in the way that spreadsheets write them: `2026-04-04`,
/// `4/4/2026`, `04.04.26`, `4-Apr`, `04:04:00`. `4/4/4` is not.
pub(super) fn is_date(text: &str) -> bool {
    const MONTHS: &str = "jan feb mar apr may jun jul aug sep sept oct nov dec april avr abr";
    let text = text.trim();
    if text.len() > 40 || text.contains(['+', '*', '(', '!', '=']) && !text.contains("GMT") {
        return false;
    }
    let is_number = |part: &str| {
        (1..=4).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_digit())
    };
    let is_padded = |part: &str| part.len() == 2 && part.starts_with('0');
    let is_year =
        |part: &str| part.len() == 4 && (part.starts_with("19") || part.starts_with("20"));
    let first = text.split([' ', 'T', ',']).next().unwrap_or_default();
    // A time may follow a date, but no calculation.
    let has_more = text[first.len()..]
        .split("GMT")
        .next()
        .is_some_and(|rest| rest.contains(['/', '-', '×', '÷', '√', '^']));
    let is_numeric = !has_more
        && ['-', '/', '.', ':'].into_iter().any(|separator| {
            let parts: Vec<&str> = first.split(separator).collect();
            let is_telling = |part: &&str| is_padded(part) || is_year(part) && parts.len() == 3;
            let fewest = if separator == '.' { 3 } else { 2 };
            (fewest..=3).contains(&parts.len())
                && parts.iter().all(|part| is_number(part))
                && parts.iter().any(is_telling)
        });
    let is_month = |part: &str| is_among(MONTHS, part);
    let parts = || text.split([' ', '-', '/', '.', ',']).filter(|part| !part.is_empty());
    is_numeric
        || parts().all(|part| is_number(part) || is_month(part))
            && parts().any(is_month)
            && parts().any(is_number)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tells_dates_from_calculations() {
        for date in ["2026-04-04", "4/4/2026", "04.04.26", "4-Apr", "04. Apr", "04:04:00", "04/04"]
        {
            assert!(is_date(date), "{date}");
        }
        for calculation in
            ["4/4", "4/4/4", "44-4-4", "4444/4/4", "4.04", "4:4", "April", "4/4/2026 9:01 44/4-4"]
        {
            assert!(!is_date(calculation), "{calculation}");
        }
    }
}
