//! One expression, explained or written in other notations.

mod convert;
mod page;
mod tree;

use clap::ValueEnum;
use page::Page;
use serde_json::{Value, json};

use super::{Renderer, statement::Evaluated};
use crate::{
    app::output::{
        Failure,
        explain::{ExplainOutput, Part},
    },
    lang::{diagnostic::Span, syntax::Markup},
    school::teach::explain::{Explanation, Trap, Traps},
};

pub(super) fn show(output: ExplainOutput<'_>, out: &mut Renderer<'_>) -> Result<(), Failure> {
    let (explanation, traps, typed, chosen) = match output {
        ExplainOutput::Conversion { expr, to } => return convert::show(expr, to, out),
        ExplainOutput::Explanation { explanation, traps, typed, parts } => {
            (explanation, traps, typed, parts)
        }
    };
    let (rules, style) = (out.rules(), out.style());
    if out.is_json() {
        let Ok(result) = &explanation.outcome else { return Ok(()) };
        let mut object = json!(Evaluated::new(explanation.expr(), result, rules));
        for (name, field) in working_as_json(explanation, traps, typed) {
            object[name] = field;
        }
        return out.print_json(&object);
    }
    let explanation = &explanation.in_markup(style.pick(Markup::Unicode, Markup::Ascii));
    let page = Page { explanation, style };
    let parts = match chosen {
        [] if explanation.outcome.is_err() => &[Part::Steps],
        [] => Part::value_variants(),
        chosen => chosen,
    };
    let written = parts.iter().filter_map(|part| match part {
        Part::Steps => Some(page.steps()),
        Part::Traps => page.traps(traps, typed, !chosen.is_empty()),
        Part::Tree => Some(page.tree()),
        Part::Stack => Some(page.stack(rules.dialect())),
    });
    out.print(&written.collect::<Vec<_>>().join("\n\n"))
}

fn working_as_json(
    explanation: &Explanation<'_>,
    traps: &Traps,
    typed: &str,
) -> [(&'static str, Value); 6] {
    let steps = explanation.steps().into_iter().map(|step| {
        let part = step.part.of(&step.line);
        json!({ "line": step.line, "part": part, "rule": step.rule, "result": step.result })
    });
    let stacks = explanation.stacks().into_iter();
    let misread = |trap: &Trap| {
        let value = trap.value.as_ref().and_then(|value| value.as_rational());
        json!({
            "infix": trap.misreading.expr.to_string(),
            "value": value.map(ToString::to_string),
            "same_value": trap.is_lucky,
        })
    };
    let misreadings = traps.misreadings.iter().map(|trap| {
        let mut fields = misread(trap);
        fields["misconception"] = trap.misreading.misconception.key().into();
        fields
    });
    let quoted = |pairs: &[Span]| pairs.iter().map(|pair| pair.of(typed)).collect();
    [
        ("steps", steps.collect()),
        ("stacks", stacks.map(|(word, stack)| json!({ "word": word, "stack": stack })).collect()),
        ("left_to_right", traps.left_to_right.as_ref().map(misread).into()),
        ("misreadings", misreadings.collect()),
        ("idle_brackets", quoted(&traps.brackets.same_steps)),
        ("harmless_brackets", quoted(&traps.brackets.same_value)),
    ]
}
