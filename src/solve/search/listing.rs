//! The different answers for one target.

use std::collections::HashSet;

use super::{
    engine::{Goal, Price},
    error::Halt,
    runner::Runner,
    shape::Shape,
    tuning::{LISTING_PAIRS, PROOF_PAIRS},
    value::Value,
    verify::{confirm, presentable},
};
use crate::lang::{
    diagnostic::Diagnostic,
    number::Rational,
    rules::{Order, Usage},
    sort::sort_by_key,
    syntax::Expr,
};

/// Answers of which no two have the same [`Shape`].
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

pub(super) fn list(
    runner: &mut Runner<'_>,
    target: &Rational,
    most: usize,
) -> Result<Listing, Diagnostic> {
    let (rules, plan) = (runner.rules, runner.plan);
    let goal = Value::from_rational(target).map(|value| Goal { value, allowance: plan.allowance });
    let has_near_misses = rules.tolerance.is_some() && target.is_int();
    let mut listing = Listing {
        answers: Vec::new(),
        has_more: false,
        is_complete: plan.is_complete && goal.is_some() && !has_near_misses,
        stopped: None,
    };
    if let Some(goal) = goal {
        // One more than was asked for shows whether there are more.
        listing.stopped = run_stages(runner, goal, most.saturating_add(1), &mut listing).err();
    }
    listing.has_more = listing.answers.len() > most;
    listing.is_complete &= !listing.has_more && listing.stopped.is_none();
    for expr in std::mem::take(&mut listing.answers).into_iter().take(most) {
        // Where answers differ by the places of their terms, tidying would make one into another.
        let passed = if rules.order == Order::Any && runner.options.merges_answers() {
            presentable(rules, expr, target)?
        } else {
            confirm(rules, &expr, target)?.then_some(expr)
        };
        listing.is_complete &= passed.is_some();
        listing.answers.extend(passed);
    }
    Ok(listing)
}

fn run_stages(
    runner: &mut Runner<'_>,
    goal: Goal,
    most: usize,
    listing: &mut Listing,
) -> Result<(), Halt> {
    let (rules, ignored) = (runner.rules, runner.options.ignored);
    for stage in runner.plan.stages.iter().filter(|stage| stage.ceiling == Price::UNLIMITED) {
        let (found, is_exhaustive) = runner.with_tables(stage, |tables, work| {
            // `0*x` has an answer for every x, which only a full table knows.
            let max_pairs =
                if stage.scope.bounds.is_widest() { PROOF_PAIRS } else { LISTING_PAIRS };
            let is_full = tables.deepen_within(stage.size - 1, goal.allowance, max_pairs, work)?;
            let round = tables.search(stage.size, &[goal], work)?;
            let found = round.every(goal, most, ignored, work)?;
            Ok((found, is_full && round.shortest_omitted().is_none()))
        })?;
        listing.is_complete &= is_exhaustive || !stage.is_widest;
        let (answers, mut seen) = (&mut listing.answers, HashSet::new());
        answers.extend(found);
        sort_by_key(answers, |expr| rules.cost(expr));
        answers.retain(|expr| seen.insert(Shape::under(rules, ignored, expr.items())));
        let has_enough = stage.is_decisive && answers.len() >= most;
        if has_enough || rules.usage == Usage::Any && stage.is_widest && !answers.is_empty() {
            break;
        }
    }
    Ok(())
}
