//! `explain`.

use super::{Context, ExpressionWords, Flow, Perform};
use crate::{
    app::output::{
        Failure, Output,
        explain::{ExplainOutput, Part},
    },
    lang::syntax::Markup,
    school::teach::explain::Explanation,
};

/// Work an expression one step at a time, and say why each step is next
///
/// It also draws the tree, shows the stack after each word of RPN, and points out brackets that
/// change nothing and what common misreadings, such as left to right, would give.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  fours explain '4+4/4'
  fours explain '4,4!+4/' --show stack
  fours explain '2^3^2' --rules free --show steps,traps")]
pub(crate) struct Explain {
    #[command(flatten)]
    expression: ExpressionWords,
    /// Show only these parts
    #[arg(long, value_name = "PARTS", value_delimiter = ',')]
    show: Vec<Part>,
}

impl Perform for Explain {
    fn run(self, context: &mut Context<'_>) -> Result<Flow, Failure> {
        context.require_text_or_json()?;
        let rules = context.rules();
        let typed = self.expression.text();
        let reading = context.read_expression(&typed)?;
        let explanation = Explanation::new(&reading.expr, rules, Markup::Unicode, &context.budget)?;
        let traps = explanation.traps(&reading, &typed, context.reader(), &context.budget)?;
        context.show(Output::Explain(ExplainOutput::Explanation {
            explanation: &explanation,
            traps: &traps,
            typed: &typed,
            parts: &self.show,
        }))?;
        let result = explanation.outcome.clone().map_err(|error| error.in_argument(&typed))?;
        // A part of an answer is worth explaining too, and so is a sum from a school book.
        let broken = rules.check_part(&reading.expr).err();
        let broken = broken.map(|error| format!("as an answer this would not count: {error}"));
        for note in broken.into_iter().chain(result.tolerance_note(rules)) {
            context.note(&note)?;
        }
        Ok(Flow::DONE)
    }
}
