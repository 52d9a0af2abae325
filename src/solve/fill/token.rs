//! A template, or a filled line, as it is written from left to right.

use std::fmt::Write;

use crate::lang::operator::Operator;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    /// A digit, or a tile.
    Piece(u64),
    Point,
    /// This many of the digits before it repeat for ever.
    Recurring(usize),
    /// `_`
    Blank,
    /// `?`
    Sign,
    Infix(Operator),
    /// A minus, or a function without brackets.
    Prefix(Operator),
    Postfix(Operator),
    /// A function and its opening bracket.
    Call(Operator),
    Comma,
    Open(Pair),
    Close(Pair),
    Equals,
    End,
}

/// Where a pair of brackets comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Pair {
    Given,
    Added,
}

impl Token {
    pub fn is_hole(self) -> bool {
        matches!(self, Self::Blank | Self::Sign)
    }

    pub fn is_digit(self) -> bool {
        matches!(self, Self::Piece(_) | Self::Blank)
    }

    pub fn is_operator(self) -> bool {
        matches!(self, Self::Sign | Self::Infix(_) | Self::Prefix(_) | Self::Postfix(_))
    }

    /// Whether it can only come after a whole value.
    pub fn follows_value(self) -> bool {
        use Token::*;
        matches!(self, Sign | Infix(_) | Postfix(_) | Comma | Close(_) | Equals | End)
    }
}

/// `line` in ASCII, with the brackets that it has.
pub(super) fn spell(line: &[Token]) -> String {
    let mut text = String::with_capacity(line.len() + 8);
    for (index, &token) in line.iter().enumerate() {
        match token {
            Token::Piece(digit @ 0..10) => text.push(char::from(b'0' + digit as u8)),
            Token::Piece(tile) => drop(write!(text, "{tile}")),
            Token::Point => text.push('.'),
            Token::Recurring(digits) => text.push_str(&"_".repeat(digits)),
            Token::Blank => text.push('_'),
            Token::Sign => text.push('?'),
            Token::Infix(operator) if operator.key().starts_with(char::is_alphabetic) => {
                text.extend([" ", operator.key(), " "]);
            }
            Token::Prefix(Operator::Negate) => text.push('-'),
            Token::Infix(operator) | Token::Postfix(operator) => text.push_str(operator.key()),
            Token::Prefix(function) => {
                let has_bracket = matches!(line[index + 1], Token::Open(_));
                text.extend([function.key(), if has_bracket { "" } else { " " }]);
            }
            Token::Call(function) => text.extend([function.key(), "("]),
            Token::Comma => text.push(','),
            Token::Open(_) => text.push('('),
            Token::Close(_) => text.push(')'),
            Token::Equals => text.push_str(" = "),
            Token::End => {}
        }
    }
    text
}
