//! What can be wrong with a request about a class or an assignment.

use crate::lang::diagnostic::{Diagnostic, excerpt};

pub(super) enum ClassroomError<'a> {
    NoSuchPupil,
    NoSuchSheet,
    /// A follow-up was asked for to the assignment with this title.
    NothingHandedIn(&'a str),
    NoStarter,
}

impl From<ClassroomError<'_>> for Diagnostic {
    fn from(error: ClassroomError<'_>) -> Self {
        match error {
            ClassroomError::NoSuchPupil => Self::usage("this class has no such pupil"),
            ClassroomError::NoSuchSheet => Self::usage("this assignment has no such sheet"),
            ClassroomError::NothingHandedIn(title) => {
                Self::usage(format!("nobody has handed in `{}` yet", excerpt(title)))
                    .with_help("mark it and record the marks first")
            }
            ClassroomError::NoStarter => Self::usage("these skills give no expression to work out"),
        }
    }
}
