//! Gathering a workbook's cells into rows, and its rows into tabs.

use calamine::{Data, SheetVisible};

use super::refusal::{Extent, WorkbookError};
use crate::school::marking::sheet::{Cell, SheetRow, as_typed};

/// One sheet of a workbook.
pub(crate) struct Tab {
    pub name: String,
    pub is_hidden: bool,
    pub rows: Vec<SheetRow>,
}

#[derive(Default)]
pub(super) struct Tabs {
    pub tabs: Vec<Tab>,
    rows: Vec<SheetRow>,
    extent: Extent,
}

impl Tabs {
    /// Cells come row by row, from the left.
    pub fn put(&mut self, row: u32, cell: Option<Cell>) -> Result<(), WorkbookError> {
        let Some(cell) = cell else { return Ok(()) };
        let (line, width) = (row as usize + 1, cell.column + 1);
        self.extent.reach(
            line as u64,
            width as u64,
            (cell.text.len() + cell.entry().len()) as u64,
        )?;
        match self.rows.last_mut().filter(|last| last.line == line && last.width < width) {
            Some(last) => {
                last.cells.push(cell);
                last.width = width;
            }
            None => self.rows.push(SheetRow { line, width, cells: vec![cell], is_spaced: false }),
        }
        Ok(())
    }

    pub fn end_sheet(&mut self, sheet: calamine::Sheet) {
        self.extent.end_sheet();
        let mut rows = std::mem::take(&mut self.rows);
        // As in CSV, every row of a sheet is as wide as the widest.
        let width = rows.iter().map(|row| row.width).max().unwrap_or(0);
        rows.iter_mut().for_each(|row| row.width = width);
        self.tabs.push(Tab {
            name: sheet.name,
            is_hidden: sheet.visible != SheetVisible::Visible,
            rows,
        });
    }
}

pub(super) fn cell(
    column: u32,
    value: &Data,
    formula: Option<&str>,
    is_percentage: bool,
) -> Option<Cell> {
    let text = match value {
        Data::Float(share) if is_percentage => percentage(*share),
        Data::DateTime(date) => {
            let (year, month, day, hour, minute, second, _) = date.to_ymd_hms_milli();
            if date.is_duration() || date.as_f64() < 1.0 {
                format!("{hour:02}:{minute:02}:{second:02}")
            } else {
                format!("{year}-{month:02}-{day:02}")
            }
        }
        // As in `PT04H04M00S`.
        Data::DurationIso(time) => time.replace(['H', 'M'], ":").replace(['P', 'T', 'S'], ""),
        other => other.to_string(),
    };
    // A formula that gives text, such as `=B2`, only fetches the answer.
    let fetches = matches!(value, Data::String(text) if !text.is_empty() && !text.starts_with('#'));
    let formula = formula.filter(|formula| !formula.is_empty() && !fetches);
    let (column, text) = (column as usize, text.trim());
    let cell = Cell { column, text: text.into(), formula: formula.map(|one| as_typed(one).into()) };
    (!text.is_empty() || cell.formula.is_some()).then_some(cell)
}

/// `4%` for 0.04. The point is moved, since multiplying would make 0.044 into 4.3999999999999995.
fn percentage(share: f64) -> String {
    format!("{}%", format!("{share}e2").parse().unwrap_or(share))
}
