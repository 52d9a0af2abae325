//! Whether an answer makes its target.

use super::{
    evaluation::{Evaluation, evaluate_freely, judge},
    step::failed_at,
};
use crate::lang::{
    budget::Budget,
    diagnostic::{Diagnostic, ErrorKind, Math, Remedy, Span, message},
    number::{Meter, Number, Shown},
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
    let target = evaluate_freely(target, budget);
    let result = match target.as_ref().ok().and_then(|target| target.value.as_rational()) {
        Some(exact) => judge(answer, &*rules.for_target(exact)?, budget)?,
        None => judge(answer, rules, budget)?,
    };
    check_answer(answer, &result, &target?.value, budget)?;
    Ok(result)
}

/// Fails with [`ErrorKind::Claim`] only if `answer`, the value of `expr`, is proved to miss `target`.
pub(crate) fn check_answer(
    expr: &Expr,
    answer: &Evaluation,
    target: &Number,
    budget: &Budget,
) -> Result<(), Diagnostic> {
    let span = expr.span();
    let meter = &mut Meter::new(budget);
    let order = answer.value.compare(target, meter).map_err(failed_at(span))?;
    let is_tolerated = |whole| {
        target.as_rational().is_some_and(|exact| exact.is_int() && exact.numerator() == whole)
    };
    if order.is_eq() || answer.counts_as.as_ref().is_some_and(is_tolerated) {
        return Ok(());
    }
    let (value, wanted) = (answer.value.shown_briefly(), target.shown_briefly());
    // Beyond the range of a double, closeness shows only in the leading digits.
    let is_close = value == wanted || (answer.value.to_f64() / target.to_f64() - 1.0).abs() < 1e-6;
    // Whoever wrote decimals is told the value as a decimal.
    let decimal = expr.as_decimal(&answer.value);
    let value = decimal.map_or(value, |text| Shown { text, is_rounded: false });
    let (larger, smaller) =
        if order.is_gt() { (&answer.value, target) } else { (target, &answer.value) };
    let gap = is_close.then(|| larger.sub(smaller, meter).ok()).flatten().map(|gap| gap.approx());
    Err(Miss { value, wanted, is_too_big: order.is_gt(), is_close, gap, span }.into())
}

/// An answer that is proved not to make its target.
#[derive(Clone, Debug)]
struct Miss {
    value: Shown,
    wanted: Shown,
    is_too_big: bool,
    is_close: bool,
    /// Roughly how far apart the two are, if they are close.
    gap: Option<String>,
    span: Span,
}

impl From<Miss> for Diagnostic {
    fn from(miss: Miss) -> Self {
        let [value, wanted] = [miss.value, miss.wanted].map(|it| Math::Value(it.to_string()));
        let message = if miss.is_close {
            message!("this is very close to {}, but not equal", wanted)
        } else {
            message!("this makes {}, not {}", value, wanted)
        };
        let label = if miss.is_too_big { "too big" } else { "too small" };
        let error = Self::new(ErrorKind::Claim, message).at(miss.span, label);
        match miss.gap {
            Some(gap) => error.with_help(format!("close is not equal: it misses by about {gap}")),
            None => error.with_remedy(Remedy::Explain),
        }
    }
}
