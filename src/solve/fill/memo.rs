//! The states that a walk has already been through, and how many ways each led to.
//!
//! `1+2-3` and `1-2+1` leave the same sum, so whatever follows one follows the other.

use std::hash::{Hash, Hasher};

use hashbrown::HashMap;
use smallvec::SmallVec;

use crate::solve::known::Fraction;

/// About 30 MB. A memo that is full starts again.
const MAX_STATES: usize = 400_000;

/// About 40 MB.
const MAX_SUMS: usize = 1_000_000;

/// A state as a few bytes: all that its `Hash` writes, with small numbers kept short.
#[derive(Default, PartialEq, Eq, Hash)]
pub(super) struct MemoKey(SmallVec<[u8; 32]>);

impl MemoKey {
    pub fn of(state: &impl Hash) -> Self {
        let mut key = Self::default();
        state.hash(&mut key);
        key
    }
}

impl Hasher for MemoKey {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    #[inline]
    fn write_u8(&mut self, byte: u8) {
        self.0.push(byte);
    }

    /// Seven bits to a byte, with the eighth set if more follow.
    #[inline]
    fn write_u64(&mut self, mut value: u64) {
        while value >= 0x80 {
            self.0.push(value as u8 | 0x80);
            value >>= 7;
        }
        self.0.push(value as u8);
    }

    #[inline]
    fn write_i64(&mut self, value: i64) {
        self.write_u64(((value << 1) ^ (value >> 63)) as u64);
    }

    #[inline]
    fn write_usize(&mut self, value: usize) {
        self.write_u64(value as u64);
    }

    /// A key is compared whole, and so has no digest.
    fn finish(&self) -> u64 {
        0
    }
}

/// What the later terms of a line can come to, and in how many ways.
#[derive(Default)]
pub(super) struct Sums {
    ways: HashMap<Fraction, u64>,
    has_inexact: bool,
}

impl Sums {
    /// `None` is a value that is not known exactly.
    pub fn add(&mut self, sum: Option<Fraction>) {
        match sum {
            Some(sum) => *self.ways.entry(sum).or_default() += 1,
            None => self.has_inexact = true,
        }
    }

    pub fn ways_to(&self, sum: Fraction) -> Option<u64> {
        (!self.has_inexact).then(|| self.ways.get(&sum).copied().unwrap_or(0))
    }
}

#[derive(Default)]
pub(super) struct Memo {
    ways: HashMap<MemoKey, u64>,
    sums: HashMap<MemoKey, Sums>,
    sums_held: usize,
}

impl Memo {
    pub fn ways_from(&self, state: &MemoKey) -> Option<u64> {
        self.ways.get(state).copied()
    }

    pub fn record(&mut self, state: MemoKey, ways: u64) {
        if self.ways.len() == MAX_STATES {
            self.ways.clear();
        }
        self.ways.insert(state, ways);
    }

    pub fn sums_from(&self, state: &MemoKey) -> Option<&Sums> {
        self.sums.get(state)
    }

    pub fn has_room_for_sums(&self) -> bool {
        self.sums_held < MAX_SUMS
    }

    pub fn record_sums(&mut self, state: MemoKey, sums: Sums) {
        // A table's own key and header take as much room as a few sums.
        self.sums_held += sums.ways.len() + 4;
        self.sums.insert(state, sums);
    }
}
