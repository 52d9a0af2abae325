//! `convert`.

use super::{Context, ExpressionWords, Flow, Perform};
use crate::app::output::{
    Failure, Output,
    explain::{ExplainOutput, Written},
};

/// Write an expression in another notation
///
/// The expression need not keep the rules, and is not worked out. Every notation but MathML reads
/// back as the same expression.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  fours convert '(4+4!)/4'
  fours convert '4,4!+4/' --to infix
  fours convert 'sqrt(4)/.4_' --to latex")]
pub(crate) struct Convert {
    #[command(flatten)]
    expression: ExpressionWords,
    /// The notation to write [default: each that reads back]
    #[arg(long, value_name = "NOTATION")]
    to: Option<Written>,
}

impl Perform for Convert {
    fn run(self, context: &mut Context<'_>) -> Result<Flow, Failure> {
        context.require_text_or_json()?;
        let expr = context.read_expression(&self.expression.text())?.expr;
        context.show(Output::Explain(ExplainOutput::Conversion { expr: &expr, to: self.to }))?;
        Ok(Flow::DONE)
    }
}
