//! The cells of an ods workbook.

use std::{
    collections::HashSet,
    io::{BufReader, Cursor},
};

use calamine::{Data, Ods, OdsError, Reader};
use quick_xml::events::{BytesStart, Event};

use super::{
    refusal::{Archive, Extent, WorkbookError, damaged},
    tabs::{Tabs, cell},
};

/// Cells, each by its sheet, row and column, counted from 1.
type Places = HashSet<(usize, u64, u64)>;

pub(super) fn read(bytes: &[u8], tabs: &mut Tabs) -> Result<(), WorkbookError> {
    let percentages = survey(&mut Archive::new(Cursor::new(bytes)).map_err(damaged)?)?;
    let mut book = Ods::new(Cursor::new(bytes)).map_err(|error| match error {
        OdsError::Password => WorkbookError::Locked,
        OdsError::InvalidMime(_) | OdsError::Io(_) => WorkbookError::NoWorkbook,
        other => damaged(other),
    })?;
    for (sheet, tab) in (1..).zip(book.sheets_metadata().to_vec()) {
        let values = book.worksheet_range(&tab.name).map_err(damaged)?;
        let formulas = book.worksheet_formula(&tab.name).map_err(damaged)?;
        let ends = || values.end().into_iter().chain(formulas.end());
        let last_column = ends().map(|(_, column)| column).max().unwrap_or(0);
        for row in 0..=ends().map(|(row, _)| row).max().unwrap_or(0) {
            for place in (0..=last_column).map(|column| (row, column)) {
                let value = values.get_value(place).unwrap_or(&Data::Empty);
                let is_percentage =
                    percentages.contains(&(sheet, u64::from(row) + 1, u64::from(place.1) + 1));
                let formula = formulas.get_value(place).map(String::as_str);
                tabs.put(row, cell(place.1, value, formula, is_percentage))?;
            }
        }
        tabs.end_sheet(tab);
    }
    Ok(())
}

/// Calamine writes out every repeated row and cell of an ods file at once, so they are counted first.
/// This also finds the percentages, which it gives as plain numbers.
fn survey(archive: &mut Archive<'_>) -> Result<Places, WorkbookError> {
    let content = archive.by_name("content.xml").map_err(damaged)?;
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(content));
    xml.config_mut().expand_empty_elements = true;
    let count = |tag: &BytesStart<'_>, name: &str| {
        let attribute = tag.try_get_attribute(name).ok().flatten();
        attribute.and_then(|count| count.value.parse::<u32>().ok()).map_or(1, u64::from)
    };
    let (mut extent, mut buffer) = (Extent::default(), Vec::new());
    let (mut row, mut column, mut row_repeats, mut copies) = (0, 0, 1, 0_u64);
    let (mut sheet, mut percentages) = (0, Places::new());
    loop {
        buffer.clear();
        let mut percent_repeats = 0;
        let bytes = match xml.read_event_into(&mut buffer) {
            // What is encrypted or damaged is for calamine to name.
            Ok(Event::Eof) | Err(_) => return Ok(percentages),
            Ok(Event::Text(text)) => text.len() as u64,
            Ok(Event::GeneralRef(_)) => 1,
            Ok(Event::Start(tag)) => match tag.name().as_ref() {
                "table:table" => {
                    extent.end_sheet();
                    (sheet, row) = (sheet + 1, 0);
                    continue;
                }
                "table:table-row" => {
                    row_repeats = count(&tag, "table:number-rows-repeated");
                    (row, column, copies) = (row + row_repeats, 0, 0);
                    continue;
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    let repeats = count(&tag, "table:number-columns-repeated");
                    let is_filled = tag.contains("value") || tag.contains("formula");
                    (column, copies) =
                        (column + repeats, if is_filled { repeats * row_repeats } else { 0 });
                    if tag.contains(r#"value-type="percentage""#) {
                        percent_repeats = repeats;
                    }
                    tag.len() as u64
                }
                "text:s" => count(&tag, "text:c"),
                _ => 1,
            },
            Ok(_) => continue,
        };
        if copies > 0 {
            extent.reach(row, column, bytes.saturating_mul(copies))?;
            for column in column - percent_repeats..column {
                percentages
                    .extend((row - row_repeats..row).map(|row| (sheet, row + 1, column + 1)));
            }
        }
    }
}
