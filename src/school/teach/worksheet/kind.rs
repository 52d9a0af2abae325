//! What a sheet asks for.

use std::fmt;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    lang::{
        operator::Operator,
        rules::{Feature, Form},
        syntax::Region,
    },
    school::teach::skill::Difficulty,
};

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, Deserialize, Serialize, TS,
)]
#[serde(rename_all = "lowercase")]
pub(crate) enum SheetKind {
    /// Make each target
    #[default]
    Make,
    /// Work out each expression
    Evaluate,
    /// Put in the brackets
    Brackets,
    /// Spot the mistake in some working
    Mistake,
    /// Put in the missing operators
    Operators,
    /// Take out the needless brackets
    Needless,
    /// Place digits to make the greatest value
    Greatest,
    /// Convert to and from RPN
    Rpn,
    /// Fill in nested squares with differences
    Ducci,
    /// Test each misconception three times, for `diagnose`
    Checkup,
    /// Work on the misconceptions that each pupil showed in an earlier assignment
    Followup,
}

impl SheetKind {
    pub fn title(self) -> &'static str {
        let is_american = Region::current() == Region::Us;
        match self {
            Self::Brackets if is_american => "Put in the parentheses",
            Self::Needless if is_american => "Needless parentheses",
            Self::Make => "Make each target",
            Self::Evaluate => "Work these out",
            Self::Brackets => "Put in the brackets",
            Self::Mistake => "Spot the mistake",
            Self::Operators => "Missing operators",
            Self::Needless => "Needless brackets",
            Self::Greatest => "The greatest value",
            Self::Rpn => "Reverse Polish notation",
            Self::Ducci => "Difference squares",
            Self::Checkup => "Check-up",
            Self::Followup => "Follow-up",
        }
    }

    /// As many questions as fit on a page, with room to write.
    pub fn usual_count(self) -> usize {
        match self {
            Self::Ducci => 4,
            Self::Mistake | Self::Followup => 8,
            _ => 12,
        }
    }

    /// Whether its questions can share a sheet with those of another kind.
    pub fn can_mix(self) -> bool {
        !matches!(self, Self::Make | Self::Ducci | Self::Checkup | Self::Followup)
    }

    /// Whether the teacher's choice of skills shapes its questions.
    pub fn has_skills(self) -> bool {
        !matches!(self, Self::Make | Self::Ducci | Self::Greatest)
    }
}

impl fmt::Display for SheetKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// The easiest sheet of targets that calls for `feature`.
pub(super) fn difficulty_of(feature: Feature) -> Difficulty {
    use Operator::{Add, Divide, Factorial, Multiply, Power, Sqrt, Subtract};
    match feature {
        Feature::Operator(Add | Subtract | Multiply | Divide) | Feature::Form(Form::Joining) => {
            Difficulty::Easy
        }
        Feature::Operator(Power | Sqrt | Factorial) => Difficulty::Medium,
        _ => Difficulty::Hard,
    }
}
