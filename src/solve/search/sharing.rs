//! What searches that run side by side have in common.

use crate::lang::{
    budget::Budget,
    rules::{Best, Order, RuleSet},
    sort::sort,
};

/// `pieces`, sorted unless their order matters to `rules`. Equal lists are the same puzzle.
pub(super) fn in_canonical_order(mut pieces: Vec<u64>, rules: &RuleSet) -> Vec<u64> {
    if rules.order == Order::Any && rules.best != Best::InOrder {
        sort(&mut pieces);
    }
    pieces
}

/// `budget` for one of `searches` that run side by side, which cannot share one line of progress.
pub(super) fn budget_for_each(searches: usize, budget: &Budget) -> Budget {
    let shared = budget.clone();
    if searches > 1 { Budget::stop_when(move || shared.check().err()) } else { shared }
}
