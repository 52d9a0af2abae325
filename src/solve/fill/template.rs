//! Reading a template. The language's own parser reads it with a `1` in each `_` and a `+` in each
//! `?`, so a template may be spelt in every way that an expression may.

use std::str::FromStr;

use super::{
    error::{FillError, MAX_TOKENS},
    token::{Pair, TemplateToken},
};
use crate::lang::{
    diagnostic::{Diagnostic, Span},
    operator::{Fixity, Operator},
    rules::RuleSet,
    syntax::{Dialect, Expr, Item, Literal, Notation, Reader, Style},
};

/// A line of infix with holes: `?` for an operator, and `_` for a digit or a tile.
#[derive(Clone, Debug)]
pub(crate) struct Template {
    /// The last is [`TemplateToken::End`].
    pub(super) tokens: Vec<TemplateToken>,
}

impl FromStr for Template {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        let line = text.split('#').next().unwrap_or_default().replace("==", "= ");
        if let Some(at) = line.find(" !=") {
            return Err(FillError::Inequality(Span::new(at + 1, at + 3)).into());
        }
        let (mut tokens, mut start) = (Vec::new(), 0);
        for side in line.split('=') {
            if start > 0 {
                tokens.push(TemplateToken::Equals);
            }
            Side::read(side, &mut tokens).map_err(|error| error.shifted(start))?;
            start += side.len() + 1;
        }
        if tokens.len() > MAX_TOKENS {
            return Err(FillError::TooLong.into());
        }
        tokens.push(TemplateToken::End);
        Ok(Self { tokens })
    }
}

/// Reads plain infix, with no rule set.
pub(super) fn read(text: &str) -> Result<Expr, Diagnostic> {
    thread_local!(static DIALECT: Dialect = RuleSet::unrestricted().dialect());
    let reader = Reader { notation: Notation::Infix, ..Reader::new(DIALECT.with(|one| *one)) };
    Ok(reader.expression(text)?.expr)
}

/// One side of `=`, on its way from an expression back to tokens.
struct Side<'a> {
    text: &'a str,
    expr: &'a Expr,
    tokens: &'a mut Vec<TemplateToken>,
    /// The places of the holes that no token stands for yet.
    holes: Vec<usize>,
}

impl Side<'_> {
    fn read(text: &str, tokens: &mut Vec<TemplateToken>) -> Result<(), Diagnostic> {
        if text.trim().is_empty() {
            return Err(FillError::EmptySide(Span::new(0, text.len())).into());
        }
        let misplaced = |at: usize| {
            let span = Span::new(at, at + 1);
            let is_sign = span.of(text) == "?";
            if is_sign { FillError::MisplacedSign(span) } else { FillError::MisplacedBlank(span) }
        };
        if let Some(at) = sign_without_value(text) {
            return Err(misplaced(at).into());
        }
        let expr = &read(&text.replace('_', "1").replace('?', "+"))?;
        if expr.nodes().len() > MAX_TOKENS {
            return Err(FillError::TooLong.into());
        }
        let holes = text.match_indices(['_', '?']).map(|(at, _)| at).collect();
        let mut side = Side { text, expr, tokens, holes };
        side.write(expr.root(), false)?;
        side.holes.first().map_or(Ok(()), |&at| Err(misplaced(at).into()))
    }

    /// The recursion is no deeper than [`MAX_TOKENS`].
    fn write(&mut self, index: usize, needs_brackets: bool) -> Result<(), FillError> {
        let node = &self.expr.nodes()[index];
        // A fraction bar or a superscript groups as brackets do.
        let is_grouped = node.extent.of(self.text).starts_with(['(', '['])
            || node.item.arity() > 0 && index != self.expr.root();
        let is_bracketed = needs_brackets || is_grouped && self.expr.is_one_piece(index);
        self.tokens.extend(is_bracketed.then_some(TemplateToken::Open(Pair::Given)));
        match &node.item {
            Item::Literal(literal) => self.write_number(literal, node.span)?,
            Item::Operator(operator) => self.write_operation(index, *operator)?,
        }
        self.tokens.extend(is_bracketed.then_some(TemplateToken::Close(Pair::Given)));
        Ok(())
    }

    fn write_operation(&mut self, index: usize, operator: Operator) -> Result<(), FillError> {
        let (expr, operands) = (self.expr, self.expr.operands(index));
        let node = &expr.nodes()[index];
        let write_operand = |side: &mut Self, position: usize| {
            side.write(operands[position], expr.needs_brackets(index, position))
        };
        match operator.row().fixity {
            Fixity::Infix(_) => {
                write_operand(self, 0)?;
                let is_hole = node.span.of(self.text) == "?";
                self.holes.retain(|&at| !is_hole || at != node.span.start);
                self.tokens.push(if is_hole {
                    TemplateToken::Sign
                } else {
                    TemplateToken::Infix(operator)
                });
                write_operand(self, 1)
            }
            Fixity::Postfix => {
                write_operand(self, 0)?;
                self.tokens.push(TemplateToken::Postfix(operator));
                Ok(())
            }
            Fixity::Call(count)
                if count > 1
                    || node.style != Style::Bare
                    || expr.operator_at(operands[0]) == Some(Operator::Negate) =>
            {
                for position in 0..count {
                    self.tokens.push(if position == 0 {
                        TemplateToken::Call(operator)
                    } else {
                        TemplateToken::Comma
                    });
                    write_operand(self, position)?;
                }
                self.tokens.push(TemplateToken::Close(Pair::Given));
                Ok(())
            }
            Fixity::Prefix | Fixity::Call(_) => {
                self.tokens.push(TemplateToken::Prefix(operator));
                write_operand(self, 0)
            }
        }
    }

    fn write_number(&mut self, literal: &Literal, span: Span) -> Result<(), FillError> {
        if matches!(literal.before_point(), [0, _, ..]) {
            return Err(FillError::LeadingZero(span));
        }
        let typed = span.of(self.text);
        let has_blanks = typed.contains('_') && typed.chars().all(|c| "0123456789.,_".contains(c));
        if has_blanks {
            self.holes.retain(|at| !span.range().contains(at));
        }
        let plain = literal.to_string();
        let spelling = if has_blanks { typed } else { plain.trim_end_matches('_') };
        self.tokens.extend(spelling.bytes().map(|byte| match byte {
            b'_' => TemplateToken::Blank,
            b'.' | b',' => TemplateToken::Point,
            digit => TemplateToken::Piece((digit - b'0').into()),
        }));
        if literal.recurring() > 0 {
            self.tokens.push(TemplateToken::Recurring(literal.recurring()));
        }
        Ok(())
    }
}

/// The place of a `?` that plainly lacks a value beside it, which the parser would call a `+`.
fn sign_without_value(text: &str) -> Option<usize> {
    text.match_indices('?').map(|(at, _)| at).find(|&at| {
        let before = text[..at].trim_end().chars().next_back();
        let after = text[at + 1..].trim_start().chars().next();
        before.is_none_or(|sign| "?+-*/^([,×÷−".contains(sign))
            || after.is_none_or(|sign| "?+*/^)],×÷!".contains(sign))
    })
}
