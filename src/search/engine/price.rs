//! A cost that adds up over the parts of an expression.

use std::ops::{Add, Mul};

/// Operations (where the rules count them), then length, then awkwardness, packed in one word so
/// that one comparison orders two answers.
///
/// The rules say nothing of awkwardness. It picks, among equally good answers, the one that a
/// person would write.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::search) struct Price(pub u32);

const LENGTH_SHIFT: u32 = 11;
const FIELD: u32 = (1 << LENGTH_SHIFT) - 1;

impl Price {
    pub const ZERO: Self = Self(0);
    pub const AWKWARD: Self = Self(1);
    pub const CHARACTER: Self = Self(1 << LENGTH_SHIFT);
    pub const OPERATION: Self = Self(1 << (2 * LENGTH_SHIFT));
    pub const UNLIMITED: Self = Self(u32::MAX);

    pub fn of_length(length: usize) -> Self {
        Self::CHARACTER * length.min(FIELD as usize) as u32
    }

    pub fn length(self) -> usize {
        (self.0 >> LENGTH_SHIFT & FIELD) as usize
    }

    /// The highest price that the rules rank no worse than this.
    pub fn or_alike(self) -> Self {
        Self(self.0 | FIELD)
    }

    /// The highest price that the rules rank better than this.
    pub fn bettered(self) -> Self {
        Self((self.0 & !FIELD).saturating_sub(1))
    }

    /// What is left of this allowance after `spent`.
    pub fn less(self, spent: Self) -> Option<Self> {
        if self == Self::UNLIMITED { Some(self) } else { self.0.checked_sub(spent.0).map(Self) }
    }
}

impl Add for Price {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Mul<u32> for Price {
    type Output = Self;

    fn mul(self, times: u32) -> Self {
        Self(self.0.saturating_mul(times))
    }
}
