//! Puzzles with holes, such as `4 ? 4 ? 4 ? 4 = 7` and `__*___ = ____`.
//!
//! `template` turns the text into tokens. `walk` goes through them from the left, and tries each
//! choice at a hole, while a `calculator` works out the line so far. It turns back as soon as the
//! range of the rest cannot reach the aim, or when it meets a state that it has seen before.
//! `verdict` settles a finished line, and `rounds` shares the work between threads.
//!
//! Fractions of machine words are exact. A line with any other value in it is ruled out by its
//! range, or else goes to the evaluator.

mod calculator;
mod error;
mod memo;
mod rounds;
mod template;
#[cfg(test)]
mod tests;
mod token;
mod verdict;
mod walk;

use std::ops::ControlFlow;

use error::FillError;
use rounds::Rounds;
pub(crate) use template::Template;
use verdict::Aim;
use walk::Puzzle;

use crate::lang::{
    budget::{Budget, Stop},
    diagnostic::Diagnostic,
    number::Number,
    operator::{Fixity, Operator},
    rules::{Feature, Stock, Usage},
    syntax::Expr,
};

/// What may fill the holes, and which ways are wanted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Options {
    /// What a `?` may be. Each stands between two values.
    pub operators: Vec<Operator>,
    /// Whether a `?` may also join the digits beside it.
    pub join: bool,
    /// What a `_` may be.
    pub stock: Stock,
    pub usage: Usage,
    /// How many pairs may be added. The line must have another value without any one of them.
    pub brackets: usize,
    pub extreme: Option<Extreme>,
    /// The work after which a template is too large. A step reads one token.
    pub max_steps: u64,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            operators: vec![
                Operator::Add,
                Operator::Subtract,
                Operator::Multiply,
                Operator::Divide,
            ],
            join: false,
            stock: Stock::Digits((1..=9).collect()),
            usage: Usage::AtMost,
            brackets: 0,
            extreme: None,
            max_steps: 500_000_000,
        }
    }
}

/// Reads a list such as `+ - ^`, `+,-,mod` or `+-*/`.
pub(crate) fn parse_operators(list: &str) -> Result<Vec<Operator>, Diagnostic> {
    let named = |key: &str| {
        let operator =
            if key == "x" { Some(Operator::Multiply.into()) } else { Feature::from_key(key) };
        operator?.operator().filter(|operator| matches!(operator.row().fixity, Fixity::Infix(_)))
    };
    let mut operators = Vec::new();
    for word in list.split(|c: char| c == ',' || c.is_whitespace()) {
        let signs = || word.chars().map(|sign| named(&sign.to_string())).collect();
        let found: Option<Vec<_>> = named(word).map(|one| vec![one]).or_else(signs);
        operators.extend(found.ok_or_else(|| FillError::NotAnOperator(word.to_owned()))?);
    }
    Ok(operators)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Extreme {
    Greatest,
    Least,
}

/// One way to fill a template.
#[derive(Clone, Debug)]
pub(crate) struct Way {
    /// The whole line in ASCII, such as `4+4-4/4 = 7`.
    pub infix: String,
    /// The value of each side.
    pub value: Number,
}

impl Way {
    /// The expression on each side of `=`, from the left.
    pub fn sides(&self) -> Result<Vec<Expr>, Diagnostic> {
        self.infix.split('=').map(template::read).collect()
    }
}

/// Why not every way was tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unfinished {
    /// The work passed [`Options::max_steps`], or the count would not fit.
    TooLarge,
    Stopped(Stop),
    /// The caller wanted no more.
    Enough,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub count: u64,
    /// Lines that may be ways too, but that pass the evaluator's limits. They are not in `count`.
    pub undecided: u64,
    pub unfinished: Option<Unfinished>,
}

impl Tally {
    /// Whether there is no other way.
    pub fn is_complete(&self) -> bool {
        self.undecided == 0 && self.unfinished.is_none()
    }
}

/// Takes each way as it is found, and may ask for no more.
pub(crate) type Sink<'a> = &'a mut dyn FnMut(Way) -> ControlFlow<()>;

impl Template {
    /// Passes on the ways in one fixed order, that of the operators and digits given.
    pub fn list(
        &self,
        options: &Options,
        budget: &Budget,
        sink: Sink<'_>,
    ) -> Result<Tally, Diagnostic> {
        self.fill(options, budget, Some(sink))
    }

    /// Counts the ways, which can be far quicker than listing them.
    pub fn count(&self, options: &Options, budget: &Budget) -> Result<Tally, Diagnostic> {
        self.fill(options, budget, None)
    }

    fn fill(
        &self,
        options: &Options,
        budget: &Budget,
        sink: Option<Sink<'_>>,
    ) -> Result<Tally, Diagnostic> {
        let puzzle = Puzzle::new(self, options, budget)?;
        let Some(extreme) = options.extreme else {
            return Ok(Rounds::new(&puzzle, Aim::Every).run(sink));
        };
        // The best value is found first, so that the ways that tie for it need not be kept.
        let mut first = Rounds::new(&puzzle, Aim::Beyond(extreme, None));
        let tally = first.run(None);
        let Aim::Beyond(_, Some(best)) = first.aim else { return Ok(tally) };
        if tally.unfinished.is_none() {
            let ties = Rounds::new(&puzzle, Aim::Equal(best)).run(sink);
            return Ok(Tally { undecided: tally.undecided.max(ties.undecided), ..ties });
        }
        if let Some(sink) = sink {
            let _ = sink(best.way);
        }
        Ok(Tally { count: 1, ..tally })
    }
}
