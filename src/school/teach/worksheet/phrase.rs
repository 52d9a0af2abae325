//! Words with mathematics among them, in no particular markup.

use crate::lang::{number::Rational, syntax::Expr};

pub(crate) type Phrase = Vec<Fragment>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Fragment {
    Words(String),
    /// As it is typed.
    Code(String),
    /// With a space between its numbers and signs.
    Rpn(Expr),
    /// With `=` between its sides.
    Maths(Vec<Side>),
}

/// One side of an equation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    /// With fractions.
    Typeset(Expr),
    /// With `÷`, since a fraction bar would give the order away.
    InLine(Expr),
    Value(Rational),
    /// As it is typed, with all its brackets.
    Typed(String),
    /// With `?` for a missing operator, and `_` for a missing digit.
    Holes(String),
}

impl From<&str> for Fragment {
    fn from(words: &str) -> Self {
        Self::Words(words.to_owned())
    }
}

impl From<String> for Fragment {
    fn from(words: String) -> Self {
        Self::Words(words)
    }
}

impl From<Side> for Fragment {
    fn from(side: Side) -> Self {
        Self::Maths(vec![side])
    }
}
