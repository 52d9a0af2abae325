//! A value, and the best way found to make it.

use std::cmp::Ordering;

use super::{
    pool::Pooled,
    price::{Price, Ranking},
    step::PackedStep,
};
use crate::{
    lang::{operator::Operator, syntax::Literal},
    solve::search::{constraints::State, value::Value},
};

#[derive(Clone, Copy, Debug)]
pub(super) struct ValueEntry {
    pub value: Value,
    pub price: Price,
    pub state: State,
    pub core: Core,
    /// What is done to the core's value.
    pub chain: Chain,
}

// Tables hold millions of these.
const _: () = assert!(size_of::<ValueEntry>() <= 48);

/// An expression without the unary operators at its top.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Core {
    /// `index` is into the table's literals. A bare one ends in a digit, and so needs a comma
    /// before another number in compact RPN.
    Literal { index: u32, is_bare: bool },
    /// `split` is into the table's splits, and the others are into that split's two tables.
    Pair { step: PackedStep, split: u16, small: u32, large: u32 },
}

impl Core {
    /// Its fields in one number, which sorts far faster than they do. Literals come first.
    fn packed(self) -> u128 {
        let words = match self {
            Self::Literal { index, .. } => [0, 0, index],
            Self::Pair { step, split, small, large } => {
                [u32::from(step.bits()) << 16 | u32::from(split), small, large]
            }
        };
        words.into_iter().fold(0, |packed, word| packed << 32 | u128::from(word))
    }
}

/// Unary operators in a row. Each is four bits: its place in the rules' list, counted from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Chain(u32);

impl Chain {
    const SLOT_BITS: u32 = 4;
    pub const MAX_LENGTH: usize = (u32::BITS / Self::SLOT_BITS) as usize;
    /// How many different unary operators the rules may have.
    pub const MAX_OPERATORS: usize = (1 << Self::SLOT_BITS) - 1;

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// `None` if the chain is full.
    pub fn then(self, place: usize) -> Option<Self> {
        self.0.checked_mul(1 << Self::SLOT_BITS).map(|earlier| Self(earlier + place as u32 + 1))
    }

    /// The chain before its last operator, and that operator's place.
    pub fn split_last(self) -> Option<(Self, usize)> {
        let last = (self.0 as usize & Self::MAX_OPERATORS).checked_sub(1)?;
        Some((Self(self.0 >> Self::SLOT_BITS), last))
    }

    /// The places, in the order in which the operators are applied.
    pub fn places(self) -> impl Iterator<Item = usize> {
        let length = (u32::BITS - self.0.leading_zeros()).div_ceil(Self::SLOT_BITS);
        let place = move |slot| (self.0 >> (Self::SLOT_BITS * slot)) as usize & Self::MAX_OPERATORS;
        (0..length).rev().map(move |slot| place(slot) - 1)
    }
}

/// What an expression is at its top, as far as brackets around it go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Top {
    /// A number, or the result of a unary operator.
    Single,
    Sum,
    Product,
    Other,
}

impl Top {
    /// Of the binary operator with this index.
    #[inline]
    pub fn of(index: usize) -> Self {
        const ADD: usize = Operator::Add.index();
        const SUBTRACT: usize = Operator::Subtract.index();
        const MULTIPLY: usize = Operator::Multiply.index();
        const DIVIDE: usize = Operator::Divide.index();
        match index {
            ADD | SUBTRACT => Self::Sum,
            MULTIPLY | DIVIDE => Self::Product,
            _ => Self::Other,
        }
    }
}

impl ValueEntry {
    /// `index` is the literal's place in its table's list.
    pub fn literal(literal: &Literal, index: u32, value: Value, ranking: Ranking) -> Self {
        let mut text = String::new();
        literal.write_compact(&mut text);
        let is_bare = text.ends_with(|last: char| last.is_ascii_digit());
        let awkwardness = ranking.of_step(value) + Price::AWKWARD * u32::from(is_bare);
        Self {
            value,
            price: ranking.of_literal(literal, text.len()) + awkwardness,
            state: State::default(),
            core: Core::Literal { index, is_bare },
            chain: Chain::default(),
        }
    }

    /// A total order, so that which entry wins never depends on which thread came first.
    #[inline]
    pub fn rank(&self) -> (u64, u128) {
        (u64::from(self.price.0) << 32 | u64::from(self.chain.0), self.core.packed())
    }

    pub fn is_literal(&self) -> bool {
        self.chain.is_empty() && matches!(self.core, Core::Literal { .. })
    }

    #[inline]
    pub fn is_bare(&self) -> bool {
        self.chain.is_empty() && matches!(self.core, Core::Literal { is_bare: true, .. })
    }

    #[inline]
    pub fn top(&self) -> Top {
        match self.core {
            Core::Pair { step, .. } if self.chain.is_empty() => Top::of(step.operator_index()),
            _ => Top::Single,
        }
    }
}

impl Pooled for ValueEntry {
    #[inline]
    fn value(&self) -> Value {
        self.value
    }

    #[inline]
    fn state(&self) -> State {
        self.state
    }

    /// Of two ways as long, the one that will need no comma wins, however awkward it is.
    #[inline]
    fn beats(&self, other: &Self) -> bool {
        let key = |entry: &Self| (entry.price.with_any_awkwardness(), entry.is_bare(), entry.price);
        key(self).cmp(&key(other)).then_with(|| self.rank().cmp(&other.rank())) == Ordering::Less
    }
}
