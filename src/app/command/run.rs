//! `run`.

use std::path::PathBuf;

use super::{Context, Flow, Perform};
use crate::app::output::Failure;

/// Run a script: expressions, claims, `let` and commands, one a line
#[derive(Debug, clap::Args)]
#[command(
    visible_alias = "load",
    after_help = "Examples:
  fours run examples/tour.fours
  fours run answers.fours --rules wheeler --format json"
)]
pub(crate) struct Run {
    /// The script; - is standard input
    file: PathBuf,
}

impl Perform for Run {
    fn run(self, context: &mut Context<'_>) -> Result<Flow, Failure> {
        Ok(Flow::RunScript(context.files().locate(&self.file)))
    }
}

/// What `fours` does with no command and no keyboard.
pub(crate) fn run_standard_input() -> super::AnyCommand {
    super::AnyCommand::new("run", Run { file: "-".into() })
}
