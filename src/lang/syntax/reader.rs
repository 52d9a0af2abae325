//! Reading an expression in whichever notation it was typed.

use serde::Deserialize;

use super::{
    ambiguity::assumptions,
    dialect::Dialect,
    error::{Habit, Mistake, SyntaxError},
    expr::Expr,
    grammar::{self, Parsed, statement::span_of},
    lexer::{Lexeme, LexemeKind, lex_with_comment},
    lower::Lowering,
    names::Names,
    scope::Scope,
    spelling::{self, Cursor},
    stack_word::StackWord,
    tree::Tree,
    wording::{diagnose, note},
};
use crate::lang::{
    diagnostic::{Diagnostic, Message, Span},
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
    pub notes: Vec<Message>,
    pub tree: Tree,
}

/// What a line does to a stack that lasts from line to line.
#[derive(Clone, Debug)]
pub(crate) struct StackChange {
    /// How many values stay as they are, at the bottom.
    pub kept: usize,
    /// The values that then stand on those, from the lowest.
    pub pushed: Vec<Expr>,
    pub notes: Vec<Message>,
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
        self.expression_in(text, Span::new(0, text.len()))
    }

    /// Reads only `part` of `text`. Every span in the result is a place in the whole text.
    pub fn expression_in(&self, text: &str, part: Span) -> Result<Reading, Diagnostic> {
        let (scope, text) = (self.scope(), text.get(..part.end).unwrap_or(text));
        let read = lex_line(part.of(text)).and_then(|(mut lexemes, _)| {
            lexemes.iter_mut().for_each(|lexeme| lexeme.span = lexeme.span.shifted(part.start));
            ExpressionText { text, lexemes: &lexemes, scope }.read(self.notation)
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
    Spaced,
}

/// The part of a line that is one expression.
#[derive(Clone, Copy)]
pub(super) struct ExpressionText<'a> {
    pub text: &'a str,
    pub lexemes: &'a [Lexeme],
    pub scope: Scope<'a>,
}

impl<'a> ExpressionText<'a> {
    pub fn read(self, notation: Notation) -> Result<Reading, Mistakes> {
        let Some(last) = self.lexemes.last() else {
            return Err(vec![SyntaxError::NoExpression.at(Span::default())]);
        };
        let as_infix = || self.read_as(Spelling::Infix);
        let read = match notation {
            Notation::Infix => as_infix(),
            Notation::Rpn => self.read_rpn(),
            // Infix never ends in a sign that takes two values, so RPN is tried first.
            Notation::Auto if matches!(last.kind, LexemeKind::Sign(sign) if sign.arity() == 2) => {
                self.read_rpn()
                    .or_else(|rpn| as_infix().map_err(|infix| self.likelier(infix, rpn, false)))
            }
            Notation::Auto => {
                as_infix().or_else(|infix| self.or_rpn(infix, || self.read_rpn(), false))
            }
        };
        read.map_err(|mistakes| self.habit().map_or(mistakes, |habit| vec![habit]))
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
            let (lowering, _, notes) = self.lower(spelling, below)?;
            let (untouched, pushed) = lowering.into_stack();
            Ok(StackChange { kept: stack.len() - below.len() + untouched, pushed, notes })
        };
        // `4.5+` adds 4.5, as on a calculator, unless a comma shows that the line is compact.
        let has_comma = self.lexemes.iter().any(|lexeme| lexeme.kind == LexemeKind::Comma);
        let (first, second) = if has_comma && !self.has_spaces() {
            (Spelling::Compact, Spelling::Spaced)
        } else {
            (Spelling::Spaced, Spelling::Compact)
        };
        let as_rpn = || {
            run(first, stack)
                .or_else(|first| run(second, stack).map_err(|second| further(first, second)))
        };
        let is_spaced = self.has_spaces() && !self.has_written_fraction();
        let read = match notation {
            Notation::Infix => run(Spelling::Infix, &[]),
            Notation::Rpn => as_rpn(),
            Notation::Auto => match is_spaced.then(|| run(Spelling::Spaced, &[])) {
                Some(Ok(change)) => Ok(change),
                _ => run(Spelling::Infix, &[]).or_else(|infix| self.or_rpn(infix, as_rpn, true)),
            },
        };
        read.map_err(|mistakes| self.habit().map_or(mistakes, |habit| vec![habit]))
    }

    /// The spellings count the values and signs of a line differently, so at most one balances.
    fn read_rpn(self) -> Result<Reading, Mistakes> {
        if !self.has_spaces() {
            return self.read_as(Spelling::Compact).or_else(|compact| {
                // A lone number or name is also spaced RPN, with nothing to put a space between.
                let is_lone = |one: &Reading| one.tree.nodes()[0].span == span_of(self.lexemes);
                self.read_as(Spelling::Spaced).ok().filter(is_lone).ok_or(compact)
            });
        }
        self.read_as(Spelling::Spaced).or_else(|spaced| {
            self.read_as(Spelling::Compact).map_err(|compact| further(spaced, compact))
        })
    }

    fn read_as(self, spelling: Spelling) -> Result<Reading, Mistakes> {
        let (lowering, tree, notes) = self.lower(spelling, &[])?;
        let expr = lowering.into_expr(span_of(self.lexemes)).map_err(|mistake| vec![mistake])?;
        let notation = if spelling == Spelling::Infix { Notation::Infix } else { Notation::Rpn };
        Ok(Reading { expr, notation, notes, tree })
    }

    /// The stages of reading, from lexemes to flat expressions on top of the values `below`.
    fn lower(
        self,
        spelling: Spelling,
        below: &'a [&'a Expr],
    ) -> Result<(Lowering<'a>, Tree, Vec<Message>), Mistakes> {
        let Self { text, scope, .. } = self;
        let respelt = (scope.dialect.decimal_comma && spelling != Spelling::Compact)
            .then(|| spelling::with_decimal_commas(text, self.lexemes, scope));
        let cursor = Cursor::new(text, respelt.as_deref().unwrap_or(self.lexemes), scope);
        let Parsed { tree, mut mistakes } = match spelling {
            Spelling::Infix => {
                grammar::infix(text, spelling::infix(cursor).map_err(|deep| vec![deep])?)
            }
            Spelling::Compact => grammar::rpn(spelling::compact(cursor)),
            Spelling::Spaced => grammar::rpn(spelling::spaced(cursor)),
        };
        let is_infix = spelling == Spelling::Infix;
        if !mistakes.is_empty() {
            // RPN is still run up to its first misspelling, in case the stack runs out before that.
            if !is_infix && let Err(earlier) = Lowering::run(&tree, text, scope, below) {
                mistakes.insert(0, earlier);
            }
            return Err(mistakes);
        }
        let lowering = Lowering::run(&tree, text, scope, below).map_err(|it| vec![it])?;
        let assumed = match spelling {
            Spelling::Compact => Vec::new(),
            _ => assumptions(&tree, text, scope.dialect, is_infix).map_err(|it| vec![it])?,
        };
        let notes = assumed.iter().map(|&assumption| note(assumption, text, &tree)).collect();
        Ok((lowering, tree, notes))
    }

    fn has_spaces(self) -> bool {
        self.lexemes.iter().skip(1).any(|lexeme| !lexeme.touches)
    }

    /// Whether the line has a fraction such as the `4/5` of `3 4/5`.
    fn has_written_fraction(self) -> bool {
        self.lexemes.array_windows().any(|[top, bar, bottom]: &[Lexeme; 3]| {
            [top.kind, bar.kind, bottom.kind]
                == [LexemeKind::Digits, LexemeKind::Sign(Operator::Divide), LexemeKind::Digits]
                && bar.touches
                && bottom.touches
        })
    }

    /// Tries RPN on a line that is no infix. Infix with two readings is not given a third.
    fn or_rpn<T>(
        self,
        infix: Mistakes,
        as_rpn: impl FnOnce() -> Result<T, Mistakes>,
        has_stack: bool,
    ) -> Result<T, Mistakes> {
        if infix.iter().any(|mistake| matches!(mistake.error, SyntaxError::Ambiguous { .. })) {
            return Err(infix);
        }
        as_rpn().map_err(|rpn| self.likelier(infix, rpn, has_stack))
    }

    /// The habit from another calculator that explains why the line cannot be read, if one does.
    fn habit(self) -> Option<Mistake> {
        Habit::in_line(self.text, self.lexemes).or_else(|| {
            let open =
                self.lexemes.iter().position(|one| matches!(one.kind, LexemeKind::Open(_)))?;
            let close = self.lexemes.iter().rposition(is_bracket)?;
            // Each lexeme after an opening bracket takes that bracket's place, and its spacing.
            let (mut bare, mut touches) = (Vec::new(), true);
            for &lexeme in self.lexemes {
                touches &= lexeme.touches;
                if !is_bracket(&lexeme) {
                    bare.push(Lexeme { touches, ..lexeme });
                    touches = true;
                }
            }
            let ends_in_sign =
                matches!(self.lexemes.last()?.kind, LexemeKind::Sign(sign) if sign.arity() == 2);
            let is_rpn = ends_in_sign
                && !self.lexemes[open].touches
                && ExpressionText { lexemes: &bare, ..self }.read_as(Spelling::Spaced).is_ok();
            let brackets = span_of(&self.lexemes[open..=close]);
            is_rpn.then(|| SyntaxError::Habit(Habit::BracketsInRpn).at(brackets))
        })
    }

    /// The mistakes of the notation that the writer most likely meant.
    fn likelier(self, infix: Mistakes, rpn: Mistakes, has_stack: bool) -> Mistakes {
        let is_surely_infix = self.lexemes.iter().any(is_bracket)
            || infix
                .iter()
                .all(|it| it.error.is_limit() || matches!(it.error, SyntaxError::Habit(_)));
        let starts_like_rpn = |first: &Lexeme| {
            matches!(first.kind, LexemeKind::Digits | LexemeKind::Point)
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

fn is_bracket(lexeme: &Lexeme) -> bool {
    matches!(lexeme.kind, LexemeKind::Open(_) | LexemeKind::Close(_))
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
