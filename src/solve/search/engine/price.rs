//! A cost that adds up over the parts of an expression.

use std::ops::{Add, Mul};

use crate::{
    lang::{
        operator::Operator,
        rules::plainness,
        syntax::{Item, Literal},
    },
    solve::search::value::Value,
};

/// Three counts packed in one word, so that one comparison orders two answers: operations (where
/// the rules count them), then characters, then awkwardness.
///
/// The rules say nothing of awkwardness. It picks, among equally good answers, the one that a
/// person would write.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::solve::search) struct Price(pub u32);

const FIELD_BITS: u32 = 11;
const FIELD: u32 = (1 << FIELD_BITS) - 1;

impl Price {
    pub const ZERO: Self = Self(0);
    pub const AWKWARD: Self = Self(1);
    pub const CHARACTER: Self = Self(1 << FIELD_BITS);
    pub const OPERATION: Self = Self(1 << (2 * FIELD_BITS));
    pub const UNLIMITED: Self = Self(u32::MAX);

    /// The least that an expression of this length can cost.
    pub fn of_length(length: usize) -> Self {
        Self::CHARACTER * length.min(FIELD as usize) as u32
    }

    /// The most that an expression of this length can cost, if operations are not counted.
    pub fn up_to_length(length: usize) -> Self {
        Self::of_length(length).with_any_awkwardness()
    }

    pub fn length(self) -> usize {
        (self.0 >> FIELD_BITS & FIELD) as usize
    }

    /// The highest price with the same operations and characters.
    pub fn with_any_awkwardness(self) -> Self {
        Self(self.0 | FIELD)
    }

    /// What is left of this allowance after `spent`.
    #[inline]
    pub fn less(self, spent: Self) -> Option<Self> {
        if self == Self::UNLIMITED { Some(self) } else { self.0.checked_sub(spent.0).map(Self) }
    }
}

impl Add for Price {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Mul<u32> for Price {
    type Output = Self;

    #[inline]
    fn mul(self, times: u32) -> Self {
        Self(self.0.saturating_mul(times))
    }
}

/// What a price counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::solve::search) enum Ranking {
    Length,
    /// Operators, then length.
    Operations,
    /// The effort that [`plainness`] adds up. Length and awkwardness then weigh alike.
    Plainness,
}

impl Ranking {
    /// The bits of a price that the rules do not rank by.
    fn tie_breaks(self) -> u32 {
        match self {
            Self::Length | Self::Operations => Price::CHARACTER.0 - 1,
            Self::Plainness => Price::OPERATION.0 - 1,
        }
    }

    /// The highest price that the rules rank no worse than `price`.
    pub fn as_good_as(self, price: Price) -> Price {
        Price(price.0 | self.tie_breaks())
    }

    /// The highest price that the rules rank better than `price`.
    pub fn better_than(self, price: Price) -> Price {
        Price((price.0 & !self.tie_breaks()).saturating_sub(1))
    }

    /// The least that any operator adds.
    pub(super) fn cheapest_operator(self) -> Price {
        self.of_operator(Operator::Add)
    }

    pub(super) fn of_operator(self, operator: Operator) -> Price {
        match self {
            Self::Length => Price::CHARACTER + Price::AWKWARD,
            Self::Operations => Price::OPERATION + Price::CHARACTER + Price::AWKWARD,
            Self::Plainness => Self::of_plain_item(&Item::Operator(operator)) + Price::CHARACTER,
        }
    }

    /// `length` is that of the literal in compact RPN.
    pub(super) fn of_literal(self, literal: &Literal, length: usize) -> Price {
        let signs = match self {
            Self::Length | Self::Operations => Price::ZERO,
            Self::Plainness => Self::of_plain_item(&Item::Literal(literal.clone())),
        };
        signs + Price::of_length(length)
    }

    /// The rules rank only by the latest stage of all. The stage of each item breaks ties.
    fn of_plain_item(item: &Item) -> Price {
        Price::OPERATION * plainness::effort(item)
            + Price::CHARACTER * (3 * u32::from(plainness::stage(item)))
    }

    #[inline]
    pub(super) fn of_awkwardness(self, points: u32) -> Price {
        Price(if self == Self::Plainness { (3 * points) << FIELD_BITS } else { points })
    }

    /// How much a reader would rather not meet `value` on the way to an answer.
    #[inline]
    pub(super) fn of_step(self, value: Value) -> Price {
        let (top, bottom) = value.bits();
        let points = 5 * u32::from(value.is_negative())
            + 2 * value.root_depth()
            + u32::from(value.has_denominator());
        if self == Self::Plainness {
            let points = points + 4 * u32::from(value.has_denominator());
            let size = if value.has_factorial() { 64 } else { top + bottom };
            return Price::CHARACTER * (2 * points + size);
        }
        Price::AWKWARD * (points + u32::from(top > 14 || value.has_factorial()))
    }
}
