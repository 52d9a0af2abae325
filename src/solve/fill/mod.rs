//! Puzzles with holes, such as `4 ? 4 ? 4 ? 4 = 7` and `__*___ = ____`.
//!
//! `template` turns the text into tokens. `walk` goes through them from the left, and tries each
//! choice at a hole, while a `calculator` works out the line so far. `walk::prune` spares it most of
//! them. `verdict` settles a finished line, and `rounds` shares the work between threads.
//!
//! Fractions of machine words are exact. A line with any other value in it is ruled out by its
//! range, or else goes to the evaluator.

mod calculator;
mod error;
mod memo;
mod puzzle;
mod rounds;
mod template;
#[cfg(test)]
mod tests;
mod token;
mod verdict;
mod walk;

use std::ops::ControlFlow;

use error::FillError;
pub(crate) use puzzle::FillPuzzle;
pub(crate) use rounds::Rounds;
pub(crate) use template::Template;

use crate::lang::{
    budget::{Budget, Stop},
    diagnostic::Diagnostic,
    number::Number,
    operator::{Fixity, Operator},
    rules::{Feature, Stock, Usage},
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
            max_steps: 200_000_000,
        }
    }
}

/// Reads a list such as `+ - ^`, `+,-,mod` or `+-*/`.
pub(crate) fn parse_operators(list: &str) -> Result<Vec<Operator>, Diagnostic> {
    let named = |key: &str| {
        let operator = match key {
            "x" => Operator::Multiply,
            "**" => Operator::Power,
            _ => Feature::from_key(key)?.operator()?,
        };
        matches!(operator.row().fixity, Fixity::Infix(_)).then_some(operator)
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
pub(crate) struct WayCount {
    pub count: u64,
    /// Lines that may be ways too, but that pass the evaluator's limits. They are not in `count`.
    pub undecided: u64,
    pub unfinished: Option<Unfinished>,
}

impl WayCount {
    /// Whether there is no other way.
    pub fn is_complete(&self) -> bool {
        self.undecided == 0 && self.unfinished.is_none()
    }

    /// For a caller that took only the first `count` ways.
    pub fn cut_at(self, count: u64) -> Self {
        Self { count, unfinished: Some(Unfinished::Enough), ..self }
    }
}

impl Template {
    /// Passes on the ways, until `take` asks for no more.
    pub fn list(
        &self,
        options: &Options,
        budget: &Budget,
        take: &mut dyn FnMut(Way) -> ControlFlow<()>,
    ) -> Result<WayCount, Diagnostic> {
        let puzzle = FillPuzzle::new(self, options, budget)?;
        let mut rounds = Rounds::listing(&puzzle);
        let last = (1..)
            .zip(rounds.by_ref().flatten())
            .find_map(|(count, way)| take(way).is_break().then_some(count));
        Ok(last.map_or(rounds.tally(), |count| rounds.tally().cut_at(count)))
    }
}
