//! How each markup writes operators and numbers.
//!
//! In a template, `$0` and `$1` are the operands, `$s` is the sign, `$(` and `$)` are brackets,
//! `$,` separates operands, and `$^` is an exponent or a degree in small digits.

use std::fmt::Write;

use super::{Markup, Printer};
use crate::lang::{
    operator::{
        Fixity,
        Operator::{self, *},
    },
    syntax::{Expr, Item, Literal, Region, literal::spell},
};

impl Printer<'_> {
    /// The brackets for `expr`. They stretch only if it has a fraction, since those that can
    /// stretch are set with more space around them.
    pub(super) fn brackets(&self, expr: &Expr) -> (&'static str, &'static str) {
        let is_tall = || expr.operators().any(|operator| self.is_fraction(operator));
        match self.markup {
            Markup::Latex if is_tall() => (r"\left(", r"\right)"),
            Markup::MathMl if is_tall() => ("<mrow class=\"tall\"><mo>(</mo>", "<mo>)</mo></mrow>"),
            Markup::MathMl => {
                ("<mrow><mo stretchy=\"false\">(</mo>", "<mo stretchy=\"false\">)</mo></mrow>")
            }
            _ => ("(", ")"),
        }
    }

    #[inline]
    pub(super) fn template(&self, expr: &Expr, index: usize, operator: Operator) -> &'static str {
        let fixity = self.fixity(operator);
        match self.markup {
            Markup::Ascii => ascii(operator, fixity),
            Markup::Unicode => unicode(operator, fixity, self.small_operand(expr, index).is_some()),
            Markup::Latex if self.is_fraction(operator) => r"\frac{$0}{$1}",
            Markup::Latex => latex(operator, fixity, &expr.nodes()[expr.operands(index)[0]].item),
            Markup::MathMl if self.is_fraction(operator) => "<mfrac>$0$1</mfrac>",
            Markup::MathMl => mathml(operator, fixity),
        }
    }

    /// An operator's sign or name.
    #[inline]
    pub fn sign(&self, operator: Operator) -> &'static str {
        let row = operator.row();
        match (self.markup, operator) {
            (_, DoubleFactorial) if !self.double_bang => row.words[0],
            (Markup::Ascii, _) => row.ascii,
            (Markup::Latex, Multiply) if self.region == Region::Europe => r"\cdot",
            (_, Multiply) if self.region == Region::Europe => "·",
            (_, Divide) if self.region == Region::Europe => ":",
            (Markup::Latex, Multiply) => r"\times",
            (Markup::Latex, Divide) => r"\div",
            (Markup::Latex, Percent) => r"\%",
            (Markup::Latex, Modulo) => r"\bmod",
            (Markup::Latex, Join) => r"\parallel",
            (Markup::Latex, And) => r"\land",
            (Markup::Latex, Xor) => r"\oplus",
            (Markup::Latex, Or) => r"\lor",
            (Markup::Latex, ShiftLeft) => r"\ll",
            (Markup::Latex, ShiftRight) => r"\gg",
            (Markup::Latex, _) => row.ascii,
            (Markup::Unicode | Markup::MathMl, _) => row.unicode,
        }
    }

    /// The exponent or the degree of node `index` in small digits, where Unicode can do that.
    pub(super) fn small_operand(&self, expr: &Expr, index: usize) -> Option<String> {
        if self.markup != Markup::Unicode || self.in_line {
            return None;
        }
        let item = |index: usize| &expr.nodes()[index].item;
        let (sign, number) = match item(index) {
            Item::Operator(Power) if *item(index - 1) == Item::Operator(Negate) => ("⁻", index - 2),
            Item::Operator(Power) => ("", index - 1),
            Item::Operator(Root) => ("", expr.operands(index)[0]),
            _ => return None,
        };
        let Item::Literal(literal) = item(number) else { return None };
        let digits = literal.digits().iter().copied().map(small_digit);
        let is_whole = literal.is_whole() && self.stand_in(number).is_none();
        is_whole.then(|| sign.chars().chain(digits).collect())
    }

    pub(super) fn write_literal(&self, literal: &Literal, text: &mut String) {
        // Chromium does not stretch the bar of an `<mover>`, so a border is drawn in its place.
        const UNSEEN: &str = "visibility:hidden;font-size:0";
        const BAR: &str = "border-top:.06em solid;padding-top:.1em";
        let parts = || {
            let after = literal.after_point();
            let (once, repeated) = after.split_at(after.len() - literal.recurring());
            let (whole, mark) = (spell(literal.before_point()), self.with_decimal_mark("."));
            (format!("{whole}{mark}{}", spell(once)), spell(repeated))
        };
        let is_typeset = literal.recurring() > 0 && self.markup != Markup::Ascii;
        // Writing to a string cannot fail.
        let _ = match (self.markup, is_typeset.then(parts)) {
            (Markup::MathMl, None) => {
                write!(text, "<mn>{}</mn>", self.with_decimal_mark(&literal.to_string()))
            }
            (Markup::MathMl, Some((start, repeated))) => {
                write!(
                    text,
                    "<mrow><mn>{start}</mn><mover accent=\"true\">\
                 <mn style=\"{BAR}\">{repeated}</mn><mo style=\"{UNSEEN}\">‾</mo></mover></mrow>"
                )
            }
            (Markup::Latex, Some((start, repeated))) => {
                write!(text, r"{start}\overline{{{repeated}}}")
            }
            (Markup::Unicode, Some((start, repeated))) if !self.in_line => {
                text.push_str(&start);
                repeated.chars().try_for_each(|digit| write!(text, "{digit}\u{305}"))
            }
            _ if self.has_decimal_comma() => {
                text.write_str(&self.with_decimal_mark(&literal.to_string()))
            }
            _ => literal.write_infix(text),
        };
    }
}

