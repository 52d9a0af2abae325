//! Rules out most look-ups in a table with one read of memory, where a binary search takes twenty.

use super::step::Interval;

/// The bits of a double that a cell ignores. A cell is then a 16-millionth of its values wide:
/// few cells hold a value, yet an interval worth looking up seldom spans more than two.
const CELL_BITS: u32 = 28;

/// About one look-up in this many passes by chance.
const BITS_PER_VALUE: usize = 16;

/// A hashed bit for each cell that holds a value.
#[derive(Debug)]
pub(super) struct Filter {
    words: Vec<u64>,
    /// Turns a hash into the index of a bit.
    shift: u32,
}

impl Filter {
    pub fn new(values: impl ExactSizeIterator<Item = f64>) -> Self {
        let bits = (values.len() * BITS_PER_VALUE).next_power_of_two().max(64);
        let mut filter = Self { words: vec![0; bits / 64], shift: u64::BITS - bits.ilog2() };
        for value in values {
            let bit = filter.bit(cell(value));
            filter.words[bit / 64] |= 1 << (bit % 64);
        }
        filter
    }

    /// `false` only if no value lies in `interval`.
    #[inline]
    pub fn may_hold(&self, interval: Interval) -> bool {
        let (low, high) = (cell(interval.low), cell(interval.high));
        let is_set = |cell: u64| self.words[self.bit(cell) / 64] >> (self.bit(cell) % 64) & 1 == 1;
        low.abs_diff(high) > 1 || is_set(low) || low != high && is_set(high)
    }

    /// Fibonacci hashing.
    #[inline]
    fn bit(&self, cell: u64) -> usize {
        (cell.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> self.shift) as usize
    }
}

/// Adding zero turns -0 into 0.
#[inline]
fn cell(value: f64) -> u64 {
    (value + 0.0).to_bits() >> CELL_BITS
}
