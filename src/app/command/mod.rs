//! The one registry of commands. It gives parsing, help and completion to the shell, the prompt,
//! scripts and the page.

mod arguments;
mod context;
mod dialogue;
mod flow;
mod reset;
mod words;

pub(crate) use arguments::{Invocation, Parsed, as_lacking_colon, definition, unknown_command};
pub(crate) use context::Context;
pub(crate) use flow::{Dialogue, Flow, Input, Question, Status};
pub(crate) use help::TOPICS as HELP_TOPICS;
#[cfg(feature = "cli")]
pub(crate) use run::run_standard_input;
pub(crate) use set::names as setting_names;
pub(crate) use words::{ExpressionWords, split};

use crate::{
    app::output::{Failure, InputMode},
    lang::diagnostic::Diagnostic,
};

/// A command's arguments, with its help as their documentation, and what it does.
trait Perform: clap::Args {
    fn run(self, context: &mut Context<'_>) -> Result<Flow, Failure>;
}

macro_rules! commands {
    ($($(#[$only:meta])? $module:ident::$name:ident,)*) => {
        #[derive(Debug, clap::Subcommand)]
        pub(crate) enum Command { $($(#[$only])? $name($module::$name)),* }

        impl Command {
            pub fn run(self, context: &mut Context<'_>) -> Result<Flow, Failure> {
                match self { $($(#[$only])? Self::$name(command) => command.run(context)),* }
            }
        }
    };
}

pub(crate) mod board;
mod check;
pub(crate) mod class;
#[cfg(feature = "cli")]
mod completions;
mod convert;
mod coverage;
mod ducci;
mod eval;
mod explain;
mod help;
mod hint;
mod learn;
#[cfg(feature = "cli")]
mod man;
mod markbook;
mod names;
mod play;
mod quit;
mod rules;
mod run;
mod save;
mod search;
mod set;
pub(crate) mod stack;
mod worksheet;

// In the order that help lists them.
commands! {
    eval::Eval,
    run::Run,
    search::Search,

    ducci::Ducci,
    rules::Rules,
    learn::Learn,
    play::Play,
    hint::Hint,
    board::Board,

    explain::Explain,
    convert::Convert,
    worksheet::Worksheet,
    coverage::Coverage,
    check::Check,
    markbook::Markbook,
    class::ClassBoard,

    names::Names,
    stack::Stack,
    save::Save,
    set::Set,
    help::Help,
    quit::Quit,
    #[cfg(feature = "cli")]
    completions::Completions,
    #[cfg(feature = "cli")]
    man::Man,
}

impl Command {
    /// Whether a saved session repeats it. One that plays, teaches or keeps a score is left out,
    /// since running it again would change what is stored.
    pub fn is_saved(&self) -> bool {
        !matches!(
            self,
            Self::Save(_)
                | Self::Help(_)
                | Self::Learn(_)
                | Self::Play(_)
                | Self::Hint(_)
                | Self::Board(_)
                | Self::ClassBoard(_)
        )
    }
}

/// Refuses in the shell a command that is about earlier or later lines.
fn require_session(name: &str, mode: InputMode) -> Result<(), Diagnostic> {
    if mode != InputMode::Shell {
        return Ok(());
    }
    Err(Diagnostic::usage(format!("`{name}` only works at the prompt and in scripts"))
        .with_help(format!("start `fours` with no command, and then type :{name}")))
}
