//! Proofs for what a search has found and missed.

use super::{Case, Effort, Options, prove};
use crate::{
    lang::{budget::Budget, number::Rational, rules::RuleSet},
    solve::search::{FoundAnswer, Outcome, Report},
};

#[derive(Debug)]
pub(crate) struct Proofs {
    /// One for each target, in order.
    pub cases: Vec<Case>,
    pub effort: Effort,
    /// How far a missed target was to be ruled out.
    pub max_length: Option<usize>,
}

impl Proofs {
    /// Takes up what the search left open, and puts the proofs and any better answers in `report`.
    pub fn complete(
        report: &mut Report,
        rules: &RuleSet,
        targets: &[Rational],
        options: &Options,
        budget: &Budget,
    ) -> Self {
        let case = |(target, outcome): (&Rational, &Outcome)| match outcome {
            Outcome::Found(FoundAnswer { expr, proved_best }) => {
                Case::new(target.clone(), Some(expr.clone())).settled_if(*proved_best)
            }
            Outcome::Impossible { .. } => Case::new(target.clone(), None).settled_if(true),
            Outcome::NotFound { .. } => Case::new(target.clone(), None),
        };
        let mut cases: Vec<Case> = targets.iter().zip(&report.results).map(case).collect();
        let effort = prove(rules, &mut cases, options, budget);
        for (outcome, case) in report.results.iter_mut().zip(&cases) {
            if let Some(expr) = case.answer.clone() {
                *outcome = Outcome::Found(FoundAnswer { expr, proved_best: case.is_proved });
            }
        }
        Self { cases, effort, max_length: options.max_length }
    }

    /// The length asked for, if `case` has no answer and is proved to have none that short.
    pub fn none_up_to(&self, case: &Case) -> Option<usize> {
        let is_ruled_out = |&length: &usize| case.is_proved || case.checked_up_to >= length;
        self.max_length.filter(|_| case.answer.is_none()).filter(is_ruled_out)
    }
}
