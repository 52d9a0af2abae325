//! How a command or a line ends, or waits.

use std::path::PathBuf;

use serde::{Serialize, Serializer};

use super::{Context, Response};
use crate::{
    app::{output::Failure, render::Renderer, state::Settings},
    lang::diagnostic::{Diagnostic, ErrorKind},
};

/// Each has an exit status. Whatever went wrong has been shown already.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Default)]
pub(crate) enum Status {
    #[default]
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

/// What is left for the session to do after a command.
pub(crate) enum Flow {
    Ended(Status),
    /// Run these lines, as the argument of `eval`.
    Evaluate(Vec<String>),
    RunScript {
        path: PathBuf,
        args: Vec<String>,
    },
    Ask(Box<PendingReply>),
}

impl Flow {
    pub const DONE: Self = Self::Ended(Status::Fine);

    /// Hands the next reply to `dialogue`, under the settings of `context`.
    pub(crate) fn ask(
        prompt: &'static str,
        dialogue: Box<dyn Dialogue>,
        context: &Context<'_>,
    ) -> Self {
        Self::Ask(Box::new(PendingReply { prompt, dialogue, settings: context.settings.clone() }))
    }
}

impl Serialize for Flow {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_unit()
    }
}

/// The response of a command that has shown all its pieces already.
impl Response for Flow {
    fn text(&self, _: &mut Renderer<'_>) -> Result<(), Failure> {
        Ok(())
    }

    fn end(self, _: &mut Context<'_>) -> Result<Flow, Failure> {
        Ok(self)
    }
}

/// A command that is waiting for a reply.
pub(crate) struct PendingReply {
    pub prompt: &'static str,
    pub dialogue: Box<dyn Dialogue>,
    pub settings: Settings,
}

/// The rest of a command that has asked something. No command ever blocks for a reply.
pub(crate) trait Dialogue {
    fn resume(
        self: Box<Self>,
        input: Input<'_>,
        context: &mut Context<'_>,
    ) -> Result<Flow, Failure>;
}

/// What came in reply to a question.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Input<'a> {
    Line(&'a str),
    /// There are no more lines, as after Ctrl-D.
    End,
    /// Ctrl-C.
    Interrupt,
}
