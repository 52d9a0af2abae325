//! Parsing, printing and evaluating.

use std::fmt;

use super::Notation;
use crate::lang::{
    budget::Budget,
    diagnostic::Diagnostic,
    eval,
    number::Number,
    rules::RuleSet,
    syntax::{Dialect, Expr, Reader},
};

/// An expression, which is displayed as ASCII infix with only the brackets that it needs.
///
/// ```
/// use fours::{Budget, ErrorKind, Expression, RuleSet};
///
/// let (rules, budget) = (RuleSet::preset("classic")?, Budget::unlimited());
/// let seven = Expression::parse("4,4!+4/", &rules)?;
/// assert_eq!(seven.to_string(), "(4+4!)/4");
/// assert_eq!(seven.evaluate(&rules, &budget)?.to_i64(), Some(7));
///
/// let error = Expression::parse("4+4+4+4+4", &rules)?.evaluate(&rules, &budget).unwrap_err();
/// assert_eq!((error.kind(), error.span()), (ErrorKind::Rule, Some(8..9)));
/// # Ok::<(), fours::Diagnostic>(())
/// ```
#[derive(Clone, Debug)]
pub struct Expression {
    expr: Expr,
    dialect: Dialect,
    notes: Vec<String>,
}

impl Expression {
    pub(super) fn new(expr: Expr, rules: &RuleSet) -> Self {
        Self { expr, dialect: rules.dialect(), notes: Vec::new() }
    }

    /// Reads infix or RPN. The rules are not checked yet: they only settle `4!!` and `0.4`.
    pub fn parse(text: &str, rules: &RuleSet) -> Result<Self, Diagnostic> {
        Self::parse_as(text, Notation::Auto, rules)
    }

    /// Like [`parse`](Self::parse), in one notation.
    pub fn parse_as(text: &str, notation: Notation, rules: &RuleSet) -> Result<Self, Diagnostic> {
        let reading = Reader { notation: notation.inner(), ..Reader::new(rules.dialect()) }
            .expression(text)?;
        let notes = reading.notes.iter().map(ToString::to_string).collect();
        Ok(Self { notes, ..Self::new(reading.expr, rules) })
    }

    /// Checks it against the rules, and gives its exact value.
    pub fn evaluate(&self, rules: &RuleSet, budget: &Budget) -> Result<Number, Diagnostic> {
        Ok(eval::judge(&self.expr, rules, budget)?.value)
    }

    /// It in compact RPN.
    pub fn rpn(&self) -> String {
        self.expr.rpn(self.dialect)
    }

    /// How each spelling with two readings, such as `4/4(4+4)`, was read.
    pub fn notes(&self) -> impl Iterator<Item = &str> {
        self.notes.iter().map(String::as_str)
    }
}

/// Two are equal if they do the same things in the same order, however they were written.
impl PartialEq for Expression {
    fn eq(&self, other: &Self) -> bool {
        self.expr == other.expr
    }
}

impl Eq for Expression {}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.expr.fmt(f)
    }
}
