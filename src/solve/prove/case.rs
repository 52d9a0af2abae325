//! One target, and what the prover has learnt of it.

use super::trial::Ruling;
use crate::lang::{
    number::Rational,
    rules::{Best, RuleSet},
    syntax::Expr,
};

/// The most undecided expressions that are kept for one target.
const MAX_LISTED: usize = 20;

/// Why an expression was neither ruled out nor accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Doubt {
    /// The evaluator cannot compare it with the target.
    PastLimits,
    /// It misses the target, but by so little that the rules' tolerance lets it count.
    WithinTolerance,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Undecided {
    pub expr: Expr,
    pub doubt: Doubt,
}

/// The length of an expression and the pieces that it spends: the order of [`Best::Shortest`].
type Size = (usize, usize);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Case {
    pub target: Rational,
    /// The prover replaces it if it meets a better one.
    pub answer: Option<Expr>,
    /// Whether no better answer exists; or, if it has none, whether none exists at all.
    pub is_proved: bool,
    /// No answer, or no better one, has this length or less.
    pub checked_up_to: usize,
    /// The shortest of the expressions that stand in the way of a proof.
    pub undecided: Vec<Undecided>,
    /// Whether `undecided` has only some of them.
    pub has_more_undecided: bool,
    /// Only an expression of a smaller size matters.
    pub(super) ceiling: Size,
}

impl Case {
    pub fn new(target: Rational, answer: Option<Expr>) -> Self {
        let (undecided, ceiling) = (Vec::new(), (0, 0));
        let (is_proved, has_more_undecided) = (false, false);
        Self { target, answer, is_proved, checked_up_to: 0, undecided, has_more_undecided, ceiling }
    }

    /// For a case that the search may have proved already.
    pub(super) fn settled_if(self, is_proved: bool) -> Self {
        Self { is_proved, ..self }
    }

    /// Settles which expressions matter. Only the shortest answer can be proved the best: under any
    /// other order, endlessly many longer expressions could beat it.
    pub(super) fn open(&mut self, max_length: Option<usize>, rules: &RuleSet) {
        self.ceiling = match &self.answer {
            _ if self.is_proved => (0, 0),
            Some(answer) if rules.best == Best::Shortest => size_of(answer, rules),
            Some(_) => (0, 0),
            None => (max_length.map_or(0, |length| length.saturating_add(1)), 0),
        };
    }

    /// The greatest length that matters, for an expression of this many pieces.
    pub(super) fn horizon(&self, pieces: usize) -> usize {
        let (length, used) = self.ceiling;
        length.saturating_sub(usize::from(pieces >= used))
    }

    pub(super) fn record(&mut self, expr: Expr, verdict: Ruling, rules: &RuleSet) {
        let size = size_of(&expr, rules);
        match verdict {
            _ if size >= self.ceiling => {}
            Ruling::Answer => {
                self.undecided.retain(|other| size_of(&other.expr, rules) < size);
                (self.ceiling, self.answer) = (size, Some(expr));
            }
            Ruling::Undecided(_) if self.undecided.iter().any(|other| other.expr == expr) => {}
            // The smallest are kept, so an answer that beats all of those beats the others too.
            Ruling::Undecided(doubt) => {
                let place = self.undecided.partition_point(|it| size_of(&it.expr, rules) <= size);
                self.undecided.insert(place, Undecided { expr, doubt });
                self.has_more_undecided |= self.undecided.len() > MAX_LISTED;
                self.undecided.truncate(MAX_LISTED);
            }
        }
    }

    /// Draws the conclusions, once every expression up to `length` has been accounted for.
    pub(super) fn close(&mut self, length: usize, rules: &RuleSet) {
        let doubts = self.undecided.iter().map(|one| one.expr.length() - 1);
        self.checked_up_to = doubts.fold(length.min(self.horizon(usize::MAX)), usize::min);
        self.has_more_undecided &= !self.undecided.is_empty();
        self.is_proved |= self.answer.is_some()
            && rules.best == Best::Shortest
            && length >= self.horizon(1)
            && self.undecided.is_empty();
    }
}

pub(super) fn size_of(expr: &Expr, rules: &RuleSet) -> Size {
    (expr.length(), rules.stock.spent_by(expr))
}
