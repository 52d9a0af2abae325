//! The cells of an xlsx workbook.

use std::{collections::HashMap, io::Cursor};

use calamine::{Reader, Style, Xlsx, XlsxError};

use super::{
    refusal::{MAX_CELLS, WorkbookError, damaged},
    tabs::{Tabs, cell},
};
use crate::school::marking::sheet::Cell;

/// A style that changes what a cell means.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Meaning {
    Percentage,
    CrossedOut,
}

pub(super) fn read(bytes: &[u8], tabs: &mut Tabs) -> Result<(), WorkbookError> {
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut styles = None;
    for tab in book.sheets_metadata().to_vec() {
        let mut styled = match book.worksheet_cells_reader(&tab.name) {
            Err(XlsxError::NotAWorksheet(_)) => continue,
            cells => cells.map_err(damaged)?,
        };
        // Calamine gives a cell's style or its formula, so styles take a pass of their own.
        let styles: &HashMap<usize, Meaning> = styles.get_or_insert_with(|| {
            let all = styled.styles().iter().enumerate();
            all.filter_map(|(id, style)| Some((id, meaning(style)?))).collect()
        });
        let mut meanings = HashMap::new();
        while !styles.is_empty()
            && meanings.len() as u64 <= MAX_CELLS
            && let Some((row, column, id)) = styled.next_style_id().map_err(damaged)?
        {
            meanings.extend(styles.get(&id).map(|&meaning| ((row, column), meaning)));
        }
        drop(styled);
        let mut cells = book.worksheet_cells_reader(&tab.name).map_err(damaged)?;
        while let Some(one) = cells.next_cell_with_formula().map_err(damaged)? {
            let meaning = meanings.get(&one.pos).copied();
            let is_percentage = meaning == Some(Meaning::Percentage);
            let cell = cell(one.pos.1, &one.value.into(), one.formula.as_deref(), is_percentage);
            tabs.put(
                one.pos.0,
                if meaning == Some(Meaning::CrossedOut) { cell.map(crossed_out) } else { cell },
            )?;
        }
        tabs.end_sheet(tab);
    }
    Ok(())
}

fn meaning(style: &Style) -> Option<Meaning> {
    let is_struck = style.font.as_ref().is_some_and(|font| font.has_strikethrough());
    is_struck.then_some(Meaning::CrossedOut).or(is_percentage(style).then_some(Meaning::Percentage))
}

/// Where a part of the text has an effect of its own, the rest does not take that of the cell.
fn crossed_out(cell: Cell) -> Cell {
    if cell.text.contains("~~") {
        cell
    } else {
        Cell { text: format!("~~{}~~", cell.entry()).into(), formula: None, ..cell }
    }
}

/// A `%` in quotes, or after a backslash, is only shown.
fn is_percentage(style: &Style) -> bool {
    style.number_format.as_ref().is_some_and(|format| {
        format.format_code.replace(r"\%", "").split('"').step_by(2).any(|part| part.contains('%'))
    })
}
