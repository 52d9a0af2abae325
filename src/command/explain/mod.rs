//! `explain`.

mod page;
mod tree;

use serde_json::{Value, json};

use super::{Context, ExpressionWords, Flow, Perform};
use crate::{
    console::Failure,
    diagnostic::Span,
    render::Evaluated,
    syntax::{Markup, Notation},
    teach::explain::{Explanation, IdleBrackets, Misreading},
};
use page::Page;

/// Work an expression one step at a time, and say why each step is next
///
/// It also draws the tree, shows the stack after each word of RPN, and points out brackets that
/// change nothing and what working from left to right would give.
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Part {
    Steps,
    Traps,
    Tree,
    Stack,
}

/// What can mislead in a line of infix. RPN has neither kind.
#[derive(Default)]
struct Traps {
    left_to_right: Option<Misreading>,
    brackets: IdleBrackets,
}

impl Perform for Explain {
    fn run(self, context: &mut Context<'_>) -> Result<Flow, Failure> {
        let (is_json, look, rules) = (context.wants_json()?, context.look(), context.rules());
        let typed = self.expression.text();
        let reading = context.read_expression(&typed)?;
        let markup = if look.unicode || is_json { Markup::Unicode } else { Markup::Ascii };
        let explanation = Explanation::new(&reading.expr, rules, markup, &context.budget)?;
        let traps = match reading.notation {
            Notation::Infix => Traps {
                left_to_right: explanation.left_to_right(&context.budget),
                brackets: explanation.idle_brackets(&typed, context.reader(), &context.budget)?,
            },
            _ => Traps::default(),
        };
        if !is_json {
            let page = Page { explanation: &explanation, look };
            let parts = match &self.show[..] {
                [] if explanation.outcome.is_err() => &[Part::Steps],
                [] => <Part as clap::ValueEnum>::value_variants(),
                chosen => chosen,
            };
            let written = parts.iter().filter_map(|part| match part {
                Part::Steps => Some(page.steps()),
                Part::Traps => page.traps(&traps, &typed, !self.show.is_empty()),
                Part::Tree => Some(page.tree()),
                Part::Stack => Some(page.stack(rules.dialect())),
            });
            context.console.print(&written.collect::<Vec<_>>().join("\n\n"))?;
        }
        let result = explanation.outcome.clone().map_err(|error| error.in_argument(&typed))?;
        // A part of an answer is worth explaining too, and so is a sum from a school book.
        let broken = rules.check_part(&reading.expr).err();
        let broken = broken.map(|error| format!("as an answer this would not count: {error}"));
        for note in broken.into_iter().chain(result.tolerance_note(rules)) {
            context.note(&note)?;
        }
        if is_json {
            let mut object = json!(Evaluated::new(&reading.expr, &result, rules));
            for (name, field) in working_as_json(&explanation, &traps, &typed) {
                object[name] = field;
            }
            context.console.print_json(&object)?;
        }
        Ok(Flow::DONE)
    }
}

fn working_as_json(
    explanation: &Explanation<'_>,
    traps: &Traps,
    typed: &str,
) -> [(&'static str, Value); 5] {
    let steps = explanation.steps().into_iter().map(|step| {
        let part = step.part.of(&step.line);
        json!({ "line": step.line, "part": part, "rule": step.rule, "result": step.result })
    });
    let stacks = explanation.stacks().into_iter();
    let misread = traps.left_to_right.as_ref().map(|misread| {
        let value = misread.value.as_ref().and_then(|value| value.as_rational());
        json!({
            "infix": misread.expr.to_string(),
            "value": value.map(ToString::to_string),
            "same_value": misread.is_lucky,
        })
    });
    let quoted = |pairs: &[Span]| pairs.iter().map(|pair| pair.of(typed)).collect();
    [
        ("steps", steps.collect()),
        ("stacks", stacks.map(|(word, stack)| json!({ "word": word, "stack": stack })).collect()),
        ("left_to_right", misread.into()),
        ("idle_brackets", quoted(&traps.brackets.same_steps)),
        ("harmless_brackets", quoted(&traps.brackets.same_value)),
    ]
}
