//! What a session gives back: typed results, one at a time, for a front end to show.

pub(crate) mod message;
mod scope;
mod table;

use std::io;

pub(crate) use scope::{
    Appearance, Charset, ColorChoice, Format, InputMode, Scope, Source, choice_name,
    show_outside_session,
};
pub(crate) use table::{Cell, Table};

use crate::{
    app::command::Response,
    lang::{budget::Stop, diagnostic::Diagnostic},
};

/// One thing to show. It is lent, and not kept, so a long script or listing takes no more memory
/// than a short one.
pub(crate) enum Output<'a> {
    /// A command's response, or one piece of it.
    Response(&'a dyn Response),
    Error(&'a Diagnostic),
    /// A remark that is no result and no error. It names no flag.
    Note(&'a str),
}

impl<'a, R: Response> From<&'a R> for Output<'a> {
    fn from(response: &'a R) -> Self {
        Self::Response(response)
    }
}

/// Takes a session's output.
pub(crate) trait Sink {
    fn show(&mut self, output: Output<'_>, scope: Scope<'_>) -> Result<(), Failure>;
}

/// Why a command or a line did not finish.
#[derive(Debug)]
pub(crate) enum Failure {
    Diagnostic(Diagnostic),
    /// The output cannot be written, so nothing can go on.
    Output(io::Error),
}

impl Failure {
    /// See [`Diagnostic::in_argument`].
    pub fn in_argument(self, text: &str) -> Self {
        match self {
            Self::Diagnostic(error) => error.in_argument(text).into(),
            closed @ Self::Output(_) => closed,
        }
    }
}

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Self {
        Self::Diagnostic(error)
    }
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        Self::Diagnostic(stop.into())
    }
}
