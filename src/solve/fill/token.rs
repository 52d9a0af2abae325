//! A template, or a filled line, as it is written from left to right.

use std::fmt::Write;

use crate::lang::operator::Operator;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TemplateToken {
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

impl TemplateToken {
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
        use TemplateToken::*;
        matches!(self, Sign | Infix(_) | Postfix(_) | Comma | Close(_) | Equals | End)
    }
}

/// `line` in ASCII, with the brackets that it has.
pub(super) fn spell(line: &[TemplateToken]) -> String {
    let mut text = String::with_capacity(line.len() + 8);
    for (index, &token) in line.iter().enumerate() {
        match token {
            TemplateToken::Piece(digit @ 0..10) => text.push(char::from(b'0' + digit as u8)),
            TemplateToken::Piece(tile) => drop(write!(text, "{tile}")),
            TemplateToken::Point => text.push('.'),
            TemplateToken::Recurring(digits) => text.push_str(&"_".repeat(digits)),
            TemplateToken::Blank => text.push('_'),
            TemplateToken::Sign => text.push('?'),
            TemplateToken::Infix(operator) if operator.key().starts_with(char::is_alphabetic) => {
                text.extend([" ", operator.key(), " "]);
            }
            TemplateToken::Prefix(Operator::Negate) => text.push('-'),
            TemplateToken::Infix(operator) | TemplateToken::Postfix(operator) => {
                text.push_str(operator.key())
            }
            TemplateToken::Prefix(function) => {
                let has_bracket = matches!(line[index + 1], TemplateToken::Open(_));
                text.extend([function.key(), if has_bracket { "" } else { " " }]);
            }
            TemplateToken::Call(function) => text.extend([function.key(), "("]),
            TemplateToken::Comma => text.push(','),
            TemplateToken::Open(_) => text.push('('),
            TemplateToken::Close(_) => text.push(')'),
            TemplateToken::Equals => text.push_str(" = "),
            TemplateToken::End => {}
        }
    }
    text
}
