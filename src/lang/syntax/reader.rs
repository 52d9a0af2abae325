//! Reading an expression in whichever notation it was typed.

use serde::Deserialize;

use super::{
    dialect::Dialect,
    error::{Mistake, SyntaxError},
    expr::Expr,
    grammar::{self, Parsed, statement::span_of},
    lexer::{Kind, Lexeme, lex_with_comment},
    lower::Lowering,
    names::Names,
    scope::Scope,
    spelling::{self, Cursor},
    stack_word::StackWord,
    tree::Tree,
    wording::diagnose,
};
use crate::lang::{
    diagnostic::{Diagnostic, Span},
    operator::Operator,
};

pub(crate) const MAX_LINE_BYTES: usize = 100_000;

/// How a line is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "session", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Notation {
    /// Whichever fits the line
    #[default]
    Auto,
    /// Operators between their values: (4+4!)/4
    Infix,
    /// Operators after their values: 4,4!+4/ or 4 4 ! + 4 /
    Rpn,
}

/// An expression, and how its text was understood.
#[derive(Clone, Debug)]
pub(crate) struct Reading {
    pub expr: Expr,
    /// Never [`Notation::Auto`].
    pub notation: Notation,
    /// How each spelling with two readings was read.
    pub notes: Vec<String>,
    pub tree: Tree,
}

/// What a line does to a stack that lasts from line to line.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "session"), expect(dead_code))]
pub(crate) struct StackChange {
    /// How many values stay as they are, at the bottom.
    pub kept: usize,
    /// The values that then stand on those, from the lowest.
    pub pushed: Vec<Expr>,
    pub notes: Vec<String>,
}

/// All that the meaning of a text depends on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reader<'a> {
    pub dialect: Dialect,
    pub notation: Notation,
    pub names: &'a Names,
}

impl Reader<'static> {
    /// Detects the notation, and knows no names.
    pub fn new(dialect: Dialect) -> Self {
        Self { dialect, notation: Notation::Auto, names: Names::NONE }
    }
}

impl<'a> Reader<'a> {
    pub fn expression(&self, text: &str) -> Result<Reading, Diagnostic> {
        let scope = self.scope();
        let read = lex_line(text).and_then(|(lexemes, comment)| {
            Source { text, lexemes: &lexemes, comment, scope }.read(self.notation)
        });
        read.map_err(|mistakes| diagnose(mistakes, text, scope))
    }

    pub(super) fn scope(&self) -> Scope<'a> {
        Scope::new(self.dialect, self.names)
    }
}

/// The separate mistakes of a text, from the left. It is never empty.
pub(super) type Mistakes = Vec<Mistake>;

/// The lexemes of a line, and its comment.
pub(super) fn lex_line(text: &str) -> Result<(Vec<Lexeme>, Option<Span>), Mistakes> {
    if text.len() > MAX_LINE_BYTES {
        return Err(vec![SyntaxError::LineTooLong.at(Span::default())]);
    }
    Ok(lex_with_comment(text))
}

/// One way to spell an expression.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Spelling {
    Infix,
    Compact,
    /// `||` joins, or else is two bitwise ors.
    Spaced {
        bars_join: bool,
    },
}

const SPACED: Spelling = Spelling::Spaced { bars_join: true };

/// The part of a line that is one expression.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub text: &'a str,
    pub lexemes: &'a [Lexeme],
    pub comment: Option<Span>,
    pub scope: Scope<'a>,
}

impl<'a> Source<'a> {
    pub fn read(self, notation: Notation) -> Result<Reading, Mistakes> {
        let Some(last) = self.lexemes.last() else {
            return Err(vec![SyntaxError::NoExpression.at(Span::default())]);
        };
        let as_infix = || self.read_as(Spelling::Infix);
        match notation {
            Notation::Infix => as_infix(),
            Notation::Rpn => self.read_rpn(),
            // Infix never ends in a sign that takes two values, so RPN is tried first.
            Notation::Auto if matches!(last.kind, Kind::Sign(sign) if sign.arity() == 2) => self
                .read_rpn()
                .or_else(|rpn| as_infix().map_err(|infix| self.likelier(infix, rpn, false))),
            Notation::Auto => as_infix()
                .or_else(|infix| self.read_rpn().map_err(|rpn| self.likelier(infix, rpn, false))),
        }
    }

