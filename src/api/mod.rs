//! The public API: a thin layer over the core, so that the core stays free to change.

mod choices;
mod expression;
mod number;
mod rules;
mod solver;

pub use choices::{Best, Notation, Usage};
pub use expression::Expression;
pub use solver::{Outcome, Solver};

use crate::{
    lang::{
        answer::Puzzle, budget::Budget, diagnostic::Diagnostic, number::Number, rules::RuleSet,
    },
    school::marking::{self, Mark},
};

/// Marks `answer` for `target`, and names the slip in a wrong one. It may be written in steps.
///
/// It fails only if `target` is irrational: a fault in the answer is a [`Verdict`](crate::Verdict).
///
/// ```
/// use fours::{Budget, RuleSet, Verdict};
///
/// let rules = RuleSet::preset("classic")?;
/// let mark = fours::mark("4 + 4 + 4 ÷ 4", &3.into(), &rules, &Budget::unlimited())?;
/// assert_eq!(mark.verdict(), Verdict::WrongValue);
/// assert!(mark.diagnostic().and_then(|fault| fault.help()).is_some_and(|help| help.contains("(4+4+4)/4")));
/// # Ok::<(), fours::Diagnostic>(())
/// ```
pub fn mark(
    answer: &str,
    target: &Number,
    rules: &RuleSet,
    budget: &Budget,
) -> Result<Mark, Diagnostic> {
    Ok(marking::mark_answer(answer, target.as_target()?, Puzzle::new(rules, budget)))
}
