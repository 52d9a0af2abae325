//! The results of a search.

use std::sync::Arc;

use super::Format;
use crate::{
    lang::{
        number::Rational,
        rules::{Best, RuleSet},
        syntax::Expr,
    },
    solve::search::{
        Listing, Neighbour, Options, Outcome, Report,
        closest::{Closest, RealTarget},
        puzzles::{Count, Summary},
    },
};

pub(crate) enum SearchOutput<'a> {
    /// The answers under the rules in force.
    Answers(Answers<'a>),
    /// The answers to some puzzles of a list.
    Puzzles(Batch<'a, Answers<'a>>),
    Counts(Batch<'a, OfPuzzle<'a, &'a [Count]>>),
    Summaries(Batch<'a, OfPuzzle<'a, &'a Summary>>),
    Closest {
        target: &'a RealTarget,
        found: &'a Closest,
    },
}

/// A long list of puzzles is shown in several batches.
#[derive(Clone, Copy)]
pub(crate) struct Batch<'a, T> {
    pub items: &'a [T],
    pub is_first: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct OfPuzzle<'a, T> {
    /// As its list names it; `None` for the rules in force.
    pub puzzle: Option<&'a str>,
    pub result: T,
}

#[derive(Clone, Copy)]
pub(crate) struct Answers<'a> {
    /// As its list names it; `None` for the rules in force.
    pub puzzle: Option<&'a str>,
    pub rules: &'a RuleSet,
    pub targets: &'a [Rational],
    pub options: &'a Options,
    pub report: &'a Report,
    /// If every answer was asked for: those of each target that has any.
    pub listings: Option<&'a [Option<Listing>]>,
    /// For a single target, the plainest answer, if that is plainer than the best.
    pub plainest: Option<&'a Expr>,
}

impl<'a> Answers<'a> {
    /// A row for each answer, and for each target without one.
    pub fn rows(self) -> Vec<Row<'a>> {
        let mut rows = Vec::with_capacity(self.targets.len());
        for (index, (target, outcome)) in self.targets.iter().zip(&self.report.results).enumerate()
        {
            match self.listings.and_then(|listings| listings[index].as_ref()) {
                Some(all) => rows.extend(all.answers.iter().map(|expr| Row::listed(target, expr))),
                None => rows.push(Row::of(target, outcome)),
            }
        }
        if self.rules.best == Best::InOrder {
            for row in &mut rows {
                let keeps_order = |expr| {
                    self.rules.for_target(row.target).is_ok_and(|rules| rules.is_in_order(expr))
                };
                row.is_in_order = row.expr.map(keeps_order);
            }
        }
        rows
    }

    /// The answers that a reader of `format` sees, with those for nearby values where it has them.
    pub fn given_away(
        self,
        format: Format,
    ) -> impl Iterator<Item = (&'a Rational, &'a Expr)> + use<'a> {
        let rows = self.rows();
        let neighbours = match (format, rows.len()) {
            (Format::Json, _) | (Format::Text, 1) => usize::MAX,
            (Format::Text, _) => self.rules.nearest.into(),
            _ => 0,
        };
        let plainest = self.targets.iter().zip(self.plainest);
        let shown = rows.into_iter().flat_map(move |row| {
            let nearest = row.nearest.iter().take(neighbours).map(|near| (&near.value, &near.expr));
            row.expr.map(|expr| (row.target, expr)).into_iter().chain(nearest)
        });
        shown.chain(plainest)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Status {
    Found,
    Impossible,
    NotFound,
}

impl Status {
    /// Its name in JSON and in tables of data.
    pub fn word(self) -> &'static str {
        match self {
            Self::Found => "found",
            Self::Impossible => "impossible",
            Self::NotFound => "not-found",
        }
    }
}

/// A target with one answer, or with none.
pub(crate) struct Row<'a> {
    pub target: &'a Rational,
    pub status: Status,
    pub expr: Option<&'a Expr>,
    /// `None` unless `expr` is offered as the best answer.
    pub is_proved_best: Option<bool>,
    /// `None` unless there is an answer, and the rules prefer one in order.
    pub is_in_order: Option<bool>,
    pub nearest: &'a [Arc<Neighbour>],
}

impl<'a> Row<'a> {
    fn of(target: &'a Rational, outcome: &'a Outcome) -> Self {
        let status = match outcome {
            Outcome::Found(_) => Status::Found,
            Outcome::Impossible { .. } => Status::Impossible,
            Outcome::NotFound { .. } => Status::NotFound,
        };
        Self {
            target,
            status,
            expr: outcome.answer().map(|answer| &answer.expr),
            is_proved_best: outcome.answer().map(|answer| answer.proved_best),
            is_in_order: None,
            nearest: outcome.nearest(),
        }
    }

    /// One of several answers for `target`.
    fn listed(target: &'a Rational, expr: &'a Expr) -> Self {
        Self {
            target,
            status: Status::Found,
            expr: Some(expr),
            is_proved_best: None,
            is_in_order: None,
            nearest: &[],
        }
    }

    /// What JSON and tables of data say of how good the answer is.
    pub fn best_word(&self) -> Option<&'static str> {
        self.is_proved_best.map(|is_proved| if is_proved { "proved" } else { "within-bounds" })
    }
}
