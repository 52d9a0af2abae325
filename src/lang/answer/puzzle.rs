//! The rules that an answer is read under.

use crate::lang::{
    budget::Budget,
    eval::trace,
    number::{Number, Rational},
    rules::{RuleSet, Stock, Usage},
    syntax::{Expr, Markup, Notation, Printer, Reader},
};

/// All that the meaning of an answer depends on.
#[derive(Clone, Copy)]
pub(crate) struct Puzzle<'a> {
    pub rules: &'a RuleSet,
    pub reader: Reader<'a>,
    pub budget: &'a Budget,
}

impl<'a> Puzzle<'a> {
    /// A puzzle that takes either notation, and knows no names.
    pub fn new(rules: &'a RuleSet, budget: &'a Budget) -> Self {
        Self { rules, reader: Reader::new(rules.dialect()), budget }
    }

    /// Whether `expr` leaves no digit or tile for a further step.
    pub fn is_spent_by(&self, expr: &Expr) -> bool {
        let RuleSet { stock, usage, .. } = self.rules;
        (*usage != Usage::Any || *stock == Stock::Target)
            && stock.spent_by(expr) >= stock.pieces().len()
    }

    pub fn parse(&self, text: &str) -> Option<Expr> {
        Some(self.reader.expression(text).ok()?.expr)
    }

    /// `expr` as a text that this puzzle reads back.
    pub fn print(&self, expr: &Expr) -> String {
        match self.reader.notation {
            Notation::Rpn => expr.spaced_rpn(),
            _ => Printer::for_dialect(Markup::Ascii, self.reader.dialect).print(expr),
        }
    }

    /// Whether `expr` could be a part of an answer.
    pub fn allows(&self, expr: &Expr) -> bool {
        self.rules.check_part(expr).is_ok()
    }

    pub fn can_spend(&self, text: &str) -> bool {
        // Labels and levels are asked about on every line, and mostly have a foreign digit.
        if let (Stock::Digits(digits), [digit @ b'1'..=b'9', ..]) =
            (&self.rules.stock, text.as_bytes())
            && !digits.contains(&(digit - b'0'))
        {
            return false;
        }
        self.parse(text).is_some_and(|expr| self.allows(&expr))
    }

    /// The value of each part of `expr`, the whole last. Empty if it has no value.
    pub fn values(&self, expr: &Expr) -> Vec<Number> {
        match trace(expr, self.rules, self.budget) {
            (values, None) => values,
            (_, Some(_)) => Vec::new(),
        }
    }

    /// The whole number or fraction that `text` makes.
    pub fn value(&self, text: &str) -> Option<Rational> {
        self.values(&self.parse(text)?).pop()?.as_rational().cloned()
    }
}
