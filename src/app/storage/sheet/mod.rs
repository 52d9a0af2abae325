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
        sheet::{self, Notice, Options, Row, Sheet, Split},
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
            let text = if html::is_html(&decoded.text, path) {
                html::to_text(&decoded.text)
            } else {
                decoded.text
            };
            Ok(Contents::Text(text, decoded.note))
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
        let sheet = match tab.is_hidden {
            true => Sheet {
                notices: vec![(1, Notice::HiddenTab(tab.name.clone()))],
                ..Sheet::default()
            },
            false => sheet::read_cells(tab.rows, options, puzzle)?,
        };
        Ok((Some(tab.name), sheet))
    };
    let sheets = match open(bytes, path, encoding)? {
        Contents::Workbook(tabs) => {
            tabs.into_iter().filter(|tab| !tab.rows.is_empty()).map(read_tab).collect()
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

/// The text of each cell of a plain table, such as a roster: the first sheet of a workbook that is
/// not hidden, or a text split at whichever sign parts the most of its lines.
pub(crate) fn rows(
    bytes: &[u8],
    path: &Path,
    encoding: Option<Encoding>,
) -> Result<Vec<Vec<String>>, Diagnostic> {
    let rows = match open(bytes, path, encoding)? {
        Contents::Workbook(tabs) => tabs
            .into_iter()
            .find(|tab| !tab.is_hidden && !tab.rows.is_empty())
            .map_or(Vec::new(), |tab| tab.rows),
        Contents::Text(text, _) => {
            let parted = |split: &Split| {
                text.lines().filter(|line| line.contains(split.separator())).count()
            };
            let splits = [Split::Commas, Split::Semicolons, Split::Tabs, Split::Bars].into_iter();
            let split =
                splits.max_by_key(parted).filter(|split| parted(split) > 0).unwrap_or(Split::Lines);
            split.rows(&text).map_err(|error| naming(path, error))?
        }
    };
    let texts =
        |row: &Row| (0..row.width).map(|column| row.text(column).trim().to_owned()).collect();
    Ok(rows.iter().filter(|row| !sheet::is_rule(row.text(0))).map(texts).collect())
}
