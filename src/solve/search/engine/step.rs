//! How two entries are put together.

use std::{iter::repeat_n, num::NonZeroU16};

use crate::{
    lang::{operator::Operator, syntax::Item},
    solve::search::{tuning::MAX_FUSED_ROOTS, value::Ratio},
};

/// A binary operator, and the unary ones that are fused with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct FusedStep {
    /// Square roots to take of a power's base, which need not itself have a value in any table.
    pub roots: u8,
    /// Whether a power's exponent is negated, where tables lack that negative.
    pub negates: bool,
    /// Whether the left operand comes from the small bag of the split.
    pub small_first: bool,
    pub operator: Operator,
}

impl FusedStep {
    pub fn plain(operator: Operator, small_first: bool) -> Self {
        Self { roots: 0, negates: false, small_first, operator }
    }

    /// The operator with its operands in either order.
    pub fn both_orders(operator: Operator) -> [Self; 2] {
        [false, true].map(|small_first| Self::plain(operator, small_first))
    }

    /// Puts a small and a large operand in the order left, right.
    pub fn arrange<T>(self, small: T, large: T) -> (T, T) {
        if self.small_first { (small, large) } else { (large, small) }
    }

    /// The fused operators that go on the left operand, and those that go on the right.
    pub fn fused(self) -> [impl Iterator<Item = Item>; 2] {
        let base = repeat_n(Item::Operator(Operator::Sqrt), self.roots.into());
        let exponent = repeat_n(Item::Operator(Operator::Negate), self.negates.into());
        if self.operator == Operator::Root { [exponent, base] } else { [base, exponent] }
    }

    #[inline]
    pub fn pack(self) -> PackedStep {
        let flags = u16::from(self.negates) << 7 | u16::from(self.small_first) << 6;
        let bits = u16::from(self.roots) << 8 | flags | self.operator.index() as u16;
        PackedStep(PackedStep::PRESENT | bits)
    }
}

/// A step in two bytes, for tables to store. It holds only the index of its operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct PackedStep(NonZeroU16);

const _: () = assert!(Operator::COUNT <= 1 << 6 && MAX_FUSED_ROOTS < 1 << 7);

impl PackedStep {
    /// Always set, so that an enum around this needs no tag of its own.
    const PRESENT: NonZeroU16 = NonZeroU16::MIN.saturating_add((1 << 15) - 1);

    pub fn bits(self) -> u16 {
        self.0.get()
    }

    pub fn operator_index(self) -> usize {
        usize::from(self.bits() & 63)
    }

    /// `operator` is the one that has [`Self::operator_index`].
    pub fn unpack(self, operator: Operator) -> FusedStep {
        let bits = self.bits();
        FusedStep {
            roots: (bits >> 8 & 127) as u8,
            negates: bits >> 7 & 1 == 1,
            small_first: bits >> 6 & 1 == 1,
            operator,
        }
    }
}

/// A way to make an operand an exponent: `x^e`, `x^-e`, `root(e, x)` or `root(-e, x)`.
#[derive(Clone, Copy, Debug)]
pub(super) struct ExponentForm {
    /// `^` or `root`.
    pub operator: Operator,
    pub negates: bool,
}

impl ExponentForm {
    /// The exponent that `operand` stands for.
    pub fn exponent(self, operand: Ratio) -> Ratio {
        let signed = if self.negates { operand.negated() } else { operand };
        if self.operator == Operator::Root { signed.reciprocal() } else { signed }
    }

    pub fn step(self, base_is_small: bool, roots: u8) -> FusedStep {
        let small_first = base_is_small == (self.operator == Operator::Power);
        FusedStep { roots, negates: self.negates, small_first, operator: self.operator }
    }
}
