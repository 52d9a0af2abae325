//! The different answers for one target.

use std::collections::HashSet;

use super::{
    Halt, Options, Solver, engine::Want, plan::Plan, shape::Shape, solver::Job, value::Value,
};
use crate::{budget::Budget, diagnostic::Diagnostic, number::Rational, rules::Usage, syntax::Expr};

/// Answers of which no two only reorder a sum or product.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Listing {
    /// Best first.
    pub answers: Vec<Expr>,
    /// Whether more were found than were asked for.
    pub has_more: bool,
    /// Whether these are all that the rules allow.
    pub is_complete: bool,
    pub stopped: Option<Halt>,
}

impl Solver {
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
        let plan = Plan::new(self.rules(), options, std::slice::from_ref(target))?;
        let job = Job { plan: &plan, options, budget };
        let want =
            Value::from_rational(target).map(|value| Want { value, allowance: plan.allowance });
        let mut listing = Listing {
            answers: Vec::new(),
            has_more: false,
            is_complete: plan.is_complete && plan.is_faithful && want.is_some(),
            stopped: None,
        };
        if let Some(want) = want {
            listing.stopped = self.list(want, most.saturating_add(1), &mut listing, job).err();
        }
        listing.answers.retain(|expr| self.passes(expr, target));
        listing.has_more = listing.answers.len() > most;
        listing.answers.truncate(most);
        listing.is_complete &= !listing.has_more && listing.stopped.is_none();
        Ok(listing)
    }

    fn list(
        &mut self,
        want: Want,
        most: usize,
        listing: &mut Listing,
        job: Job<'_>,
    ) -> Result<(), Halt> {
        let is_endless = self.rules().usage == Usage::Any;
        for stage in &job.plan.stages {
            let (found, is_exhaustive) = self.within(stage, job, |space, work| {
                // `0*x` has an answer for every x, which only a full table knows.
                let is_full = space.deepen_cheaply(stage.size - 1, want.allowance, work)?;
                let round = space.search(stage.size, &[want], work)?;
                let found = round.every(want, most, work)?;
                Ok((found, is_full && round.shortest_omitted().is_none()))
            })?;
            listing.is_complete &= is_exhaustive || !stage.is_widest;
            let (answers, mut seen) = (&mut listing.answers, HashSet::new());
            answers.extend(found);
            answers.sort_by_cached_key(|expr| self.rules().cost(expr));
            answers.retain(|expr| seen.insert(Shape::of(expr.items())));
            let has_enough = stage.settles && answers.len() >= most;
            if has_enough || is_endless && stage.is_widest && !answers.is_empty() {
                break;
            }
        }
        Ok(())
    }
}
