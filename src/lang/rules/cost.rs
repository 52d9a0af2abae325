//! Which of two answers is the better.
//!
//! For `plainest`, the four operations come first; then powers, roots, factorials and decimals;
//! then recurring decimals and negation; then all else.
//! *Effort* is 2 for each of `+ - * /`, 3 for `√`, `!` or a recurring mark, 4 for `^`,
//! 7 for a negation, and 5 for a point or any other operator.

use serde::{Deserialize, Serialize};

use super::{RuleSet, plainness};
use crate::lang::syntax::Expr;

/// Which answer wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "session", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Best {
    /// The fewest characters of compact RPN, then the fewest digits
    Shortest,
    /// The fewest digits or tiles, then the shortest
    #[serde(alias = "fewest-tiles")]
    #[cfg_attr(feature = "session", value(alias = "fewest-tiles"))]
    FewestDigits,
    /// The lowest level, then the fewest operations, then the shortest
    Purest,
    /// The digits in the order given if that can be done, then the shortest
    InOrder,
    /// What a teacher would write: the operators learnt earliest, then the easiest
    Plainest,
}

/// The rank of an answer under one rule set: the lower, the better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cost([usize; 3]);

impl RuleSet {
    pub(crate) fn cost(&self, expr: &Expr) -> Cost {
        let (length, used) = (expr.length(), self.stock.spent_by(expr));
        Cost(match self.best {
            Best::Shortest => [length, used, 0],
            Best::FewestDigits => [used, length, 0],
            Best::Purest => {
                [self.level(expr).unwrap_or(0).into(), expr.operators().count(), length]
            }
            Best::InOrder => [(!self.is_in_order(expr)).into(), length, used],
            Best::Plainest => {
                let stage = expr.items().map(plainness::stage).max().unwrap_or(0);
                let effort: u32 = expr.items().map(plainness::effort).sum();
                [stage.into(), effort as usize, used]
            }
        })
    }
}
