//! Searching.

use std::fmt;

use super::Expression;
use crate::{
    lang::{
        budget::Budget,
        diagnostic::Diagnostic,
        number::Number,
        rules::{RuleSet, Targets},
    },
    solve::search,
};

/// What a search can say of one target.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// The target can be made.
    #[non_exhaustive]
    Found {
        /// The best answer found. The exact evaluator and the rule checker have passed it.
        answer: Expression,
        /// Whether no better answer exists at all, rather than none within the search's bounds.
        proved_best: bool,
    },
    /// Every expression that the rules allow was tried.
    Impossible,
    /// No expression within the search's bounds makes it.
    NotFound,
    /// The budget or the memory ran out before an answer was found.
    Unfinished,
}

impl Outcome {
    /// The answer, if there is one.
    pub fn answer(&self) -> Option<&Expression> {
        match self {
            Self::Found { answer, .. } => Some(answer),
            _ => None,
        }
    }
}

/// Finds best answers under one rule set, and keeps its tables from one search to the next.
///
/// It works on the current rayon pool, and gives the same answers for any number of threads.
///
/// ```
/// use fours::{Budget, Outcome, RuleSet, Solver};
///
/// let mut solver = Solver::new(&RuleSet::preset("basic")?);
/// let outcomes = solver.solve([9, 10], &Budget::unlimited())?;
/// assert_eq!(outcomes[0].answer().map(|nine| nine.rpn().len()), Some(8));
/// assert_eq!(outcomes[1], Outcome::Impossible);
/// # Ok::<(), fours::Diagnostic>(())
/// ```
pub struct Solver(search::Solver);

impl Solver {
    /// Does no work until it is asked for a target.
    pub fn new(rules: &RuleSet) -> Self {
        Self(search::Solver::new(rules))
    }

    /// One outcome for each target, in order. Many targets at once are faster than one at a time.
    ///
    /// It fails if a target is irrational, if there are more than 1,000,000 of them, or if the
    /// rules give nothing to spend.
    pub fn solve(
        &mut self,
        targets: impl IntoIterator<Item: Into<Number>>,
        budget: &Budget,
    ) -> Result<Vec<Outcome>, Diagnostic> {
        let targets = targets.into_iter().map(|target| target.into().as_target().cloned());
        let targets: Vec<_> = targets.take(Targets::MAX as usize + 1).collect::<Result<_, _>>()?;
        Targets::check_count(targets.len() as u64)?;
        let report = self.0.solve(&targets, &search::Options::default(), budget)?;
        let outcome = |result| match result {
            search::Outcome::Found(found) => Outcome::Found {
                answer: Expression::new(found.expr, self.0.rules()),
                proved_best: found.proved_best,
            },
            search::Outcome::Impossible { .. } => Outcome::Impossible,
            search::Outcome::NotFound { .. } if report.stopped.is_some() => Outcome::Unfinished,
            search::Outcome::NotFound { .. } => Outcome::NotFound,
        };
        Ok(report.results.into_iter().map(outcome).collect())
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("rules", &self.0.rules().name()).finish_non_exhaustive()
    }
}
