//! `eval`.

use super::{Context, ExpressionWords, Flow, Perform};
use crate::app::output::Failure;

/// Work out one expression, or check one claim
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  fours eval '4/.4_'
  fours eval '4,4!+4/' --format json
  fours eval '20 = 4+4+4+4+4' --fours 5")]
pub(crate) struct Eval {
    #[command(flatten)]
    line: ExpressionWords,
}

impl Perform for Eval {
    fn run(self, context: &mut Context<'_>) -> Result<Flow, Failure> {
        context.require_text_or_json()?;
        Ok(Flow::Evaluate(self.line.text()))
    }
}
