//! The published fields of an explanation.

use serde_json::{Value, json};

use super::Explained;
use crate::{
    app::script::Evaluated,
    lang::{diagnostic::Span, rules::RuleSet},
    school::teach::explain::{Explanation, Trap, Traps},
};

/// The fields of `eval`, and then the working. `None` if the expression has no value.
pub(super) fn record(explained: &Explained, rules: &RuleSet) -> Option<Value> {
    let Explained { explanation, traps, typed, .. } = explained;
    let result = explanation.outcome.as_ref().ok()?;
    let mut record = json!(Evaluated::new(explanation.expr(), result, rules));
    for (name, field) in working(explanation, traps, typed) {
        record[name] = field;
    }
    Some(record)
}

fn working(explanation: &Explanation, traps: &Traps, typed: &str) -> [(&'static str, Value); 6] {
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
