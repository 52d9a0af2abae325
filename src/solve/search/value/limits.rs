//! Limits on the size of values.

use super::exact::{MAX_BITS, MAX_FACTORIAL, ROOTED, Value};

/// The values that may stand inside an answer. A fraction's bits are those of both its parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SizeLimits {
    pub whole_bits: u32,
    pub fraction_bits: u32,
    /// For the fraction in front of a root, with two more for each root of each prime.
    pub root_bits: u32,
    /// How deeply square roots nest.
    pub root_depth: u32,
    /// For the fraction in front of an unexpanded factorial.
    pub multiple_bits: u32,
    /// The largest n in an unexpanded n!.
    pub factorial: u16,
    /// Whether an unexpanded factorial, or a prime above 19, may stand under a square root.
    pub has_large_roots: bool,
}

impl SizeLimits {
    /// All that a value can hold.
    pub const WIDEST: Self = Self {
        whole_bits: MAX_BITS,
        fraction_bits: 2 * MAX_BITS,
        root_bits: 3 * MAX_BITS,
        root_depth: 4,
        multiple_bits: 2 * MAX_BITS,
        factorial: MAX_FACTORIAL,
        has_large_roots: true,
    };

    #[inline]
    pub(in crate::solve::search) fn holds(&self, value: Value) -> bool {
        let (top, bottom) = value.bits();
        if value.as_fraction().is_some() {
            return top + bottom <= if bottom == 0 { self.whole_bits } else { self.fraction_bits };
        }
        let depth = value.root_depth();
        match value.unit {
            0 => {
                let bits = top + bottom + 2 * depth * value.radical.primes();
                depth <= self.root_depth && bits <= self.root_bits
            }
            n => {
                let is_rooted = value.has_rooted_unit();
                (n & !ROOTED <= self.factorial || value.radicand().is_some())
                    && (self.has_large_roots || !is_rooted)
                    && depth <= u32::from(is_rooted)
                    && top + bottom <= self.multiple_bits
            }
        }
    }
}
