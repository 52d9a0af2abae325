//! What is said about the working of an answer.

use std::fmt;

use crate::lang::{
    diagnostic::{Message, excerpt, math, message},
    number::Rational,
    syntax::Expr,
};

/// How an answer's working was read, or what is wrong with it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Remark {
    /// The one expression that several steps come to.
    Joined(Expr),
    /// A side that only carries the arithmetic further, as `11-4` does in `44/4-4 = 11-4`.
    Working(Expr),
    /// A true step whose result no other step uses.
    Unused(Expr),
    /// `step` makes `value`, and was said to equal the text `stated`.
    FalseStep { step: Expr, value: Rational, stated: String },
    /// The first two sides of a run such as `4+4 = 8+4 = 12`.
    RunOfEquals { first: Expr, next: Expr },
}

impl Remark {
    /// Records `self` once. Only so many are kept, since a long chain could earn thousands.
    pub(super) fn add_to(self, remarks: &mut Vec<Self>) {
        const MAX_REMARKS: usize = 12;
        if remarks.len() < MAX_REMARKS && !remarks.contains(&self) {
            remarks.push(self);
        }
    }

    pub fn is_false_step(&self) -> bool {
        matches!(self, Self::FalseStep { .. })
    }

    pub fn message(&self) -> Message {
        let short = |text: &dyn fmt::Display| math(excerpt(&text.to_string()));
        match self {
            Self::Joined(expr) => message!("the steps were joined into `{}`", short(expr)),
            Self::Working(expr) => {
                message!("`{}` was read as working, and not marked", short(expr))
            }
            Self::Unused(expr) => {
                message!("the step `{}` is not used, and was passed over", short(expr))
            }
            Self::FalseStep { step, value, stated } => {
                message!(
                    "a step is false: `{}` makes {}, not `{}`",
                    short(step),
                    short(value),
                    short(stated)
                )
            }
            Self::RunOfEquals { first, next } => message!(
                "an equals sign says that its two sides are equal, and `{}` is not equal to `{}`: \
                 finish each step, and start the next on a new line",
                short(first),
                short(next)
            ),
        }
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(f)
    }
}