    /// Reads a line that works on `stack`, and may leave any number of values.
    ///
    /// It is spaced RPN if that needs nothing from the stack, else infix if it can be, and else RPN
    /// that draws on the stack. So `4 + 4` is 8, whatever the stack holds.
    pub fn read_on_stack(
        self,
        notation: Notation,
        stack: &'a [&'a Expr],
    ) -> Result<StackChange, Mistakes> {
        let run = |spelling, below| {
            let (lowering, Parsed { notes, .. }) = self.lower(spelling, below)?;
            let (untouched, pushed) = lowering.into_stack();
            Ok(StackChange { kept: stack.len() - below.len() + untouched, pushed, notes })
        };
        // `4.5+` adds 4.5, as on a calculator, unless a comma shows that the line is compact.
        let has_comma = self.lexemes.iter().any(|lexeme| lexeme.kind == Kind::Comma);
        let (first, second) = match has_comma && !self.has_spaces() {
            true => (Spelling::Compact, SPACED),
            false => (SPACED, Spelling::Compact),
        };
        let as_rpn = || {
            run(first, stack)
                .or_else(|first| run(second, stack).map_err(|second| further(first, second)))
        };
        match notation {
            Notation::Infix => run(Spelling::Infix, &[]),
            Notation::Rpn => as_rpn(),
            Notation::Auto => match self.has_spaces().then(|| run(SPACED, &[])) {
                Some(Ok(change)) => Ok(change),
                _ => run(Spelling::Infix, &[])
                    .or_else(|infix| as_rpn().map_err(|rpn| self.likelier(infix, rpn, true))),
            },
        }
    }

    /// The spellings count the values and signs of a line differently, so at most one balances.
    fn read_rpn(self) -> Result<Reading, Mistakes> {
        if !self.has_spaces() {
            return self.read_as(Spelling::Compact).or_else(|compact| {
                // A lone number or name is also spaced RPN, with nothing to put a space between.
                let is_lone = |one: &Reading| one.tree.nodes()[0].span == span_of(self.lexemes);
                self.read_as(SPACED).ok().filter(is_lone).ok_or(compact)
            });
        }
        self.read_as(SPACED).or_else(|spaced| {
            let has_bars = self.lexemes.iter().any(|one| one.kind == Kind::Sign(Operator::Or));
            match has_bars.then(|| self.read_as(Spelling::Spaced { bars_join: false })) {
                Some(Ok(reading)) => Ok(reading),
                _ => self.read_as(Spelling::Compact).map_err(|compact| further(spaced, compact)),
            }
        })
    }

    fn read_as(self, spelling: Spelling) -> Result<Reading, Mistakes> {
        let (lowering, Parsed { tree, notes, .. }) = self.lower(spelling, &[])?;
        let expr = lowering.into_expr(span_of(self.lexemes)).map_err(|mistake| vec![mistake])?;
        let notation = if spelling == Spelling::Infix { Notation::Infix } else { Notation::Rpn };
        Ok(Reading { expr, notation, notes, tree: Tree { comment: self.comment, ..tree } })
    }

    fn lower(
        self,
        spelling: Spelling,
        below: &'a [&'a Expr],
    ) -> Result<(Lowering<'a>, Parsed), Mistakes> {
        let (text, cursor) = (self.text, Cursor::new(self.text, self.lexemes, self.scope));
        let mut parsed = match spelling {
            Spelling::Infix => {
                grammar::infix(text, spelling::infix(cursor).map_err(|deep| vec![deep])?)
            }
            Spelling::Compact => grammar::rpn(text, spelling::compact(cursor)),
            Spelling::Spaced { bars_join } => {
                grammar::rpn(text, spelling::spaced(cursor, bars_join))
            }
        };
        // RPN is still run up to its first misspelling, in case the stack runs out before that.
        if spelling != Spelling::Infix || parsed.mistakes.is_empty() {
            match Lowering::run(&parsed.tree, text, self.scope, below) {
                Ok(lowering) if parsed.mistakes.is_empty() => return Ok((lowering, parsed)),
                Ok(_) => {}
                Err(mistake) => parsed.mistakes.insert(0, mistake),
            }
        }
        Err(parsed.mistakes)
    }

    fn has_spaces(self) -> bool {
        self.lexemes.iter().skip(1).any(|lexeme| !lexeme.touches)
    }

    /// The mistakes of the notation that the writer most likely meant.
    fn likelier(self, infix: Mistakes, rpn: Mistakes, has_stack: bool) -> Mistakes {
        let is_bracket = |one: &Lexeme| matches!(one.kind, Kind::Open(_) | Kind::Close(_));
        let is_surely_infix = self.lexemes.iter().any(is_bracket)
            || infix
                .iter()
                .all(|it| it.error.is_limit() || matches!(it.error, SyntaxError::Habit(_)));
        let starts_like_rpn = |first: &Lexeme| {
            matches!(first.kind, Kind::Digits | Kind::Point)
                || StackWord::from_word(first.span.of(self.text)).is_some()
        };
        let wins_a_tie = has_stack || self.lexemes.first().is_some_and(starts_like_rpn);
        if !is_surely_infix && reach(&rpn) + usize::from(wins_a_tie) > reach(&infix) {
            rpn
        } else {
            infix
        }
    }
}

/// How far a line is sound, when it is read in the way that gave `mistakes`.
fn reach(mistakes: &Mistakes) -> usize {
    mistakes.first().map_or(0, |first| first.span.end)
}

fn further(first: Mistakes, second: Mistakes) -> Mistakes {
    if reach(&second) > reach(&first) { second } else { first }
}

#[cfg(test)]
mod tests;
