//! The lines of a session that went well, kept so that they can be saved as a script.

use crate::lang::diagnostic::Diagnostic;

/// A script of any length must run in constant memory, so only this much is kept.
const MAX_BYTES: usize = 1_000_000;

/// The session has had more good lines than are kept.
#[derive(Clone, Copy, Debug)]
pub(crate) struct JournalFull;

impl From<JournalFull> for Diagnostic {
    fn from(full: JournalFull) -> Self {
        Self::limit("a session of more than 1,000,000 bytes cannot be saved").caused_by(full)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Journal {
    text: String,
    /// The length of the good lines. After them comes the line, or the loop, that is being run.
    good: usize,
}

impl Journal {
    /// Adds a line whose outcome is not known yet.
    pub fn begin(&mut self, line: &str) {
        if self.text.len() <= MAX_BYTES && !line.trim().is_empty() {
            self.text.extend([line, "\n"]);
        }
    }

    /// Keeps or drops the lines that have begun since the last call.
    pub fn conclude(&mut self, is_kept: bool) {
        if is_kept {
            self.good = self.text.len();
        }
        self.text.truncate(self.good);
    }

    pub fn script(&self) -> Result<&str, JournalFull> {
        if self.good > MAX_BYTES { Err(JournalFull) } else { Ok(&self.text[..self.good]) }
    }
}
