//! Why a workbook is not read. A few bytes can unpack into very many, so sizes are checked first.

use std::{
    io::{self, Cursor, Read},
    path::Path,
};

use zip::ZipArchive;

use crate::{lang::diagnostic::Diagnostic, school::marking::sheet};

const MAX_UNPACKED_BYTES: u64 = 256 << 20;

/// From A1 to the last row and column in use, over all of a workbook's sheets.
pub(super) const MAX_CELLS: u64 = sheet::MAX_CELLS as u64;

pub(super) type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

/// Why a workbook was not read.
pub(super) enum WorkbookError {
    Damaged,
    Locked,
    NoWorkbook,
    Unpacked,
    Range,
}

/// The library's own words, such as "Could not find EOCD", would tell a teacher nothing.
pub(super) fn damaged(_: impl Sized) -> WorkbookError {
    WorkbookError::Damaged
}

impl WorkbookError {
    pub fn of(self, path: &Path) -> Diagnostic {
        let path = path.display();
        match self {
        Self::Damaged => Diagnostic::file(format!("`{path}` is a damaged workbook"))
            .with_help("open it in a spreadsheet, and save it again"),
        Self::Locked => Diagnostic::file(format!("`{path}` is locked with a password"))
            .with_help("save it with no password"),
        Self::NoWorkbook => Diagnostic::file(format!(
            "`{path}` is a document or an archive, not a workbook"
        ))
        .with_help(
            "save a document as plain text, a spreadsheet as xlsx or ods, and unpack an archive",
        ),
        Self::Unpacked => {
            Diagnostic::file(format!("`{path}` unpacks to more than the limit of 256 MB"))
                .with_help("copy the answers into a new workbook")
        }
        Self::Range => {
            Diagnostic::file(format!("`{path}` spans more than the limit of 5,000,000 cells"))
                .with_help("delete any cell that lies far from the table")
        }
}
    }
}

/// The sizes that an archive declares refuse most at once, but only unpacking proves them.
pub(super) fn check_unpacked_size(archive: &mut Archive<'_>) -> Result<(), WorkbookError> {
    if archive.decompressed_size().is_some_and(|size| size > MAX_UNPACKED_BYTES.into()) {
        return Err(WorkbookError::Unpacked);
    }
    let mut room = MAX_UNPACKED_BYTES;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let size = io::copy(&mut part.take(room + 1), &mut io::sink()).map_err(damaged)?;
        room = room.checked_sub(size).ok_or(WorkbookError::Unpacked)?;
    }
    Ok(())
}

/// How far the cells in use reach, and how much text they hold once repeats are written out.
#[derive(Default)]
pub(super) struct Extent {
    earlier_cells: u64,
    rows: u64,
    columns: u64,
    bytes: u64,
}

impl Extent {
    pub fn reach(&mut self, rows: u64, columns: u64, bytes: u64) -> Result<(), WorkbookError> {
        (self.rows, self.columns) = (self.rows.max(rows), self.columns.max(columns));
        self.bytes = self.bytes.saturating_add(bytes);
        if self.rows.saturating_mul(self.columns) > MAX_CELLS - self.earlier_cells {
            return Err(WorkbookError::Range);
        }
        if self.bytes > MAX_UNPACKED_BYTES { Err(WorkbookError::Unpacked) } else { Ok(()) }
    }

    pub fn end_sheet(&mut self) {
        self.earlier_cells += self.rows * self.columns;
        (self.rows, self.columns) = (0, 0);
    }
}
