//! Working in steps, as the one line that it comes to.

use crate::lang::{
    answer::{Puzzle, Remark, Working},
    budget::Budget,
    number::Rational,
    rules::RuleSet,
    syntax::Reader,
};

/// One answer that was written in steps, or with its working.
pub(crate) struct Joined {
    pub expression: String,
    pub target: Option<Rational>,
    pub notes: Vec<String>,
}

impl Joined {
    /// As a claim, or as an expression if it has no target.
    pub fn line(&self) -> String {
        let claimed = self.target.as_ref().map(|target| format!("{target} = "));
        claimed.unwrap_or_default() + &self.expression
    }
}

/// The one expression that `text` comes to, if it has more than one `=` or one step.
pub(crate) fn join_steps(
    text: &str,
    target: Option<&Rational>,
    rules: &RuleSet,
    reader: &Reader<'_>,
    budget: &Budget,
) -> Option<Joined> {
    let puzzle = Puzzle { rules, reader: *reader, budget };
    let answer = Working::default().read(text, target, puzzle).ok()?;
    let is_worked =
        answer.joined.is_some() || !text.contains('\n') && text.matches('=').count() > 1;
    is_worked.then(|| Joined {
        expression: puzzle.print(&answer.expr),
        target: answer
            .claimed
            .and_then(|claimed| puzzle.values(&claimed).pop()?.as_rational().cloned()),
        notes: answer.remarks.iter().map(Remark::to_string).collect(),
    })
}
