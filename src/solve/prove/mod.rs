//! Proofs that an answer is the shortest, by accounting for every expression that could beat it.
//!
//! The search leaves values out, such as √2+1, 4^√2 and ((4!)!)!, so it can only vouch for its own
//! bounds. The prover leaves nothing out, and shares no arithmetic with the search. It goes through
//! the expressions by length: `tables` keeps those that can be operands, `sweep` runs through the
//! rest, and `trial` settles each one whose range comes near a target.
//!
//! # Why a proof is sound
//!
//! 1. **Every expression is met.** One of length n is a written number, or an operator on shorter
//!    expressions. `numerals` gives every number that the rules allow, and each operator is applied
//!    to all the operands whose lengths and pieces fit.
//! 2. **Only stand-ins are dropped.** An expression is dropped if another with the very same value
//!    takes its place in any answer, at no more length and with no more pieces: `b+a` for `a+b`,
//!    `x` for `--x`, and the first of those that are exactly one fraction. That first one must have
//!    been exact at every step, so that it surely has a value. Under rules that look at an answer's
//!    form, such as a kept order, nothing is dropped.
//! 3. **A range holds the true value.** See [`Known`](super::known). Every rounding is outwards.
//!    The platform's `exp` and `ln`, whose error no standard bounds, are never used. An expression
//!    that perhaps has no value is kept, and so is each sign that a power might have. A step is
//!    refused only if all of its range breaks a rule.
//! 4. **A range only rules out.** An expression whose range touches a target, or the rules'
//!    tolerance around it, goes on trial. `growth` narrows the range if huge parts cancel. Then the
//!    rule checker and the exact evaluator decide, as they would for a typed answer.
//! 5. **Doubt blocks the proof.** Size alone excuses nothing: a value past the evaluator's limits
//!    is ruled out by its range like any other, or else its expression is listed as [`Undecided`].
//!    So is one that the tolerance lets count. A target is proved only if every length up to its
//!    answer's was finished, and nothing that could beat the answer was undecided.
//!
//! What is trusted is IEEE 754 arithmetic, the rule checker and the evaluator.

mod case;
mod growth;
mod numerals;
mod report;
mod steps;
mod sweep;
mod tables;
#[cfg(test)]
mod tests;
mod trial;

pub(crate) use case::{Case, Doubt, Undecided};
pub(crate) use report::Proofs;
use sweep::Sweep;
use tables::{LazyExpressions, Tables};
use trial::Docket;

use super::parallel;
use crate::lang::{
    budget::{Budget, Stop},
    rules::{RuleSet, Stock},
};

/// No rule set with an operator can be taken this far, and lengths bound the recursion here.
const MAX_LENGTH: usize = 100;

/// From this length on, each further one multiplies the work by at least this, under rules with
/// roots or factorials.
const MIN_LENGTH_TO_JUDGE: usize = 6;
const GROWTH_PER_LENGTH: f64 = 3.0;

/// How many jobs run between two looks at the budget.
const JOBS_PER_BATCH: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Options {
    /// How far to go for a target that has no answer.
    pub max_length: Option<usize>,
    /// The most work. A step applies one operator, and takes about a tenth of a microsecond.
    pub max_steps: u64,
    /// Whether to give up as soon as the last length looks out of reach.
    pub is_all_or_nothing: bool,
    /// The bytes that tables may take.
    pub memory_limit: usize,
}

impl Options {
    /// For a proof that was asked for: some minutes at most.
    pub fn patient(max_length: Option<usize>, memory_limit: usize) -> Self {
        Self { max_length, max_steps: 2_000_000_000, is_all_or_nothing: false, memory_limit }
    }

    /// For one that was not: a fraction of a second.
    pub fn quick(memory_limit: usize) -> Self {
        Self { max_length: None, max_steps: 4_000_000, is_all_or_nothing: true, memory_limit }
    }
}

/// Why the prover ended before the last length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unfinished {
    /// The next length would pass [`Options::max_steps`].
    TooMuchWork,
    OutOfMemory,
    Stopped(Stop),
}

/// How far a proof came.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Effort {
    pub steps: u64,
    /// How many expressions went to the exact evaluator.
    pub evaluated: u64,
    pub unfinished: Option<Unfinished>,
}

/// Settles `cases` as far as it can.
fn prove(rules: &RuleSet, cases: &mut [Case], options: &Options, budget: &Budget) -> Effort {
    let mut effort = Effort::default();
    if rules.stock != Stock::Target {
        effort.unfinished = prove_together(rules, cases, options, budget, &mut effort).err();
        return effort;
    }
    for case in cases {
        if let Ok(rules) = rules.for_target(&case.target) {
            let case = std::slice::from_mut(case);
            let unfinished = prove_together(&rules, case, options, budget, &mut effort).err();
            effort.unfinished = unfinished.or(effort.unfinished);
        }
    }
    effort
}

