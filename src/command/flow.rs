//! How a command or a line ends.

use std::path::PathBuf;

use crate::{
    console::{Console, Failure},
    diagnostic::{Diagnostic, ErrorKind},
    render::{Format, report::Source},
};

/// Each has an exit status. Whatever went wrong has been shown already.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    Fine,
    Quit,
    /// The input had an error, an answer was wrong, or a single target was not made.
    Wrong,
    /// Wrong usage, or a file that cannot be read.
    Unusable,
    Interrupted,
}

impl From<&Diagnostic> for Status {
    fn from(error: &Diagnostic) -> Self {
        match error.kind() {
            ErrorKind::Usage | ErrorKind::File => Self::Unusable,
            ErrorKind::Interrupted => Self::Interrupted,
            _ => Self::Wrong,
        }
    }
}

impl Console {
    /// Shows the error that a line ended with, if it did. It fails only if nothing can be shown.
    pub fn conclude(
        &mut self,
        outcome: Result<Status, Failure>,
        source: Source<'_>,
        format: Format,
    ) -> Result<Status, Failure> {
        let Err(Failure::Diagnostic(error)) = outcome else { return outcome };
        self.report(&error, source, format)?;
        Ok(Status::from(&error))
    }
}

/// What is left for the interpreter to do after a command.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Flow {
    Ended(Status),
    Evaluate(String),
    RunScript(PathBuf),
}

impl Flow {
    pub const DONE: Self = Self::Ended(Status::Fine);
}
