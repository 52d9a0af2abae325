//! Searches for a list of targets.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{findings::Finding, options};
use crate::{
    app::{
        command::Within,
        host::Host,
        page::{
            Browser, Page, PageCall, Problem, Streaming, sentence,
            view::{page_names, page_size},
        },
        rules::page::targets_in_words,
    },
    lang::{
        number::{Rational, with_commas},
        rules::{Best, Order, RuleSet, Stock, Targets},
    },
    solve::search::{Halt, Options, Outcome, Solver},
};

/// Targets that spend their own digits give no news until all are done, so this many go at a time.
const OWN_DIGITS_SHARE: usize = 1000;

/// How long the Rules screen may count what its rules can make.
const REACH_TIME: Duration = Duration::from_secs(5);

/// It replies with the last summary. All else comes in pieces.
#[derive(Deserialize, TS)]
pub(crate) struct SolveTargets {
    /// A list, such as `0..100`.
    targets: String,
    effort: Within<1, { Options::MAX_EFFORT as usize }>,
    /// Whether the plainest answer is wanted, rather than the best by the rules.
    plainest: bool,
}

#[derive(Serialize, TS)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(crate) enum SolvePiece {
    /// The first piece.
    Pages { targets: usize, names: Vec<String>, page_size: usize },
    /// Each finding comes with its target's place in the list, and replaces any earlier one.
    Findings { findings: Vec<(usize, Finding)>, summary: String },
}

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct SolveEnd {
    summary: String,
    /// False if the memory ran out.
    is_finished: bool,
}

impl Streaming for SolveTargets {
    type Piece = SolvePiece;
}

impl PageCall for SolveTargets {
    type Reply = SolveEnd;

    fn call(self, page: &mut Page) -> Result<SolveEnd, Problem> {
        let (rules, budget) = (page.rules(), page.budget());
        let targets = self.targets.trim().parse::<Targets>()?.to_vec();
        let options = Options { effort: self.effort.0 as u8, nearest: true, ..options() };
        let (names, page_size) = (page_names(&targets), page_size(targets.len()));
        Self::send(&*page.browser, &SolvePiece::Pages { targets: targets.len(), names, page_size });

        let mut feed = Feed::new(&*page.browser, targets.len());
        let passes = if self.plainest { rules.plainest_passes() } else { vec![(*rules).clone()] };
        let mut stopped = None;
        for (rules, number) in passes.iter().zip(1..) {
            let is_last = number == passes.len();
            let options = &Options { nearest: is_last, ..options.clone() };
            let places: Vec<usize> =
                (0..targets.len()).filter(|&place| !feed.is_found[place]).collect();
            let open: Vec<Rational> = places.iter().map(|&place| targets[place].clone()).collect();
            let mut solver = Solver::new(rules);
            let size = match rules.stock {
                Stock::Target => OWN_DIGITS_SHARE,
                _ => solver.share_size(&open, options, &budget),
            };
            for (places, share) in places.chunks(size).zip(open.chunks(size)) {
                let mut watch = |news: Vec<(usize, Outcome)>| {
                    feed.send(news.iter().map(|(index, outcome)| (places[*index], outcome)));
                };
                let report = solver.solve_watched(share, options, &budget, Some(&mut watch))?;
                let outcomes = places.iter().copied().zip(&report.results);
                feed.send(outcomes.filter(|(_, outcome)| is_last || outcome.answer().is_some()));
                stopped = stopped.or(report.stopped);
            }
        }
        Ok(SolveEnd { summary: feed.last_summary(stopped), is_finished: stopped.is_none() })
    }
}

/// Sends findings to the page, and counts them.
struct Feed<'a> {
    browser: &'a dyn Browser,
    is_found: Vec<bool>,
    found: usize,
    impossible: usize,
}

impl<'a> Feed<'a> {
    fn new(browser: &'a dyn Browser, targets: usize) -> Self {
        Self { browser, is_found: vec![false; targets], found: 0, impossible: 0 }
    }

    fn send<'o>(&mut self, outcomes: impl Iterator<Item = (usize, &'o Outcome)>) {
        let mut findings = Vec::new();
        for (place, outcome) in outcomes {
            let was_found =
                std::mem::replace(&mut self.is_found[place], outcome.answer().is_some());
            self.found = self.found + usize::from(self.is_found[place]) - usize::from(was_found);
            self.impossible += usize::from(matches!(outcome, Outcome::Impossible { .. }));
            findings.push((place, Finding::of(outcome)));
        }
        let summary = format!("{} so far.", self.tally());
        SolveTargets::send(self.browser, &SolvePiece::Findings { findings, summary });
    }

    fn tally(&self) -> String {
        let [found, all] = [self.found, self.is_found.len()].map(|count| with_commas(count as u64));
        format!("Found {found} of {all}")
    }

    fn last_summary(&self, stopped: Option<Halt>) -> String {
        let mut words = vec![format!("{}.", self.tally())];
        let impossible = with_commas(self.impossible as u64);
        words.extend((self.impossible > 0).then(|| format!("Proved impossible: {impossible}.")));
        words.extend(match stopped {
            Some(halt) => Some(sentence(&format!("the search did not finish: {halt}"))),
            None => (self.found + self.impossible < self.is_found.len()).then(|| {
                "What was not found may still have an answer that this search cannot reach."
                    .to_owned()
            }),
        });
        words.join(" ")
    }
}

impl RuleSet {
    /// The rules to search under in turn for the plainest answers. Where answers in order are
    /// preferred, a plainer one is not worth the order.
    fn plainest_passes(&self) -> Vec<Self> {
        let plain = Self { best: Best::Plainest, ..self.clone() };
        let in_order = Self { order: Order::Kept, ..plain.clone() };
        let prefers_order = self.best == Best::InOrder && in_order != plain;
        prefers_order.then_some(in_order).into_iter().chain([plain]).collect()
    }
}

/// Counts how many of the rules' targets can be made. It gives up soon, and shows no answer.
#[derive(Deserialize, TS)]
pub(crate) struct CountReach {}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Reach {
    made: usize,
    total: usize,
    is_lower_bound: bool,
    missing: Option<String>,
}

impl PageCall for CountReach {
    type Reply = Reach;

    fn call(self, page: &mut Page) -> Result<Reach, Problem> {
        let rules = page.rules();
        if rules.targets.is_empty() || rules.stock == Stock::Anything {
            return Err(Problem::new("There is nothing to count: these rules set no puzzle."));
        }
        let (targets, budget) = (rules.targets.to_vec(), page.host.budget(Some(REACH_TIME)));
        let (mut solver, options) = (Solver::new(&rules), options());
        let (mut missed, mut is_proved, mut stopped) = (Vec::new(), true, None);
        for share in targets.chunks(solver.share_size(&targets, &options, &budget)) {
            let report = solver.solve(share, &options, &budget)?;
            for (target, outcome) in share.iter().zip(&report.results) {
                missed.extend(outcome.answer().is_none().then(|| target.clone()));
                is_proved &= !matches!(outcome, Outcome::NotFound { .. });
            }
            stopped = stopped.or(report.stopped);
        }
        let made = targets.len() - missed.len();
        let list = targets_in_words(&Targets::in_ranges(missed).to_string());
        let missing = (made < targets.len()).then(|| match stopped {
            Some(_) => {
                "That is as far as a quick search gets. Solve can go on for longer.".to_owned()
            }
            None if is_proved => format!("Impossible: {list}"),
            None => format!("Not found: {list}"),
        });
        Ok(Reach { made, total: targets.len(), is_lower_bound: !is_proved, missing })
    }
}
