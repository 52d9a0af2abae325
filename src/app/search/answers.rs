//! The answers that a search shows, as rows.

use std::sync::Arc;

use serde::Serialize;

use super::{proof::ProofFields, rows};
use crate::{
    app::{
        command::Response,
        output::{Failure, Format},
        render::Renderer,
    },
    lang::{number::Rational, rules::RuleSet, syntax::Expr},
    solve::{
        prove::Proofs,
        search::{Listing, Neighbour, Outcome, Report},
    },
};

/// The answers to some puzzles. A long result is shown in several batches.
#[derive(Serialize)]
#[serde(transparent)]
pub(super) struct Batch<'a> {
    pub puzzles: &'a [Answers<'a>],
    #[serde(skip)]
    pub is_first: bool,
}

impl Response for Batch<'_> {
    fn text(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        rows::show(self, out)
    }
}

/// Which targets get a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Only {
    /// Those with an answer
    Found,
    /// Those without one
    Missed,
}

impl Only {
    pub fn keeps(only: Option<Self>, is_found: bool) -> bool {
        only.is_none_or(|only| (only == Self::Found) == is_found)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Answers<'a> {
    /// As its list names it; `None` for the rules in force.
    pub puzzle: Option<&'a str>,
    pub rules: &'a RuleSet,
    pub targets: &'a [Rational],
    pub report: &'a Report,
    /// If every answer was asked for: those of each target that has any.
    pub listings: Option<&'a [Option<Listing>]>,
    /// For a single target, the plainest answer, if that is plainer than the best.
    pub plainest: Option<&'a Expr>,
    pub only: Option<Only>,
    /// If they were asked for.
    pub proofs: Option<&'a Proofs>,
}

impl<'a> Answers<'a> {
    pub fn new(rules: &'a RuleSet, targets: &'a [Rational], report: &'a Report) -> Self {
        Self {
            puzzle: None,
            rules,
            targets,
            report,
            listings: None,
            plainest: None,
            only: None,
            proofs: None,
        }
    }

    /// A row for each answer, and for each target without one.
    pub fn rows(self) -> Vec<AnswerRow<'a>> {
        let mut rows = Vec::with_capacity(self.targets.len());
        for (index, (target, outcome)) in self.targets.iter().zip(&self.report.results).enumerate()
        {
            match self.listings.and_then(|listings| listings[index].as_ref()) {
                Some(all) => {
                    rows.extend(all.answers.iter().map(|expr| AnswerRow::listed(target, expr)))
                }
                None => {
                    let proof =
                        self.proofs.map(|all| Box::new(ProofFields::of(&all.cases[index], all)));
                    rows.push(AnswerRow { proof, ..AnswerRow::of(target, outcome) });
                }
            }
        }
        rows.retain(|row| Only::keeps(self.only, row.expr.is_some()));
        for row in &mut rows {
            row.is_in_order =
                row.expr.and_then(|expr| self.rules.keeps_preferred_order(row.target, expr));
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
            (Format::Json, _) => usize::MAX,
            (Format::Text, 1) if self.only.is_none() => usize::MAX,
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
pub(super) enum TargetStatus {
    Found,
    Impossible,
    NotFound,
}

impl TargetStatus {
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
pub(super) struct AnswerRow<'a> {
    pub target: &'a Rational,
    pub verdict: TargetStatus,
    pub expr: Option<&'a Expr>,
    /// `None` unless `expr` is offered as the best answer.
    pub is_proved_best: Option<bool>,
    /// `None` unless there is an answer, and the rules prefer one in order.
    pub is_in_order: Option<bool>,
    pub nearest: &'a [Arc<Neighbour>],
    pub proof: Option<Box<ProofFields>>,
}

impl<'a> AnswerRow<'a> {
    fn of(target: &'a Rational, outcome: &'a Outcome) -> Self {
        let verdict = match outcome {
            Outcome::Found(_) => TargetStatus::Found,
            Outcome::Impossible { .. } => TargetStatus::Impossible,
            Outcome::NotFound { .. } => TargetStatus::NotFound,
        };
        Self {
            target,
            verdict,
            expr: outcome.answer().map(|answer| &answer.expr),
            is_proved_best: outcome.answer().map(|answer| answer.proved_best),
            is_in_order: None,
            nearest: outcome.nearest(),
            proof: None,
        }
    }

    /// One of several answers for `target`.
    fn listed(target: &'a Rational, expr: &'a Expr) -> Self {
        Self {
            target,
            verdict: TargetStatus::Found,
            expr: Some(expr),
            is_proved_best: None,
            is_in_order: None,
            nearest: &[],
            proof: None,
        }
    }

    /// The length up to which the target is proved to have no answer.
    pub fn none_up_to(&self) -> Option<usize> {
        self.proof.as_ref()?.none_up_to
    }

    /// What JSON and tables of data say of how good the answer is.
    pub fn best_word(&self) -> Option<&'static str> {
        self.is_proved_best.map(|is_proved| if is_proved { "proved" } else { "within-bounds" })
    }
}
