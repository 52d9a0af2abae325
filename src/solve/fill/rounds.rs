//! Shares a search between threads in short rounds, and passes on its ways in order.
//!
//! In a round, each thread takes the earliest parts of the search that are waiting, until its steps
//! are used up. What it leaves undone goes back into the queue at the same place. So the ways come
//! out as one thread would find them, and only a round's worth is ever held.

use std::{
    collections::VecDeque,
    sync::atomic::{AtomicUsize, Ordering},
};

use rayon::prelude::*;

use super::{
    Sink, Tally, Unfinished, Way,
    verdict::{Aim, Referee},
    walk::{Findings, Path, Puzzle, Walker},
};

/// The first round runs on the caller's thread, and is all that a small template needs.
const FIRST_ROUND_STEPS: u64 = 20_000;

/// Some milliseconds.
const ROUND_STEPS: u64 = 400_000;

enum Part {
    Waiting(Path),
    Done(Vec<Way>),
}

pub(super) struct Rounds<'a> {
    puzzle: &'a Puzzle<'a>,
    pub aim: Aim,
    walkers: Vec<Walker<'a>>,
    queue: VecDeque<Part>,
    tally: Tally,
}

impl<'a> Rounds<'a> {
    pub fn new(puzzle: &'a Puzzle<'a>, aim: Aim) -> Self {
        let (walkers, queue) = (vec![Walker::new(puzzle)], [Part::Waiting(Path::new())].into());
        Self { puzzle, aim, walkers, queue, tally: Tally::default() }
    }

    pub fn run(&mut self, mut sink: Option<Sink<'_>>) -> Tally {
        let Puzzle { budget, options, .. } = self.puzzle;
        let (mut allowance, mut listed) = (FIRST_ROUND_STEPS, 0);
        self.tally.unfinished = loop {
            self.run_round(allowance, sink.is_some());
            let steps: u64 = self.walkers.iter().map(|walker| walker.steps).sum();
            let reason = match budget.check() {
                _ if self.queue.iter().all(Part::is_done) && self.tally.undecided == 0 => None,
                Err(stop) => Some(Unfinished::Stopped(stop)),
                Ok(()) if self.queue.iter().all(Part::is_done) => None,
                Ok(()) => (steps > options.max_steps).then_some(Unfinished::TooLarge),
            };
            if reason.is_some() {
                self.queue.retain(Part::is_done);
            }
            if let Some(sink) = &mut sink
                && !self.pass_on(*sink, &mut listed)
            {
                self.tally.count = listed;
                break Some(Unfinished::Enough);
            }
            if self.tally.count == u64::MAX {
                break Some(Unfinished::TooLarge);
            }
            if self.queue.is_empty() {
                break reason;
            }
            budget.report("filling the holes", 0, 0);
            self.walkers.resize_with(rayon::current_num_threads(), || Walker::new(self.puzzle));
            allowance = ROUND_STEPS;
        };
        self.tally
    }

    /// Passes on the ways that nothing comes before. `false` if the sink wants no more.
    fn pass_on(&mut self, sink: Sink<'_>, listed: &mut u64) -> bool {
        while let Some(Part::Done(ways)) = self.queue.pop_front_if(|part| part.is_done()) {
            for way in ways {
                *listed += 1;
                if sink(way).is_break() {
                    return false;
                }
            }
        }
        true
    }

    fn run_round(&mut self, allowance: u64, keeps_ways: bool) {
        let (queue, aim, next) = (&self.queue, &self.aim, AtomicUsize::new(0));
        let work = |walker: &mut Walker<'_>| {
            (walker.aim, walker.keeps_ways) = (aim.clone(), keeps_ways);
            walker.max_steps = walker.steps + allowance;
            let mut findings = Vec::new();
            while walker.steps < walker.max_steps {
                let place = next.fetch_add(1, Ordering::Relaxed);
                match queue.get(place) {
                    Some(Part::Waiting(path)) => findings.push((place, walker.walk(path))),
                    Some(Part::Done(_)) => {}
                    None => break,
                }
            }
            findings
        };
        let mut findings: Vec<(usize, Findings)> = match &mut self.walkers[..] {
            [only] => work(only),
            several => several.par_iter_mut().flat_map_iter(work).collect(),
        };
        findings.sort_unstable_by_key(|&(place, _)| place);
        for (place, Findings { count, undecided, ways, postponed }) in findings.into_iter().rev() {
            self.tally.count = self.tally.count.saturating_add(count);
            self.tally.undecided += undecided;
            self.queue.remove(place);
            let done = (!ways.is_empty()).then_some(Part::Done(ways));
            for part in done.into_iter().chain(postponed.into_iter().map(Part::Waiting)).rev() {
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

impl Part {
    fn is_done(&self) -> bool {
        matches!(self, Self::Done(_))
    }
}
