//! Runs through the expressions of one source, with every row of unary operators on top.

use super::{
    tables::{LazyExpressions, Recipe, Tables},
    trial::{Docket, Ruling},
};
use crate::{
    lang::{operator::Operator, syntax::Expr},
    solve::known::Known,
};

/// What a trial counts as, in steps, without the evaluator and with it.
const TRIAL_STEPS: u64 = 100;
const EVALUATION_STEPS: u64 = 1_000;

/// The evaluator may take far longer to give up.
const UNDECIDED_STEPS: u64 = 100_000;

#[derive(Default)]
pub(super) struct Findings {
    pub steps: u64,
    pub evaluated: u64,
    /// Each with the index of its case.
    pub verdicts: Vec<(usize, Expr, Ruling)>,
}

pub(super) struct Sweep<'a> {
    tables: &'a Tables<'a>,
    docket: &'a Docket<'a>,
    source: &'a LazyExpressions,
    pieces: usize,
    /// The unary operators on top so far.
    after: Vec<Operator>,
    found: Findings,
}

impl<'a> Sweep<'a> {
    pub fn new(
        tables: &'a Tables<'a>,
        docket: &'a Docket<'a>,
        source: &'a LazyExpressions,
    ) -> Self {
        let (pieces, found) = (source.bag.size(), Findings::default());
        Self { tables, docket, source, pieces, after: Vec::new(), found }
    }

    pub fn run(mut self, length: usize) -> Findings {
        let Self { tables, source, .. } = self;
        tables
            .for_each(source, |base| self.extend(base.recipe, base.value, length - source.length));
        self.found
    }

    /// Puts `more` unary operators on an expression whose range is `value`.
    fn extend(&mut self, base: Recipe, value: Known, more: usize) {
        self.found.steps += 1;
        if more == 0 {
            if self.docket.touches(value, self.pieces) {
                self.try_expression(base, value);
            }
            return;
        }
        let (steps, before) = (&self.tables.steps, self.after.last().copied().or(base.operator()));
        for &operator in steps.unary.iter().filter(|&&one| !steps.undoes(one, before)) {
            self.after.push(operator);
            steps.apply(operator, [value; 2], false, |result| {
                // `x` stands in for `√x` if x is 1.
                let is_idle = steps.goes_by_value && result.exact().is_some() && result == value;
                if !is_idle {
                    self.extend(base, result, more - 1);
                }
            });
            self.after.pop();
        }
    }

    #[cold]
    fn try_expression(&mut self, base: Recipe, value: Known) {
        self.found.steps += TRIAL_STEPS;
        let Some(expr) = self.tables.expr(base, &self.after) else { return };
        let Some(verdicts) = self.docket.try_expression(&expr, value, self.pieces) else { return };
        let has_doubt = verdicts.iter().any(|&(_, verdict)| verdict != Ruling::Answer);
        self.found.evaluated += 1;
        self.found.steps += if has_doubt { UNDECIDED_STEPS } else { EVALUATION_STEPS };
        let verdicts = verdicts.into_iter().map(|(case, verdict)| (case, expr.clone(), verdict));
        self.found.verdicts.extend(verdicts);
    }
}