fn prove_together(
    rules: &RuleSet,
    cases: &mut [Case],
    options: &Options,
    budget: &Budget,
    effort: &mut Effort,
) -> Result<(), Unfinished> {
    if rules.stock == Stock::Anything {
        return Err(Unfinished::TooMuchWork);
    }
    cases.iter_mut().for_each(|case| case.open(options.max_length, rules));
    let mut prover = Prover { rules, options, budget, effort, tables: Tables::new(rules), cases };
    let (mut length, mut outcome) = (0, Ok(()));
    while outcome.is_ok() && prover.horizon(1) > length {
        outcome = prover.check_prospects(length).and_then(|()| prover.account_for(length + 1));
        length += usize::from(outcome.is_ok());
    }
    cases.iter_mut().for_each(|case| case.close(length, rules));
    outcome
}

struct Prover<'a> {
    rules: &'a RuleSet,
    options: &'a Options,
    budget: &'a Budget,
    effort: &'a mut Effort,
    tables: Tables<'a>,
    cases: &'a mut [Case],
}

impl Prover<'_> {
    /// The greatest length that matters to any case, for an expression of this many pieces.
    fn horizon(&self, pieces: usize) -> usize {
        self.cases.iter().map(|case| case.horizon(pieces)).max().unwrap_or(0)
    }

    /// Fails if the lengths after `done` are plainly too many.
    fn check_prospects(&self, done: usize) -> Result<(), Unfinished> {
        let lengths_left = self.horizon(usize::MAX).saturating_sub(done).min(MAX_LENGTH);
        let expected = self.effort.steps as f64 * GROWTH_PER_LENGTH.powi(lengths_left as i32);
        let is_hopeless = done >= MIN_LENGTH_TO_JUDGE && expected > self.options.max_steps as f64;
        if done == MAX_LENGTH || self.options.is_all_or_nothing && is_hopeless {
            return Err(Unfinished::TooMuchWork);
        }
        Ok(())
    }

    /// Goes through every expression of exactly `length`, after all the shorter ones.
    fn account_for(&mut self, length: usize) -> Result<(), Unfinished> {
        let horizons: Vec<usize> = (0..=length + 1).map(|pieces| self.horizon(pieces)).collect();
        let stage = format!("proving, at length {length}");
        self.budget.report(&stage, 0, 0);
        let mut allowance =
            Allowance { options: self.options, budget: self.budget, effort: self.effort };
        let sources = self.tables.grow(length, &horizons, &mut allowance)?;
        allowance.afford(sources.iter().map(|source| source.least_steps(length)).sum())?;
        let jobs: Vec<LazyExpressions> =
            sources.iter().flat_map(|source| source.in_parts(length)).collect();
        let docket = Docket::new(self.rules, self.cases, length, self.budget);
        for (done, batch) in jobs.chunks(JOBS_PER_BATCH).enumerate() {
            self.budget.report(&stage, (done * JOBS_PER_BATCH) as u64, jobs.len() as u64);
            let run = |job| Sweep::new(&self.tables, &docket, job).run(length);
            for sweep in parallel::map(batch, 1, run) {
                allowance.effort.steps += sweep.steps;
                allowance.effort.evaluated += sweep.evaluated;
                // A trial that was cut short is not a doubt about its expression.
                self.budget.check().map_err(Unfinished::Stopped)?;
                for (case, expr, verdict) in sweep.verdicts {
                    self.cases[case].record(expr, verdict, self.rules);
                }
            }
            allowance.afford(0)?;
        }
        Ok(())
    }
}

/// The limits on a proof, and what it has used of them.
struct Allowance<'a> {
    options: &'a Options,
    budget: &'a Budget,
    effort: &'a mut Effort,
}

impl Allowance<'_> {
    /// Fails unless there is room for `steps` more.
    fn afford(&self, steps: u64) -> Result<(), Unfinished> {
        self.budget.check().map_err(Unfinished::Stopped)?;
        let fits = self.effort.steps.saturating_add(steps) <= self.options.max_steps;
        if fits { Ok(()) } else { Err(Unfinished::TooMuchWork) }
    }

    /// Counts work before it is done.
    fn spend(&mut self, steps: u64) -> Result<(), Unfinished> {
        self.afford(steps)?;
        self.effort.steps += steps;
        Ok(())
    }

    fn hold(&self, bytes: usize) -> Result<(), Unfinished> {
        if bytes <= self.options.memory_limit { Ok(()) } else { Err(Unfinished::OutOfMemory) }
    }
}
