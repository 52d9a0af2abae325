//! Shares a search between threads in short rounds, and passes on its ways in order.
//!
//! In a round, each thread takes the earliest parts of the search that are waiting, until its steps
//! are used up. What it leaves undone goes back into the queue at the same place. So the ways come
//! out as one thread would find them, and only a round's worth is ever held.

use std::{
    collections::VecDeque,
    sync::atomic::{AtomicUsize, Ordering},
};

use super::{
    Unfinished, Way, WayCount,
    puzzle::FillPuzzle,
    verdict::{Aim, Referee},
    walk::{Findings, Path, Walker},
};
use crate::{lang::sort::sort_by_key, solve::parallel};

/// The first round runs on the caller's thread, and is all that a small template needs.
const FIRST_ROUND_STEPS: u64 = 20_000;

/// Some milliseconds.
const ROUND_STEPS: u64 = 400_000;

/// A search that has used this share of its steps is given up if it has hardly begun.
const TRIAL_SHARE: f64 = 0.15;
const HARDLY_BEGUN: f64 = 0.005;

enum Portion {
    Waiting(Path),
    Done(Vec<Way>),
}

/// A search in progress. Each round gives the next ways, which may be none. They come in one fixed
/// order, that of the operators given and of the digits.
pub(crate) struct Rounds<'a> {
    puzzle: &'a FillPuzzle<'a>,
    lists_ways: bool,
    aim: Aim,
    walkers: Vec<Walker<'a>>,
    queue: VecDeque<Portion>,
    tally: WayCount,
}

impl Iterator for Rounds<'_> {
    type Item = Vec<Way>;

    fn next(&mut self) -> Option<Vec<Way>> {
        self.queue.front()?;
        self.run_round();
        self.tally.unfinished = self.reason_to_stop();
        if self.tally.unfinished.is_some() {
            self.queue.retain(Portion::is_done);
        }
        let mut ways = Vec::new();
        while let Some(Portion::Done(more)) = self.queue.pop_front_if(|part| part.is_done()) {
            ways.extend(more);
        }
        // The best value is found first, so that the ways that tie for it need not be kept.
        if self.queue.is_empty()
            && let Aim::Beyond(_, Some(best)) = &self.aim
        {
            if self.tally.unfinished.is_some() {
                self.tally.count = 1;
                return Some(vec![best.way.clone()]);
            }
            let ties = Self::new(self.puzzle, self.lists_ways, Aim::Equal(best.clone()));
            *self = Self { tally: self.tally, ..ties };
        }
        Some(ways)
    }
}

impl<'a> Rounds<'a> {
    pub fn listing(puzzle: &'a FillPuzzle<'a>) -> Self {
        let aim = puzzle.options.extreme.map_or(Aim::Every, |extreme| Aim::Beyond(extreme, None));
        Self::new(puzzle, true, aim)
    }

    /// Counting can be far quicker than listing.
    pub fn counting(puzzle: &'a FillPuzzle<'a>) -> Self {
        Self { lists_ways: false, ..Self::listing(puzzle) }
    }

    fn new(puzzle: &'a FillPuzzle<'a>, lists_ways: bool, aim: Aim) -> Self {
        let (queue, tally) = ([Portion::Waiting(Path::WHOLE)].into(), WayCount::default());
        Self { puzzle, lists_ways, aim, walkers: Vec::new(), queue, tally }
    }

    /// What the rounds so far have come to.
    pub fn tally(&self) -> WayCount {
        self.tally
    }

    pub fn is_finished(&self) -> bool {
        self.queue.is_empty()
    }

    /// Runs the rounds that are left, and drops their ways.
    pub fn finish(mut self) -> WayCount {
        self.by_ref().for_each(drop);
        self.tally
    }

    fn share_done(&self) -> f64 {
        let share =
            |part: &Portion| if let Portion::Waiting(path) = part { path.share } else { 0.0 };
        1.0 - self.queue.iter().map(share).sum::<f64>()
    }

    fn reason_to_stop(&self) -> Option<Unfinished> {
        let FillPuzzle { budget, options, .. } = self.puzzle;
        let is_waiting = !self.queue.iter().all(Portion::is_done);
        let steps: u64 = self.walkers.iter().map(|walker| walker.steps).sum();
        let used = steps as f64 / options.max_steps as f64;
        let is_too_large = used > 1.0 || used > TRIAL_SHARE && self.share_done() < HARDLY_BEGUN;
        match budget.check() {
            // A stop in the evaluator leaves its line undecided.
            Err(stop) if is_waiting || self.tally.undecided > 0 => Some(Unfinished::Stopped(stop)),
            _ if is_waiting && is_too_large => Some(Unfinished::TooLarge),
            _ => (self.tally.count == u64::MAX).then_some(Unfinished::TooLarge),
        }
    }

    fn run_round(&mut self) {
        let (threads, allowance) = if self.walkers.is_empty() {
            (1, FIRST_ROUND_STEPS)
        } else {
            self.puzzle.budget.report("filling the holes", (self.share_done() * 100.0) as u64, 100);
            (rayon::current_num_threads(), ROUND_STEPS)
        };
        self.walkers.resize_with(threads, || Walker::new(self.puzzle));
        let keeps_ways = self.lists_ways;
        let (queue, aim, next) = (&self.queue, &self.aim, AtomicUsize::new(0));
        let work = |walker: &mut Walker<'_>| {
            (walker.aim, walker.keeps_ways) = (aim.clone(), keeps_ways);
            walker.max_steps = walker.steps + allowance;
            let mut findings = Vec::new();
            while walker.steps < walker.max_steps {
                let place = next.fetch_add(1, Ordering::Relaxed);
                match queue.get(place) {
                    Some(Portion::Waiting(path)) => findings.push((place, walker.walk(path))),
                    Some(Portion::Done(_)) => {}
                    None => break,
                }
            }
            findings
        };
        let mut findings: Vec<_> =
            parallel::map(&mut self.walkers, 1, work).into_iter().flatten().collect();
        sort_by_key(&mut findings, |&(place, _)| place);
        for (place, Findings { count, undecided, ways, postponed }) in findings.into_iter().rev() {
            self.tally.count = self.tally.count.saturating_add(count);
            self.tally.undecided += undecided;
            self.queue.remove(place);
            let done = (!ways.is_empty()).then_some(Portion::Done(ways));
            for part in done.into_iter().chain(postponed.into_iter().map(Portion::Waiting)).rev() {
                self.queue.insert(place, part);
            }
        }
        self.share_records();
    }

    /// Takes the best of the records that the threads have set.
    fn share_records(&mut self) {
        let referee = Referee { budget: self.puzzle.budget, steps: &mut 0 };
        for walker in &self.walkers {
            let Aim::Beyond(_, Some(record)) = &walker.aim else { continue };
            match referee.meets(&self.aim, &record.way.value) {
                Ok(true) => self.aim = walker.aim.clone(),
                Ok(false) => {}
                Err(_) => self.tally.undecided += 1,
            }
        }
    }
}

impl Portion {
    fn is_done(&self) -> bool {
        matches!(self, Self::Done(_))
    }
}
