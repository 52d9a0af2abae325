//! Bounds how deep the infix grammar recurses, before it runs.

use crate::lang::{
    operator::Operator,
    syntax::{
        error::{Mistake, SyntaxError},
        token::{Token, TokenKind},
    },
};

/// A debug build fits this many levels in a 2 MB stack.
const MAX_DEPTH: usize = 128;

/// Counts what is still waiting for its end: brackets, functions, leading minuses and `^`.
pub(super) fn check(tokens: &[Token]) -> Result<(), Mistake> {
    use TokenKind::{Close, Comma, Function, Indexed, Open, Small, Stacked};
    if tokens.len() <= MAX_DEPTH {
        return Ok(());
    }
    // For each open bracket, the depth outside it, and whether another operand must follow it.
    let mut outside: Vec<(usize, bool)> = Vec::new();
    let (mut depth, mut after_value, mut previous) = (0, false, None);
    for &Token { kind, span } in tokens {
        let in_bracket = outside.last().map_or(0, |(outside, _)| outside + 1);
        if after_value && kind.starts_value() {
            depth = in_bracket;
        }
        let mut is_first_of_two = matches!(previous, Some(Stacked(_) | Indexed(_)));
        match kind {
            TokenKind::Operator(Operator::Subtract) if !after_value => depth += 1,
            Function(_) | Stacked(_) | Indexed(_) | TokenKind::Operator(Operator::Power) => {
                depth += 1
            }
            // These bind more tightly than `^`, so a chain of powers goes on past them.
            TokenKind::Operator(sign) if sign == Operator::Join || sign.arity() == 1 => {}
            TokenKind::Operator(_) | Comma => depth = in_bracket,
            Open(_) => {
                // A function and its bracket are one level.
                depth -= usize::from(matches!(previous, Some(Function(_))));
                outside.push((depth, is_first_of_two));
                depth += 1;
            }
            Close(_) => (depth, is_first_of_two) = outside.pop().unwrap_or((0, false)),
            Small(_) | TokenKind::Whole(_) => {}
            _ => is_first_of_two = false,
        }
        if depth > MAX_DEPTH {
            return Err(SyntaxError::TooDeep { limit: MAX_DEPTH }.at(span));
        }
        (after_value, previous) = (kind.ends_value() && !is_first_of_two, Some(kind));
    }
    Ok(())
}
