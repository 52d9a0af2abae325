//! What a search found, and what it can vouch for.

use std::sync::Arc;

use super::{error::Halt, extent::Extent};
use crate::lang::{
    diagnostic::Diagnostic,
    number::Rational,
    rules::{Best, RuleSet},
    syntax::Expr,
};

/// An expression that the evaluator and the rule checker have passed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct FoundAnswer {
    pub expr: Expr,
    /// Whether no better answer exists at all, rather than none within the bounds.
    pub proved_best: bool,
}

/// A value near a target, and a way to make it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Neighbour {
    pub value: Rational,
    pub expr: Expr,
}

/// What became of one target. `nearest` has the closest value made on each side, the closer first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Found(FoundAnswer),
    /// Every expression that the rules allow was tried.
    Impossible {
        nearest: Vec<Arc<Neighbour>>,
    },
    /// No expression within the bounds makes it.
    NotFound {
        nearest: Vec<Arc<Neighbour>>,
    },
}

impl Outcome {
    pub fn answer(&self) -> Option<&FoundAnswer> {
        match self {
            Self::Found(answer) => Some(answer),
            Self::Impossible { .. } | Self::NotFound { .. } => None,
        }
    }

    pub fn nearest(&self) -> &[Arc<Neighbour>] {
        match self {
            Self::Found(_) => &[],
            Self::Impossible { nearest } | Self::NotFound { nearest } => nearest,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Report {
    /// One for each target, in order.
    pub results: Vec<Outcome>,
    /// If this is set, the results are those that were known by then.
    pub stopped: Option<Halt>,
    pub bounds: Extent,
}

impl Report {
    /// The results, for a caller that has no use for a part of them.
    pub fn finished(self) -> Result<Vec<Outcome>, Diagnostic> {
        match self.stopped {
            None => Ok(self.results),
            Some(Halt::Stopped(stop)) => Err(stop.into()),
            Some(halt @ Halt::OutOfMemory) => Err(Diagnostic::limit(halt.to_string())),
        }
    }
}

impl RuleSet {
    /// Whether `expr` has its pieces in order; `None` unless these rules rank answers by that.
    pub(crate) fn keeps_preferred_order(&self, target: &Rational, expr: &Expr) -> Option<bool> {
        let is_in_order = || self.for_target(target).is_ok_and(|rules| rules.is_in_order(expr));
        (self.best == Best::InOrder).then(is_in_order)
    }
}
