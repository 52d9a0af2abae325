//! The file of earlier lines, which every window shares.

use std::{fs, io, mem, path::PathBuf};

use rustyline::{
    error::ReadlineError,
    history::{FileHistory, History as _},
};

use crate::app::{host::Host, storage::write_whole};

pub(super) struct History {
    path: PathBuf,
    is_loaded: bool,
    has_failed: bool,
}

impl History {
    /// `None` if there is no home folder. The prompt works without one.
    pub fn find(host: &dyn Host) -> Option<Self> {
        let path = host.home().ok()?.data.join("history");
        Some(Self { path, is_loaded: false, has_failed: false })
    }

    /// Reads the file the first time. If that fails, the first save says why.
    pub fn load(&mut self, lines: &mut FileHistory, host: &dyn Host) {
        if !mem::replace(&mut self.is_loaded, true) {
            let _ = self.mending(host, || lines.clear().and_then(|()| lines.load(&self.path)));
        }
    }

    /// Saves at once, so that neither a second window nor a kill loses a line. Gives the reason
    /// the first time that it cannot.
    pub fn add<'a>(
        &mut self,
        entered: impl Iterator<Item = &'a str>,
        lines: &mut FileHistory,
        host: &dyn Host,
    ) -> Option<ReadlineError> {
        // A line is recalled raw, so one with an escape in it is left out.
        let is_kept = |line: &&str| {
            !line.trim().is_empty()
                && !line.contains(|c: char| c.is_control() && !"\t\n".contains(c))
        };
        let save = || {
            entered.filter(is_kept).try_for_each(|line| lines.add(line).map(drop))?;
            self.path.parent().map_or(Ok(()), fs::create_dir_all)?;
            self.mending(host, || lines.append(&self.path))
        };
        save().err().filter(|_| !mem::replace(&mut self.has_failed, true))
    }

    /// Rustyline refuses a whole file for one byte that is not UTF-8. If it does, such bytes are
    /// replaced, and `use_file` is tried again.
    fn mending(
        &self,
        host: &dyn Host,
        mut use_file: impl FnMut() -> rustyline::Result<()>,
    ) -> rustyline::Result<()> {
        match use_file() {
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                let text = String::from_utf8_lossy(&fs::read(&self.path)?).into_owned();
                write_whole(host, &self.path, &text).map_err(io::Error::other)?;
                use_file()
            }
            result => result,
        }
    }
}
