//! `quit`.

use super::{Context, Flow, Perform, Status};
use crate::app::output::Failure;

/// Leave the prompt, or end a script
#[derive(Debug, clap::Args)]
#[command(aliases = ["q", "exit"], after_help = "Examples:
  fours quit")]
pub(crate) struct Quit;

impl Perform for Quit {
    fn run(self, _: &mut Context<'_>) -> Result<Flow, Failure> {
        Ok(Flow::Ended(Status::Quit))
    }
}
