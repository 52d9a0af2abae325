//! What the teacher is told along with the sheets.

use std::fmt;

use crate::{
    lang::{
        diagnostic::{counted, excerpt, listed},
        number::Rational,
    },
    school::teach::skill::Skill,
};

/// A way in which the sheets fall short of what was asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Notice {
    TargetsLeftOut(Vec<Rational>),
    FewerQuestions(usize),
    /// Easy and hard sheets are drawn from mostly the same targets, of which there are this many.
    FewTargets(usize),
    /// A check-up needs this many questions to test everything three times.
    ShortCheckup(usize),
    /// These skills play no part in any kind of question on the sheet.
    UnusedSkills(Vec<Skill>),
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
                write!(f, "these choices gave only {}", counted(*count, "question"))
            }
            Self::FewTargets(count) => write!(
                f,
                "easy and hard sheets hardly differ, with only {} to draw from",
                counted(*count, "target")
            ),
            Self::ShortCheckup(needed) => {
                write!(
                    f,
                    "this is too short to call a pupil secure on everything, which takes {needed} questions"
                )
            }
            Self::UnusedSkills(skills) => {
                let skills = Vec::from_iter(skills.iter().map(|skill| skill.key()));
                write!(f, "this kind of sheet has no questions on {}", listed(&skills, "or"))
            }
            Self::NoExample => {
                f.write_str("these rules gave no short example that is not also a question")
            }
        }
    }
}
