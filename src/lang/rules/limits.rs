//! Rules on the values inside an expression. The evaluator and the search both ask here which
//! limit applies to which step.

use crate::lang::{
    number::{Fault, Integer, Meter, Number},
    operator::Operator,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Limits {
    /// The largest n for which n! may be taken.
    pub factorial: Option<u64>,
    /// The largest size, ignoring sign, of a result of `^`.
    pub power: Option<u64>,
    /// Whether every step must give a positive whole number.
    pub whole_steps: bool,
    /// Whether `%` may only follow a written number.
    pub percent_on_numbers_only: bool,
}

/// A demand on one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ValueLimit {
    /// It is at most this.
    Factorial(u64),
    /// It lies within plus or minus this.
    Power(u64),
    /// It is a positive whole number.
    WholeSteps,
}

impl Limits {
    /// What the operand of `operator` must keep to.
    #[inline]
    pub fn on_operand(&self, operator: Operator) -> Option<ValueLimit> {
        self.factorial.filter(|_| operator == Operator::Factorial).map(ValueLimit::Factorial)
    }

    /// What the result of `operator` must keep to.
    #[inline]
    pub fn on_result(&self, operator: Operator) -> impl Iterator<Item = ValueLimit> + use<> {
        let power = self.power.filter(|_| operator == Operator::Power).map(ValueLimit::Power);
        power.into_iter().chain(self.whole_steps.then_some(ValueLimit::WholeSteps))
    }

    /// Whether `operator` may be applied to a written number, or else to a result.
    #[inline]
    pub fn may_follow(&self, operator: Operator, is_literal: bool) -> bool {
        is_literal || operator != Operator::Percent || !self.percent_on_numbers_only
    }
}

impl ValueLimit {
    pub fn admits(self, value: &Number, meter: &mut Meter<'_>) -> Result<bool, Fault> {
        if self == Self::WholeSteps && !value.is_whole(meter)? {
            return Ok(false);
        }
        let mut compare =
            |bound: i128| value.compare(&Number::rational(Integer::from(bound)), meter);
        Ok(match self {
            Self::Factorial(most) => compare(most.into())?.is_le(),
            Self::Power(most) => {
                compare(most.into())?.is_le() && compare(-i128::from(most))?.is_ge()
            }
            Self::WholeSteps => compare(0)?.is_gt(),
        })
    }
}
