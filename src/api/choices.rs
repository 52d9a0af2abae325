//! The choices that a caller makes.
//!
//! The core has its own, which rule files and options are read into. These keep the traits of
//! serde and clap out of the API.

use crate::lang::{rules, syntax};

/// How many of its digits or tiles an answer spends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Usage {
    /// Some or all of them, each at most once.
    AtMost,
    /// All of them, each once.
    Exactly,
    /// Each as often as it likes.
    Any,
}

impl Usage {
    pub(super) fn inner(self) -> rules::Usage {
        match self {
            Self::AtMost => rules::Usage::AtMost,
            Self::Exactly => rules::Usage::Exactly,
            Self::Any => rules::Usage::Any,
        }
    }
}

/// Which answer wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Best {
    /// The fewest characters of compact RPN, then the fewest digits.
    Shortest,
    /// The fewest digits or tiles, then the shortest.
    FewestDigits,
    /// The lowest level, then the fewest operations, then the shortest.
    Purest,
    /// The digits in the order given if that can be done, then the shortest.
    InOrder,
    /// What a teacher would write: the operators learnt earliest, then fewer of them.
    Plainest,
}

impl Best {
    pub(super) fn inner(self) -> rules::Best {
        match self {
            Self::Shortest => rules::Best::Shortest,
            Self::FewestDigits => rules::Best::FewestDigits,
            Self::Purest => rules::Best::Purest,
            Self::InOrder => rules::Best::InOrder,
            Self::Plainest => rules::Best::Plainest,
        }
    }
}

/// How a text is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// Whichever fits.
    #[default]
    Auto,
    /// Operators between their values: `(4+4!)/4`.
    Infix,
    /// Operators after their values: `4,4!+4/` or `4 4 ! + 4 /`.
    Rpn,
}

impl Notation {
    pub(super) fn inner(self) -> syntax::Notation {
        match self {
            Self::Auto => syntax::Notation::Auto,
            Self::Infix => syntax::Notation::Infix,
            Self::Rpn => syntax::Notation::Rpn,
        }
    }
}
