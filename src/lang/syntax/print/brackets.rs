//! Which operands are printed in brackets.
//!
//! Plain ASCII has the fewest that read back. Everything else adds those that a school book
//! would, as in `4 − (−4)` and `(√4)!`.

use super::{Markup, Printer};
use crate::lang::{
    operator::{
        Fixity,
        Operator::{self, *},
        Precedence,
    },
    syntax::{Expr, expr::Enclosure},
};

impl Printer<'_> {
    /// Whether operand number `position` of node `parent` is wrapped. The brackets of a call, as
    /// in `gamma(4)`, belong to the call.
    pub fn needs_brackets(&self, expr: &Expr, parent: usize, position: usize) -> bool {
        let Some(outer) = self.operator_at(expr, parent) else { return false };
        let operand = expr.operand(parent, position);
        let (inner, inside) = (self.operator_at(expr, operand), self.precedence_at(expr, operand));
        if self.was_typed_in_brackets(expr, operand) {
            return true;
        }
        if inner.is_none() && inside == Precedence::Atom {
            return false;
        }
        if self.bracketed.contains(&operand) && !self.is_fraction(outer) {
            return true;
        }
        let is_simple = inner == Some(Sqrt);
        let is_terse = self.markup == Markup::Ascii && !self.in_line;
        let is_negative = inside == Precedence::Negation && !is_terse;
        match (self.fixity(outer), position) {
            (Fixity::Call(_), _) => self.has_radical_sign(expr, parent) && !is_simple,
            // `(4!)!` keeps its brackets, since `4!!` has two readings.
            (Fixity::Postfix, _) => {
                let follows_factorial = inside == Precedence::Postfix && inner != Some(Percent);
                inside < Precedence::Postfix || outer != Percent && follows_factorial
            }
            (Fixity::Prefix, _) => inside <= Precedence::Negation,
            (Fixity::Infix(Precedence::Power), 0) => inside <= Precedence::Prefix,
            (Fixity::Infix(Precedence::Power), _) => match self.markup {
                Markup::Latex | Markup::MathMl => false,
                Markup::Unicode if !self.in_line => !is_simple,
                Markup::Unicode | Markup::Ascii => inside < Precedence::Negation || is_negative,
            },
            _ if self.is_fraction(outer) => false,
            (Fixity::Infix(Precedence::Sum), 1) if inner == Some(Percent) => self.guards_percent,
            // The first factor of a later term follows a sign too: `4 − (−4) × 4`.
            (Fixity::Infix(Precedence::Product), 0) if is_negative => expr.start_of(operand) > 0,
            (Fixity::Infix(outside), 0) => inside < outside,
            (Fixity::Infix(outside), _) => inside <= outside || is_negative,
        }
    }

    /// Whether node `index` is to keep the brackets that were typed around it.
    #[inline]
    pub(super) fn was_typed_in_brackets(&self, expr: &Expr, index: usize) -> bool {
        self.keeps_brackets
            && expr.nodes()[index].enclosure == Enclosure::Brackets
            && self.stand_in(index).is_none()
    }

    /// Whether node `index` is printed as a `√` with no bar to show how far it reaches.
    pub fn has_radical_sign(&self, expr: &Expr, index: usize) -> bool {
        self.markup == Markup::Unicode
            && match self.operator_at(expr, index) {
                Some(Root) => self.small_operand(expr, index).is_some(),
                operator => operator == Some(Sqrt),
            }
    }

    #[inline]
    pub fn fixity(&self, operator: Operator) -> Fixity {
        match operator {
            DoubleFactorial if !self.double_bang => Fixity::Call(1),
            _ => operator.row().fixity,
        }
    }

    pub(super) fn is_fraction(&self, operator: Operator) -> bool {
        operator == Divide && !self.in_line && matches!(self.markup, Markup::Latex | Markup::MathMl)
    }

    fn precedence_at(&self, expr: &Expr, index: usize) -> Precedence {
        let Some(operator) = self.operator_at(expr, index) else {
            return self.stand_in(index).map_or(Precedence::Atom, |stand_in| stand_in.precedence);
        };
        match operator {
            DoubleFactorial if !self.double_bang => Precedence::Atom,
            // A `!` or a power after one of these would seem to belong to its last operand.
            Sqrt | Root | Log | Ln | Lg if self.markup != Markup::Ascii => Precedence::Prefix,
            _ if self.is_fraction(operator) => Precedence::Prefix,
            _ => operator.precedence(),
        }
    }
}
