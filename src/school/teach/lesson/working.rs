//! Worked examples, from the real evaluator.

use std::iter;

use crate::{
    lang::{
        budget::Budget,
        diagnostic::Diagnostic,
        number::Number,
        rules::RuleSet,
        syntax::{Expr, Markup},
    },
    school::teach::explain::Explanation,
    solve::ducci::Game,
};

pub(crate) type Working = Vec<WorkingLine>;

/// A line in two columns.
#[derive(Clone, Debug)]
pub(crate) struct WorkingLine {
    /// An expression, a word of RPN, or the number of a step.
    pub subject: String,
    /// The subject in MathML, if it is an expression.
    #[cfg_attr(not(feature = "web"), allow(dead_code, reason = "only a page typesets it"))]
    pub math: Option<String>,
    /// It may be empty.
    pub remark: String,
}

impl WorkingLine {
    fn plain(subject: String, remark: String) -> Self {
        Self { subject, math: None, remark }
    }
}

/// Each line of working, beside what is done next and why. The last line is the value.
pub(crate) fn steps(expr: &Expr, rules: &RuleSet, budget: &Budget) -> Result<Working, Diagnostic> {
    let explanation = explain(expr, rules, budget)?;
    let leads = iter::once("First").chain(iter::repeat("Then"));
    let lines = explanation.steps().into_iter().zip(leads).map(|(step, lead)| {
        let remark = format!("{lead} {}   ({})", step.result.unwrap_or_default(), step.rule);
        WorkingLine { subject: step.line, math: Some(step.math), remark }
    });
    let value = explanation.shown(expr.root()).map(|subject| WorkingLine {
        subject,
        math: explanation.typeset_value(),
        remark: String::new(),
    });
    Ok(lines.chain(value).collect())
}

/// Each word of spaced RPN, beside the stack after it.
pub(super) fn stacks(expr: &Expr, rules: &RuleSet, budget: &Budget) -> Result<Working, Diagnostic> {
    let line = |(word, stack): (String, Vec<String>)| {
        WorkingLine::plain(word, format!("stack is {}", stack.join("  ")))
    };
    Ok(explain(expr, rules, budget)?.stacks().into_iter().map(line).collect())
}

pub(super) fn game(game: &Game) -> Working {
    const MAX_ROWS: usize = 40;
    let rows = game.rows().take(MAX_ROWS).zip(1..);
    let rows =
        rows.map(|(corners, step)| WorkingLine::plain(format!("step {step}"), row(&corners)));
    iter::once(WorkingLine::plain("start".to_owned(), row(game.start()))).chain(rows).collect()
}

pub(super) fn row(numbers: &[Number]) -> String {
    numbers.iter().map(Number::brief).collect::<Vec<_>>().join(" ")
}

/// Fails for an expression that has no value.
fn explain(expr: &Expr, rules: &RuleSet, budget: &Budget) -> Result<Explanation, Diagnostic> {
    let explanation = Explanation::new(expr, rules, Markup::Ascii, budget)?;
    explanation.outcome.as_ref().map_err(Diagnostic::clone)?;
    Ok(explanation)
}
