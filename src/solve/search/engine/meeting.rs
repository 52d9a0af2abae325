//! Where forward meets backward: the pairs from two tables that reach a goal.
//!
//! There are three lists: the two tables and the goals. Two are run through and the third is looked
//! up, whichever way is less work.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::{
    backward::Undoing,
    entry::ValueEntry,
    goals::Goals,
    index::Ways,
    pairing::{Pairing, Places, Sink},
    price::Price,
    step::FusedStep,
    table::ValueTable,
    work::Work,
};
use crate::solve::search::{
    error::Halt,
    tuning::{FACTORING_COST, LISTED_TRIVIAL_PARTNERS, TRIVIAL_PARTNERS},
    value::{Arithmetic, Made, Power, Value},
};

/// Which ways to reach a goal are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum KeepPolicy {
    Best,
    Every,
}

pub(super) struct Meeting<'a, F> {
    goals: &'a Goals,
    /// Each goal's allowance, which falls as better ways to reach it are found.
    allowances: Vec<AtomicU32>,
    policy: KeepPolicy,
    max_pairs: usize,
    keep: F,
}

/// Which two lists are run through, and how much of them.
#[derive(Clone, Copy)]
struct Scan {
    /// Whether the rows are the goals, rather than the entries of the large table.
    is_backward: bool,
    rows: usize,
    /// The most entries of the small table.
    max_columns: usize,
}

impl<F: Fn(&[ValueEntry]) + Sync> Sink for Meeting<'_, F> {
    fn ceiling(&self) -> Price {
        self.goals.ceiling
    }

    #[inline]
    fn consider(
        &self,
        pairing: &Pairing<'_>,
        step: FusedStep,
        at: Places,
        made: Made,
    ) -> Option<ValueEntry> {
        let value = pairing.omissions.ok_or_record(made, pairing.least(at))?;
        self.goals.find(value).find_map(|goal| self.accept(pairing, step, at, goal, value))
    }

    fn keep(&self, batch: &[ValueEntry]) {
        (self.keep)(batch);
    }
}

impl<'a, F: Fn(&[ValueEntry]) + Sync> Meeting<'a, F> {
    /// `keep` gets the entries found; no pairing tries many more than `max_pairs`.
    pub fn new(goals: &'a Goals, policy: KeepPolicy, max_pairs: usize, keep: F) -> Self {
        let allowances = goals.all.iter().map(|goal| AtomicU32::new(goal.allowance.0)).collect();
        Self { goals, allowances, policy, max_pairs, keep }
    }

    #[inline]
    fn allowance(&self, goal: usize) -> Price {
        Price(self.allowances[goal].load(Relaxed))
    }

    pub fn run(&self, pairing: &Pairing<'_>, work: &Work<'_>) -> Result<(), Halt> {
        let Some(scan) = self.choose_scan(pairing) else { return Ok(()) };
        self.arithmetic(pairing, scan, work)?;
        self.powers(pairing, scan.max_columns, work)?;
        pairing.other_operators(self.max_pairs, self, work)?;
        if [Value::ZERO, Value::ONE, -Value::ONE].into_iter().any(|one| self.goals.contains(one)) {
            let partners = match self.policy {
                KeepPolicy::Best => TRIVIAL_PARTNERS,
                KeepPolicy::Every => LISTED_TRIVIAL_PARTNERS,
            };
            if self.policy == KeepPolicy::Every && pairing.large.len() > partners {
                pairing.record_skipped_pairs();
            }
            pairing.trivial(partners, self);
        }
        Ok(())
    }

    /// `None` if no pair is cheap enough for any goal.
    fn choose_scan(&self, pairing: &Pairing<'_>) -> Option<Scan> {
        let forward = Some(pairing.pairs(self.ceiling())).filter(|&pairs| pairs > 0)?;
        let columns = (0..self.goals.len()).map(|goal| self.columns(pairing, goal));
        // With as many goals as that, counting would take longer than going forward.
        let backward = if self.goals.len() < forward {
            columns.fold(0, usize::saturating_add)
        } else {
            forward
        };
        let is_backward = backward < forward;
        let rows = if is_backward { self.goals.len() } else { pairing.rows(self.ceiling()) };
        let mut max_columns = pairing.small.len();
        if forward.min(backward) > self.max_pairs {
            max_columns = max_columns.min(self.max_pairs.div_ceil(rows));
            pairing.record_skipped_pairs();
        }
        Some(Scan { is_backward, rows, max_columns })
    }

    /// How many entries of the small table could still help to reach a goal.
    #[inline]
    fn columns(&self, pairing: &Pairing<'_>, goal: usize) -> usize {
        let allowance = self.allowance(goal);
        let mut most = pairing.left_for_partner(allowance, pairing.large.cheapest());
        if pairing.is_symmetric() {
            // The column is then the cheaper of the two operands, and so costs at most half of all.
            most = most.min(Some(Price(allowance.0 / 2)));
        }
        pairing.small.within(most)
    }

