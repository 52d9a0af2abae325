//! The allowance of work for one line.

use super::{Fault, Limit};
use crate::budget::Budget;

const ALLOWANCE: u64 = 500_000_000;
const POLL_EVERY: u64 = 1_000_000;

/// Counts work in units of about a nanosecond, so that a line passes or fails the limit alike on
/// every machine, and asks the budget now and then whether to stop.
#[derive(Debug)]
pub(crate) struct Meter<'a> {
    budget: &'a Budget,
    spent: u64,
    next_poll: u64,
}

impl<'a> Meter<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self { budget, spent: 0, next_poll: POLL_EVERY }
    }

    /// Pays for work before it is done.
    pub(super) fn charge(&mut self, units: u64) -> Result<(), Fault> {
        self.spent = self.spent.saturating_add(units);
        if self.spent < self.next_poll {
            return Ok(());
        }
        self.budget.check().map_err(Fault::Stopped)?;
        if self.spent > ALLOWANCE {
            return Err(Limit::Work.into());
        }
        self.next_poll = self.spent + POLL_EVERY;
        Ok(())
    }
}
