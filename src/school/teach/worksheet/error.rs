//! Why the sheets that were asked for cannot be made.

use super::{kind::SheetKind, question::Question};
use crate::lang::{
    diagnostic::{Diagnostic, Remedy, counted, excerpt, math, message},
    rules::RuleSet,
};

pub(super) enum SheetError<'a> {
    Unmixable(SheetKind),
    NoQuestions(SheetKind, &'a RuleSet),
    NoSuchQuestion {
        number: usize,
        count: usize,
    },
    /// A teacher's question is of another kind than the one that it was to replace.
    OtherKind {
        typed: &'a str,
        old: &'a Question,
    },
    Repeated {
        typed: &'a str,
    },
    NoOtherQuestion,
}

impl From<SheetError<'_>> for Diagnostic {
    fn from(error: SheetError<'_>) -> Self {
        match error {
            SheetError::Unmixable(kind) => {
                Self::usage(format!("`{kind}` questions need a sheet of their own"))
            }
            SheetError::NoQuestions(SheetKind::Checkup, _) => {
                Self::usage("these skills have no misconception to test")
                    .with_help("choose another, such as two-operations")
            }
            SheetError::NoQuestions(SheetKind::Ducci, _) => {
                Self::usage("these corners give no square to fill in")
                    .with_help("choose a wider range of corners, such as 0..20")
            }
            SheetError::NoQuestions(_, rules) => {
                Self::usage(format!("no question of this kind was found for {}", rules.spending()))
                    .with_remedy(Remedy::OtherSheet)
            }
            SheetError::NoSuchQuestion { number, count } => {
                let questions = counted(count, "question");
                Self::usage(format!("a sheet of {questions} has no question {number}"))
            }
            SheetError::OtherKind { typed, old } => {
                let typed = math(excerpt(typed));
                Self::usage(message!("`{}` is not a question for this kind of sheet", typed))
                    .with_help(format!("write it like `{old}`"))
            }
            SheetError::Repeated { typed } => {
                Self::usage(message!("`{}` is on the sheet already", math(excerpt(typed))))
            }
            SheetError::NoOtherQuestion => Self::usage("these choices give no other question")
                .with_help("write one of your own"),
        }
    }
}