    /// The entry for a pair that reaches `goal`, if it is allowed and cheap enough.
    #[inline]
    fn accept(
        &self,
        pairing: &Pairing<'_>,
        step: FusedStep,
        at: Places,
        goal: usize,
        value: Value,
    ) -> Option<ValueEntry> {
        let moves = pairing.moves;
        let entry =
            pairing.entry(step, at, value).filter(|one| one.price <= self.allowance(goal))?;
        moves.check_result(step.operator, value).ok()?;
        // Under constraints a dearer entry may still be the best in its own state.
        if self.policy == KeepPolicy::Best && moves.constraints.is_empty() {
            self.allowances[goal].fetch_min(entry.price.0, Relaxed);
        }
        Some(entry)
    }

    fn arithmetic(&self, pairing: &Pairing<'_>, scan: Scan, work: &Work<'_>) -> Result<(), Halt> {
        let (goals, small, large) = (self.goals, pairing.small, pairing.large);
        let steps = pairing.arithmetic_steps();
        let is_open = |way: Arithmetic| !steps[way as usize].is_empty();
        let ways = Ways::that(|way| is_open(if scan.is_backward { way.inverse() } else { way }));
        // Residues only suggest; exact arithmetic confirms.
        let confirm = |way: Arithmetic, at: Places, goal: usize, batch: &mut Vec<ValueEntry>| {
            let steps = &steps[way as usize];
            if steps.is_empty() || pairing.least(at) > self.allowance(goal) {
                return;
            }
            let made = way.apply(large.entries[at.1].value, small.entries[at.0].value);
            let Some(value) = pairing.omissions.ok_or_record(made, pairing.least(at)) else {
                return;
            };
            if value.might_equal(goals.all[goal].value) {
                for &step in steps {
                    if let Some(entry) = self.accept(pairing, step, at, goal, value) {
                        batch.push(entry);
                    }
                }
            }
        };
        let index =
            if scan.is_backward { &large.fingerprints } else { &goals.fingerprints }.index();
        let first = |columns: usize| &small.fingerprints.all[..columns.min(scan.max_columns)];
        let make = |row: usize, batch: &mut Vec<ValueEntry>| {
            if scan.is_backward {
                let ys = first(self.columns(pairing, row));
                index.find_results(
                    goals.fingerprints.all[row],
                    ys,
                    ways,
                    &mut |way, column, place| {
                        // The same half of a symmetric grid as going forward, so that ties fall alike.
                        if !pairing.is_symmetric() || column <= place {
                            confirm(way.inverse(), (column, place), row, batch);
                        }
                    },
                );
            } else {
                let ys = first(pairing.columns(row, goals.ceiling));
                index.find_results(
                    large.fingerprints.all[row],
                    ys,
                    ways,
                    &mut |way, column, goal| {
                        confirm(way, (column, row), goal, batch);
                    },
                );
            }
        };
        work.gather(scan.rows, 1 + scan.max_columns / 4, make, &self.keep)
    }

    fn powers(
        &self,
        pairing: &Pairing<'_>,
        max_columns: usize,
        work: &Work<'_>,
    ) -> Result<(), Halt> {
        let Pairing { moves, split, small, large, .. } = *pairing;
        if moves.exponent_forms.is_empty() {
            return Ok(());
        }
        let goals = self.goals;
        let width = FACTORING_COST + small.exponents(moves).len();
        if goals.len() > large.len() / 2 && max_columns == small.len() {
            let side = |(bases, others, _): (&ValueTable, &ValueTable, bool)| {
                bases.len().saturating_mul(FACTORING_COST + others.exponents(moves).len())
            };
            let forward = pairing.sides().map(side).fold(0, usize::saturating_add);
            if forward < goals.len().saturating_mul(FACTORING_COST + width) {
                // Only a power of the same base as some goal can be raised to that goal.
                let bases = (goals.len() * FACTORING_COST < forward).then(|| goals.bases());
                let is_useful = |power: &Power| bases.is_none_or(|all| all.contains(&power.base));
                return pairing.powers(is_useful, self, work);
            }
        }
        let undoing = Undoing { moves, split, small };
        let make = |goal: usize, batch: &mut Vec<ValueEntry>| {
            let value = goals.all[goal].value;
            let columns = self.columns(pairing, goal).min(max_columns);
            undoing.powers(value, columns, |step, column, partner| {
                let accept = |row| self.accept(pairing, step, (column, row), goal, value);
                batch.extend(large.find(partner).filter_map(accept));
            });
        };
        work.gather(goals.len(), width, make, &self.keep)
    }
}
