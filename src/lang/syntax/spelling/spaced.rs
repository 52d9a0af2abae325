//! Spaced RPN, as on a calculator: ordinary numbers and operator names, `4.4 .4 / sqrt`.

use super::{cursor::Cursor, numeral::starts_numeral};
use crate::lang::{
    diagnostic::Span,
    operator::Operator,
    syntax::{
        dialect::Dialect,
        error::Mistake,
        lexer::{Kind, Lexeme},
        stack_word::StackWord,
        token::{TokenKind, Tokens},
    },
};

/// `||` is the operator that joins if `bars_join`, and otherwise two bitwise ors.
pub(in crate::lang::syntax) fn spaced(mut cursor: Cursor<'_>, bars_join: bool) -> Tokens {
    while let Some(next) = cursor.peek() {
        if let Err(mistake) = push_next(&mut cursor, next, bars_join) {
            cursor.tokens.push_error(mistake);
        }
    }
    cursor.tokens
}

fn push_next(cursor: &mut Cursor<'_>, next: Lexeme, bars_join: bool) -> Result<(), Mistake> {
    let (token, span) = match next.kind {
        Kind::Comma => (TokenKind::Comma, cursor.take_if(|_| true).unwrap_or(next.span)),
        Kind::Word => take_word(cursor, next.span)?,
        kind if starts_numeral(kind) => {
            let (literal, span) = cursor.take_numeral()?;
            (TokenKind::Number(cursor.tokens.store(literal)), span)
        }
        _ => {
            let (operators, span) = cursor.take_sign(bars_join)?;
            let signs_a_number = operators[..] == [Operator::Subtract]
                && !next.touches
                && cursor.peek().is_some_and(|after| after.touches && starts_numeral(after.kind));
            for operator in operators {
                let token =
                    if signs_a_number { TokenKind::Negate } else { TokenKind::Operator(operator) };
                cursor.tokens.push(token, span);
            }
            return Ok(());
        }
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
