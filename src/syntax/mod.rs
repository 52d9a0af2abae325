//! Text to expressions, and back.

mod expr;
mod literal;
mod print;

pub(crate) use expr::{Expr, Item, Node};
pub(crate) use literal::Literal;

/// How a rule set settles the spellings that have two readings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Dialect {
    /// Whether `4!!` is the double factorial, rather than `(4!)!`.
    pub double_factorial: bool,
    /// Whether the 0 of `0.4` is one of the puzzle's digits.
    pub spends_leading_zero: bool,
}
