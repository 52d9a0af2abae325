//! Workbooks: xlsx and ods. A few bytes can unpack into very many, so sizes are checked first.

use std::{
    fmt::Display,
    io::{self, BufReader, Cursor, Read},
    path::Path,
};

use calamine::{Data, Ods, OdsError, Reader, Xlsx, XlsxError};
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::Page;
use crate::{
    diagnostic::Diagnostic,
    marking::{Cell, Sheet},
};

const MOST_UNPACKED_BYTES: u64 = 256 << 20;

/// From A1 to the last row and column in use, over all of a workbook's sheets.
const MOST_CELLS: u64 = 5_000_000;

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

/// Why a workbook was not read.
enum Refusal {
    Damaged(String),
    Locked,
    NoWorkbook,
    Unpacked,
    Range,
    Other(Diagnostic),
}

fn damaged(error: impl Display) -> Refusal {
    Refusal::Damaged(error.to_string())
}

pub(super) fn read(
    bytes: &[u8],
    path: &Path,
    sheet: &mut Sheet<'_>,
) -> Result<Vec<Page>, Diagnostic> {
    let path = path.display();
    read_pages(bytes, sheet).map_err(|refusal| match refusal {
        Refusal::Damaged(why) => Diagnostic::file(format!("`{path}` is a damaged workbook: {why}"))
            .with_help("open it in a spreadsheet, and save it again"),
        Refusal::Locked => Diagnostic::file(format!("`{path}` is locked with a password"))
            .with_help("save it with no password"),
        Refusal::NoWorkbook => Diagnostic::file(format!(
            "`{path}` is a document or an archive, not a workbook"
        ))
        .with_help(
            "save a document as plain text, a spreadsheet as xlsx or ods, and unpack an archive",
        ),
        Refusal::Unpacked => {
            Diagnostic::limit(format!("`{path}` unpacks to more than the limit of 256 MB"))
                .with_help("copy the answers into a new workbook")
        }
        Refusal::Range => {
            Diagnostic::limit(format!("`{path}` spans more than the limit of 5,000,000 cells"))
                .with_help("delete any cell that lies far from the table")
        }
        Refusal::Other(error) => error,
    })
}

fn read_pages(bytes: &[u8], sheet: &mut Sheet<'_>) -> Result<Vec<Page>, Refusal> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let has = |name: &str| archive.index_for_name(name).is_some();
    let (is_xlsx, is_open_document) = (has("xl/workbook.xml"), has("content.xml"));
    if !is_xlsx && !is_open_document {
        return Err(if has("encrypted-package") { Refusal::Locked } else { Refusal::NoWorkbook });
    }
    check_unpacked_size(&mut archive)?;
    let mut rows =
        Rows { sheet, pages: Vec::new(), extent: Extent::default(), row: 0, cells: Vec::new() };
    if is_xlsx {
        read_xlsx(bytes, &mut rows)?;
    } else {
        check_ods_extent(&mut archive)?;
        read_ods(bytes, &mut rows)?;
    }
    Ok(rows.pages)
}

/// The sizes that an archive declares refuse most at once, but only unpacking proves them.
fn check_unpacked_size(archive: &mut Archive<'_>) -> Result<(), Refusal> {
    if archive.decompressed_size().is_some_and(|size| size > MOST_UNPACKED_BYTES.into()) {
        return Err(Refusal::Unpacked);
    }
    let mut room = MOST_UNPACKED_BYTES;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let size = io::copy(&mut part.take(room + 1), &mut io::sink()).map_err(damaged)?;
        room = room.checked_sub(size).ok_or(Refusal::Unpacked)?;
    }
    Ok(())
}

/// How far the cells in use reach, and how much text they hold once repeats are written out.
#[derive(Default)]
struct Extent {
    earlier_cells: u64,
    rows: u64,
    columns: u64,
    bytes: u64,
}

impl Extent {
    fn reach(&mut self, rows: u64, columns: u64, bytes: u64) -> Result<(), Refusal> {
        (self.rows, self.columns) = (self.rows.max(rows), self.columns.max(columns));
        self.bytes = self.bytes.saturating_add(bytes);
        if self.rows.saturating_mul(self.columns) > MOST_CELLS - self.earlier_cells {
            return Err(Refusal::Range);
        }
        if self.bytes > MOST_UNPACKED_BYTES { Err(Refusal::Unpacked) } else { Ok(()) }
    }

    fn end_sheet(&mut self) {
        self.earlier_cells += self.rows * self.columns;
        (self.rows, self.columns) = (0, 0);
    }
}

/// Gathers cells into rows, and sheets into pages.
struct Rows<'a, 'b> {
    sheet: &'a mut Sheet<'b>,
    pages: Vec<Page>,
    extent: Extent,
    row: usize,
    cells: Vec<Cell>,
}

