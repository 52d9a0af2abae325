//! The evaluator's second opinion on every answer, before anyone sees it.

use super::{error::SearchError, tidy::tidied};
use crate::lang::{
    budget::Budget,
    diagnostic::{Diagnostic, ErrorKind},
    eval::judge,
    number::Rational,
    rules::{Best, RuleSet},
    syntax::Expr,
};

/// `expr` as it is to be shown, once it is [confirmed](confirm). The plainest answer is tidied.
pub(super) fn presentable(
    rules: &RuleSet,
    expr: Expr,
    target: &Rational,
) -> Result<Option<Expr>, Diagnostic> {
    // Tidying changes the steps, which a rule may forbid. The answer then stays as it was found.
    let tidy = (rules.best == Best::Plainest).then(|| tidied(&expr, rules)).flatten();
    match tidy.filter(|tidy| confirm(rules, tidy, target) == Ok(true)) {
        Some(tidy) => Ok(Some(tidy)),
        None => Ok(confirm(rules, &expr, target)?.then_some(expr)),
    }
}

/// Whether the evaluator and the rule checker accept `expr` for `target`. It is `false` only when
/// the evaluator meets its own limits. Any other refusal is a bug in the search, and so an error.
pub(super) fn confirm(rules: &RuleSet, expr: &Expr, target: &Rational) -> Result<bool, Diagnostic> {
    // Answers are still owed after a timeout, and the evaluator limits its own work.
    let refusal = match judge(expr, rules, &Budget::unlimited()) {
        Ok(verdict) if verdict.value.as_rational() == Some(target) => return Ok(true),
        Ok(_) => None,
        Err(error) if matches!(error.kind(), ErrorKind::Limit | ErrorKind::Undecided) => {
            return Ok(false);
        }
        Err(error) => Some(error),
    };
    Err(SearchError::WrongAnswer { target: target.clone(), expr: expr.clone(), refusal }.into())
}
