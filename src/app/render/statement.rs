//! The results of lines that are no commands.

mod stack;

use serde::Serialize;

use super::{Renderer, Tone, text};
use crate::{
    app::output::{Failure, InputMode, statement::StatementOutput},
    lang::{diagnostic::excerpt, eval::Evaluation, rules::RuleSet, syntax::Expr},
};

/// The fields that `eval` prints, and that `explain` adds to.
#[derive(Serialize)]
pub(crate) struct Evaluated {
    value: Option<String>,
    approx: String,
    used: usize,
    infix: String,
    rpn: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    counts_as: Option<String>,
}

impl Evaluated {
    pub fn new(expr: &Expr, result: &Evaluation, rules: &RuleSet) -> Self {
        Self {
            value: result.value.as_rational().map(ToString::to_string),
            approx: result.value.approx(),
            used: rules.stock.spent_by(expr),
            infix: expr.infix(),
            rpn: expr.rpn(rules.dialect()),
            level: rules.level(expr),
            counts_as: result.counts_as.as_ref().map(ToString::to_string),
        }
    }
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    result: Evaluated,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    notes: &'a [String],
}

pub(super) fn show(output: StatementOutput<'_>, out: &mut Renderer<'_>) -> Result<(), Failure> {
    let (rules, style) = (out.rules(), out.style());
    match output {
        StatementOutput::Value { expr, result, notes, .. } if out.is_json() => {
            out.print_json(&Json { result: Evaluated::new(expr, result, rules), notes })
        }
        StatementOutput::Value { target, expr, result, notes } => {
            notes.iter().try_for_each(|note| out.note(note))?;
            out.print(&match target {
                Some(target) => {
                    let sign = if result.counts_as.is_some() { "≈" } else { "=" };
                    [&style.paint(Tone::Good, "✓"), &target.infix(), sign, &expr.infix()].join(" ")
                }
                None => result_line(expr, result, out),
            })
        }
        StatementOutput::Defined { .. } | StatementOutput::DefinedFunction { .. }
            if out.mode() == InputMode::Script || out.is_json() =>
        {
            Ok(())
        }
        StatementOutput::Defined { name, result, spent } => {
            let spent = rules.stock.counted(spent);
            let details = style.paint(Tone::Dim, format!("spends {spent} at each use"));
            out.print(&format!("{}   {details}", equation(name, result)))
        }
        StatementOutput::DefinedFunction { head, body } => {
            let details = style.paint(Tone::Dim, "spends what it would spend written out");
            out.print(&format!("{} = {}   {details}", text::safe(head), text::safe(&excerpt(body))))
        }
        StatementOutput::Stack { line, values, notes } => stack::show(line, values, notes, out),
    }
}

fn result_line(expr: &Expr, result: &Evaluation, out: &Renderer<'_>) -> String {
    let (rules, style) = (out.rules(), out.style());
    match out.mode() {
        InputMode::Shell => result.value.to_string(),
        InputMode::Script => equation(&expr.infix(), result),
        InputMode::Prompt => {
            let spent = rules.stock.counted(rules.stock.spent_by(expr));
            let level =
                rules.level(expr).map(|level| format!(", level {level}")).unwrap_or_default();
            let (infix, rpn) = (excerpt(&expr.to_string()), excerpt(&expr.rpn(rules.dialect())));
            let details = style.paint(Tone::Dim, format!("{infix}   RPN {rpn}   {spent}{level}"));
            format!("{}   {details}", style.paint(Tone::Strong, &result.value))
        }
    }
}

fn equation(left: &str, result: &Evaluation) -> String {
    [left, &result.predicate()].join(" ")
}
