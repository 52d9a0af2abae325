//! Reading and writing whole files.

use std::{
    io::{self, Read},
    path::{Path, PathBuf},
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

/// Writes a whole file. If that fails, the old one is left as it was.
pub(crate) fn write_whole(host: &dyn Host, path: &Path, contents: &str) -> Result<(), Diagnostic> {
    Draft::new(host, path, contents.to_owned())?.commit()
}

/// A file that has been written under a hidden name. Unless it is committed, it is removed.
#[must_use]
pub(crate) struct Draft<'a> {
    host: &'a dyn Host,
    path: PathBuf,
    hidden: Option<PathBuf>,
    /// What is to go to a pipe or a device, which can have no hidden twin.
    unwritten: String,
}

impl<'a> Draft<'a> {
    pub fn new(host: &'a dyn Host, path: &Path, contents: String) -> Result<Self, Diagnostic> {
        let mut draft = Self { host, path: path.into(), hidden: None, unwritten: String::new() };
        match host.kind(path) {
            Some(FileKind::Stream) => draft.unwritten = contents,
            Some(FileKind::Folder | FileKind::LinkedFolder) => {
                return Err(cannot("write", path, &io::ErrorKind::IsADirectory.into()));
            }
            Some(FileKind::File) | None => {
                let name = format!(".fours-{:x}.draft", host.seed());
                let hidden = draft.hidden.insert(host.resolve(path).with_file_name(name));
                host.write(hidden, contents.as_bytes())
                    .map_err(|why| cannot("write", path, &why))?;
            }
        }
        Ok(draft)
    }

    pub fn commit(mut self) -> Result<(), Diagnostic> {
        let Self { host, path, .. } = &self;
        let written = match &self.hidden {
            Some(hidden) => host.rename(hidden, &host.resolve(path)),
            None => host.write(path, self.unwritten.as_bytes()),
        };
        written.map_err(|error| cannot("write", path, &error))?;
        self.hidden = None;
        Ok(())
    }
}

impl Drop for Draft<'_> {
    fn drop(&mut self) {
        if let Some(hidden) = &self.hidden {
            // A draft that cannot be removed does no harm.
            let _ = self.host.remove(hidden);
        }
    }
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
