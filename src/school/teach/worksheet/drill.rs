//! The kinds of question that are drawn at random until a sheet is full.

use std::collections::HashSet;

use super::{
    expressions::{ExprGenerator, Placement, Valued},
    kind::SheetKind,
    problem::Problem,
    question::{Question, read_expr},
    square::Square,
};
use crate::{
    lang::{
        budget::Stop,
        eval,
        rules::RuleSet,
        syntax::{Expr, Notation, misreading::Misconception},
    },
    school::teach::explain::traps,
};

/// The tries for a good question, after which any will do.
const TRIES_FOR_GOOD: usize = 100;
/// The same, for one that catches a mistake which few expressions allow.
const TRIES_FOR_RARE_TRAP: usize = 1000;
/// After this many more tries without a new question, the rules are taken to have no more.
const TRIES_FOR_ANY: usize = 300;

/// Longer RPN leaves no room beside it for the answer.
const MAX_RPN_LENGTH: usize = 24;

pub(super) struct Drill<'a> {
    pub kind: SheetKind,
    pub generator: ExprGenerator<'a>,
    /// What every other `evaluate` question catches.
    pub trap: Misconception,
    pub corners: Vec<u32>,
}

/// The place on a sheet that a question is wanted for.
#[derive(Clone, Copy)]
struct Slot {
    index: usize,
    count: usize,
    /// Whether any question will do, as tries for a good one have failed.
    takes_any: bool,
}

/// A question, and its model answer if it needs one.
type Drawn = (Question, Option<Expr>);

impl Drill<'_> {
    /// Up to `count` different problems.
    pub fn problems(&mut self, count: usize) -> Result<Vec<Problem>, Stop> {
        let ExprGenerator { rules, budget, .. } = self.generator;
        let (mut problems, mut seen, mut tries) = (Vec::new(), HashSet::new(), 0);
        let patience = match self.trap {
            Misconception::LeftToRight => TRIES_FOR_GOOD,
            _ => TRIES_FOR_RARE_TRAP,
        };
        while problems.len() < count && tries < patience + TRIES_FOR_ANY {
            let slot = Slot { index: problems.len(), count, takes_any: tries > patience };
            let drawn = self.draw(slot);
            budget.check()?;
            let is_new = |(question, model): &Drawn| {
                model.as_ref().or(question.expr()).is_none_or(|expr| seen.insert(expr.to_string()))
                    && problems.iter().all(|old: &Problem| old.question != *question)
            };
            match drawn.filter(is_new) {
                Some((question, model)) => {
                    problems.push(Problem::new(question, model, rules, budget));
                    tries = 0;
                }
                None => tries += 1,
            }
        }
        Ok(problems)
    }

    /// Whether `problem` is within this drill's difficulty.
    pub fn could_ask(&self, problem: &Problem) -> bool {
        let Problem { question, model, .. } = problem;
        if let Question::Ducci(square) = question {
            return square.steps() <= Square::max_steps(self.generator.difficulty)
                && square.0.iter().all(|corner| self.corners.contains(corner));
        }
        model.as_ref().or(question.expr()).is_some_and(|expr| self.generator.could_generate(expr))
    }

    fn draw(&mut self, slot: Slot) -> Option<Drawn> {
        match self.kind {
            SheetKind::Make => self.make(),
            SheetKind::Evaluate => self.evaluate(slot),
            SheetKind::Brackets => self.brackets(),
            SheetKind::Rpn => self.rpn(slot),
            SheetKind::Ducci => self.ducci(slot),
        }
    }

    /// This only serves as a worked example: a sheet's targets come from the search.
    fn make(&mut self) -> Option<Drawn> {
        let Valued { expr, value } = self.generator.generate(Placement::Any)?;
        Some((Question::Make(value), Some(expr)))
    }

    fn evaluate(&mut self, slot: Slot) -> Option<Drawn> {
        let expr = self.generator.generate(Placement::Any)?.expr;
        let needs_trap = slot.index.is_multiple_of(2) && !slot.takes_any;
        (!needs_trap || self.has_trap(&expr)).then_some((Question::Evaluate(expr), None))
    }

    /// Whether the misconception's likeliest reading misses the value.
    pub fn has_trap(&self, expr: &Expr) -> bool {
        let ExprGenerator { rules, budget, .. } = self.generator;
        let Some(reading) = self.trap.readings(expr).next() else { return false };
        let Ok(right) = eval::evaluate(expr, rules, budget) else { return false };
        let traps = traps(expr, &right.value, rules, budget);
        traps.iter().any(|trap| trap.misreading.expr == reading.expr && !trap.is_lucky)
    }

    /// An equation that is false until its brackets are put back.
    fn brackets(&mut self) -> Option<Drawn> {
        let Valued { expr, value } = self.generator.generate(Placement::Row)?;
        let line = read_expr(&expr.unbracketed(), Notation::Infix)?;
        let as_it_stands =
            eval::evaluate(&line, &RuleSet::unrestricted(), self.generator.budget).ok()?;
        (value.is_int() && as_it_stands.value.as_rational() != Some(&value))
            .then_some((Question::Brackets { line, value }, Some(expr)))
    }

    /// The first half of a sheet reads RPN, and the second writes it.
    fn rpn(&mut self, slot: Slot) -> Option<Drawn> {
        let expr = self.generator.generate(Placement::Any)?.expr;
        let fits = expr.spaced_rpn().len() <= MAX_RPN_LENGTH || slot.takes_any;
        let ask = if 2 * slot.index < slot.count { Question::FromRpn } else { Question::ToRpn };
        fits.then(|| (ask(expr), None))
    }

    fn ducci(&mut self, slot: Slot) -> Option<Drawn> {
        let ExprGenerator { difficulty, dice, .. } = &mut self.generator;
        let square = Square::random(&self.corners, *difficulty, slot.takes_any, dice)?;
        Some((Question::Ducci(square), None))
    }
}
