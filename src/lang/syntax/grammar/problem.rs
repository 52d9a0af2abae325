//! The error type of the infix parsers. `recovery` turns these errors into mistakes.

use chumsky::{DefaultExpected, label::LabelError, prelude::*, util::MaybeRef};

use crate::lang::syntax::token::Token;

/// A mistake as the grammar sees it. Tokens are given by their indices, which keeps it small:
/// chumsky makes one for each alternative that it tries.
#[derive(Clone, Copy, Debug)]
pub(super) struct GrammarError {
    /// The token at fault, or the number of tokens for the end of the line.
    pub at: usize,
    pub problem: GrammarFault,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum GrammarFault {
    MissingValue,
    MissingOperator,
    Unclosed { open: usize },
    Mismatched { open: usize },
    Unopened,
    StrayComma,
    WrongCount { function: usize },
}

impl GrammarFault {
    pub fn at(self, at: usize) -> GrammarError {
        GrammarError { at, problem: self }
    }
}

impl<'t> chumsky::error::Error<'t, &'t [Token]> for GrammarError {}

impl<'t> LabelError<'t, &'t [Token], DefaultExpected<'t, Token>> for GrammarError {
    /// A value is the only thing that the grammar requires. It reports every other problem itself.
    #[inline]
    fn expected_found<E: IntoIterator<Item = DefaultExpected<'t, Token>>>(
        _: E,
        _: Option<MaybeRef<'t, Token>>,
        span: SimpleSpan,
    ) -> Self {
        GrammarFault::MissingValue.at(span.start)
    }
}
