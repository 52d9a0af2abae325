//! How a command or a line ends.

use std::path::PathBuf;

use crate::diagnostic::{Diagnostic, ErrorKind};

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
