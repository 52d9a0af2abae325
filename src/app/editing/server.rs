//! `lsp`. The terminal program serves it, since it needs standard input and output to itself.

use crate::{
    app::{
        command::{Command, Context, Flow},
        output::Failure,
    },
    lang::diagnostic::Diagnostic,
};

/// Be a language server for an editor, on standard input and output
///
/// It gives a script's mistakes, completion, go to definition, and a hover with an answer's value.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  fours lsp
  fours lsp --rules wheeler")]
pub(crate) struct Lsp {
    /// Changes nothing; some editors pass it
    #[arg(long, hide = true)]
    stdio: bool,
}

impl Command for Lsp {
    type Response = Flow;

    fn run(self, _: &mut Context<'_>) -> Result<Flow, Failure> {
        Err(Diagnostic::usage("`lsp` is for an editor to start, as `fours lsp`").into())
    }
}
