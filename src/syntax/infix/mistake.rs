//! The mistakes that infix can have, in words that a learner follows.

use super::Token;
use crate::{
    diagnostic::{Diagnostic, Span, counted, excerpt},
    operator::Operator,
};

/// `found` stands where a value should, after the token `last`. It is `None` at the end.
pub(super) fn missing_value(
    text: &str,
    last: Option<(Token, Span)>,
    found: Option<Span>,
) -> Diagnostic {
    let quoted = |span: Span| format!("`{}`", excerpt(span.of(text)));
    let found_text = found.map_or("", |found| found.of(text));
    match (last, found) {
        (Some((Token::Open, open)), Some(close)) if found_text.ends_with([')', ']', '}']) => {
            Diagnostic::syntax("there is nothing inside these brackets")
                .at(open.to(close), "empty")
                .with_help("put something in them, as in (4+4), or take them out")
        }
        (None | Some((Token::Open | Token::Comma, _)), Some(found)) => {
            Diagnostic::syntax(format!("{} needs a number before it", quoted(found)))
                .at(found, "nothing comes before this")
                .with_help("put a number first, or take it out; only a minus can come first")
        }
        (Some((token, sign)), _) => {
            let error = Diagnostic::syntax(format!("{} needs a number after it", quoted(sign)));
            let error = match found {
                Some(found) => {
                    error.at(found, "but this comes next").at(sign, "this waits for a number")
                }
                None => error.at(sign, "nothing comes after this"),
            };
            error.with_help(match token {
                _ if sign.of(text) == "R" && follows_decimal(text, sign) => {
                    "R is a square root here; a recurring decimal is written .4_".to_owned()
                }
                Token::Binary(operator) | Token::Function(operator) | Token::Pair(operator) => {
                    format!("write it like this: {}", operator.row().example.0)
                }
                _ => "add a number, or take it out".to_owned(),
            })
        }
        (None, None) => Diagnostic::syntax("there is no number here"),
    }
}

fn follows_decimal(text: &str, sign: Span) -> bool {
    let before = text[..sign.start].trim_end();
    let before_digits = before.trim_end_matches(|c: char| c.is_ascii_digit());
    before_digits.len() < before.len() && before_digits.ends_with('.')
}

pub(super) fn missing_operator(left: Span, right: Span) -> Diagnostic {
    Diagnostic::syntax("an operator is missing between two values")
        .at(right, "this follows with nothing between")
        .at(left, "this ends a value")
        .with_help("put + - * or / between them")
}

pub(super) fn stray_comma(text: &str, comma: Span) -> Diagnostic {
    let is_digit = |c: char| c.is_ascii_digit();
    if text[comma.end..].starts_with(is_digit) {
        return Diagnostic::syntax("a comma cannot be part of a number")
            .at(comma, "is this a decimal comma?")
            .with_help("write decimals with a point, as in 4.4, and thousands with nothing");
    }
    Diagnostic::syntax("a comma has no meaning here")
        .at(comma, "here")
        .with_help("in infix, a comma only separates the values of root(n, x) and log(b, x)")
}

pub(super) fn unclosed(text: &str, open: Span, last: Span) -> Diagnostic {
    let error = Diagnostic::syntax(format!("this `{}` is never closed", open.of(text)))
        .at(open, "it opens here");
    let error = if last == open { error } else { error.at(last, "and is still open at the end") };
    error.with_help("add a closing bracket where that part ends")
}

pub(super) fn unopened(text: &str, close: Span) -> Diagnostic {
    Diagnostic::syntax(format!("this `{}` has no bracket to close", close.of(text)))
        .at(close, "nothing is open here")
        .with_help("take it out, or add an opening bracket where that part begins")
}

pub(super) fn mismatched(text: &str, open: Span, close: Span) -> Diagnostic {
    Diagnostic::syntax(format!("`{}` cannot close `{}`", close.of(text), open.of(text)))
        .at(close, "this is one kind of bracket")
        .at(open, "and this is another")
        .with_help("brackets go in matching pairs: ( ) or [ ]")
}

pub(super) fn wrong_count(operator: Operator, span: Span) -> Diagnostic {
    let (row, needs) = (operator.row(), counted(operator.arity(), "value"));
    Diagnostic::syntax(format!("{} takes {needs}", row.name))
        .at(span, "here")
        .with_help(format!("write it like this: {}", row.example.0))
}
