//! `quit`.

use crate::app::{
    command::{Command, Context, Flow, Status},
    output::Failure,
};

/// Leave the prompt, or end a script
#[derive(Debug, clap::Args)]
#[command(aliases = ["q", "exit"], after_help = "Examples:
  fours quit")]
pub(crate) struct Quit;

impl Command for Quit {
    type Response = Flow;

    fn run(self, _: &mut Context<'_>) -> Result<Flow, Failure> {
        Ok(Flow::Ended(Status::Quit))
    }
}
