//! A game: rounds from easy to hard, and what each is worth.

mod deal;
mod game;
mod score;

pub(crate) use deal::{Deck, open_targets, pose, prefer_plainest};
pub(crate) use game::ScoredGame;
pub(crate) use score::{Effort, FULL_MARKS};

use crate::lang::{
    number::Rational,
    rules::{Best, RuleSet},
    syntax::Expr,
};

/// One target, which is known to have an answer.
#[derive(Clone, Debug)]
pub(crate) struct Round {
    /// With the tiles that were dealt, if any were.
    pub rules: RuleSet,
    pub target: Rational,
    /// By the rules' own measure.
    best: Expr,
    /// The answer that hints lead to, and that `rules` rank first.
    model: Expr,
    /// How the rules ranked answers before [`prefer_plainest`].
    measure: Best,
    /// How many different answers it has, counted only so far.
    ways: usize,
}

impl Round {
    fn new(rules: RuleSet, target: Rational, best: Expr, ways: usize) -> Self {
        Self { measure: rules.best, model: best.clone(), rules, target, best, ways }
    }

    /// The rules as they were chosen, which is how a board knows them.
    fn own_rules(&self) -> RuleSet {
        RuleSet { best: self.measure, ..self.rules.clone() }
    }

    /// Whether `answer` is as plain as the model, or as good as the best by the rules' own measure.
    fn is_matched_by(&self, answer: &Expr) -> bool {
        let matches = |rules: &RuleSet, rival| rules.cost(answer) <= rules.cost(rival);
        matches(&self.rules, &self.model) || matches(&self.own_rules(), &self.best)
    }
}