impl Rows<'_, '_> {
    fn put(
        &mut self,
        (row, column): (u32, u32),
        value: &Data,
        formula: Option<String>,
    ) -> Result<(), Refusal> {
        let cell = cell(value, formula);
        if cell.is_empty() {
            return Ok(());
        }
        let bytes = cell.text.len() + cell.formula.as_ref().map_or(0, String::len);
        self.extent.reach(u64::from(row) + 1, u64::from(column) + 1, bytes as u64)?;
        let (row, column) = (row as usize, column as usize);
        if row != self.row {
            self.end_row()?;
            self.row = row;
        }
        self.cells.resize_with(self.cells.len().max(column + 1), Cell::default);
        self.cells[column] = cell;
        Ok(())
    }

    fn end_row(&mut self) -> Result<(), Refusal> {
        self.sheet.read_row(self.row + 1, &self.cells, None).map_err(Refusal::Other)?;
        self.cells.clear();
        Ok(())
    }

    fn end_sheet(&mut self, tab: String) -> Result<(), Refusal> {
        self.end_row()?;
        self.extent.end_sheet();
        self.pages.push(Page { tab: Some(tab), findings: self.sheet.turn() });
        Ok(())
    }
}

fn cell(value: &Data, formula: Option<String>) -> Cell {
    let text = match value {
        Data::DateTime(date) => {
            let (year, month, day, hour, minute, second, _) = date.to_ymd_hms_milli();
            match date.is_duration() || date.as_f64() < 1.0 {
                true => format!("{hour:02}:{minute:02}:{second:02}"),
                false => format!("{year}-{month:02}-{day:02}"),
            }
        }
        // As in `PT04H04M00S`.
        Data::DurationIso(time) => time.replace(['H', 'M'], ":").replace(['P', 'T', 'S'], ""),
        other => other.to_string(),
    };
    // A formula that gives text, such as `=B2`, only fetches the answer.
    let fetches = matches!(value, Data::String(text) if !text.is_empty() && !text.starts_with('#'));
    Cell { formula: formula.filter(|formula| !formula.is_empty() && !fetches), ..Cell::typed(text) }
}

fn read_xlsx(bytes: &[u8], rows: &mut Rows<'_, '_>) -> Result<(), Refusal> {
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    for tab in book.sheet_names() {
        let mut cells = match book.worksheet_cells_reader(&tab) {
            Err(XlsxError::NotAWorksheet(_)) => continue,
            cells => cells.map_err(damaged)?,
        };
        while let Some(cell) = cells.next_cell_with_formula().map_err(damaged)? {
            rows.put(cell.pos, &cell.value.into(), cell.formula)?;
        }
        rows.end_sheet(tab)?;
    }
    Ok(())
}

fn read_ods(bytes: &[u8], rows: &mut Rows<'_, '_>) -> Result<(), Refusal> {
    let mut book = Ods::new(Cursor::new(bytes)).map_err(|error| match error {
        OdsError::Password => Refusal::Locked,
        OdsError::InvalidMime(_) | OdsError::Io(_) => Refusal::NoWorkbook,
        other => damaged(other),
    })?;
    for tab in book.sheet_names() {
        let values = book.worksheet_range(&tab).map_err(damaged)?;
        let formulas = book.worksheet_formula(&tab).map_err(damaged)?;
        let ends = || values.end().into_iter().chain(formulas.end());
        let last_column = ends().map(|(_, column)| column).max().unwrap_or(0);
        for row in 0..=ends().map(|(row, _)| row).max().unwrap_or(0) {
            for place in (0..=last_column).map(|column| (row, column)) {
                let value = values.get_value(place).unwrap_or(&Data::Empty);
                rows.put(place, value, formulas.get_value(place).cloned())?;
            }
        }
        rows.end_sheet(tab)?;
    }
    Ok(())
}

/// Calamine writes out every repeated row and cell of an ods file at once, so they are counted first.
fn check_ods_extent(archive: &mut Archive<'_>) -> Result<(), Refusal> {
    let content = archive.by_name("content.xml").map_err(damaged)?;
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(content));
    xml.config_mut().expand_empty_elements = true;
    let count = |tag: &BytesStart<'_>, name: &str| {
        let attribute = tag.try_get_attribute(name).ok().flatten();
        attribute.and_then(|count| count.value.parse::<u32>().ok()).map_or(1, u64::from)
    };
    let (mut extent, mut buffer) = (Extent::default(), Vec::new());
    let (mut row, mut column, mut row_repeats, mut copies) = (0, 0, 1, 0_u64);
    loop {
        buffer.clear();
        let bytes = match xml.read_event_into(&mut buffer) {
            // What is encrypted or damaged is for calamine to name.
            Ok(Event::Eof) | Err(_) => return Ok(()),
            Ok(Event::Text(text)) => text.len() as u64,
            Ok(Event::GeneralRef(_)) => 1,
            Ok(Event::Start(tag)) => match tag.name().as_ref() {
                "table:table" => {
                    extent.end_sheet();
                    row = 0;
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
                    tag.len() as u64
                }
                "text:s" => count(&tag, "text:c"),
                _ => 1,
            },
            Ok(_) => continue,
        };
        if copies > 0 {
            extent.reach(row, column, bytes.saturating_mul(copies))?;
        }
    }
}
