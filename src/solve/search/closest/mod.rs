//! The closest value to a real number, such as π, that some digits or tiles can make.
//!
//! The search runs in floating point, so steps and exponents may be irrational. Floats only
//! propose: the evaluator works out each improvement exactly, and its distance is proved.
//! Rounds of growing size follow one another, so a good answer is ready whenever time runs out.
//!
//! Steps lie between 10^-300 and 10^300, and two that agree to 15 digits are taken for one. An answer
//! has at most 12 digits or tiles, and at most six operators in a row on one value. Odd roots of
//! negatives, and negative operands of operators such as `mod`, may be left out.

mod bags;
mod filter;
mod literals;
mod meet;
mod moves;
mod step;
mod table;
mod target;
mod task;
#[cfg(test)]
mod tests;

use bags::{Bags, size};
pub(crate) use meet::Approximation;
use meet::meet;
use moves::Moves;
use table::{MAX_UNARY_DEPTH, Omissions, Reach, RealEntry, Tables};
pub(crate) use target::RealTarget;
use task::MeetingTask;

use crate::{
    lang::{
        budget::{Budget, Stop},
        diagnostic::Diagnostic,
        rules::{RuleSet, Usage},
    },
    solve::parallel,
};

/// The entries in a table of the first round. Each round has [`GROWTH`] times as many.
const FIRST_ENTRIES: usize = 1 << 14;
const GROWTH: usize = 4;

/// The most entries in a table. A larger one would take seconds to sort, and could not be stopped.
const MAX_ENTRIES: usize = 1 << 22;

/// The most entries in all the kept tables of one size.
const MAX_KEPT_ENTRIES: usize = 1 << 24;

/// Tasks run side by side in batches of this many, so that the threads cannot change the result.
const BATCH: usize = 4;

/// A round ends after the work of this many full tasks for each number of pieces. They are few,
/// since a table four times as large tries sixteen times as much for four times the work.
const TASKS_A_ROUND: usize = 3;

/// How long the search may go on, and what it may hold.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Allowance {
    /// In table entries and look-ups. `None` leaves it to the budget to end the search.
    pub work: Option<u64>,
    /// The most digits or tiles to try, where the rules allow any number.
    pub max_pieces: usize,
    pub memory_limit: usize,
}

impl Allowance {
    /// The work that an effort from 1 up stands for: ten times as much for each.
    pub fn work_at(effort: u8) -> u64 {
        500_000 * 10u64.pow(effort.into())
    }
}

/// How much of what the rules allow was tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tried {
    /// Every expression, or else the target was made exactly.
    Everything,
    /// Every expression within [`Closest::bounds`].
    AllWithinBounds,
    /// As many as the allowance had work for.
    UntilOutOfWork,
    /// As many as the largest tables reach.
    UntilOutOfRoom,
    /// As many as there was time for.
    UntilStopped(Stop),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Closest {
    /// `None` if nothing that was tried keeps the rules.
    pub best: Option<Approximation>,
    pub tried: Tried,
    /// What a search under these rules keeps to however long it runs, as a list in words.
    pub bounds: String,
}

impl Closest {
    /// `watcher` is told of each improvement.
    pub fn find(
        rules: &RuleSet,
        target: &RealTarget,
        allowance: Allowance,
        budget: &Budget,
        watcher: &mut dyn FnMut(&Approximation),
    ) -> Result<Self, Diagnostic> {
        let (moves, bags) = (Moves::new(rules)?, Bags::new(rules, allowance.max_pieces)?);
        let mut search =
            Search { moves: &moves, bags: &bags, target, allowance, budget, best: None, work: 0 };
        let tried = search.run(watcher).unwrap_or_else(Tried::UntilStopped);
        let bounds = moves.bounds(search.max_pieces(), MAX_UNARY_DEPTH).join("; ");
        Ok(Self { best: search.best, tried, bounds })
    }
}

struct Search<'a> {
    moves: &'a Moves<'a>,
    bags: &'a Bags,
    target: &'a RealTarget,
    allowance: Allowance,
    budget: &'a Budget,
    best: Option<Approximation>,
    work: u64,
}

