//! The record of what a search passed over, on which its proofs rest.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::price::Price;
use crate::solve::search::value::{Made, Miss};

/// The length of the shortest expression that was passed over for lying beyond the bounds.
/// While there is none, the search is exhaustive.
#[derive(Debug)]
pub(super) struct Omissions(AtomicUsize);

impl Default for Omissions {
    fn default() -> Self {
        Self(AtomicUsize::new(usize::MAX))
    }
}

impl Omissions {
    /// Records that expressions of at least `price` were passed over.
    #[inline]
    pub fn record(&self, price: Price) {
        // Reading first keeps threads from fighting over the cache line.
        if price.length() < self.0.load(Relaxed) {
            self.0.fetch_min(price.length(), Relaxed);
        }
    }

    /// What was made. If that is out of bounds, it records an omission of at least `price`.
    #[inline]
    pub fn ok_or_record<T>(&self, made: Made<T>, price: Price) -> Option<T> {
        if matches!(made, Err(Miss::OutOfBounds)) {
            self.record(price);
        }
        made.ok()
    }

    pub fn shortest(&self) -> Option<usize> {
        Some(self.0.load(Relaxed)).filter(|&length| length != usize::MAX)
    }
}
