//! A line into which a pupil puts brackets, by tapping where each pair starts and ends.

use super::row::{PracticeRow, RowToken};
use crate::lang::{
    answer::{Puzzle, chains},
    budget::Budget,
    diagnostic::{Message, math, message},
    number::Rational,
    operator::Operator::{Add, Divide, Multiply, Subtract},
    rules::RuleSet,
    syntax::Expr,
};

/// "Put brackets into `3+4*2` so that it makes 14."
#[derive(Clone, Debug)]
pub(crate) struct Bracketing {
    pub line: PracticeRow,
    pub answer: PracticeRow,
    pub target: Rational,
}

impl Bracketing {
    /// The question whose answer is `expr`, if that needs its brackets and has only `+ - * /`.
    pub fn new(expr: &Expr) -> Option<Self> {
        let answer = PracticeRow::new(expr, false)?;
        let (line, target) = (answer.without_brackets(), answer.value()?);
        let is_plain =
            expr.operators().all(|sign| matches!(sign, Add | Subtract | Multiply | Divide));
        (is_plain && line.value().as_ref() != Some(&target)).then_some(Self {
            line,
            answer,
            target,
        })
    }

    pub fn question(&self) -> Message {
        message!("Put brackets into {} so that it makes {}.", self.line.message(), &self.target)
    }

    /// Fails with what is wrong with `reply`.
    pub fn check(&self, reply: &str, budget: &Budget) -> Result<(), Message> {
        let rules = &RuleSet::unrestricted();
        let puzzle = Puzzle::new(rules, budget);
        let rows = chains(reply, puzzle).concat().into_iter().filter_map(|side| {
            Some((side.of(reply), PracticeRow::new(&puzzle.parse(side.of(reply))?, false)?))
        });
        let changed =
            || message!("Put brackets into {}, and change nothing else.", self.line.message());
        let (typed, row) =
            rows.rev().find(|(_, row)| row.without_brackets() == self.line).ok_or_else(changed)?;
        match row.value() {
            Some(value) if value == self.target => Ok(()),
            Some(value) => Err(message!("{} makes {}, not {}.", math(typed), &value, &self.target)),
            None => Err(message!("{} divides by zero.", math(typed))),
        }
    }
}

impl PracticeRow {
    fn without_brackets(&self) -> Self {
        let tokens =
            self.tokens.iter().filter(|token| !matches!(token, RowToken::Open | RowToken::Close));
        Self { tokens: tokens.cloned().collect(), is_rpn: false }
    }
}
