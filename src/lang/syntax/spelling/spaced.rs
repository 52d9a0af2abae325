//! Spaced RPN, as on a calculator: ordinary numbers and operator names, `4.4 .4 / sqrt`.

use super::{cursor::Cursor, numeral::starts_numeral};
use crate::lang::{
    diagnostic::Span,
    operator::Operator,
    syntax::{
        dialect::Dialect,
        error::Mistake,
        lexer::{Lexeme, LexemeKind},
        stack_word::StackWord,
        token::{TokenKind, Tokens},
    },
};

pub(in crate::lang::syntax) fn spaced(mut cursor: Cursor<'_>) -> Tokens {
    while let Some(next) = cursor.peek() {
        if let Err(mistake) = push_next(&mut cursor, next) {
            cursor.tokens.push_error(mistake);
        }
    }
    cursor.tokens
}

fn push_next(cursor: &mut Cursor<'_>, next: Lexeme) -> Result<(), Mistake> {
    let number_touches =
        cursor.rest().get(1).is_some_and(|after| after.touches && starts_numeral(after.kind));
    let (token, span) = match next.kind {
        LexemeKind::Comma => (TokenKind::Comma, cursor.take_if(|_| true).unwrap_or(next.span)),
        LexemeKind::Word => take_word(cursor, next.span)?,
        kind if starts_numeral(kind) => return cursor.push_numeral(),
        // `-4` spells `4 neg`.
        LexemeKind::Sign(Operator::Subtract) if !next.touches && number_touches => {
            cursor.take();
            cursor.push_numeral()?;
            (TokenKind::Operator(Operator::Negate), next.span)
        }
        _ => return cursor.push_sign(),
    };
    cursor.tokens.push(token, span);
    Ok(())
}

fn take_word(cursor: &mut Cursor<'_>, span: Span) -> Result<(TokenKind, Span), Mistake> {
    if let Some(name) = cursor.take_name() {
        return Ok(name);
    }
    let word = span.of(cursor.text);
    let token = (operator(word, cursor.scope.dialect).map(TokenKind::Operator))
        .or_else(|| StackWord::from_word(word).map(TokenKind::StackWord))
        .ok_or_else(|| cursor.take_unknown_word(span.start, true))?;
    cursor.take();
    Ok((token, span))
}

fn operator(word: &str, dialect: Dialect) -> Option<Operator> {
    dialect.operator_named(word).or_else(|| match word.as_bytes() {
        b"x" | b"X" => Some(Operator::Multiply),
        &[letter] => dialect.operator_lettered(letter.into()),
        _ => None,
    })
}
