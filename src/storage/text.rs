//! Whole files, as the editors of every platform save them.

use std::{
    borrow::Cow,
    fs::{self, File},
    io::{self, Read},
    path::Path,
};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::diagnostic::Diagnostic;

/// The error for a failure to `verb` (read, write) the file at `path`.
pub(crate) fn cannot(verb: &str, path: &Path, error: &io::Error) -> Diagnostic {
    let why = match error.kind() {
        io::ErrorKind::NotFound if verb == "read" => "there is no such file".to_owned(),
        io::ErrorKind::NotFound => "its folder does not exist".to_owned(),
        io::ErrorKind::IsADirectory => "it is a folder".to_owned(),
        _ => error.to_string(),
    };
    Diagnostic::file(format!("cannot {verb} `{}`: {why}", path.display()))
}

/// Refuses a file of more than `most` bytes without reading the rest.
pub(super) fn read_bytes(path: &Path, most: usize) -> Result<Vec<u8>, Diagnostic> {
    read_at_most(File::open(path).map_err(|error| cannot("read", path, &error))?, path, most)
}

/// `path` is what errors call the `source`.
pub(super) fn read_at_most(
    source: impl Read,
    path: &Path,
    most: usize,
) -> Result<Vec<u8>, Diagnostic> {
    let mut bytes = Vec::new();
    (source.take(most as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| cannot("read", path, &error))?;
    if bytes.len() > most {
        let (path, megabytes) = (path.display(), most >> 20);
        return Err(Diagnostic::limit(format!("`{path}` is over the limit of {megabytes} MB")));
    }
    Ok(bytes)
}

/// The text of a file, with `\n` for every line ending.
pub(crate) fn read_text(path: &Path, most: usize) -> Result<String, Diagnostic> {
    let bytes = read_bytes(path, most)?;
    check_is_text(&bytes, path)?;
    Ok(with_newlines(decode(&bytes)).into_owned())
}

pub(super) fn with_newlines(text: Cow<'_, str>) -> Cow<'_, str> {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text }
}

/// Refuses what a word processor saves, from its first bytes.
pub(super) fn check_is_text(start: &[u8], path: &Path) -> Result<(), Diagnostic> {
    const DOCUMENTS: [&[u8]; 4] = [b"PK\x03\x04", b"%PDF", b"{\\rtf", b"\xd0\xcf\x11\xe0"];
    if DOCUMENTS.iter().any(|magic| start.starts_with(magic)) {
        return Err(Diagnostic::file(format!(
            "`{}` is a document, not plain text",
            path.display()
        ))
        .with_help("save it as plain text, in UTF-8"));
    }
    Ok(())
}

/// The encoding that a byte order mark names, or UTF-16 if every other byte is zero.
pub(super) fn marked_encoding(start: &[u8]) -> Option<&'static Encoding> {
    match start {
        [1..=255, 0, 1..=255, 0, ..] => Some(UTF_16LE),
        [0, 1..=255, 0, 1..=255, ..] => Some(UTF_16BE),
        _ => Encoding::for_bom(start).map(|(encoding, _)| encoding),
    }
}

/// UTF-8 or UTF-16 if the bytes are that, and otherwise the Western Windows code page.
pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match marked_encoding(bytes) {
        Some(encoding) => encoding.decode(bytes).0,
        None => decode_unmarked(bytes),
    }
}

pub(super) fn decode_unmarked(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes)
        .map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(bytes).0, Cow::from)
}

/// Writes a file that the user asked for by name.
pub(crate) fn write_output(path: &Path, contents: &str) -> Result<(), Diagnostic> {
    fs::write(path, contents).map_err(|error| cannot("write", path, &error))
}
