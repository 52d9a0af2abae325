//! How much running code has worked and allocated, so that it can be stopped.

use super::{
    error::{CodeError, Outcome},
    value::Value,
};
use crate::lang::{budget::Budget, number::Meter};

/// How many ticks pass between two looks at the budget, which may read a clock.
const TICKS_PER_POLL: isize = 1 << 14;

/// A step of big-number arithmetic may take this many ticks before its own meter looks.
const TICKS_PER_METER: usize = 1 << 7;

/// The machine adds up all that it holds whenever this much has been allocated.
const BYTES_PER_AUDIT: usize = 32 << 20;

#[derive(Debug, Default)]
pub(crate) struct Gauge {
    pub budget: Budget,
    ticks_left: isize,
    /// Bytes, since the machine last added up what it holds.
    pub allocated: usize,
}

impl Gauge {
    /// Counts a pass of a loop, or a call.
    #[inline]
    pub fn tick(&mut self) -> Outcome<()> {
        self.count(1)
    }

    /// As [`Self::tick`], unless it is time to look at the budget.
    #[inline]
    pub fn quick_tick(&mut self) -> Option<()> {
        self.ticks_left -= 1;
        (self.ticks_left >= 0).then_some(())
    }

    #[inline]
    pub fn is_due_for_audit(&self) -> bool {
        self.allocated > BYTES_PER_AUDIT
    }

    #[inline]
    pub fn allocate(&mut self, bytes: usize) -> Outcome<()> {
        self.allocated += bytes;
        self.work(bytes)
    }

    /// Counts the reading or copying of this many bytes.
    #[inline]
    pub fn work(&mut self, bytes: usize) -> Outcome<()> {
        self.count(bytes / 64)
    }

    /// The allowance for one step of arithmetic that does not fit a machine word.
    pub fn meter(&mut self) -> Outcome<Meter<'_>> {
        self.count(TICKS_PER_METER)?;
        Ok(Meter::new(&self.budget))
    }

    #[inline]
    fn count(&mut self, ticks: usize) -> Outcome<()> {
        self.ticks_left -= ticks as isize;
        if self.ticks_left < 0 { self.poll() } else { Ok(()) }
    }

    #[cold]
    pub fn poll(&mut self) -> Outcome<()> {
        // A pass of a comprehension adds an item, which is not counted until the list is finished.
        self.allocated += (TICKS_PER_POLL - self.ticks_left).unsigned_abs() * size_of::<Value>();
        self.ticks_left = TICKS_PER_POLL;
        self.budget.check().map_err(|stop| CodeError::Stopped(stop).into())
    }
}
