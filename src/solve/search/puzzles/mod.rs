//! Questions about whole puzzles, and about many puzzles at once.

mod answers;
mod list;
mod summary;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

pub(crate) use answers::{Count, count_answers, list_answers, plainer_answer};
pub(crate) use list::PuzzleLine;
use summary::SmallTargets;
pub(crate) use summary::{Summary, summarise};

use super::{
    Options, Report, Solver,
    sharing::{budget_for_each, in_canonical_order},
    whole::{Draw, ReachTables, WholeTables},
};
use crate::{
    lang::{
        budget::Budget, diagnostic::Diagnostic, number::Rational, rules::RuleSet, sort::sort_by_key,
    },
    solve::parallel,
};

/// The bytes of whole-number tables that are kept from one batch to the next. All 13,243 draws of
/// Countdown need less.
const MAX_SHARED_BYTES: usize = 128 << 20;

/// One puzzle of a batch. The rules of a batch differ only in what they give to spend.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Posed<'a> {
    pub rules: &'a RuleSet,
    pub targets: &'a [Rational],
}

/// Works through batches of puzzles, side by side on the current rayon pool.
///
/// Puzzles with the same pieces share a [`Solver`]. Under Countdown's rules, they share the table
/// of every bag of tiles that they have in common.
#[derive(Debug)]
pub(crate) struct BatchSolver {
    whole: WholeTables,
    reach: ReachTables,
    options: Options,
}

impl BatchSolver {
    pub fn new(rules: &RuleSet, options: Options) -> Self {
        Self { whole: WholeTables::new(rules), reach: ReachTables::default(), options }
    }

    /// The best answers of each puzzle.
    pub fn solve(
        &mut self,
        batch: &[Posed<'_>],
        budget: &Budget,
    ) -> Result<Vec<Report>, Diagnostic> {
        let draws = self.draws(batch, budget);
        self.whole.prepare(&draws.iter().flatten().collect::<Vec<_>>(), self.shared_bytes());
        let quick = |(posed, draw): (&Posed<'_>, &Option<Draw>)| {
            let draw = draw.as_ref().filter(|_| budget.check().is_ok());
            draw.map(|draw| self.whole.report(draw, posed.rules, posed.targets, &self.options))
                .transpose()
        };
        let known = parallel::try_map(batch.iter().zip(&draws), 1, quick)?;
        self.fill_in(known, batch, budget, |solver, targets, options, budget| {
            solver.solve(targets, options, budget)
        })
    }

    /// How many of its targets each puzzle makes.
    pub fn summarise(
        &mut self,
        batch: &[Posed<'_>],
        budget: &Budget,
    ) -> Result<Vec<Summary>, Diagnostic> {
        let draws = self.draws(batch, budget);
        // The puzzles of a list mostly have the very same targets, which are then read once.
        let mut lists: Vec<(&[Rational], Option<SmallTargets>)> = Vec::new();
        let mut list_of_each = Vec::with_capacity(batch.len());
        for &Posed { targets, .. } in batch {
            if !lists.last().is_some_and(|last| std::ptr::eq(last.0, targets)) {
                lists.push((targets, SmallTargets::of(targets)));
            }
            list_of_each.push(lists.len() - 1);
        }
        let small = |place: usize| draws[place].as_ref().zip(lists[list_of_each[place]].1.as_ref());
        let (wanted, highest): (Vec<&Draw>, Vec<u32>) =
            (0..batch.len()).filter_map(small).map(|(draw, list)| (draw, list.highest)).unzip();
        self.reach.prepare(&wanted, highest.into_iter().max().unwrap_or(0), self.shared_bytes());
        let known = parallel::map(0..batch.len(), 8, |place| {
            let (draw, targets) = small(place).filter(|_| budget.check().is_ok())?;
            Some(Summary::of_draw(&self.reach, draw, targets, batch[place].rules.usage))
        });
        self.fill_in(known, batch, budget, summarise)
    }

    /// What `work` makes of each puzzle, given a solver for its rules.
    pub fn each<T: Send>(
        &self,
        batch: &[Posed<'_>],
        budget: &Budget,
        work: impl Fn(&mut Solver, &[Rational], &Options, &Budget) -> Result<T, Diagnostic> + Sync,
    ) -> Result<Vec<T>, Diagnostic> {
        self.fill_in(batch.iter().map(|_| None).collect(), batch, budget, work)
    }

    /// The tiles of each puzzle that whole-number arithmetic can solve.
    fn draws(&self, batch: &[Posed<'_>], budget: &Budget) -> Vec<Option<Draw>> {
        let is_wanted = self.options.max_length.is_none() && budget.check().is_ok();
        batch.iter().map(|posed| Draw::of(posed.rules).filter(|_| is_wanted)).collect()
    }

    fn shared_bytes(&self) -> usize {
        MAX_SHARED_BYTES.min(self.options.memory_limit / 2)
    }

    /// Has `work` give each result that is not `known`.
    fn fill_in<T: Send>(
        &self,
        mut known: Vec<Option<T>>,
        batch: &[Posed<'_>],
        budget: &Budget,
        work: impl Fn(&mut Solver, &[Rational], &Options, &Budget) -> Result<T, Diagnostic> + Sync,
    ) -> Result<Vec<T>, Diagnostic> {
        let mut alike: BTreeMap<Vec<u64>, Vec<usize>> = BTreeMap::new();
        for (place, posed) in batch.iter().enumerate().filter(|&(place, _)| known[place].is_none())
        {
            alike
                .entry(in_canonical_order(posed.rules.stock.pieces(), posed.rules))
                .or_default()
                .push(place);
        }
        let mut groups: Vec<Vec<usize>> = alike.into_values().collect();
        sort_by_key(&mut groups, |places| places[0]);
        let at_once = rayon::current_num_threads().min(groups.len()).max(1);
        let options =
            Options { memory_limit: self.options.memory_limit / at_once, ..self.options.clone() };
        let budget = &budget_for_each(groups.len(), budget);
        let run = |places: &Vec<usize>| -> Result<Vec<(usize, T)>, Diagnostic> {
            let mut solver = Solver::new(batch[places[0]].rules);
            places
                .iter()
                .map(|&place| {
                    Ok((place, work(&mut solver, batch[place].targets, &options, budget)?))
                })
                .collect()
        };
        for (place, result) in parallel::try_map(&groups, 1, run)?.into_iter().flatten() {
            known[place] = Some(result);
        }
        Ok(known.into_iter().flatten().collect())
    }
}
