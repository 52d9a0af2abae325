//! The allowance of work for one line.

use super::{Fault, Limit};
use crate::lang::budget::Budget;

const ALLOWANCE: u64 = 400_000_000;
const POLL_EVERY: u64 = 1_000_000;

/// The most parts in all the values of one line, which a caller may keep: about 140 MB.
const MAX_KEPT_PARTS: usize = 1_100_000;

/// How deep one attempt at a proof may stand inside others.
const MAX_DEPTH: usize = 24;

/// Counts work in units of about a nanosecond, so that a line passes or fails the limit alike on
/// every machine, and asks the budget now and then whether to stop.
#[derive(Debug)]
pub(crate) struct Meter<'a> {
    budget: &'a Budget,
    spent: u64,
    allowance: u64,
    next_poll: u64,
    depth: usize,
    parts: usize,
}

impl<'a> Meter<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self { budget, spent: 0, allowance: ALLOWANCE, next_poll: POLL_EVERY, depth: 0, parts: 0 }
    }

    /// Does `work` on a sixth of the allowance, as no budget can interrupt printing.
    pub(super) fn for_display<T>(work: impl FnOnce(&mut Meter) -> T) -> T {
        work(&mut Meter { allowance: ALLOWANCE / 6, ..Meter::new(&Budget::unlimited()) })
    }

    pub(super) fn remaining(&self) -> u64 {
        self.allowance.saturating_sub(self.spent)
    }

    /// Makes an attempt that may lead to others like it. Together they get half of the work that
    /// is left, and they find nothing if that runs out or they go too deep.
    pub(super) fn nested<T>(
        &mut self,
        attempt: impl FnOnce(&mut Self) -> Result<Option<T>, Fault>,
    ) -> Result<Option<T>, Fault> {
        let (depth, allowance) = (self.depth, self.allowance);
        if depth == MAX_DEPTH {
            return Ok(None);
        }
        if depth == 0 {
            self.allowance -= self.remaining() / 2;
        }
        self.depth += 1;
        let outcome = attempt(self);
        (self.depth, self.allowance) = (depth, allowance);
        match outcome {
            Err(Fault::Limit(Limit::Work)) if depth == 0 && self.remaining() > 0 => Ok(None),
            _ => outcome,
        }
    }

    /// Counts a value that is handed to the caller.
    pub(super) fn keep(&mut self, parts: usize) -> Result<(), Fault> {
        self.parts += parts;
        if self.parts <= MAX_KEPT_PARTS { Ok(()) } else { Err(Limit::Memory.into()) }
    }

    /// Counts work before it is done, and fails if it would pass the allowance.
    pub(super) fn charge(&mut self, units: u64) -> Result<(), Fault> {
        self.spent = self.spent.saturating_add(units);
        if self.spent < self.next_poll {
            return Ok(());
        }
        self.budget.check().map_err(Fault::Stopped)?;
        if self.spent > self.allowance {
            return Err(Limit::Work.into());
        }
        self.next_poll = self.spent + POLL_EVERY;
        Ok(())
    }
}

/// The work of copying or adding a number of this many bits.
pub(super) fn linear_cost(bits: usize) -> u64 {
    20 + words(bits) * 4
}

/// The work of multiplying numbers of these many bits.
pub(super) fn product_cost(left: usize, right: usize) -> u64 {
    let (short, long) = (words(left.min(right)), words(left.max(right)));
    // Beyond 16 words, the methods that split the numbers are the faster.
    30 + long * (4 + if short <= 16 { short } else { 4 * short.isqrt() })
}

/// The work of a greatest common divisor, which takes quadratic time.
pub(super) fn gcd_cost(left: usize, right: usize) -> u64 {
    let (short, long) = (words(left.min(right)), words(left.max(right)));
    short * (150 + short) + 4 * product_cost(left, right) + long
}

fn words(bits: usize) -> u64 {
    bits.div_ceil(64) as u64
}
