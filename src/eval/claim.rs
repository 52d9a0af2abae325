//! Whether an answer makes its target.

use std::sync::LazyLock;

use super::{Evaluation, evaluate, judge, step::explain};
use crate::{
    budget::Budget,
    diagnostic::{Diagnostic, ErrorKind, Span},
    number::{Meter, Number},
    rules::RuleSet,
    syntax::Expr,
};

/// Judges `answer`, and checks that it makes `target`, which stands outside the rules.
pub(crate) fn judge_claim(
    answer: &Expr,
    target: &Expr,
    rules: &RuleSet,
    budget: &Budget,
) -> Result<Evaluation, Diagnostic> {
    static NO_RULES: LazyLock<RuleSet> = LazyLock::new(RuleSet::unrestricted);
    let result = judge(answer, rules, budget)?;
    check_claim(&result, &evaluate(target, &NO_RULES, budget)?.value, answer.span(), budget)?;
    Ok(result)
}

/// Fails with [`ErrorKind::Claim`] only if the answer at `span` is proved to miss `target`.
pub(crate) fn check_claim(
    answer: &Evaluation,
    target: &Number,
    span: Span,
    budget: &Budget,
) -> Result<(), Diagnostic> {
    let meter = &mut Meter::new(budget);
    let order = answer.value.compare(target, meter).map_err(|fault| explain(fault, span))?;
    let is_tolerated = |whole| {
        target.as_rational().is_some_and(|exact| exact.is_int() && exact.numerator() == whole)
    };
    if order.is_eq() || answer.counts_as.as_ref().is_some_and(is_tolerated) {
        return Ok(());
    }
    let (value, wanted) = (answer.value.brief(), target.brief());
    let side = if order.is_gt() { "big" } else { "small" };
    // Beyond the range of a double, closeness shows only in the leading digits.
    let is_close = value == wanted || (answer.value.to_f64() / target.to_f64() - 1.0).abs() < 1e-6;
    let help = match answer.value.sub(target, meter) {
        Ok(gap) if is_close => format!(
            "close is not equal: it misses by about {}",
            gap.approx().trim_start_matches('-')
        ),
        _ => "`explain` shows how it is worked out, one step at a time".to_owned(),
    };
    let message = if is_close {
        format!("this is very close to {wanted}, but not equal")
    } else {
        format!("this makes {value}, not {wanted}")
    };
    Err(Diagnostic::new(ErrorKind::Claim, message).at(span, format!("too {side}")).with_help(help))
}