pub(super) fn small_digit(digit: u8) -> char {
    ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'][usize::from(digit)]
}

/// Most of what is printed is one sign or none, for which a call to copy memory costs too much.
#[inline]
pub(super) fn push_short(text: &mut String, more: &str) {
    match more.as_bytes() {
        [] => {}
        &[sign] if sign.is_ascii() => text.push(sign.into()),
        _ => text.push_str(more),
    }
}

/// Moves `template` into `text` as far as its next `$`, and gives the character after that.
#[inline]
pub(super) fn write_to_slot(template: &mut &'static str, text: &mut String) -> Option<u8> {
    // Templates are too short for `split_once` to pay back its set-up.
    let end = template.bytes().position(|byte| byte == b'$').unwrap_or(template.len());
    let (before, after) = template.split_at(end);
    push_short(text, before);
    *template = after.get(2..)?;
    after.as_bytes().get(1).copied()
}

fn ascii(operator: Operator, fixity: Fixity) -> &'static str {
    match (operator, fixity) {
        (And | Xor | Or | Modulo, _) => "$0 $s $1",
        (_, Fixity::Infix(_)) => "$0$s$1",
        (_, Fixity::Prefix) => "$s$0",
        (_, Fixity::Postfix) => "$0$s",
        (_, Fixity::Call(1)) => "$s($0)",
        (_, Fixity::Call(_)) => "$s($0,$1)",
    }
}

fn unicode(operator: Operator, fixity: Fixity, has_small_operand: bool) -> &'static str {
    match (operator, fixity) {
        (Power, _) if has_small_operand => "$0$^",
        (Root, _) if has_small_operand => "$^√$1",
        (Power, _) => "$0^$1",
        (Sqrt, _) => "√$0",
        (Floor, _) => "⌊$0⌋",
        (Ceiling, _) => "⌈$0⌉",
        (_, Fixity::Infix(_)) => "$0 $s $1",
        (_, Fixity::Call(2)) => "$s($0$, $1)",
        _ => ascii(operator, fixity),
    }
}

fn latex(operator: Operator, fixity: Fixity, first_operand: &Item) -> &'static str {
    match (operator, fixity) {
        (Power, _) => "$0^{$1}",
        (Sqrt, _) => r"\sqrt{$0}",
        (Root, _) if matches!(first_operand, Item::Literal(_)) => r"\sqrt[$0]{$1}",
        // Without the braces, a `]` inside the degree would end it.
        (Root, _) => r"\sqrt[{$0}]{$1}",
        (Gamma, _) => r"\Gamma$($0$)",
        (Floor, _) => r"\left\lfloor $0 \right\rfloor",
        (Ceiling, _) => r"\left\lceil $0 \right\rceil",
        (Log, _) => r"\log_{$0}$($1$)",
        (Ln | Lg, _) => r"\$s$($0$)",
        // `\binom` would need a package.
        (_, Fixity::Call(2)) => r"\mathrm{$s}$($0$, $1$)",
        (_, Fixity::Call(_)) => r"\mathrm{$s}$($0$)",
        (_, Fixity::Infix(_)) => "$0 $s $1",
        _ => ascii(operator, fixity),
    }
}

fn mathml(operator: Operator, fixity: Fixity) -> &'static str {
    match (operator, fixity) {
        (Power, _) => "<msup>$0$1</msup>",
        (Sqrt, _) => "<msqrt>$0</msqrt>",
        (Root, _) => "<mroot>$1$0</mroot>",
        (Floor, _) => "<mrow class=\"floor\"><mo>⌊</mo>$0<mo>⌋</mo></mrow>",
        (Ceiling, _) => "<mrow class=\"ceiling\"><mo>⌈</mo>$0<mo>⌉</mo></mrow>",
        (Log, _) => "<mrow><msub><mi>log</mi>$0</msub>$($1$)</mrow>",
        (Modulo, _) => "<mrow>$0<mo lspace=\"0.3em\" rspace=\"0.3em\">$s</mo>$1</mrow>",
        (_, Fixity::Call(2)) => {
            "<mrow><mi mathvariant=\"normal\">$s</mi>$($0<mo>$,</mo>$1$)</mrow>"
        }
        (_, Fixity::Call(_)) => "<mrow><mi mathvariant=\"normal\">$s</mi>$($0$)</mrow>",
        (_, Fixity::Infix(_)) => "<mrow>$0<mo>$s</mo>$1</mrow>",
        (_, Fixity::Prefix) => "<mrow><mo>$s</mo>$0</mrow>",
        (_, Fixity::Postfix) => "<mrow>$0<mo lspace=\"0\" rspace=\"0\">$s</mo></mrow>",
    }
}
