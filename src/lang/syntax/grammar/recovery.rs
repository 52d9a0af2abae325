//! Turns all that the grammar stumbled on into the separate mistakes of a line.

use super::problem::{GrammarError, GrammarFault};
use crate::lang::{
    operator::Operator,
    sort::sort_by_key,
    syntax::{
        error::{Habit, Mistake, SyntaxError},
        token::{Callee, Token, TokenKind},
    },
};

/// Merges the mistakes of spelling with the grammar's errors, from the left. An error is left out
/// if an earlier mistake explains it.
pub(super) fn mistakes(
    text: &str,
    tokens: &[Token],
    mut found: Vec<(usize, Mistake)>,
    mut errors: Vec<GrammarError>,
) -> Vec<Mistake> {
    if found.is_empty() && errors.is_empty() {
        return Vec::new();
    }
    sort_by_key(&mut errors, |error| error.at);
    let is_misspelt =
        |at: usize| tokens.get(at).is_some_and(|token| token.kind == TokenKind::Error);
    // The last token that stood where it could not, and whether the brackets still pair off.
    let (mut misplaced, mut brackets_pair) = (None, true);
    for GrammarError { at, problem } in errors {
        let is_beside_mistake = is_misspelt(at)
            || at.checked_sub(1).is_some_and(is_misspelt)
            || misplaced.is_some_and(|misplaced| at <= misplaced + 1);
        let is_explained = match problem {
            GrammarFault::MissingValue
            | GrammarFault::MissingOperator
            | GrammarFault::StrayComma => is_beside_mistake,
            GrammarFault::Unopened => !brackets_pair || misplaced == Some(at),
            GrammarFault::Unclosed { open } => !brackets_pair || open + 1 == at,
            GrammarFault::Mismatched { .. } => !brackets_pair,
            GrammarFault::WrongCount { .. } => misplaced.is_some_and(|misplaced| at <= misplaced),
        };
        if !is_explained {
            found.push((at, describe(problem, at, text, tokens)));
        }
        brackets_pair &= !matches!(
            problem,
            GrammarFault::Unopened
                | GrammarFault::Unclosed { .. }
                | GrammarFault::Mismatched { .. }
        );
        if !matches!(
            problem,
            GrammarFault::MissingOperator
                | GrammarFault::Mismatched { .. }
                | GrammarFault::WrongCount { .. }
        ) {
            misplaced = Some(at);
        }
    }
    sort_by_key(&mut found, |&(at, _)| at);
    found.into_iter().map(|(_, mistake)| mistake).collect()
}

fn describe(problem: GrammarFault, at: usize, text: &str, tokens: &[Token]) -> Mistake {
    let (before, found) = (at.checked_sub(1).map(|before| tokens[before]), tokens.get(at).copied());
    let span_of = |token: Option<Token>| token.map(|token| token.span).unwrap_or_default();
    let (last, here) = (span_of(before), span_of(found));
    match problem {
        GrammarFault::MissingValue => {
            let is_leading = at < 2 || !tokens[at - 2].kind.ends_value();
            missing_value(text, before, found, is_leading)
        }
        GrammarFault::MissingOperator
            if before.is_some_and(|it| it.kind == TokenKind::Operator(Operator::Percent)) =>
        {
            SyntaxError::Habit(Habit::PercentAsRemainder).at(last)
        }
        GrammarFault::MissingOperator => SyntaxError::MissingOperator { left: last }.at(here),
        GrammarFault::Unclosed { open } => SyntaxError::Unclosed { last }.at(tokens[open].span),
        GrammarFault::Mismatched { open } => {
            SyntaxError::Mismatched { open: tokens[open].span }.at(here)
        }
        GrammarFault::Unopened => SyntaxError::Unopened.at(here),
        GrammarFault::StrayComma if Habit::separates_thousands(text, here) => {
            SyntaxError::Habit(Habit::ThousandsComma).at(here)
        }
        GrammarFault::StrayComma => SyntaxError::StrayComma.at(here),
        GrammarFault::WrongCount { function } => {
            let Token { kind, span: name } = tokens[function];
            let is_extra = found.is_some_and(|found| found.kind == TokenKind::Comma);
            let error = match kind {
                TokenKind::Function(Callee::Operator(operator)) => {
                    SyntaxError::WrongCount(operator)
                }
                _ => SyntaxError::WrongArguments { name },
            };
            error.at(if is_extra { here } else { name })
        }
    }
}

/// `found` stands where a value should, after `before`. It is `None` at the end of the line.
/// `is_leading` says that no value comes before `before`.
fn missing_value(
    text: &str,
    before: Option<Token>,
    found: Option<Token>,
    is_leading: bool,
) -> Mistake {
    use TokenKind::{Close, Comma, Function, Indexed, Open, Stacked};
    const DIVIDE: TokenKind = TokenKind::Operator(Operator::Divide);
    match (before, found) {
        (Some(open @ Token { kind: Open(_), .. }), Some(close @ Token { kind: Close(_), .. })) => {
            SyntaxError::EmptyBrackets.at(open.span.to(close.span))
        }
        (_, Some(Token { kind: Comma, span }))
            if text[span.end..].starts_with(|next: char| next.is_ascii_digit()) =>
        {
            SyntaxError::StrayComma.at(span)
        }
        (Some(Token { kind: DIVIDE, span: first }), Some(Token { kind: DIVIDE, span: second }))
            if first.to(second).of(text) == "//" =>
        {
            SyntaxError::Habit(Habit::FloorDivision).at(first.to(second))
        }
        (None | Some(Token { kind: Open(_) | Comma, .. }), Some(found)) => {
            SyntaxError::NothingBefore.at(found.span)
        }
        (Some(Token { kind, span: sign }), found) => {
            let operator = match kind {
                TokenKind::Operator(Operator::Subtract) if is_leading => None,
                TokenKind::Operator(it) | Function(Callee::Operator(it)) => Some(it),
                Stacked(it) | Indexed(it) => Some(it),
                _ => None,
            };
            SyntaxError::MissingValue { sign, operator }.at(found.map_or(sign, |found| found.span))
        }
        (None, None) => SyntaxError::NoExpression.at(Default::default()),
    }
}