impl Search<'_> {
    fn run(&mut self, watcher: &mut dyn FnMut(&Approximation)) -> Result<Tried, Stop> {
        let room = self.allowance.memory_limit / size_of::<RealEntry>();
        // A batch's own tables take half the room, and growing doubles each for a moment.
        let max_entries = (room / (4 * BATCH)).clamp(FIRST_ENTRIES, MAX_ENTRIES);
        let kept_entries = (room / 4).clamp(FIRST_ENTRIES, MAX_KEPT_ENTRIES);
        let mut reach = Reach { entries: FIRST_ENTRIES, kept_entries, unary_depth: 1 };
        loop {
            let is_widest = reach.entries == max_entries;
            let Omissions { is_cut_short, is_too_shallow } =
                self.round(reach, is_widest, watcher)?;
            let (is_cut_short, is_too_shallow) =
                (is_cut_short.into_inner(), is_too_shallow.into_inner());
            let can_deepen = is_too_shallow && reach.unary_depth < MAX_UNARY_DEPTH;
            if self.is_exact() {
                return Ok(Tried::Everything);
            } else if !is_cut_short && !can_deepen {
                let is_unbounded = self.moves.bounds(self.max_pieces(), MAX_UNARY_DEPTH).is_empty();
                return Ok(if is_unbounded { Tried::Everything } else { Tried::AllWithinBounds });
            } else if self.is_spent() {
                return Ok(Tried::UntilOutOfWork);
            } else if is_widest && !can_deepen {
                return Ok(Tried::UntilOutOfRoom);
            }
            reach.unary_depth += usize::from(can_deepen);
            if is_cut_short {
                reach.entries = (reach.entries * GROWTH).min(max_entries);
            }
        }
    }

    /// Tries each number of pieces in turn. Unless it `is_widest`, it does only some of the tasks.
    fn round(
        &mut self,
        reach: Reach,
        is_widest: bool,
        watcher: &mut dyn FnMut(&Approximation),
    ) -> Result<Omissions, Stop> {
        let tables = Tables::new(self.moves, self.bags, reach, self.budget);
        let task_work = if is_widest { MAX_ENTRIES * GROWTH } else { reach.entries };
        let mut table_work = 0;
        for count in 1..=self.max_pieces() {
            let (tasks, before) = (MeetingTask::all(self.bags, count), self.work);
            for batch in tasks.chunks(BATCH) {
                let has_done_its_share =
                    self.work - before > (TASKS_A_ROUND * task_work) as u64 && !is_widest;
                if self.is_exact() || self.is_spent() || has_done_its_share {
                    table::raise(&tables.omissions.is_cut_short);
                    break;
                }
                self.report();
                let limit = self.best.as_ref().map_or(f64::MAX, |best| best.distance.size);
                let run = |&task: &MeetingTask| meet(task, &tables, self.target, limit, task_work);
                let mut stopped = None;
                for finding in parallel::map(batch, 1, run) {
                    let Ok(finding) = finding.map_err(|stop| stopped = Some(stop)) else {
                        continue;
                    };
                    let candidates = self.best.take().into_iter().chain(finding.best);
                    self.best =
                        candidates.min_by(|a, b| a.distance.size.total_cmp(&b.distance.size));
                    self.work += finding.work as u64;
                    stopped = stopped.or(finding.stopped);
                }
                self.work +=
                    (tables.work() - std::mem::replace(&mut table_work, tables.work())) as u64;
                if let Some(closer) = self.best.as_ref().filter(|best| best.distance.size < limit) {
                    watcher(closer);
                }
                stopped.map_or(Ok(()), Err)?;
            }
        }
        Ok(tables.omissions)
    }

    fn max_pieces(&self) -> usize {
        let all = size(self.bags.all());
        if self.moves.rules.usage == Usage::Any { self.allowance.max_pieces.min(all) } else { all }
    }

    fn is_exact(&self) -> bool {
        self.best.as_ref().is_some_and(|best| best.distance.is_zero())
    }

    fn is_spent(&self) -> bool {
        self.allowance.work.is_some_and(|most| self.work >= most)
    }

    fn report(&self) {
        let stage = match &self.best {
            Some(best) => format!("closest so far: {} away", best.distance),
            None => "looking for a first value".to_owned(),
        };
        self.budget.report(&stage, self.work, self.allowance.work.unwrap_or(0));
    }
}
