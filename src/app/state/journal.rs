//! The statements of a session, kept so that they can be saved as a script with the same results.
//!
//! | a statement that | is saved as |
//! |---|---|
//! | went well | itself |
//! | was one line, and failed | nothing, since it changed nothing |
//! | was a block or a script, and some of its lines failed | itself, since the other lines count |
//! | was stopped half way | the settings and the values that it left |

use crate::lang::diagnostic::Diagnostic;

/// A script of any length must run in constant memory, so only this much is kept.
const MAX_BYTES: usize = 1_000_000;

#[derive(Debug, Default)]
pub(crate) struct Journal {
    text: String,
    /// The length of the statements that are kept. After them comes the one that is being run.
    kept: usize,
    latest: Effects,
}

/// What is known of the latest statement.
#[derive(Debug, Default)]
pub(super) struct Effects {
    /// Whether it runs several lines.
    is_compound: bool,
    has_failed: bool,
    is_stopped: bool,
    /// Whether it changed the last result or the stack.
    pub has_result: bool,
    /// Each command in it that changed how lines are read.
    pub settings: Vec<String>,
}

impl Journal {
    pub(super) fn begin_statement(&mut self) {
        self.text.truncate(self.kept);
        self.latest = Effects::default();
    }

    pub fn add(&mut self, line: &str) {
        if self.text.len() <= MAX_BYTES && !line.trim().is_empty() {
            self.text.extend([line, "\n"]);
        }
    }

    /// Saves `line`, or nothing, in place of a statement of one line.
    pub fn replace(&mut self, line: Option<&str>) {
        if !self.latest.is_compound {
            self.text.truncate(self.kept);
            self.add(line.unwrap_or_default());
        }
    }

    pub fn add_setting(&mut self, command: &str) {
        /// A loop may change a setting at every pass, and only the latest changes still count.
        const MAX_SETTINGS: usize = 1000;
        let (settings, command) = (&mut self.latest.settings, command.trim());
        settings.retain(|earlier| earlier != command);
        settings.drain(..settings.len().saturating_sub(MAX_SETTINGS));
        settings.push(command.to_owned());
    }

    pub fn mark_compound(&mut self) {
        self.latest.is_compound = true;
    }

    pub fn mark_failed(&mut self) {
        self.latest.has_failed = true;
    }

    pub fn mark_stopped(&mut self) {
        self.latest.is_stopped = true;
    }

    pub fn mark_result(&mut self) {
        self.latest.has_result = true;
    }

    pub(super) fn latest(&self) -> &Effects {
        &self.latest
    }

    /// Whether the latest statement is to be saved as what it left.
    pub(super) fn needs_stand_in(&self) -> bool {
        self.latest.is_stopped && self.latest.is_compound && self.text.len() > self.kept
    }

    /// `stand_in` takes the place of a statement that was stopped.
    pub(super) fn conclude_statement(&mut self, stand_in: &[String]) {
        let Effects { is_compound, has_failed, is_stopped, .. } = self.latest;
        if is_stopped || has_failed && !is_compound {
            self.text.truncate(self.kept);
        }
        stand_in.iter().for_each(|line| self.add(line));
        self.keep();
    }

    pub fn keep(&mut self) {
        self.kept = self.text.len();
    }

    pub fn script(&self) -> Result<&str, Diagnostic> {
        if self.kept > MAX_BYTES {
            return Err(Diagnostic::limit(
                "a session of more than 1,000,000 bytes cannot be saved",
            ));
        }
        Ok(&self.text[..self.kept])
    }
}
