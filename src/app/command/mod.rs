//! What a command is, and how words become one.

mod arguments;
mod context;
mod flow;
mod function;
mod registered;
pub(crate) mod reset;
mod usage;
mod values;
mod words;
mod writing;

pub(crate) use arguments::{
    Invocation, Parsed, as_lacking_colon, definition, parse_line, unknown_command,
};
pub(crate) use context::Context;
pub(crate) use flow::{Dialogue, Flow, Input, PendingReply, Status};
pub(crate) use function::{CommandFunction, Returned};
pub(crate) use registered::{AnyCommand, Registered, Role};
pub(crate) use values::{Within, defaults};
pub(crate) use words::{ExpressionWords, chosen_targets, split};
pub(crate) use writing::Force;

pub(crate) use crate::app::{output::Response, set::names as setting_names};
use crate::{
    app::output::{Failure, InputMode},
    lang::diagnostic::Diagnostic,
};

/// A command's request. Its fields are the arguments, and their comments are the help.
pub(crate) trait Command: clap::Args + 'static {
    type Response: Response;

    /// The fields of the JSON, at any depth, whose texts are numbers when code calls the command.
    const NUMBERS: &'static [&'static str] = &[];

    fn run(self, context: &mut Context<'_>) -> Result<Self::Response, Failure>;

    /// Whether code gets a list of records rather than one. `was_given_list` says whether an
    /// argument without a name was a list, as in `search([24])`.
    fn gives_list(&self, _was_given_list: bool) -> bool {
        false
    }
}

/// Refuses in the shell a command that is about earlier or later lines.
pub(crate) fn require_session(name: &str, mode: InputMode) -> Result<(), Diagnostic> {
    if mode != InputMode::Shell {
        return Ok(());
    }
    Err(Diagnostic::usage(format!("`{name}` only works at the prompt and in scripts"))
        .with_help(format!("start `fours` with no command, and then type :{name}")))
}
