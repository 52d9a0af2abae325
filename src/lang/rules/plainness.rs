//! How far an answer is from what a teacher would write.
//!
//! The plainest answer has the lowest [`stage`], which is the highest of its items. Next it has
//! the least [`effort`], which adds up over its items.

use super::{Feature, Form};
use crate::lang::{
    operator::Operator,
    syntax::{Item, Literal},
};

/// The stage of the operators that school does not teach.
pub(crate) const ADVANCED_STAGE: u8 = 3;

/// The stage of a number with digits that change nothing. It is a last resort.
pub(crate) const PADDED_STAGE: u8 = 4;

/// How late in school `feature` is learnt.
pub(crate) fn feature_stage(feature: Feature) -> u8 {
    use Operator::{
        Add, Divide, Factorial, Multiply, Negate, Percent, Power, Sqrt, Square, Subtract,
    };
    match feature {
        Feature::Operator(Add | Subtract | Multiply | Divide) | Feature::Form(Form::Joining) => 0,
        Feature::Operator(Power | Sqrt | Square | Factorial | Percent)
        | Feature::Form(Form::LeadingPoint | Form::InnerPoint) => 1,
        // Where a subtraction cannot stand in for it, a negation is mostly a negative exponent.
        Feature::Operator(Negate) | Feature::Form(Form::Recurring | Form::LongRecurring) => 2,
        Feature::Operator(_) => ADVANCED_STAGE,
        Feature::Form(Form::LeadingZero) => PADDED_STAGE,
    }
}

/// Whether `literal` has the same value without one of its digits, as `72.0` and `4.44_` do.
pub(crate) fn is_padded(literal: &Literal) -> bool {
    let has_idle_end = match (literal.after_point(), literal.recurring()) {
        ([.., 0], 0 | 1) => true,
        ([.., before, last], 1) => before == last,
        _ => false,
    };
    has_idle_end || matches!(literal.before_point(), [0, _, ..])
}

pub(crate) fn stage(item: &Item) -> u8 {
    match item {
        Item::Literal(literal) if is_padded(literal) => PADDED_STAGE,
        _ => Feature::needed_by(item).into_iter().map(feature_stage).max().unwrap_or(0),
    }
}

/// How hard a person finds `item` to think of and to work out. `4!` is an easy 24, whereas dividing
/// by `.4` takes thought, and nearly anything is preferred to a leading minus.
pub(crate) fn effort(item: &Item) -> u32 {
    use Operator::{Add, Divide, Factorial, Multiply, Negate, Power, Sqrt, Square, Subtract};
    match item {
        Item::Literal(literal) => {
            5 * u32::from(!literal.after_point().is_empty())
                + 3 * u32::from(literal.recurring() > 0)
        }
        Item::Operator(Add | Subtract | Multiply | Divide) => 2,
        Item::Operator(Sqrt | Factorial | Square) => 3,
        Item::Operator(Power) => 4,
        Item::Operator(Negate) => 7,
        Item::Operator(_) => 5,
    }
}
