//! The sheets in a folder.

use std::path::{Path, PathBuf};

use crate::{
    app::{
        host::{FileKind, Host},
        storage::cannot,
    },
    lang::{diagnostic::Diagnostic, sort::sort},
};

const MAX_FILES: usize = 20_000;

/// The endings of files that are tried. A document among them gets an error that says how to save it.
const ENDINGS: [&str; 21] = [
    "txt", "text", "md", "markdown", "tex", "fours", "csv", "tsv", "tab", "xlsx", "xlsm", "ods",
    "html", "htm", "xls", "numbers", "doc", "docx", "odt", "rtf", "pdf",
];

pub(crate) enum Listed {
    Sheet(PathBuf),
    /// Some other kind of file, or a link to a folder.
    Other(PathBuf),
    Unreadable(Diagnostic),
}

/// `path` itself, or what is in that folder and those within it, in order of name.
pub(crate) fn list(host: &dyn Host, path: &Path) -> Vec<Listed> {
    if !matches!(host.kind(path), Some(FileKind::Folder | FileKind::LinkedFolder)) {
        return vec![Listed::Sheet(path.to_owned())];
    }
    let (mut listed, mut folders, mut seen) = (Vec::new(), vec![path.to_owned()], 0);
    while let Some(folder) = folders.pop() {
        let entries = host.list(&folder, MAX_FILES + 1);
        let mut entries: Vec<PathBuf> = entries.unwrap_or_else(|error| {
            listed.push(Listed::Unreadable(cannot("read", &folder, &error)));
            Vec::new()
        });
        seen += entries.len();
        if seen > MAX_FILES {
            let message = format!("`{}` passes the limit of 20,000 files", path.display());
            return vec![Listed::Unreadable(Diagnostic::file(message))];
        }
        entries.retain(|entry| !is_hidden(entry));
        sort(&mut entries);
        let (inner, files): (Vec<_>, Vec<_>) =
            entries.into_iter().partition(|entry| host.kind(entry) == Some(FileKind::Folder));
        folders.extend(inner.into_iter().rev());
        listed.extend(files.into_iter().map(|file| {
            if is_sheet(host, &file) { Listed::Sheet(file) } else { Listed::Other(file) }
        }));
    }
    if listed.iter().all(|one| matches!(one, Listed::Other(_))) {
        let error = Diagnostic::file(format!("there are no answer sheets in `{}`", path.display()))
            .with_help("a sheet's name ends in .txt, .md, .csv, .tsv, .xlsx or .ods");
        listed.push(Listed::Unreadable(error));
    }
    listed
}

/// Office programs keep a lock file, `~$name.xlsx`, beside a file that is open.
fn is_hidden(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with('.') || name.starts_with("~$") || name == "__MACOSX"
}

fn is_sheet(host: &dyn Host, path: &Path) -> bool {
    let is_known =
        |ending: &std::ffi::OsStr| ENDINGS.iter().any(|known| ending.eq_ignore_ascii_case(known));
    host.kind(path) == Some(FileKind::File) && path.extension().is_none_or(is_known)
}
