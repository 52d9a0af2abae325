//! What a session gives back: typed results, one at a time, for a front end to show.

pub(crate) mod message;
mod response;
mod scope;
mod table;

use std::io;

pub(crate) use response::{AsText, Document, Response, Show, as_object, as_string};
pub(crate) use scope::{
    Appearance, Charset, ColorChoice, Format, InputMode, Scope, Source, choice_name,
    show_outside_session,
};
pub(crate) use table::{Cell, Table};

use crate::lang::diagnostic::Diagnostic;

/// One thing to show. It is lent, and not kept, so a long script or listing takes no more memory
/// than a short one.
pub(crate) enum Output<'a> {
    /// A command's response, or one piece of it.
    Response(&'a dyn Show),
    Error(&'a Diagnostic),
    /// A remark that is no result and no error. It names no flag.
    Note(&'a str),
}

impl<'a, R: Show> From<&'a R> for Output<'a> {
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

/// So `?` takes any typed error that can be worded.
impl<E: Into<Diagnostic>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::Diagnostic(error.into())
    }
}
