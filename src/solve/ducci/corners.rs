//! Reads a list of corners.

use std::collections::BTreeSet;

use super::error::GameError;
use crate::lang::{
    budget::Budget,
    diagnostic::{Diagnostic, Span, excerpt},
    eval,
    number::Number,
    operator::{Fixity, Operator},
    rules::RuleSet,
    syntax::{Lexeme, LexemeKind, Names, Notation, Reader, lex},
};

pub(super) const MIN: usize = 3;
pub(super) const MAX: usize = 10_000;

pub(crate) fn check_count(count: usize) -> Result<(), Diagnostic> {
    match count {
        ..MIN => Err(GameError::TooFewCorners(count).into()),
        MIN..=MAX => Ok(()),
        _ => Err(GameError::TooManyCorners.into()),
    }
}

/// Corners as they were typed, on one line or several.
#[derive(Debug, Default)]
pub(crate) struct Corners {
    pub values: Vec<Number>,
    /// Whether one was written with a point.
    pub has_decimals: bool,
    /// How doubtful spellings were read.
    pub notes: BTreeSet<String>,
}

impl Corners {
    /// Adds the corners of `line`. Each is infix, under no rules.
    pub fn read(&mut self, line: &str, names: &Names, budget: &Budget) -> Result<(), Diagnostic> {
        let rules = RuleSet::unrestricted();
        let reader = Reader { dialect: rules.dialect(), notation: Notation::Infix, names };
        let mut lexemes = lex(line);
        for semicolon in lexemes.iter_mut().filter(|one| one.span.of(line) == ";") {
            semicolon.kind = LexemeKind::Comma;
        }
        let spans = split(without_outer_brackets(&lexemes))?;
        self.has_decimals |= lexemes.iter().any(|lexeme| lexeme.kind == LexemeKind::Point);
        self.notes.extend(doubt_about_commas(line, &spans).map(str::to_owned));
        for span in spans {
            budget.check()?;
            check_count(MIN.max(self.values.len() + 1))?;
            let text = span.of(line);
            let in_line = |error: Diagnostic| error.shifted(span.start);
            let reading =
                reader.expression(text).map_err(|error| in_line(explain_word(error, text)))?;
            self.values.push(eval::evaluate(&reading.expr, &rules, budget).map_err(in_line)?.value);
            self.notes.extend(reading.notes.iter().map(ToString::to_string));
        }
        Ok(())
    }
}

/// The reader would take a stray word, or the `e` of `1e9`, for a misspelt function.
fn explain_word(error: Diagnostic, text: &str) -> Diagnostic {
    if let Some((size, power)) = text.split_once(['e', 'E'])
        && text.parse::<f64>().is_ok()
    {
        let power = power.trim_start_matches('+');
        return error.with_help(format!("write it as {}", excerpt(&format!("{size}*10^{power}"))));
    }
    if !text.chars().all(char::is_alphabetic) {
        return error;
    }
    GameError::NotANumber(text).into()
}

/// In `1,5 2,5 3` or `1,000 2,000 3`, the commas were probably not meant to separate.
fn doubt_about_commas(line: &str, spans: &[Span]) -> Option<&'static str> {
    let mut gaps = spans.windows(2).map(|pair| Span::new(pair[0].end, pair[1].start).of(line));
    (gaps.clone().any(|gap| gap == ",") && gaps.any(|gap| gap != ",")).then_some(
        "every comma separates two corners; write a decimal as 1.5, and a thousand as 1000",
    )
}

/// Each lexeme, with whether it is outside all brackets.
fn levels(lexemes: &[Lexeme]) -> impl Iterator<Item = (&Lexeme, bool)> {
    // A bracket that is never closed holds nothing, so that the error is about the bracket.
    let last_close = lexemes.iter().rposition(|lexeme| matches!(lexeme.kind, LexemeKind::Close(_)));
    lexemes.iter().enumerate().scan(0usize, move |depth, (index, lexeme)| {
        let is_outside = *depth == 0;
        match lexeme.kind {
            LexemeKind::Open(_) if Some(index) < last_close => *depth += 1,
            LexemeKind::Close(_) => *depth = depth.saturating_sub(1),
            _ => {}
        }
        Some((lexeme, is_outside))
    })
}

/// Books and programs write a list as `(1, 2, 3, 4)` or `[1, 2, 3, 4]`.
fn without_outer_brackets(lexemes: &[Lexeme]) -> &[Lexeme] {
    match lexemes {
        [Lexeme { kind: LexemeKind::Open(open), .. }, inside @ .., last]
            if last.kind == LexemeKind::Close(*open)
                && levels(lexemes).skip(1).all(|(_, is_outside)| !is_outside)
                && split(inside).is_ok_and(|corners| corners.len() >= MIN) =>
        {
            inside
        }
        _ => lexemes,
    }
}

/// Splits at commas and spaces, but not inside brackets or round an operator.
fn split(lexemes: &[Lexeme]) -> Result<Vec<Span>, Diagnostic> {
    let mut corners: Vec<Span> = Vec::new();
    let mut previous = LexemeKind::Comma;
    for (index, (lexeme, is_outside)) in levels(lexemes).enumerate() {
        let is_comma = is_outside && lexeme.kind == LexemeKind::Comma;
        let goes_on = || {
            lexeme.touches
                || wants_operand(previous)
                || joins_backward(lexeme.kind, lexemes.get(index + 1))
        };
        match corners.last_mut() {
            _ if is_comma && previous == LexemeKind::Comma => {
                return Err(GameError::MissingCorner(lexeme.span).into());
            }
            _ if is_comma => {}
            Some(corner) if !is_outside || previous != LexemeKind::Comma && goes_on() => {
                *corner = corner.to(lexeme.span);
            }
            _ => corners.push(lexeme.span),
        }
        previous = lexeme.kind;
    }
    Ok(corners)
}

fn wants_operand(kind: LexemeKind) -> bool {
    matches!(kind, LexemeKind::Sign(operator) if operator.row().fixity != Fixity::Postfix)
}

/// `1 - 2` is one corner, and `1 -2` is two.
fn joins_backward(kind: LexemeKind, next: Option<&Lexeme>) -> bool {
    match kind {
        LexemeKind::Sign(Operator::Add | Operator::Subtract) => {
            next.is_none_or(|next| !next.touches)
        }
        LexemeKind::Sign(operator) => {
            matches!(operator.row().fixity, Fixity::Infix(_) | Fixity::Postfix)
        }
        _ => false,
    }
}
