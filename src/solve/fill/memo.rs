//! The states that a walk has already been through, and how many ways each led to.
//!
//! `1+2-3` and `1-2+1` leave the same sum, so whatever follows one follows the other.

use std::hash::{Hash, Hasher};

use hashbrown::HashMap;
use smallvec::SmallVec;

/// About 30 MB. A memo that is full starts again.
const MAX_STATES: usize = 400_000;

/// A state as a few bytes: all that its `Hash` writes, with small numbers kept short.
#[derive(Default, PartialEq, Eq, Hash)]
pub(super) struct Key(SmallVec<[u8; 32]>);

impl Key {
    pub fn of(state: &impl Hash) -> Self {
        let mut key = Self::default();
        state.hash(&mut key);
        key
    }
}

impl Hasher for Key {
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

#[derive(Default)]
pub(super) struct Memo(HashMap<Key, u64>);

impl Memo {
    pub fn ways_from(&self, key: &Key) -> Option<u64> {
        self.0.get(key).copied()
    }

    pub fn record(&mut self, key: Key, ways: u64) {
        if self.0.len() == MAX_STATES {
            self.0.clear();
        }
        self.0.insert(key, ways);
    }
}
