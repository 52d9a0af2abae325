//! Working out a whole expression.

use std::sync::LazyLock;

use smallvec::SmallVec;

use super::step::Stepper;
use crate::lang::{
    budget::Budget,
    diagnostic::{Diagnostic, Message, math, message},
    number::{Integer, Meter, Number, Rational, Shown},
    rules::{RuleSet, Stock},
    syntax::Expr,
};

/// What an expression comes to.
#[derive(Clone, Debug)]
pub(crate) struct Evaluation {
    pub value: Number,
    /// The whole number that it misses, but that the rule set's tolerance lets it count as.
    pub counts_as: Option<Integer>,
}

impl Evaluation {
    /// The value with its sign in front: `= 7`, `≈ 1.414214`.
    pub fn predicate(&self) -> String {
        let Shown { text, is_rounded } = self.value.shown();
        [if is_rounded { "≈ " } else { "= " }, &text].concat()
    }

    /// The whole number or fraction that it is, or that it counts as.
    pub fn made(&self) -> Option<Rational> {
        self.counts_as.clone().map(Rational::from).or_else(|| self.value.as_rational().cloned())
    }

    /// Says that the tolerance was used, if it was.
    pub fn tolerance_note(&self, rules: &RuleSet) -> Option<Message> {
        let (whole, decimals) = (self.counts_as.as_ref()?, rules.tolerance?);
        let tolerance = math(format!("10^-{decimals}"));
        Some(message!(
            "this is not exactly {whole}, but it is within {}, so these rules count it",
            tolerance
        ))
    }
}

/// Checks a whole answer against the rules, and works it out.
pub(crate) fn judge(
    expr: &Expr,
    rules: &RuleSet,
    budget: &Budget,
) -> Result<Evaluation, Diagnostic> {
    rules.check(expr).map_err(|error| expr.point_at_called_function(error))?;
    let result = evaluate(expr, rules, budget)?;
    if rules.stock == Stock::Target {
        rules.check_own_digits(expr, result.made().as_ref())?;
    }
    Ok(result)
}

/// Checks a part of an answer, which need not spend everything, and works it out.
pub(crate) fn judge_part(
    expr: &Expr,
    rules: &RuleSet,
    budget: &Budget,
) -> Result<Evaluation, Diagnostic> {
    rules.check_part(expr).map_err(|error| expr.point_at_called_function(error))?;
    evaluate(expr, rules, budget)
}

/// Works out `expr`. Of the rules, only those on values apply, such as a largest factorial.
pub(crate) fn evaluate(
    expr: &Expr,
    rules: &RuleSet,
    budget: &Budget,
) -> Result<Evaluation, Diagnostic> {
    let mut stepper = Stepper { expr, rules, meter: Meter::new(budget) };
    let mut stack: SmallVec<[Number; 4]> = SmallVec::new();
    for (index, item) in expr.items().enumerate().take(expr.root()) {
        let first = stack.len() - item.arity();
        let value = stepper.step(index, &stack[first..])?;
        stack.truncate(first);
        stack.push(value);
    }
    let value = stepper.step(expr.root(), &stack)?;
    let (value, counts_as) = stepper.conclude(value)?;
    Ok(Evaluation { value, counts_as })
}

/// Works out `expr` under no rules at all.
pub(crate) fn evaluate_freely(expr: &Expr, budget: &Budget) -> Result<Evaluation, Diagnostic> {
    static NO_RULES: LazyLock<RuleSet> = LazyLock::new(RuleSet::unrestricted);
    evaluate(expr, &NO_RULES, budget)
}

/// The value of every node of `expr` up to the first that fails, and that failure.
pub(crate) fn trace(
    expr: &Expr,
    rules: &RuleSet,
    budget: &Budget,
) -> (Vec<Number>, Option<Diagnostic>) {
    let mut stepper = Stepper { expr, rules, meter: Meter::new(budget) };
    let mut values: Vec<Number> = Vec::with_capacity(expr.nodes().len());
    for index in 0..expr.nodes().len() {
        let operands: SmallVec<[Number; 2]> =
            expr.operands(index).iter().map(|&operand| values[operand].clone()).collect();
        match stepper.step(index, &operands) {
            Ok(value) => values.push(value),
            Err(error) => return (values, Some(error)),
        }
    }
    (values, None)
}
