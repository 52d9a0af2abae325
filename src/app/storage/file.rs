//! Reading and writing whole files.

use std::{
    io::{self, Read},
    path::Path,
};

use crate::{
    app::host::{FileKind, Host},
    lang::diagnostic::Diagnostic,
};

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
pub(super) fn read_bytes(host: &dyn Host, path: &Path, most: usize) -> Result<Vec<u8>, Diagnostic> {
    read_at_most(host.open(path).map_err(|error| cannot("read", path, &error))?, path, most)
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
        return Err(Diagnostic::file(format!("`{path}` is over the limit of {megabytes} MB")));
    }
    Ok(bytes)
}

/// Writes a file that the user asked for by name. If that fails, the old one is left as it was.
pub(crate) fn write_whole(host: &dyn Host, path: &Path, contents: &str) -> Result<(), Diagnostic> {
    let written = match host.kind(path) {
        // A pipe has nothing to keep, and a folder gives its own error.
        Some(FileKind::Stream | FileKind::Folder | FileKind::LinkedFolder) => {
            host.write(path, contents.as_bytes())
        }
        Some(FileKind::File) | None => {
            let file = host.resolve(path);
            let draft = file.with_file_name(format!(".fours-{:x}.draft", host.seed()));
            replace(host, &file, &draft, contents)
        }
    };
    written.map_err(|error| cannot("write", path, &error))
}

/// Writes `draft` and renames it to `path`. A reader, a kill or a full disk therefore meets either
/// the whole old file or the whole new one.
pub(super) fn replace(
    host: &dyn Host,
    path: &Path,
    draft: &Path,
    contents: &str,
) -> io::Result<()> {
    let replaced = host.write(draft, contents.as_bytes()).and_then(|()| host.rename(draft, path));
    // A draft that cannot be removed does no harm.
    replaced.inspect_err(|_| drop(host.remove(draft)))
}
