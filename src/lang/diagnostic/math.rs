//! The mathematics in a message.

use crate::lang::{
    number::{Number, Rational},
    operator::Operator,
    syntax::{Expr, Markup, Printer},
};

/// A piece of mathematics that is not yet in any notation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Math {
    /// It is printed on one line, with `÷` and only the brackets that it needs.
    Expr(Expr),
    Sign(Operator),
    /// Text as someone typed it, or would. It keeps its own brackets, and need not be whole.
    Typed(String),
}

/// Mathematics as it is typed: a pupil's own text, or an example such as `7 = 44/4 - 4`.
pub(crate) fn math(typed: impl Into<String>) -> Math {
    Math::Typed(typed.into())
}

impl Math {
    /// ASCII is what a keyboard has, so typed text stays as it is there.
    pub fn print(&self, markup: Markup) -> String {
        let printer = Printer::school(markup);
        match (self, markup) {
            (Self::Expr(expr), Markup::Ascii) => expr.infix(),
            (Self::Typed(text), Markup::Ascii) => text.clone(),
            (Self::Sign(operator), Markup::Ascii) => operator.row().ascii.to_owned(),
            (Self::Expr(expr), _) => printer.print(expr),
            (Self::Typed(text), _) => printer.print_typed(text),
            (Self::Sign(operator), _) => printer.print_sign(*operator),
        }
    }
}

impl From<Expr> for Math {
    fn from(expr: Expr) -> Self {
        Self::Expr(expr)
    }
}

impl From<&Expr> for Math {
    fn from(expr: &Expr) -> Self {
        Self::Expr(expr.clone())
    }
}

impl From<Operator> for Math {
    fn from(operator: Operator) -> Self {
        Self::Sign(operator)
    }
}

impl From<&Number> for Math {
    fn from(value: &Number) -> Self {
        Self::Typed(value.brief())
    }
}

impl From<&Rational> for Math {
    fn from(value: &Rational) -> Self {
        Self::Typed(value.to_string())
    }
}
