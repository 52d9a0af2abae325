//! From the searches for some targets to their verdicts.

use super::{
    extent::Extent,
    growth::{self, GrowthTable},
    listing::{self, Listing},
    nearest::add_nearest,
    options::Options,
    own_digits::solve_by_own_digits,
    plan::Plan,
    report::{FoundAnswer, Outcome, Report},
    runner::{Runner, TableCache, TargetSearch},
    tolerance::record_near_misses,
    verify::presentable,
    whole::solve_draw,
    widening::Demand,
};
use crate::{
    lang::{
        budget::Budget,
        diagnostic::Diagnostic,
        number::Rational,
        rules::{RuleSet, Stock},
    },
    solve::parallel,
};

/// The answers of one share take a few megabytes.
const GROWN_SHARE: usize = 1024;

/// Takes answers that are new or better, each with the place of its target.
type Watcher<'a> = &'a mut dyn FnMut(Vec<(usize, Outcome)>);

/// Searches under one rule set, and keeps its tables from one search to the next. They only save
/// time: a search gives the same results whatever went before it.
#[derive(Debug)]
pub(crate) struct Solver {
    rules: RuleSet,
    cache: TableCache,
    growth: Option<GrowthTable>,
}

impl Solver {
    pub fn new(rules: &RuleSet) -> Self {
        Self { rules: rules.clone(), cache: TableCache::default(), growth: None }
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
        self.solve_watched(targets, options, budget, None)
    }

    /// The same, and `watcher` is told of new answers while a search in stages goes on.
    pub fn solve_watched(
        &mut self,
        targets: &[Rational],
        options: &Options,
        budget: &Budget,
        mut watcher: Option<Watcher<'_>>,
    ) -> Result<Report, Diagnostic> {
        if self.grow_for(targets, options, budget)
            && let Some(table) = &self.growth
        {
            return table.report(&self.rules, targets, options, budget);
        }
        let Self { rules, cache, .. } = self;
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
        let plan = Plan::new(rules, options, Demand::of(targets))?;
        let mut runner = Runner::new(rules, &plan, options, budget, cache);
        let mut searches: Vec<_> =
            targets.iter().map(|target| TargetSearch::new(target, plan.allowance)).collect();
        let mut tell = |searches: &mut [TargetSearch]| {
            if let Some(watcher) = &mut watcher {
                watcher(take_news(searches, targets, rules));
            }
        };
        let stopped = runner.run_stages(&mut searches, &mut tell).err();
        let stopped = stopped.or(record_near_misses(&mut runner, targets, &mut searches).err());
        let conclude = |(search, target): (TargetSearch, &Rational)| {
            let is_proved = search.is_proved(&plan, rules.best);
            let Some(found) = search.best else {
                let (is_impossible, nearest) = (is_proved && stopped.is_none(), Vec::new());
                return Ok(if is_impossible {
                    Outcome::Impossible { nearest }
                } else {
                    Outcome::NotFound { nearest }
                });
            };
            Ok::<_, Diagnostic>(match presentable(rules, found, target)? {
                Some(expr) => Outcome::Found(FoundAnswer { expr, proved_best: is_proved }),
                None => Outcome::NotFound { nearest: Vec::new() },
            })
        };
        let results = parallel::try_map(searches.into_iter().zip(targets), 64, conclude)?;
        let mut report = Report { results, stopped, bounds: plan.extent };
        if options.nearest {
            add_nearest(&mut runner, targets, &mut report)?;
        }
        Ok(report)
    }

    /// The bounds that a search for `targets` would keep to.
    pub fn extent(&self, targets: &[Rational], options: &Options) -> Result<Extent, Diagnostic> {
        let rules = self.rules.for_target(targets.last().unwrap_or(&Rational::ZERO))?;
        Ok(Plan::new(&rules, options, Demand::of(targets))?.extent)
    }

    /// How many of `targets` to ask for at a time. Mostly it is quickest to ask for all. Where steps
    /// only grow, this does the work for all, and their long answers need not be held at once.
    pub fn share_size(
        &mut self,
        targets: &[Rational],
        options: &Options,
        budget: &Budget,
    ) -> usize {
        if self.grow_for(targets, options, budget) { GROWN_SHARE } else { targets.len().max(1) }
    }

    /// Whether each target can be made, if the rules' steps only grow and there is time to tell.
    pub(super) fn grown_verdicts(
        &mut self,
        targets: &[Rational],
        options: &Options,
        budget: &Budget,
    ) -> Option<Vec<bool>> {
        let is_grown = self.grow_for(targets, options, budget) && budget.check().is_ok();
        let table = self.growth.as_ref().filter(|_| is_grown)?;
        Some(targets.iter().map(|target| table.makes(target)).collect())
    }

    /// Makes the table for rules whose steps only grow, and tells whether these are such rules.
    fn grow_for(&mut self, targets: &[Rational], options: &Options, budget: &Budget) -> bool {
        let Some(limit) = growth::limit(&self.rules, targets, options) else { return false };
        if self.growth.as_ref().is_none_or(|table| !table.holds(limit) && budget.check().is_ok()) {
            self.growth = Some(GrowthTable::new(&self.rules, limit, budget));
        }
        true
    }

    /// The best `most` different answers for `target`.
    ///
    /// Where the rules allow any number of pieces, only the fewest that will do are tried.
    pub fn all_answers(
        &mut self,
        target: &Rational,
        most: usize,
        options: &Options,
        budget: &Budget,
    ) -> Result<Listing, Diagnostic> {
        let Self { rules, cache, .. } = self;
        if rules.stock == Stock::Target {
            return Self::new(&*rules.for_target(target)?)
                .all_answers(target, most, options, budget);
        }
        let plan = Plan::new(rules, options, Demand::of_listing(target, options.ignored))?;
        listing::list(&mut Runner::new(rules, &plan, options, budget, cache), target, most)
    }
}

/// An answer that the evaluator refuses is left out here, and is reported when the search ends.
fn take_news(
    searches: &mut [TargetSearch],
    targets: &[Rational],
    rules: &RuleSet,
) -> Vec<(usize, Outcome)> {
    let news = searches.iter_mut().enumerate().filter_map(|(place, search)| {
        let found = search.best.as_ref().filter(|_| std::mem::take(&mut search.is_news))?;
        let expr = presentable(rules, found.clone(), &targets[place]).ok()??;
        Some((place, Outcome::Found(FoundAnswer { expr, proved_best: false })))
    });
    news.collect()
}
