//! Why a search ends early, or cannot be made at all.

use crate::lang::{
    budget::Stop,
    diagnostic::{Diagnostic, ErrorKind, Remedy, message},
    number::Rational,
    syntax::Expr,
};

/// Why a search ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Halt {
    #[error("{0}")]
    Stopped(Stop),
    #[error("the memory allowed ran out")]
    OutOfMemory,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum SearchError {
    /// The rules of this name allow any number.
    NothingToSpend(String),
    TooManyUnaryOperators {
        max: usize,
    },
    TooManyCounts,
    /// The engine gave an answer that the evaluator or the rule checker refuses.
    WrongAnswer {
        target: Rational,
        expr: Expr,
        refusal: Option<Diagnostic>,
    },
}

impl From<SearchError> for Diagnostic {
    fn from(error: SearchError) -> Self {
        match error {
            SearchError::NothingToSpend(name) => Self::usage(format!(
                "the `{name}` rules allow any number, so there is nothing to search for"
            ))
            .with_remedy(Remedy::ChooseStock),
            SearchError::TooManyUnaryOperators { max } => {
                Self::limit(format!("the search takes at most {max} operators of one value"))
                    .with_help("allow fewer of them")
            }
            SearchError::TooManyCounts => {
                Self::limit("these rules count more uses of operators than the search can follow")
                    .with_help("count fewer operators, or make their ranges smaller")
            }
            SearchError::WrongAnswer { target, expr, refusal } => {
                let why =
                    refusal.map_or("it has another value".into(), |error| error.what().clone());
                let message =
                    message!("a bug in fours: the search made {} = {}, but {}", &target, expr, why);
                Self::new(ErrorKind::Undecided, message)
                    .with_help("please report this, with the rules and the target")
            }
        }
    }
}
