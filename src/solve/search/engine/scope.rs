//! All that decides what a table holds, besides the rules.

use super::price::Ranking;
use crate::{
    lang::{
        operator::Operator,
        rules::{RuleSet, plainness},
        syntax::{Item, Literal},
    },
    solve::search::{bounds::Bounds, value::Operation},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::solve::search) struct Scope {
    pub tier: Tier,
    pub in_order: bool,
    pub ranking: Ranking,
    pub bounds: Bounds,
    /// Whether tables hold a minus wherever it may stand, even if it does as well further out.
    pub spells_minuses: bool,
}

/// Which of the rules' operators and forms of number are used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::solve::search) enum Tier {
    All,
    /// Those up to this level of the rules.
    Level(u8),
    /// Those learnt by this stage of [`plainness`].
    Stage(u8),
}

impl Tier {
    pub fn level(self) -> Option<u8> {
        match self {
            Self::Level(level) => Some(level),
            Self::All | Self::Stage(_) => None,
        }
    }

    /// The rules without what this leaves out.
    pub fn narrow(self, rules: &RuleSet) -> RuleSet {
        let mut rules = rules.clone();
        rules.features.retain(|&feature, &mut level| match self {
            Self::All => true,
            Self::Level(highest) => level <= highest,
            Self::Stage(latest) => plainness::feature_stage(feature) <= latest,
        });
        rules
    }

    /// Whether it takes a literal whose forms the narrowed rules allow.
    pub(super) fn takes(self, literal: &Literal) -> bool {
        match self {
            Self::All | Self::Level(_) => true,
            Self::Stage(latest) => plainness::stage(&Item::Literal(literal.clone())) <= latest,
        }
    }
}

/// Whether any expression can be rearranged, at no greater price, so that a minus moves from a
/// part to the whole: `(-a)*b` is `-(a*b)`, and `c+(-a)` is `c-a`.
pub(super) fn can_move_minus(rules: &RuleSet) -> bool {
    let is_free = |operator| rules.allows(operator) && !rules.uses.contains_key(&operator);
    rules.brackets
        && !rules.limits.whole_steps
        && [Operator::Add, Operator::Subtract, Operator::Negate].into_iter().all(is_free)
        && rules.operators().all(|operator| Operation::of(operator).lets_minus_move())
}
