//! `explain`: one expression, worked a step at a time.

mod json;
#[cfg(any(test, feature = "web"))]
mod page;
mod text;
mod tree;

use std::sync::Arc;

use serde::Deserialize;
use ts_rs::TS;

use crate::{
    app::{
        command::{Command, Context, ExpressionWords, Flow, Response},
        output::Failure,
        render::Renderer,
    },
    lang::{rules::RuleSet, syntax::Markup},
    school::teach::explain::{Explanation, Traps},
};

/// Work an expression one step at a time, and say why each step is next
///
/// It also draws the tree, shows the stack after each word of RPN, and points out brackets that
/// change nothing and what common misreadings, such as left to right, would give.
#[derive(Debug, clap::Args, Deserialize, TS)]
#[command(after_help = "Examples:
  fours explain '4+4/4'
  fours explain '4,4!+4/' --show stack
  fours explain '2^3^2' --rules free --show steps,traps")]
pub(crate) struct Explain {
    #[command(flatten)]
    expression: ExpressionWords,
    /// Show only these parts
    #[arg(long, value_name = "PARTS", value_delimiter = ',')]
    #[serde(skip)]
    show: Vec<Section>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Section {
    Steps,
    Traps,
    Tree,
    Stack,
}

/// An expression without a value is explained as far as it goes.
pub(crate) struct Explained {
    explanation: Explanation,
    traps: Traps,
    typed: String,
    rules: Arc<RuleSet>,
    /// With none named, all that apply are wanted.
    parts: Vec<Section>,
}

impl Command for Explain {
    type Response = Explained;

    const NUMBERS: &'static [&'static str] = &["value", "approx", "counts_as"];

    fn run(self, context: &mut Context<'_>) -> Result<Explained, Failure> {
        context.require_text_or_json()?;
        let typed = self.expression.text();
        let reading = context.read_expression(&typed)?;
        let (rules, budget) = (context.rules(), &context.budget);
        let explanation = Explanation::new(&reading.expr, rules, Markup::Unicode, budget)?;
        let traps = explanation.traps(&reading, &typed, context.reader(), budget)?;
        let rules = Arc::clone(&context.settings.rules);
        Ok(Explained { explanation, traps, typed, rules, parts: self.show })
    }
}

impl Response for Explained {
    fn text(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        out.print(&text::written(self, out.rules().dialect(), out.style()))
    }

    fn end(self, context: &mut Context<'_>) -> Result<Flow, Failure> {
        let rules = context.rules();
        // A part of an answer is worth explaining too, and so is a calculation from a school book.
        let broken = rules.check_part(self.explanation.expr()).err();
        let result = self.explanation.outcome.map_err(|error| error.in_argument(&self.typed))?;
        if let Some(error) = broken {
            context.note(format!("as an answer this would not count: {error}"))?;
        }
        if let Some(note) = result.tolerance_note(rules) {
            context.note(&note)?;
        }
        Ok(Flow::DONE)
    }
}
