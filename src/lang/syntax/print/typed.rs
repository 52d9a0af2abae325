//! School notation for text as it was typed, which keeps its `÷` and its brackets.

use super::{Markup, Printer};
use crate::lang::{
    operator::Operator,
    syntax::{Dialect, Notation, Reader, expr::Enclosure},
};

impl Printer<'static> {
    /// Prints each sign between its operands, since a fraction bar would hide the order.
    pub fn school(markup: Markup) -> Self {
        // Unicode has no fractions to avoid, and keeps its small digits.
        Self { in_line: markup != Markup::Unicode, ..Self::new(markup) }
    }
}

impl Printer<'_> {
    /// `text` in this markup. Each side of an `=` that is no expression is shown as it is.
    pub fn print_typed(&self, text: &str) -> String {
        let dialect = Dialect { double_factorial: true, ..Dialect::default() };
        let reader = Reader { notation: Notation::Infix, ..Reader::new(dialect) };
        let side = |side: &str| match reader.expression(side) {
            Ok(reading) => {
                let nodes = reading.expr.nodes().iter().enumerate();
                let bracketed = nodes.filter(|(_, node)| node.enclosure == Enclosure::Brackets);
                let bracketed: Vec<usize> = bracketed.map(|(index, _)| index).collect();
                Printer { bracketed: &bracketed, ..*self }.print(&reading.expr)
            }
            Err(_) => self.print_words(side.trim()),
        };
        let equals = if self.markup == Markup::MathMl { "<mo>=</mo>" } else { " = " };
        text.split('=').map(side).collect::<Vec<_>>().join(equals)
    }

    /// An operator with no operands.
    pub fn print_sign(&self, operator: Operator) -> String {
        self.print_words(operator.row().unicode)
    }

    fn print_words(&self, words: &str) -> String {
        match self.markup {
            Markup::MathMl => {
                format!("<mtext>{}</mtext>", words.replace('&', "&amp;").replace('<', "&lt;"))
            }
            _ => words.to_owned(),
        }
    }
}
