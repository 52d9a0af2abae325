//! What can be wrong with a template or its options.

use crate::lang::diagnostic::{Diagnostic, Span, counted, excerpt};

pub(super) const MAX_TOKENS: usize = 300;

#[derive(Debug)]
pub(super) enum FillError {
    MisplacedSign(Span),
    MisplacedBlank(Span),
    EmptySide(Span),
    Inequality(Span),
    LeadingZero(Span),
    TooLong,
    NotAnOperator(String),
    NoOperators,
    WrongNumberOfPieces { blanks: usize, pieces: usize, noun: &'static str },
    TilesTouch,
}

impl From<FillError> for Diagnostic {
    fn from(error: FillError) -> Self {
        match error {
            FillError::MisplacedSign(span) => Self::syntax("a `?` needs a value on each side")
                .at(span, "this stands for an operator")
                .with_help("a missing number is written `_`, as in `_ + 3 = 7`"),
            FillError::MisplacedBlank(span) => Self::syntax("a `_` cannot stand here")
                .at(span, "this stands for a digit")
                .with_help("write it by itself, or among plain digits, as in `4_` or `_._`"),
            FillError::EmptySide(span) => Self::syntax("a side of this template is empty")
                .at(span, "an expression is missing here")
                .with_help("a template looks like `4 ? 4 ? 4 ? 4 = 7` or `__ * _`"),
            FillError::Inequality(span) => Self::syntax("a template can only ask for equal sides")
                .at(span, "this looks like \"not equal\"")
                .with_help("for a factorial, write `4! = 24`"),
            FillError::LeadingZero(span) => {
                Self::syntax("a number in a template cannot begin with 0").at(span, "this does")
            }
            FillError::TooLong => {
                Self::limit(format!("a template has at most {MAX_TOKENS} digits, signs and holes"))
            }
            FillError::NotAnOperator(word) => Self::usage(format!(
                "`{}` is not an operator that stands between two values",
                excerpt(&word)
            ))
            .with_help("choose from `+ - * / ^ mod || and or xor << >>`"),
            FillError::NoOperators => Self::usage("there is no operator to put in a `?`"),
            FillError::WrongNumberOfPieces { blanks, pieces, noun } => Self::usage(format!(
                "the template has {} for {}",
                counted(blanks, "blank"),
                counted(pieces, noun)
            ))
            .with_help(if blanks > pieces {
                format!("give more {noun}s, or let each be used any number of times")
            } else {
                format!("to use exactly these {noun}s, write one `_` for each")
            }),
            FillError::TilesTouch => {
                Self::usage("a tile of several digits cannot be a part of a longer number")
                    .with_help("keep each `_` apart from other digits, or fill them with digits")
            }
        }
    }
}
