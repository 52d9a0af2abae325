//! What can be wrong with the text of a line, as data. `wording` puts it into words.

mod habit;

pub(crate) use habit::Habit;

use crate::lang::{diagnostic::Span, operator::Operator};

/// A kind of mistake. Its spans give context; the place at fault is the diagnostic's own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum SyntaxError {
    NoExpression,
    /// A character that has no meaning where it stands.
    Stray,
    UnknownWord {
        in_rpn: bool,
    },
    /// `4.` outside compact RPN.
    BarePoint,
    /// A mark of recurrence that follows no decimal.
    MisplacedMark,
    /// In compact RPN, a `.` or `_` that follows no digits.
    LooseMark,
    /// In compact RPN, `44_`.
    AmbiguousMark,
    Habit(Habit),
    /// `left` and `right`, with what is between them, have two readings.
    Ambiguous {
        ambiguity: Ambiguity,
        left: Span,
        right: Span,
    },

    /// `sign` has no value after it.
    MissingValue {
        sign: Span,
        operator: Option<Operator>,
    },
    /// A sign has no value before it.
    NothingBefore,
    MissingOperator {
        left: Span,
    },
    EmptyBrackets,
    Unclosed {
        last: Span,
    },
    Unopened,
    Mismatched {
        open: Span,
    },
    StrayComma,
    WrongCount(Operator),
    /// The function from `let` at `name` is given too many values, or too few.
    WrongArguments {
        name: Span,
    },

    /// `stack` has the values at its top, as infix.
    TooFewValues {
        needs: usize,
        operator: Option<Operator>,
        stack: Vec<String>,
    },
    ValuesLeftOver {
        depth: usize,
        stack: Vec<String>,
    },
    NoValueLeft,

    IncompleteLet,
    BadName,
    ReservedName,
    RepeatedParameter,
    ParameterCount {
        limit: usize,
    },

    LineTooLong,
    TooDeep {
        limit: usize,
    },
    /// A name, a call or a stack word makes the expression too long.
    TooLong,
    /// Names, calls and stack words copy too much, even if little of it is kept.
    TooMuchCopying,
}

/// A spelling with two readings, of which neither is much the likelier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ambiguity {
    /// `1/2√2`: whether the root is a part of the divisor.
    Divisor,
    /// `23%(5)`: a remainder, or a product.
    Percent,
    /// `1000+5%`: 1050, or 1000.05.
    Increase,
    /// `0x44`: 68, or a product.
    Hexadecimal,
    /// `0.1(6)`: a recurring decimal, or a product.
    Period,
    /// `4⁴√4`: a power, or the degree of the root.
    Degree,
    /// `4\frac44`: a sum, or a product.
    MixedNumber,
    /// `7!!!`: a triple factorial, or one factorial after another.
    Factorials,
}

impl SyntaxError {
    pub(super) fn at(self, span: Span) -> Mistake {
        Mistake { error: self, span }
    }

    pub(super) fn is_limit(&self) -> bool {
        matches!(
            self,
            Self::LineTooLong | Self::TooDeep { .. } | Self::TooLong | Self::TooMuchCopying
        )
    }
}

/// An error, and the text at fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Mistake {
    pub error: SyntaxError,
    pub span: Span,
}
