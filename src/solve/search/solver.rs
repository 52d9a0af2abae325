//! From the searches for some targets to their verdicts.

use rayon::prelude::*;

use super::{
    listing::{self, Listing},
    nearest::add_nearest,
    options::Options,
    own_digits::solve_by_own_digits,
    plan::Plan,
    report::{Answer, Outcome, Report},
    runner::{Runner, TableCache, TargetSearch},
    tolerance::record_near_misses,
    verify::confirm,
    whole::solve_draw,
};
use crate::lang::{
    budget::Budget,
    diagnostic::Diagnostic,
    number::Rational,
    rules::{RuleSet, Stock},
};

/// Searches under one rule set, and keeps its tables from one search to the next. They only save
/// time: a search gives the same results whatever went before it.
#[derive(Debug)]
pub(crate) struct Solver {
    rules: RuleSet,
    cache: TableCache,
}

impl Solver {
    pub fn new(rules: &RuleSet) -> Self {
        Self { rules: rules.clone(), cache: TableCache::default() }
    }

    pub fn rules(&self) -> &RuleSet {
        &self.rules
    }

    /// The best answer for each target. Fails for rules that cannot be searched, and if the
    /// evaluator refuses an answer, which is a bug.
    pub fn solve(
        &mut self,
        targets: &[Rational],
        options: &Options,
        budget: &Budget,
    ) -> Result<Report, Diagnostic> {
        let Self { rules, cache } = self;
        if rules.stock == Stock::Target {
            // A value near the target would have to spend other digits.
            let options = &Options { nearest: false, ..options.clone() };
            return solve_by_own_digits(rules, targets, budget, |rules, targets, budget| {
                Self::new(rules).solve(targets, options, budget)
            });
        }
        if let Some(report) = budget.check().ok().and_then(|()| solve_draw(rules, targets, options))
        {
            return report;
        }
        let plan = Plan::new(rules, options, targets)?;
        let mut runner = Runner::new(rules, &plan, options, budget, cache);
        let mut searches: Vec<_> =
            targets.iter().map(|target| TargetSearch::new(target, plan.allowance)).collect();
        let stopped = runner.run_stages(&mut searches).err();
        let stopped = stopped.or(record_near_misses(&mut runner, targets, &mut searches).err());
        let conclude = |(search, target): (TargetSearch, &Rational)| {
            let is_proved = search.is_proved(&plan, rules.best);
            Ok(match search.best {
                Some(expr) if confirm(rules, &expr, target)? => {
                    Outcome::Found(Answer { expr, proved_best: is_proved })
                }
                None if is_proved && stopped.is_none() => {
                    Outcome::Impossible { nearest: Vec::new() }
                }
                _ => Outcome::NotFound { nearest: Vec::new() },
            })
        };
        let results: Vec<Result<Outcome, Diagnostic>> =
            searches.into_par_iter().zip(targets).map(conclude).collect();
        let results = results.into_iter().collect::<Result<_, _>>()?;
        let mut report = Report { results, stopped, bounds: plan.extent };
        if options.nearest {
            add_nearest(&mut runner, targets, &mut report)?;
        }
        Ok(report)
    }

    /// The best `most` different answers for `target`.
    ///
    /// Where the rules allow any number of pieces, only the fewest that will do are tried.
    #[cfg_attr(not(feature = "session"), allow(dead_code))]
    pub fn all_answers(
        &mut self,
        target: &Rational,
        most: usize,
        options: &Options,
        budget: &Budget,
    ) -> Result<Listing, Diagnostic> {
        let Self { rules, cache } = self;
        if rules.stock == Stock::Target {
            return Self::new(&*rules.for_target(target)?)
                .all_answers(target, most, options, budget);
        }
        let plan = Plan::new(rules, options, std::slice::from_ref(target))?;
        listing::list(&mut Runner::new(rules, &plan, options, budget, cache), target, most)
    }
}
