//! Answer sheets, in every way that they are saved. What a file holds decides how it is read.

mod folder;
mod html;
mod workbook;

use std::path::Path;

pub(crate) use folder::{Listed, list};

use super::{
    Encoding, decode,
    file::{read_at_most, read_bytes},
};
use crate::{
    app::host::Host,
    lang::diagnostic::{Diagnostic, ErrorKind},
    school::marking::{
        Puzzle,
        class::File,
        sheet::{self, ClassList, Notice, Options, Sheet},
    },
};

const MAX_BYTES: usize = 64 << 20;

pub(crate) fn load(host: &dyn Host, path: &Path) -> Result<Vec<u8>, Diagnostic> {
    read_bytes(host, path, MAX_BYTES)
}

pub(crate) fn load_stdin(host: &dyn Host) -> Result<Vec<u8>, Diagnostic> {
    read_at_most(host.standard_input(), Path::new("standard input"), MAX_BYTES)
}

enum Contents {
    /// With what had to be guessed about its encoding.
    Text(String, Option<String>),
    /// A page of HTML with a table.
    Cells(Vec<sheet::SheetRow>),
    Workbook(Vec<workbook::Tab>),
}

fn open(bytes: &[u8], path: &Path, encoding: Option<Encoding>) -> Result<Contents, Diagnostic> {
    match bytes {
        [b'P', b'K', 3, 4, ..] => workbook::read(bytes, path).map(Contents::Workbook),
        [0xd0, 0xcf, 0x11, 0xe0, ..] => Err(Diagnostic::file(format!(
            "`{}` is in an old Office format, or is locked with a password",
            path.display()
        ))
        .with_help("save it as xlsx, ods, CSV or plain text, with no password")),
        _ => {
            let decoded = decode(bytes, path, encoding)?;
            if !html::is_html(&decoded.text, path) {
                return Ok(Contents::Text(decoded.text, decoded.note));
            }
            let rows = html::rows(&decoded.text);
            if rows.iter().any(|row| row.width > 1) {
                return Ok(Contents::Cells(rows));
            }
            let lines = rows.iter().flat_map(|row| [row.text(0), "\n"]);
            Ok(Contents::Text(lines.collect(), decoded.note))
        }
    }
}

/// Finds the answers in `bytes`, which came from `path`.
pub(crate) fn read(
    bytes: &[u8],
    path: &Path,
    encoding: Option<Encoding>,
    options: &Options,
    puzzle: Puzzle,
) -> Result<File, Diagnostic> {
    let read_tab = |tab: workbook::Tab| {
        let sheet = if tab.is_hidden {
            Sheet { notices: vec![(1, Notice::HiddenTab(tab.name.clone()))], ..Sheet::default() }
        } else {
            sheet::read_cells(tab.rows, options, puzzle)?
        };
        Ok((Some(tab.name), sheet))
    };
    let sheets = match open(bytes, path, encoding)? {
        Contents::Workbook(tabs) => {
            tabs.into_iter().filter(|tab| !tab.rows.is_empty()).map(read_tab).collect()
        }
        Contents::Cells(rows) => {
            sheet::read_cells(rows, options, puzzle).map(|it| vec![(None, it)])
        }
        Contents::Text(text, guess) => sheet::read_text(&text, options, puzzle).map(|mut sheet| {
            sheet.notices.extend(guess.map(|guess| (1, Notice::Encoding(guess))));
            vec![(None, sheet)]
        }),
    };
    Ok(File { path: path.to_owned(), sheets: sheets.map_err(|error| naming(path, error))? })
}

fn naming(path: &Path, error: Diagnostic) -> Diagnostic {
    if !matches!(error.kind(), ErrorKind::File | ErrorKind::Usage) {
        return error;
    }
    let named = Diagnostic::new(error.kind(), format!("cannot read `{}`: {error}", path.display()));
    error.help().into_iter().fold(named, Diagnostic::with_help)
}

/// The pupils in a roster, with what had to be guessed about its encoding. Of a workbook, the first
/// sheet that is not hidden is read.
pub(crate) fn class_list(
    bytes: &[u8],
    path: &Path,
    encoding: Option<Encoding>,
) -> Result<(ClassList, Option<String>), Diagnostic> {
    let rows = match open(bytes, path, encoding)? {
        Contents::Text(text, guess) => return Ok((ClassList::from_text(&text)?, guess)),
        Contents::Cells(rows) => rows,
        Contents::Workbook(tabs) => {
            let mut shown = tabs.into_iter().filter(|tab| !tab.is_hidden).map(|tab| tab.rows);
            shown.find(|rows| !rows.is_empty()).unwrap_or_default()
        }
    };
    Ok((ClassList::from_cells(rows)?, None))
}
