//! The published fields of an explanation.

use serde::{Serialize, Serializer};

use super::Explained;
use crate::{app::script::Evaluated, lang::diagnostic::Span, school::teach::explain::Trap};

#[derive(Serialize)]
struct ExplanationRecord<'a> {
    #[serde(flatten)]
    result: Evaluated,
    steps: Vec<StepRecord<'a>>,
    stacks: Vec<StackRecord>,
    left_to_right: Option<TrapRecord>,
    misreadings: Vec<TrapRecord>,
    idle_brackets: Vec<&'a str>,
    harmless_brackets: Vec<&'a str>,
}

#[derive(Serialize)]
struct StepRecord<'a> {
    line: &'a str,
    part: &'a str,
    rule: &'a str,
    result: Option<&'a str>,
}

#[derive(Serialize)]
struct StackRecord {
    word: String,
    stack: Vec<String>,
}

#[derive(Serialize)]
struct TrapRecord {
    infix: String,
    value: Option<String>,
    same_value: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    misconception: Option<&'static str>,
}

impl TrapRecord {
    fn new(trap: &Trap, misconception: Option<&'static str>) -> Self {
        let value = trap.value.as_ref().and_then(|value| value.as_rational());
        let (infix, value) = (trap.misreading.expr.to_string(), value.map(ToString::to_string));
        Self { infix, value, same_value: trap.is_lucky, misconception }
    }
}

/// An expression that has no value has no record.
impl Serialize for Explained {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Self { explanation, traps, typed, rules, .. } = self;
        let Ok(result) = &explanation.outcome else { return to.serialize_none() };
        let (steps, stacks) = (explanation.steps(), explanation.stacks());
        let steps = steps.iter().map(|step| StepRecord {
            line: &step.line,
            part: step.part.of(&step.line),
            rule: &step.rule,
            result: step.result.as_deref(),
        });
        let named = |trap: &Trap| TrapRecord::new(trap, Some(trap.misreading.misconception.key()));
        let quoted = |pairs: &[Span]| pairs.iter().map(|pair| pair.of(typed)).collect();
        let record = ExplanationRecord {
            result: Evaluated::new(explanation.expr(), result, rules),
            steps: steps.collect(),
            stacks: stacks.into_iter().map(|(word, stack)| StackRecord { word, stack }).collect(),
            left_to_right: traps.left_to_right.as_ref().map(|trap| TrapRecord::new(trap, None)),
            misreadings: traps.misreadings.iter().map(named).collect(),
            idle_brackets: quoted(&traps.brackets.same_steps),
            harmless_brackets: quoted(&traps.brackets.same_value),
        };
        record.serialize(to)
    }
}
