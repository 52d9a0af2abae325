//! Spellings from other calculators and languages, which mean nothing or something else here.

use super::{Mistake, SyntaxError};
use crate::lang::{
    diagnostic::Span,
    operator::Operator,
    syntax::lexer::{Lexeme, LexemeKind},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Habit {
    /// `23%5`
    PercentAsRemainder,
    /// `2,000`
    ThousandsComma,
    /// `4//4`
    FloorDivision,
    /// The `e-3` of `2.5e-3`.
    Exponent,
    /// `0xFF`, `0b101`
    OtherBase,
    /// `2 != 2`
    NotEqual,
    /// `_5` in dc, `¯5` in APL.
    MarkAsMinus,
    /// `2 (-5) ^`
    BracketsInRpn,
}

impl Habit {
    /// The first habit in a line that neither notation reads.
    pub(in crate::lang::syntax) fn in_line(text: &str, lexemes: &[Lexeme]) -> Option<Mistake> {
        lexemes.array_windows().find_map(|[first, second]: &[Lexeme; 2]| {
            let (habit, span) = match (first.kind, second.kind) {
                _ if first.touches || !second.touches => return None,
                (LexemeKind::Sign(Operator::Factorial), LexemeKind::Equals) => {
                    (Self::NotEqual, first.span.to(second.span))
                }
                (_, LexemeKind::Digits | LexemeKind::Point)
                    if matches!(first.span.of(text), "_" | "¯") =>
                {
                    (Self::MarkAsMinus, first.span)
                }
                _ => return None,
            };
            Some(SyntaxError::Habit(habit).at(span))
        })
    }

    /// The habit that makes the unknown `word` a part of the number before it, and its place.
    pub(in crate::lang::syntax) fn in_number(text: &str, word: Span) -> Option<(Self, Span)> {
        let before = trailing_digits(&text[..word.start]);
        let (letter, rest) = text[word.start..].split_at_checked(1)?;
        let unsigned = rest.strip_prefix(['+', '-', '−']).unwrap_or(rest);
        let power = leading_digits(unsigned);
        let digits = &word.of(text)[1..];
        match letter {
            "e" | "E" if !before.is_empty() && !power.is_empty() => {
                let end = text.len() - unsigned.len() + power.len();
                Some((Self::Exponent, Span::new(word.start, end)))
            }
            "x" | "X" | "b" | "o"
                if before == "0"
                    && !digits.is_empty()
                    && digits.bytes().all(|it| it.is_ascii_hexdigit()) =>
            {
                Some((Self::OtherBase, Span::new(word.start - 1, word.end)))
            }
            _ => None,
        }
    }

    /// Whether `comma` has up to three digits before it, and exactly three after it.
    pub(in crate::lang::syntax) fn separates_thousands(text: &str, comma: Span) -> bool {
        let before = trailing_digits(&text[..comma.start]);
        (1..=3).contains(&before.len())
            && before != "0"
            && leading_digits(&text[comma.end..]).len() == 3
    }
}

fn leading_digits(text: &str) -> &str {
    &text[..text.bytes().take_while(u8::is_ascii_digit).count()]
}

fn trailing_digits(text: &str) -> &str {
    &text[text.len() - text.bytes().rev().take_while(u8::is_ascii_digit).count()..]
}
