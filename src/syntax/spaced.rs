//! Spaced RPN, as on a calculator: ordinary numbers and operator names, `4.4 .4 / sqrt`.

use super::{
    Item, Notation, Reading, cursor::Cursor, lexer::Kind, numeral::starts_numeral, stack::Stack,
};
use crate::{
    diagnostic::{Diagnostic, Span},
    operator::Operator,
};

pub(super) fn parse(mut cursor: Cursor<'_>, line: Span) -> Result<Reading, Diagnostic> {
    let mut stack = Stack::new(cursor.text, 16);
    while let Some(next) = cursor.peek() {
        match next.kind {
            Kind::Comma => drop(cursor.take()),
            kind if starts_numeral(kind) => {
                let (literal, span) = cursor.take_numeral()?;
                stack.push(Item::Literal(literal), span)?;
            }
            Kind::Word => match cursor.take_name() {
                Some((named, span)) => stack.push_named(named, span)?,
                None => {
                    let operator = named_operator(next.span.of(cursor.text));
                    stack.push(
                        Item::Operator(
                            operator.ok_or_else(|| cursor.unknown_word(next.span.start))?,
                        ),
                        next.span,
                    )?;
                    cursor.take();
                }
            },
            _ => {
                let (operators, span) = cursor.take_sign()?;
                let signs_a_number = operators[..] == [Operator::Subtract]
                    && !next.touches
                    && cursor
                        .peek()
                        .is_some_and(|after| after.touches && starts_numeral(after.kind));
                if signs_a_number {
                    let (literal, digits) = cursor.take_numeral()?;
                    stack.push(Item::Literal(literal), digits)?;
                    stack.push(Item::Operator(Operator::Negate), span)?;
                    continue;
                }
                operators
                    .into_iter()
                    .try_for_each(|operator| stack.push(Item::Operator(operator), span))?;
            }
        }
    }
    Ok(Reading { expr: stack.finish(line)?, notation: Notation::Rpn, notes: cursor.notes })
}

fn named_operator(word: &str) -> Option<Operator> {
    match word.as_bytes() {
        b"x" | b"X" => Some(Operator::Multiply),
        &[letter] => Operator::from_compact(letter.into()),
        _ => Operator::from_word(word),
    }
}
