//! How far a search goes.

use super::value::{MOST_BITS, Value};
use crate::{
    operator::Operator,
    rules::{RuleSet, Usage},
};

/// What a caller may choose about a search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Options {
    /// How wide the bounds are, from 1 to [`Self::MOST_EFFORT`].
    pub effort: u8,
    /// The most digits or tiles to try, where the rules allow any number.
    pub max_pieces: usize,
    /// The longest answer to look for, in characters of compact RPN.
    pub max_length: Option<usize>,
    /// The bytes that tables may take.
    pub memory_limit: usize,
    /// Whether to look for the nearest values to a target that is not made.
    pub nearest: bool,
}

impl Options {
    pub const MOST_EFFORT: u8 = 4;
}

impl Default for Options {
    fn default() -> Self {
        Self {
            effort: 2,
            max_pieces: 20,
            max_length: None,
            memory_limit: 2000 << 20,
            nearest: true,
        }
    }
}

/// The values that may stand inside an answer, and how many ways to combine them are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    /// The most bits in a whole number. Fractions and roots get fewer.
    pub bits: u32,
    pub fraction_bits: u32,
    pub root_bits: u32,
    pub multiple_bits: u32,
    /// How deeply square roots nest in an irrational value.
    pub root_depth: u32,
    /// The largest n for which a multiple of n! is kept, when that has too many bits.
    pub factorial: u16,
    /// The most pairs of values, cheapest first, that are combined for one number of pieces.
    pub breadth: usize,
    pub negatives: bool,
}

impl Bounds {
    /// All that a value can hold.
    pub(super) const WIDEST: Self = Self {
        bits: MOST_BITS,
        fraction_bits: 200,
        root_bits: 200,
        multiple_bits: 200,
        root_depth: 4,
        factorial: u16::MAX,
        breadth: usize::MAX,
        negatives: true,
    };

    /// The bounds to try in turn. Narrow ones find most answers quickly, and leave the wide ones
    /// little to do.
    pub(super) fn ladder(rules: &RuleSet, effort: u8, has_negative_target: bool) -> Vec<Self> {
        let pieces = rules.stock.pieces().len();
        let is_small = rules.usage != Usage::Any && pieces <= 4;
        let can_turn_signs = [Operator::Add, Operator::Subtract, Operator::Negate]
            .into_iter()
            .all(|one| rules.allows(one));
        let negatives = is_small || has_negative_target || !can_turn_signs;
        let narrow = Self {
            bits: 32,
            fraction_bits: 24,
            root_bits: 12,
            multiple_bits: 0,
            root_depth: 1,
            factorial: 0,
            breadth: 300_000,
            negatives,
        };
        let wide = Self {
            bits: 62,
            fraction_bits: 40,
            root_bits: 24,
            multiple_bits: 20,
            root_depth: 3,
            factorial: 1000,
            breadth: 1_000_000 << effort,
            negatives,
        };
        if is_finite(rules) {
            return if pieces <= 7 { vec![Self::WIDEST] } else { vec![narrow, Self::WIDEST] };
        }
        if is_small { vec![wide] } else { vec![narrow, wide] }
    }

    /// Whether no effort could widen them.
    pub fn is_widest(&self) -> bool {
        *self == Self::WIDEST
    }

    pub(super) fn hold(&self, value: Value) -> bool {
        let (top, bottom) = value.bits();
        let depth = value.root_depth();
        (self.negatives || !value.is_negative())
            && match value.factorial_part() {
                Some(n) => n <= self.factorial && depth == 0 && top + bottom <= self.multiple_bits,
                None if depth > 0 => {
                    depth <= self.root_depth
                        && top + bottom + 2 * depth * value.root_primes() <= self.root_bits
                }
                None if bottom > 0 => top + bottom <= self.fraction_bits,
                None => top <= self.bits,
            }
    }
}

/// Whether there are only so many values to make, so that a search can try them all.
fn is_finite(rules: &RuleSet) -> bool {
    use Operator::{Add, Divide, Factorial, Multiply, Negate, Subtract};
    let is_tame = |operator| match operator {
        Add | Subtract | Multiply | Divide | Negate => true,
        Factorial => rules.limits.factorial.is_some(),
        _ => false,
    };
    rules.usage != Usage::Any && rules.operators().all(is_tame)
}
