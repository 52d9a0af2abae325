//! Compact RPN, the dialect of the post "Solving the Four Fours Puzzle": `4,4!+4/`.

use chumsky::prelude::*;
use smallvec::SmallVec;

use super::cursor::Cursor;
use crate::lang::{
    diagnostic::Span,
    operator::Operator,
    syntax::{
        error::{Mistake, SyntaxError},
        lexer::{Lexeme, LexemeKind, digit_values},
        literal::Literal,
        stack_word::StackWord,
        token::{TokenKind, Tokens},
    },
};

/// Where the point of a numeral is.
#[derive(Clone, Copy)]
enum Point {
    /// `44.` is .44
    InFront(Span),
    /// `4P4` is 4.4
    Before(Span),
}

#[derive(Clone, Copy)]
struct Numeral {
    digits: Span,
    point: Option<Point>,
    /// How many `_` follow, and where the last one is.
    marks: (usize, Option<Span>),
}

#[derive(Clone, Copy)]
enum Unit {
    Numeral(Numeral),
    Other(Lexeme),
}

/// Groups the lexemes of each numeral. It accepts anything.
fn units<'a>(text: &'a str) -> impl Parser<'a, &'a [Lexeme], Vec<Unit>> {
    let touching = |kind: LexemeKind| select! { Lexeme { kind: found, span, touches: true } if found == kind => span };
    let inner_point = touching(LexemeKind::Word).filter(move |word: &Span| word.of(text) == "P");
    let point = choice((
        touching(LexemeKind::Point).map(Point::InFront),
        inner_point.ignore_then(touching(LexemeKind::Digits)).map(Point::Before),
    ));
    let marks = empty()
        .to((0, None))
        .foldl(touching(LexemeKind::Underscore).repeated(), |(count, _), mark| {
            (count + 1, Some(mark))
        });
    let digits = select! { Lexeme { kind: LexemeKind::Digits, span, .. } => span };
    let numeral = group((digits, point.or_not(), marks))
        .map(|(digits, point, marks)| Unit::Numeral(Numeral { digits, point, marks }));
    numeral.or(any().map(Unit::Other)).repeated().collect()
}

pub(in crate::lang::syntax) fn compact(mut cursor: Cursor<'_>) -> Tokens {
    for unit in units(cursor.text).parse(cursor.rest()).into_output().unwrap_or_default() {
        let (token, span) = match unit {
            Unit::Numeral(numeral) => {
                match numeral.literal(&cursor) {
                    Ok(literal) => cursor.tokens.push_number(literal, numeral.span()),
                    Err(mistake) => cursor.tokens.push_error(mistake),
                }
                continue;
            }
            Unit::Other(Lexeme { kind: LexemeKind::Word, span, .. }) => {
                push_word(&mut cursor, span);
                continue;
            }
            Unit::Other(Lexeme { kind, span, touches }) => {
                let token = match kind {
                    // After a space `||` joins, so the line is spaced RPN or nothing.
                    _ if !touches && cursor.text[span.start..].starts_with("||") => {
                        Err(SyntaxError::Stray.at(span))
                    }
                    LexemeKind::Comma => Ok(TokenKind::Comma),
                    LexemeKind::Sign(sign) | LexemeKind::CompactSign(sign) => {
                        Ok(TokenKind::Operator(sign))
                    }
                    LexemeKind::DoubleBang => {
                        cursor.tokens.push(TokenKind::Operator(Operator::Factorial), span);
                        Ok(TokenKind::Operator(Operator::Factorial))
                    }
                    LexemeKind::Point | LexemeKind::Underscore => {
                        Err(SyntaxError::LooseMark.at(span))
                    }
                    _ => Err(SyntaxError::Stray.at(span)),
                };
                (token, span)
            }
        };
        match token {
            Ok(token) => cursor.tokens.push(token, span),
            Err(mistake) => cursor.tokens.push_error(mistake),
        }
    }
    cursor.tokens
}

/// A word is a row of operator letters if it can be, so that printed RPN reads back. A name comes
/// first only if it has a letter that is not reserved.
fn push_word(cursor: &mut Cursor<'_>, span: Span) {
    let (word, dialect) = (span.of(cursor.text), cursor.scope.dialect);
    let name = cursor.name_token(span);
    let letters: Option<SmallVec<[Operator; 8]>> =
        word.chars().map(|letter| dialect.operator_lettered(letter)).collect();
    if let Some(row) = letters.filter(|row| name.is_none() || row.iter().all(|it| it.is_reserved()))
    {
        for (operator, at) in row.into_iter().zip(span.start..) {
            cursor.tokens.push(TokenKind::Operator(operator), Span::new(at, at + 1));
        }
        return;
    }
    let operator = || dialect.operator_named(word).map(TokenKind::Operator);
    match name.or_else(operator).or_else(|| StackWord::from_word(word).map(TokenKind::StackWord)) {
        Some(token) => cursor.tokens.push(token, span),
        None => {
            let word = cursor.identifier(span.start);
            cursor.tokens.push_error(SyntaxError::UnknownWord { in_rpn: true }.at(word));
        }
    }
}

impl Numeral {
    fn span(self) -> Span {
        let point = self.point.map(|(Point::InFront(span) | Point::Before(span))| span);
        self.digits.to(self.marks.1.or(point).unwrap_or(self.digits))
    }

    fn literal(self, cursor: &Cursor<'_>) -> Result<Literal, Mistake> {
        let text = cursor.text;
        let mut digits: SmallVec<[u8; 16]> = digit_values(self.digits.of(text)).collect();
        let (leading, (marks, last_mark)) = (digits.len(), self.marks);
        let decimals = match self.point {
            Some(Point::InFront(_)) => leading,
            Some(Point::Before(after)) => {
                if digits[..] == [0] && !cursor.scope.dialect.spends_leading_zero {
                    digits.clear();
                }
                digits.extend(digit_values(after.of(text)));
                after.of(text).chars().count()
            }
            None => usize::from(marks > 0 && leading == 1),
        };
        match last_mark {
            Some(mark) if marks > decimals => Err(SyntaxError::AmbiguousMark.at(mark)),
            _ => Ok(Literal::new(&digits, decimals, marks)),
        }
    }
}
