//! The files that a line names.

use std::path::{Path, PathBuf};

use super::{Encoding, decode, file::read_bytes};
use crate::{
    app::host::{FileKind, Host},
    lang::{diagnostic::Diagnostic, rules::Loader, toml_file},
};

pub(crate) struct Files<'a> {
    pub host: &'a dyn Host,
    /// The folder of the script that is running, or of the configuration.
    pub folder: Option<&'a Path>,
    pub encoding: Option<Encoding>,
    /// The guesses that were made in reading, for the caller to show.
    pub notes: Vec<String>,
}

impl Files<'_> {
    /// Where the file called `name` is: in [`Self::folder`], or else in the working folder.
    pub fn locate(&self, name: impl AsRef<Path>) -> PathBuf {
        let beside = self.folder.map(|folder| folder.join(&name));
        let beside = beside.filter(|beside| self.host.kind(beside).is_some());
        beside.unwrap_or_else(|| name.as_ref().to_owned())
    }

    /// Whether `name` stands for a file, rather than for something built in.
    pub fn is_file_name(&self, name: &str) -> bool {
        name.contains(['.', '/', '\\'])
            || self.host.kind(&self.locate(name)) == Some(FileKind::File)
    }

    /// A rule file, a lesson or the configuration. TOML is meant to be UTF-8, so an encoding that was
    /// named for a sheet or a script is not forced on a file that is.
    pub fn read_toml(&mut self, path: &Path) -> Result<String, Diagnostic> {
        let bytes = read_bytes(self.host, path, toml_file::MAX_BYTES)?;
        let named = self.encoding.filter(|_| str::from_utf8(&bytes).is_err());
        self.decode(&bytes, path, named)
    }

    fn decode(
        &mut self,
        bytes: &[u8],
        path: &Path,
        named: Option<Encoding>,
    ) -> Result<String, Diagnostic> {
        let read = decode(bytes, path, named)?;
        self.notes.extend(read.note.map(|note| format!("{}: {note}", path.display())));
        Ok(read.text)
    }

    /// Any other text, of at most `most` bytes.
    pub fn read_text(&mut self, path: &Path, most: usize) -> Result<String, Diagnostic> {
        self.decode(&read_bytes(self.host, path, most)?, path, self.encoding)
    }

    /// Reads presets and rule files.
    pub fn loader(&self) -> Loader {
        Loader { year: self.host.year() }
    }
}
