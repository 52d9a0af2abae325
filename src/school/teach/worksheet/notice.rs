//! What the teacher is told along with the sheets.

use std::fmt;

use crate::lang::{
    diagnostic::{counted, excerpt, listed},
    number::Rational,
    syntax::misreading::Misconception,
};

/// A way in which the sheets fall short of what was asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Notice {
    TargetsLeftOut(Vec<Rational>),
    FewerQuestions(usize),
    /// Easy and hard sheets are drawn from mostly the same targets, of which there are this many.
    FewTargets(usize),
    NoHardQuestions,
    FewTraps(Misconception),
    NoExample,
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TargetsLeftOut(targets) => {
                let targets = Vec::from_iter(targets.iter().map(Rational::to_string));
                write!(f, "left out, as no way was found: {}", excerpt(&listed(&targets, "and")))
            }
            Self::FewerQuestions(count) => {
                write!(f, "these rules gave only {}", counted(*count, "question"))
            }
            Self::FewTargets(count) => write!(
                f,
                "easy and hard sheets hardly differ, with only {} to draw from",
                counted(*count, "target")
            ),
            Self::NoHardQuestions => f.write_str(
                "easy and hard sheets hardly differ, as these rules and numbers give few hard questions",
            ),
            Self::FewTraps(trap) => {
                write!(f, "these rules give few questions that catch {}", trap.doing())
            }
            Self::NoExample => f.write_str("these rules gave no short example that is not also a question"),
        }
    }
}
