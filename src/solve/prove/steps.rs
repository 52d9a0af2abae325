//! One operator on ranges, under the rules on values.

use crate::{
    lang::{
        operator::Operator,
        rules::{Order, RuleSet, ValueLimit},
    },
    solve::known::{Fraction, Image, Known},
};

pub(super) struct Steps<'a> {
    pub rules: &'a RuleSet,
    pub unary: Vec<Operator>,
    pub binary: Vec<Operator>,
    /// Whether a part of an answer may be swapped for any other with the same value and pieces.
    pub goes_by_value: bool,
}

impl<'a> Steps<'a> {
    pub fn new(rules: &'a RuleSet) -> Self {
        let (unary, binary) = rules.operators().partition(|operator| operator.arity() == 1);
        let goes_by_value = rules.order == Order::Any
            && rules.brackets
            && rules.uses.is_empty()
            && !rules.needs_operator
            && !rules.limits.percent_on_numbers_only;
        Self { rules, unary, binary, goes_by_value }
    }

    /// Whether `b operator a` can stand in for `a operator b`.
    pub fn commutes(&self, operator: Operator) -> bool {
        self.goes_by_value && matches!(operator, Operator::Add | Operator::Multiply)
    }

    /// Whether `operator` only undoes `before`.
    #[inline]
    pub fn undoes(&self, operator: Operator, before: Option<Operator>) -> bool {
        self.goes_by_value && operator == Operator::Negate && before == Some(Operator::Negate)
    }

    /// Passes on each range that the result may lie in. `are_same` says that the two operands are
    /// one expression, which cancels however little is known of it.
    #[inline]
    pub fn apply(
        &self,
        operator: Operator,
        [a, b]: [Known; 2],
        are_same: bool,
        mut take: impl FnMut(Known),
    ) {
        let limits = &self.rules.limits;
        if limits.on_operand(operator).is_some_and(|limit| !may_keep(limit, a)) {
            return;
        }
        let image = match operator {
            Operator::Subtract if are_same => Image::One(Known::ZERO),
            Operator::Divide if are_same && a != Known::ZERO => Image::One(Known::ONE),
            Operator::Power if self.rules.zero_to_the_zero && [a, b] == [Known::ZERO; 2] => {
                Image::One(Known::ONE)
            }
            _ => Known::apply(operator, a, b),
        };
        for value in image.ranges() {
            if limits.on_result(operator).all(|limit| may_keep(limit, value)) {
                take(value);
            }
        }
    }
}

/// For an exact value, whether it keeps to the limit.
#[inline]
fn may_keep(limit: ValueLimit, value: Known) -> bool {
    let may_be_within = |value: Known, most: u64| match value.exact() {
        Some(exact) => {
            i64::try_from(most).ok().and_then(Fraction::whole).is_none_or(|n| exact <= n)
        }
        None => value.interval().low <= Known::from(most).interval().high,
    };
    match limit {
        ValueLimit::Factorial(most) => may_be_within(value, most),
        ValueLimit::Power(most) => may_be_within(value.abs(), most),
        ValueLimit::WholeSteps => {
            value.wholes().is_some_and(|whole| whole.sign().is_none_or(|sign| sign.is_gt()))
        }
    }
}
