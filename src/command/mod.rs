//! The one registry of commands. It gives parsing, help and completion to the shell, the REPL and
//! scripts.

mod arguments;
mod context;
mod dialogue;
mod flow;
mod reset;
mod words;

pub(crate) use arguments::{Invocation, Parsed, as_lacking_colon, definition};
pub(crate) use context::{Context, Place};
pub(crate) use flow::{Flow, Status};
pub(crate) use help::TOPICS as HELP_TOPICS;
pub(crate) use set::names as setting_names;
pub(crate) use words::{ExpressionWords, split};

use crate::console::Failure;

/// A command's arguments, with its help as their documentation, and what it does.
trait Perform: clap::Args {
    fn run(self, context: &mut Context<'_>) -> Result<Flow, Failure>;
}

macro_rules! commands {
    ($($module:ident::$name:ident,)*) => {
        #[derive(Debug, clap::Subcommand)]
        pub(crate) enum Command { $($name($module::$name)),* }

        impl Command {
            pub fn run(self, context: &mut Context<'_>) -> Result<Flow, Failure> {
                match self { $(Self::$name(command) => command.run(context)),* }
            }
        }
    };
}

pub(crate) mod board;
mod check;
mod completions;
mod convert;
mod coverage;
mod ducci;
mod eval;
mod explain;
mod help;
mod hint;
mod learn;
mod man;
mod play;
mod quit;
mod rules;
mod run;
mod search;
mod set;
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

    set::Set,
    help::Help,
    quit::Quit,
    completions::Completions,
    man::Man,
}
