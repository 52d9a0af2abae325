//! What a sheet asks for, and how hard it is.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::lang::{
    operator::Operator,
    rules::{Feature, Form},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, clap::ValueEnum, ts_rs::TS)]
#[serde(rename_all = "lowercase")]
pub(crate) enum SheetKind {
    /// Make each target
    Make,
    /// Work out each expression
    Evaluate,
    /// Put in the brackets
    Brackets,
    /// Convert to and from RPN
    Rpn,
    /// Fill in nested squares with differences
    Ducci,
}

impl SheetKind {
    pub fn title(self) -> &'static str {
        match self {
            Self::Make => "Make each target",
            Self::Evaluate => "Work these out",
            Self::Brackets => "Put in the brackets",
            Self::Rpn => "Reverse Polish notation",
            Self::Ducci => "Difference squares",
        }
    }

    /// As many questions as fit on a page, with room to write.
    pub fn usual_count(self) -> usize {
        if self == Self::Ducci { 4 } else { 12 }
    }
}

impl fmt::Display for SheetKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Deserialize,
    Serialize,
    clap::ValueEnum,
    ts_rs::TS,
)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Difficulty {
    Easy,
    Medium,
    Hard,
}

impl Difficulty {
    pub(super) const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    /// The easiest sheet that calls for `feature`.
    pub(super) fn of(feature: impl Into<Feature>) -> Self {
        use Operator::{Add, Divide, Factorial, Multiply, Power, Sqrt, Subtract};
        match feature.into() {
            Feature::Operator(Add | Subtract | Multiply | Divide)
            | Feature::Form(Form::Joining) => Self::Easy,
            Feature::Operator(Power | Sqrt | Factorial) => Self::Medium,
            _ => Self::Hard,
        }
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
