//! Expressions to text. All that is printed, but for MathML, reads back as the same expression.
//!
//! One walk serves every [`Markup`]: `template` says how each operator is written, and `brackets`
//! says which operands must be wrapped.

mod brackets;
mod rpn;
mod template;
#[cfg(test)]
mod tests;
mod typed;
mod value;

use std::{borrow::Cow, fmt};

use smallvec::SmallVec;
use template::{push_short, write_to_slot};
pub(crate) use value::StandIn;

use super::{Dialect, Expr, Item, Region};
use crate::lang::{diagnostic::Span, operator::Operator};

/// A way to write infix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Markup {
    /// `(4+sqrt(4))^4/.4_`
    Ascii,
    /// `(4 + √4)⁴ ÷ .4̅`
    Unicode,
    /// For maths mode. It needs no package.
    Latex,
    /// One element, to go inside `<math>`.
    MathMl,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Printer<'a> {
    pub markup: Markup,
    /// Whether the double factorial is `4!!`, rather than `dfact(4)`.
    pub double_bang: bool,
    /// Shows each sign between its operands, where their order is the lesson: `÷` for a fraction,
    /// and in Unicode `^` and `.4_` for the small digits and the bar. Even in ASCII, a negative
    /// operand is then in brackets.
    pub in_line: bool,
    /// Whether `4+4%` is printed as `4+(4%)`, since on a calculator it has another reading.
    pub guards_percent: bool,
    /// Whether brackets that were typed are printed even where they are not needed.
    pub keeps_brackets: bool,
    /// Whose signs to use. ASCII is the same in every region.
    pub region: Region,
    /// By node. It may be short.
    pub stand_ins: &'a [Option<StandIn>],
    /// Nodes whose parts are put in brackets, although they need none.
    pub bracketed: &'a [usize],
}

/// Something still to be printed.
enum Pending {
    Node(usize),
    /// The rest of the template of the operator at a node.
    Template(&'static str, usize, Operator),
    EndOfFocus,
}

impl Printer<'static> {
    pub fn new(markup: Markup) -> Self {
        Self {
            markup,
            double_bang: true,
            in_line: false,
            guards_percent: false,
            keeps_brackets: false,
            region: Region::current(),
            stand_ins: &[],
            bracketed: &[],
        }
    }

    /// For text that must read back in `dialect`, even if its rules forbid the expression.
    pub fn for_dialect(markup: Markup, dialect: Dialect) -> Self {
        Self {
            double_bang: dialect.double_factorial,
            guards_percent: dialect.is_calculator,
            ..Self::new(markup)
        }
    }
}

impl Printer<'_> {
    pub fn print(&self, expr: &Expr) -> String {
        self.print_finding(expr, expr.root()).0
    }

    /// The text, and where in it the part that node `focus` completes is.
    pub fn print_finding(&self, expr: &Expr, focus: usize) -> (String, Span) {
        let mut text = String::with_capacity(4 * expr.nodes().len());
        let (mut found, (open, close)) = (Span::default(), self.brackets(expr));
        let mut pending: SmallVec<[Pending; 32]> = SmallVec::new();
        let is_wrapped = self.was_typed_in_brackets(expr, expr.root());
        if is_wrapped {
            push_short(&mut text, open);
        }
        pending.push(Pending::Node(expr.root()));
        while let Some(next) = pending.pop() {
            let (mut template, index, operator) = match next {
                Pending::EndOfFocus => {
                    found.end = text.len();
                    continue;
                }
                Pending::Template(rest, index, operator) => (rest, index, operator),
                Pending::Node(index) => {
                    if index == focus {
                        found.start = text.len();
                        pending.push(Pending::EndOfFocus);
                    }
                    let Some(operator) = self.operator_at(expr, index) else {
                        self.write_leaf(expr, index, &mut text);
                        continue;
                    };
                    (self.template(expr, index, operator), index, operator)
                }
            };
            while let Some(slot) = write_to_slot(&mut template, &mut text) {
                match slot {
                    b's' => push_short(&mut text, self.sign(operator)),
                    b'^' => text.extend(self.small_operand(expr, index)),
                    b',' => text.push(if self.has_decimal_comma() { ';' } else { ',' }),
                    b'(' => push_short(&mut text, open),
                    b')' => push_short(&mut text, close),
                    _ => {
                        let position = usize::from(slot == b'1');
                        let operand = expr.operand(index, position);
                        // Half of all nodes are numbers, which need not wait their turn.
                        if operand != focus && self.is_bare_number(expr, operand) {
                            self.write_leaf(expr, operand, &mut text);
                            continue;
                        }
                        if !template.is_empty() {
                            pending.push(Pending::Template(template, index, operator));
                        }
                        if self.needs_brackets(expr, index, position) {
                            push_short(&mut text, open);
                            pending.push(Pending::Template("$)", index, operator));
                        }
                        pending.push(Pending::Node(operand));
                        break;
                    }
                }
            }
        }
        if is_wrapped {
            push_short(&mut text, close);
        }
        (text, found)
    }

    /// The same line in MathML, with the class `next` on the part that node `focus` completes.
    pub fn typeset_marking(&self, expr: &Expr, focus: usize) -> String {
        let (math, part) = Self { markup: Markup::MathMl, ..*self }.print_finding(expr, focus);
        let (before, after) = (&math[..part.start], &math[part.end..]);
        format!("{before}<mrow class=\"next\">{}</mrow>{after}", part.of(&math))
    }

    fn write_leaf(&self, expr: &Expr, index: usize, text: &mut String) {
        if let Some(stand_in) = self.stand_in(index) {
            let value = self.with_decimal_mark(&stand_in.text);
            match self.markup {
                Markup::MathMl => text.extend(["<mn>", &value.replace('-', "−"), "</mn>"]),
                _ => text.push_str(&value),
            }
        } else if let Item::Literal(literal) = &expr.nodes()[index].item {
            self.write_literal(literal, text);
        }
    }

    #[inline]
    fn is_bare_number(&self, expr: &Expr, index: usize) -> bool {
        expr.operator_at(index).is_none()
            && self.stand_in(index).is_none()
            && !self.was_typed_in_brackets(expr, index)
    }

    fn has_decimal_comma(&self) -> bool {
        self.markup != Markup::Ascii && self.region.has_decimal_comma()
    }

    fn with_decimal_mark<'t>(&self, number: &'t str) -> Cow<'t, str> {
        if !self.has_decimal_comma() {
            return number.into();
        }
        // Without the braces, LaTeX sets a space after the comma.
        number.replace('.', if self.markup == Markup::Latex { "{,}" } else { "," }).into()
    }

    /// The operator that is printed for node `index`, if one is.
    #[inline]
    fn operator_at(&self, expr: &Expr, index: usize) -> Option<Operator> {
        expr.operator_at(index).filter(|_| self.stand_in(index).is_none())
    }

    #[inline]
    fn stand_in(&self, index: usize) -> Option<&StandIn> {
        self.stand_ins.get(index)?.as_ref()
    }
}

impl Expr {
    /// ASCII infix, with only the brackets that are needed.
    pub fn infix(&self) -> String {
        Printer::new(Markup::Ascii).print(self)
    }

    /// ASCII infix without any bracket, which may well mean something else.
    pub fn unbracketed(&self) -> String {
        self.infix().replace(['(', ')'], "")
    }

    /// Whether operand number `position` of node `parent` needs brackets in ASCII infix.
    pub fn needs_brackets(&self, parent: usize, position: usize) -> bool {
        Printer::new(Markup::Ascii).needs_brackets(self, parent, position)
    }
}

impl fmt::Display for Expr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.infix())
    }
}
