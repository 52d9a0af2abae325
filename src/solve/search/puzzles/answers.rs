//! More answers for a target than its best one: all of them, their number, and the plainest.

use crate::{
    lang::{
        budget::Budget,
        diagnostic::Diagnostic,
        number::Rational,
        rules::{
            Best, Order, RuleSet,
            plainness::{ADVANCED_STAGE, feature_stage},
        },
        syntax::Expr,
    },
    solve::search::{Halt, Listing, Options, Outcome, Report, Solver, report::FoundAnswer},
};

/// The memory for the plainest answer, which is a courtesy and must not cost more than the best.
const PLAINEST_MEMORY: usize = 64 << 20;

/// How many different answers a target has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Count {
    pub target: Rational,
    pub answers: usize,
    /// Whether the rules allow no others.
    pub is_complete: bool,
    pub stopped: Option<Halt>,
}

impl Count {
    /// Counting stops here, since the answers must be held to be told apart.
    pub const MAX: usize = 1_000_000;
}

/// The best answers, and the first `most` different answers of each target that has any.
pub(crate) fn list_answers(
    solver: &mut Solver,
    targets: &[Rational],
    most: usize,
    options: &Options,
    budget: &Budget,
) -> Result<(Report, Vec<Option<Listing>>), Diagnostic> {
    let mut report = solver.solve(targets, options, budget)?;
    let mut listings = Vec::with_capacity(targets.len());
    for (target, outcome) in targets.iter().zip(&report.results) {
        let best = outcome.answer().filter(|_| report.stopped.is_none());
        let list = |best| all_like(best, solver, target, most, options, budget);
        let listing = best.map(list).transpose()?;
        report.stopped = report.stopped.or(listing.as_ref().and_then(|listing| listing.stopped));
        listings.push(listing.filter(|listing| !listing.answers.is_empty()));
    }
    Ok((report, listings))
}

pub(crate) fn count_answers(
    solver: &mut Solver,
    targets: &[Rational],
    options: &Options,
    budget: &Budget,
) -> Result<Vec<Count>, Diagnostic> {
    let options = &Options { nearest: false, ..options.clone() };
    let Report { results, mut stopped, .. } = solver.solve(targets, options, budget)?;
    let count = |(target, outcome): (&Rational, Outcome)| {
        let (answers, is_complete) = match outcome {
            Outcome::Impossible { .. } => (0, true),
            Outcome::NotFound { .. } => (0, false),
            Outcome::Found(_) if stopped.is_some() => (1, false),
            Outcome::Found(best) => {
                let listing = all_like(&best, solver, target, Count::MAX, options, budget)?;
                stopped = listing.stopped;
                (listing.answers.len().max(1), listing.is_complete)
            }
        };
        Ok(Count {
            target: target.clone(),
            answers,
            is_complete,
            stopped: stopped.filter(|_| !is_complete),
        })
    };
    targets.iter().zip(results).map(count).collect()
}

/// Lists the answers for `target`, with as many pieces as its `best` answer needs.
fn all_like(
    best: &FoundAnswer,
    solver: &mut Solver,
    target: &Rational,
    most: usize,
    options: &Options,
    budget: &Budget,
) -> Result<Listing, Diagnostic> {
    let pieces = options.piece_limit().max(solver.rules().stock.spent_by(&best.expr));
    solver.all_answers(
        target,
        most,
        &Options { max_pieces: Some(pieces), ..options.clone() },
        budget,
    )
}

/// The plainest answer for `target`, if a short search finds one that is plainer than `best`.
///
/// It keeps what `best` has won: the order of the pieces and, where any number may be spent, how
/// few they are.
pub(crate) fn plainer_answer(
    rules: &RuleSet,
    target: &Rational,
    best: &Expr,
    options: &Options,
    budget: &Budget,
) -> Result<Option<Expr>, Diagnostic> {
    if rules.best == Best::Plainest || rules.stock.spent_by(best) > Options::USUAL_PIECES {
        return Ok(None);
    }
    let rules = rules.for_target(target)?;
    let order = if rules.best == Best::InOrder && rules.is_in_order(best) {
        Order::Kept
    } else {
        rules.order
    };
    let mut plain = RuleSet { best: Best::Plainest, order, ..rules.into_owned() };
    // Advanced operators make the search long, and an answer with them is not worth calling plain.
    plain.features.retain(|&feature, _| {
        let is_counted = feature.operator().is_some_and(|one| plain.uses.contains_key(&one));
        is_counted || feature_stage(feature) < ADVANCED_STAGE
    });
    let options = Options {
        effort: options.effort.min(Options::default().effort),
        max_pieces: Some(plain.stock.spent_by(best)),
        memory_limit: options.memory_limit.min(PLAINEST_MEMORY),
        nearest: false,
        ..options.clone()
    };
    let report = Solver::new(&plain).solve(std::slice::from_ref(target), &options, budget)?;
    let found = report.results.iter().find_map(Outcome::answer).map(|answer| answer.expr.clone());
    Ok(found.filter(|expr| plain.cost(expr) < plain.cost(best)))
}
