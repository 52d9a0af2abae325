//! Compact RPN, the dialect of the post "Solving the Four Fours Puzzle": `4,4!+4/`.

use chumsky::prelude::*;
use smallvec::SmallVec;

use super::{
    Item, Literal, Notation, Reading,
    cursor::{Cursor, stray},
    lexer::{Kind, Lexeme, digit_values},
    stack::Stack,
};
use crate::{
    diagnostic::{Diagnostic, Span},
    operator::Operator,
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
enum Piece {
    Numeral(Numeral),
    Other(Lexeme),
}

/// Groups the lexemes of each numeral. It accepts anything, so that `parse` can say what is wrong.
fn pieces<'a>(text: &'a str) -> impl Parser<'a, &'a [Lexeme], Vec<Piece>> {
    let touching = |kind: Kind| select! { Lexeme { kind: found, span, touches: true } if found == kind => span };
    let inner_point = touching(Kind::Word).filter(move |word: &Span| word.of(text) == "P");
    let point = choice((
        touching(Kind::Point).map(Point::InFront),
        inner_point.ignore_then(touching(Kind::Digits)).map(Point::Before),
    ));
    let marks = empty()
        .to((0, None))
        .foldl(touching(Kind::Underscore).repeated(), |(count, _), mark| (count + 1, Some(mark)));
    let digits = select! { Lexeme { kind: Kind::Digits, span, .. } => span };
    let numeral = group((digits, point.or_not(), marks))
        .map(|(digits, point, marks)| Piece::Numeral(Numeral { digits, point, marks }));
    numeral.or(any().map(Piece::Other)).repeated().collect()
}

pub(super) fn parse(
    cursor: &Cursor<'_>,
    lexemes: &[Lexeme],
    line: Span,
) -> Result<Reading, Diagnostic> {
    let text = cursor.text;
    let mut stack = Stack::new(text, lexemes.len());
    for piece in pieces(text).parse(lexemes).into_output().unwrap_or_default() {
        match piece {
            Piece::Numeral(numeral) => {
                stack.push(Item::Literal(numeral.literal(cursor)?), numeral.span())?
            }
            Piece::Other(Lexeme { kind, span, .. }) => match kind {
                Kind::Comma => {}
                Kind::Sign(operator) | Kind::CompactSign(operator) => {
                    stack.push(Item::Operator(operator), span)?
                }
                Kind::DoubleBang => (0..2)
                    .try_for_each(|_| stack.push(Item::Operator(Operator::Factorial), span))?,
                Kind::Word => push_word(cursor, span, &mut stack)?,
                Kind::Point | Kind::Underscore => return Err(loose_mark(span.of(text), span)),
                _ => return Err(stray(text, span)),
            },
        }
    }
    Ok(Reading { expr: stack.finish(line)?, notation: Notation::Rpn, notes: Vec::new() })
}

/// A word is a row of operator letters if it can be, so that printed RPN always reads back.
fn push_word(cursor: &Cursor<'_>, span: Span, stack: &mut Stack<'_>) -> Result<(), Diagnostic> {
    let word = span.of(cursor.text);
    let operators: Option<SmallVec<[Operator; 8]>> =
        word.chars().map(Operator::from_compact).collect();
    match (operators, cursor.names.get(word), Operator::from_word(word)) {
        (Some(operators), ..) => {
            (operators.into_iter().zip(span.start..)).try_for_each(|(operator, at)| {
                stack.push(Item::Operator(operator), Span::new(at, at + 1))
            })
        }
        (_, Some(named), _) => stack.push_named(named, span),
        (_, _, Some(operator)) => stack.push(Item::Operator(operator), span),
        _ => Err(cursor.unknown_word(span.start)),
    }
}

impl Numeral {
    fn span(self) -> Span {
        let point = self.point.map(|(Point::InFront(span) | Point::Before(span))| span);
        self.digits.to(self.marks.1.or(point).unwrap_or(self.digits))
    }

    fn literal(self, cursor: &Cursor<'_>) -> Result<Literal, Diagnostic> {
        let text = cursor.text;
        let mut digits: SmallVec<[u8; 16]> = digit_values(self.digits.of(text)).collect();
        let (leading, (marks, last_mark)) = (digits.len(), self.marks);
        let decimals = match self.point {
            Some(Point::InFront(_)) => leading,
            Some(Point::Before(after)) => {
                if digits[..] == [0] && !cursor.dialect.spends_leading_zero {
                    digits.clear();
                }
                digits.extend(digit_values(after.of(text)));
                after.of(text).chars().count()
            }
            None => usize::from(marks > 0 && leading == 1),
        };
        match last_mark {
            Some(mark) if marks > decimals => {
                Err(Diagnostic::syntax("`_` makes a single digit recur")
                    .at(mark, "it is not clear which digit this means")
                    .with_help("write 4_ for 0.444..., or give the point first: 44._ is .44_"))
            }
            _ => Ok(Literal::new(&digits, decimals, marks)),
        }
    }
}

fn loose_mark(mark: &str, span: Span) -> Diagnostic {
    Diagnostic::syntax(format!(
        "in compact RPN, `{mark}` must come straight after a written number"
    ))
    .at(span, "there are no digits just before this")
    .with_help("4. is .4 and 4_ is 0.444...; neither works on a value that was worked out")
}
