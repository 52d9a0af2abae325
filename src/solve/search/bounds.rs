//! How far one pass of a search goes.

use super::value::{SizeLimits, Value};

/// The values that may stand inside an answer, and how many ways to combine them are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub sizes: SizeLimits,
    /// The most pairs of values, cheapest first, that make up the tables for one number of pieces.
    pub max_pairs: usize,
    /// Without them, only an exponent is ever negated.
    pub has_negatives: bool,
}

impl Bounds {
    pub(super) const WIDEST: Self =
        Self { sizes: SizeLimits::WIDEST, max_pairs: usize::MAX, has_negatives: true };

    /// Whether no effort could widen them.
    pub fn is_widest(&self) -> bool {
        *self == Self::WIDEST
    }

    #[inline]
    pub(super) fn hold(&self, value: Value) -> bool {
        (self.has_negatives || !value.is_negative()) && self.sizes.holds(value)
    }
}
