//! The results of lines that are no commands.

use crate::lang::{
    eval::{Evaluation, StackValue},
    syntax::Expr,
};

pub(crate) enum StatementOutput<'a> {
    /// An expression that keeps the rules or, with a `target`, a claim that holds.
    Value { target: Option<&'a Expr>, expr: &'a Expr, result: &'a Evaluation, notes: &'a [String] },
    /// A name was defined. It spends `spent` digits or tiles at each use.
    Defined { name: &'a str, result: &'a Evaluation, spent: usize },
    /// A function was defined: `half(x)` as `x/√4`.
    DefinedFunction { head: &'a str, body: &'a str },
    /// The stack, from the bottom, after `line`.
    Stack { line: &'a str, values: &'a [StackValue], notes: &'a [String] },
}
