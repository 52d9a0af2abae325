//! Where forward meets backward: the pairs from two tables that make something wanted.
//!
//! Of the three lists, two are run through and the third is looked up, whichever way is less work.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::{
    Price,
    entry::{Entry, Step},
    pairing::{Pairing, Places, Sink},
    table::Table,
    wanted::{Undoing, Wanted},
    work::Work,
};
use crate::search::{
    Halt,
    value::{Arithmetic, Made, Power, Value},
};

/// Which ways to make a wanted value are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Harvest {
    Best,
    Every,
}

/// How many partners of 0 and 1 are enough to find the cheapest use of them.
pub(super) const TRIVIAL_PARTNERS: usize = 8;

pub(super) struct Meeting<'a, F> {
    wanted: &'a Wanted,
    /// Each want's allowance, which falls as better ways to make it are found.
    bars: Vec<AtomicU32>,
    harvest: Harvest,
    most_pairs: usize,
    keep: F,
}

impl<F: Fn(&[Entry]) + Sync> Sink for Meeting<'_, F> {
    fn ceiling(&self) -> Price {
        self.wanted.ceiling
    }

    #[inline]
    fn consider(&self, pairing: &Pairing<'_>, step: Step, at: Places, made: Made) -> Option<Entry> {
        let value = pairing.omissions.sift(made, pairing.least(at))?;
        let take = |want| self.take(pairing, step, at, want, value);
        self.wanted.find(value).find_map(take)
    }

    fn keep(&self, batch: &[Entry]) {
        (self.keep)(batch);
    }
}

impl<'a, F: Fn(&[Entry]) + Sync> Meeting<'a, F> {
    /// `keep` gets the entries found; no pairing tries many more than `most_pairs`.
    pub fn new(wanted: &'a Wanted, harvest: Harvest, most_pairs: usize, keep: F) -> Self {
        let bars = wanted.wants.iter().map(|want| AtomicU32::new(want.allowance.0)).collect();
        Self { wanted, bars, harvest, most_pairs, keep }
    }

    fn bar(&self, want: usize) -> Price {
        Price(self.bars[want].load(Relaxed))
    }

    pub fn run(&self, pairing: &Pairing<'_>, work: &Work<'_>) -> Result<(), Halt> {
        let forward = pairing.pairs(self.ceiling());
        if forward == 0 {
            return Ok(());
        }
        let columns = |want| self.columns(pairing, want);
        let is_worth_counting = self.wanted.len() < forward;
        let backward =
            if is_worth_counting { (0..self.wanted.len()).map(columns).sum() } else { forward };
        let goes_backward = backward < forward;
        let rows = if goes_backward { self.wanted.len() } else { pairing.rows(self.ceiling()) };
        let mut most = pairing.small.len();
        if forward.min(backward) > self.most_pairs {
            most = most.min(self.most_pairs.div_ceil(rows));
            pairing.omissions.note(pairing.small.cheapest() + pairing.large.cheapest());
        }
        self.arithmetic(pairing, goes_backward, rows, most, work)?;
        self.powers(pairing, most, work)?;
        pairing.logarithms(self, work)?;
        pairing.bitwise(self.most_pairs / 4, self, work)?;
        if [Value::ZERO, Value::ONE, -Value::ONE].iter().any(|&v| self.wanted.find(v).count() > 0) {
            let every = self.harvest == Harvest::Every;
            pairing.trivial(if every { 10_000 } else { TRIVIAL_PARTNERS }, self);
        }
        Ok(())
    }

    /// How many entries of the small table could still help to make a want.
    fn columns(&self, pairing: &Pairing<'_>, want: usize) -> usize {
        let bar = self.bar(want);
        let left = pairing.change(bar, pairing.large.cheapest());
        // Of twins, the cheaper operand costs at most half.
        let half = pairing.is_twin().then_some(Price(bar.0 / 2));
        pairing.small.within(half.map_or(left, |half| left.min(Some(half))))
    }

    fn take(
        &self,
        pairing: &Pairing<'_>,
        step: Step,
        at: Places,
        want: usize,
        value: Value,
    ) -> Option<Entry> {
        let entry = pairing.entry(step, at, value);
        if entry.price > self.bar(want) || pairing.moves.permit(step.operator, value).is_err() {
            return None;
        }
        if self.harvest == Harvest::Best {
            self.bars[want].fetch_min(entry.price.0, Relaxed);
        }
        Some(entry)
    }

    fn arithmetic(
        &self,
        pairing: &Pairing<'_>,
        goes_backward: bool,
        rows: usize,
        most: usize,
        work: &Work<'_>,
    ) -> Result<(), Halt> {
        let (wanted, small, large) = (self.wanted, pairing.small, pairing.large);
        // Residues only suggest; exact arithmetic confirms.
        let confirm = |way: Arithmetic, at: Places, want: usize, batch: &mut Vec<Entry>| {
            if pairing.least(at) > self.bar(want) {
                return;
            }
            let made = way.apply(large.entries[at.1].value, small.entries[at.0].value);
            let Some(value) = pairing.omissions.sift(made, pairing.least(at)) else { return };
            if value.might_equal(wanted.wants[want].value) {
                let steps = pairing.split.steps(pairing.moves, way);
                batch.extend(steps.filter_map(|step| self.take(pairing, step, at, want, value)));
            }
        };
        let index = if goes_backward { large.prints.index() } else { wanted.prints.index() };
        let make = |row: usize, batch: &mut Vec<Entry>| {
            if goes_backward {
                let ys = &small.prints.all[..self.columns(pairing, row).min(most)];
                index.sweep(wanted.prints.all[row], ys, |way, column, place| {
                    // Twins are taken in the same order as when going forward.
                    if !pairing.is_twin() || column <= place {
                        confirm(way.undone(), (column, place), row, batch);
                    }
                });
            } else {
                let ys = &small.prints.all[..pairing.columns(row, wanted.ceiling).min(most)];
                index.sweep(large.prints.all[row], ys, |way, column, want| {
                    confirm(way, (column, row), want, batch);
                });
            }
        };
        work.gather(rows, 1 + most / 4, make, &self.keep)
    }

    fn powers(&self, pairing: &Pairing<'_>, most: usize, work: &Work<'_>) -> Result<(), Halt> {
        /// What factoring a value costs, in tries of one exponent.
        const FACTORING: usize = 12;
        let Pairing { moves, split, small, large, .. } = *pairing;
        if moves.spellings.is_empty() {
            return Ok(());
        }
        let width = FACTORING + small.exponents(moves).len();
        let side = |(bases, others, _): (&Table, &Table, bool)| {
            bases.len() * (FACTORING + others.exponents(moves).len())
        };
        if self.wanted.len() > large.len() / 2 && most == small.len() {
            let forward: usize = pairing.sides().map(side).sum();
            if forward < self.wanted.len() * (FACTORING + width) {
                // A power has the same root as its base.
                let roots = (self.wanted.len() * FACTORING < forward).then(|| self.wanted.roots());
                let promising = |base: &Power| roots.is_none_or(|roots| roots.contains(&base.root));
                return pairing.powers(promising, self, work);
            }
        }
        let undoing = Undoing { moves, split, small };
        let make = |want: usize, batch: &mut Vec<Entry>| {
            let value = self.wanted.wants[want].value;
            let columns = self.columns(pairing, want).min(most);
            undoing.powers(value, columns, |step, column, partner| {
                let Some(place) = large.find(partner) else { return };
                batch.extend(self.take(pairing, step, (column, place), want, value));
            });
        };
        work.gather(self.wanted.len(), width, make, &self.keep)
    }
}
