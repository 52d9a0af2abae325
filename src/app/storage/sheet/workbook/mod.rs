//! Workbooks: xlsx and ods.

mod ods;
mod refusal;
mod rich;
mod tabs;
mod xlsx;

use std::{io::Cursor, path::Path};

use refusal::{WorkbookError, check_unpacked_size, damaged};
pub(super) use tabs::Tab;
use tabs::Tabs;
use zip::ZipArchive;

use crate::lang::diagnostic::Diagnostic;

pub(super) fn read(bytes: &[u8], path: &Path) -> Result<Vec<Tab>, Diagnostic> {
    read_tabs(bytes).map_err(|refusal| refusal.of(path))
}

fn read_tabs(bytes: &[u8]) -> Result<Vec<Tab>, WorkbookError> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let has = |name: &str| archive.index_for_name(name).is_some();
    let (is_xlsx, is_open_document) = (has("xl/workbook.xml"), has("content.xml"));
    if !is_xlsx && !is_open_document {
        return Err(if has("encrypted-package") {
            WorkbookError::Locked
        } else {
            WorkbookError::NoWorkbook
        });
    }
    check_unpacked_size(&mut archive)?;
    let flattened = rich::flattened(&mut archive)?;
    let (bytes, mut tabs) = (flattened.as_deref().unwrap_or(bytes), Tabs::default());
    if is_xlsx {
        xlsx::read(bytes, &mut tabs)?;
    } else {
        ods::read(bytes, &mut tabs)?;
    }
    Ok(tabs.tabs)
}
