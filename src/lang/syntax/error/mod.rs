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
    IncompleteFor,
    /// One side of a claim's `=` is empty.
    EmptySide,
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
