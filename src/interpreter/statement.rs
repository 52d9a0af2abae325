//! Expressions, claims and `let`: working them out, and showing the result.

use std::sync::Arc;

use serde::Serialize;

use crate::{
    command::{Context, Place, board},
    console::Failure,
    diagnostic::excerpt,
    eval::{self, Evaluation},
    render::{Evaluated, Format, Tone},
    syntax::{Expr, Reading},
};

#[derive(Serialize)]
struct Json {
    #[serde(flatten)]
    result: Evaluated,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<String>,
}

/// An expression, or with a `target` a claim.
pub(super) fn judge(
    target: Option<Reading>,
    Reading { expr, mut notes, .. }: Reading,
    context: &mut Context<'_>,
) -> Result<(), Failure> {
    let (rules, budget) = (context.rules(), context.budget.clone());
    let is_json = context.settings.format == Format::Json;
    notes.extend(target.iter().flat_map(|target| target.notes.clone()));
    let judged = match &target {
        Some(target) => eval::judge_claim(&expr, &target.expr, rules, &budget),
        None => eval::judge(&expr, rules, &budget),
    };
    notes.extend(judged.as_ref().ok().and_then(|result| result.tolerance_note(rules)));
    if !is_json || judged.is_err() {
        context.show_notes(&notes)?;
    }
    let result = judged?;
    if is_json {
        context
            .console
            .print_json(&Json { result: Evaluated::new(&expr, &result, rules), notes })?;
        return board::note_typed(&expr, &result, context);
    }
    let line = match target {
        Some(target) => {
            let look = context.look();
            let sign = if result.counts_as.is_some() { "≈" } else { "=" };
            [&look.paint(Tone::Good, "✓"), &target.expr.infix(), sign, &expr.infix()].join(" ")
        }
        None => result_line(&expr, &result, context),
    };
    context.console.print(&line)?;
    board::note_typed(&expr, &result, context)
}

pub(super) fn define(name: &str, value: Reading, context: &mut Context<'_>) -> Result<(), Failure> {
    let rules = context.rules();
    context.show_notes(&value.notes)?;
    rules.check_part(&value.expr)?;
    let result = eval::evaluate(&value.expr, rules, &context.budget)?;
    let spent = rules.stock.counted(rules.stock.spent_by(&value.expr));
    Arc::make_mut(&mut context.session.names).define(name, value.expr)?;
    if context.place == Place::Script || context.settings.format == Format::Json {
        return Ok(());
    }
    let details = context.look().paint(Tone::Dim, format!("spends {spent} at each use"));
    context.console.print(&format!("{}   {details}", equation(name, &result)))
}

fn result_line(expr: &Expr, result: &Evaluation, context: &Context<'_>) -> String {
    let (rules, look) = (context.rules(), context.look());
    match context.place {
        Place::Shell => result.value.to_string(),
        Place::Script => equation(&expr.infix(), result),
        Place::Prompt => {
            let spent = rules.stock.counted(rules.stock.spent_by(expr));
            let level =
                rules.level(expr).map(|level| format!(", level {level}")).unwrap_or_default();
            let (infix, rpn) = (excerpt(&expr.to_string()), excerpt(&expr.rpn(rules.dialect())));
            let details = look.paint(Tone::Dim, format!("{infix}   RPN {rpn}   {spent}{level}"));
            format!("{}   {details}", look.paint(Tone::Strong, &result.value))
        }
    }
}

fn equation(left: &str, result: &Evaluation) -> String {
    [left, &result.predicate()].join(" ")
}
