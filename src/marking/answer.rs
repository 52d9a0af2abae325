//! One answer, as it was found on a sheet.

use std::sync::Arc;

use super::{Mark, Verdict, mark};
use crate::{
    budget::Budget,
    diagnostic::{Diagnostic, Span},
    number::{Number, Rational},
    rules::RuleSet,
    syntax::Reader,
};

/// How something with two readings was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Choice {
    /// Always said.
    Doubtful(String),
    /// Said unless the answer turns out right, which settles that it was meant so.
    Likely(String),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Answer {
    pub line: usize,
    /// `None` where the sheet names nobody.
    pub author: Option<Arc<str>>,
    pub target: Option<Rational>,
    /// The whole line or cell, which diagnostics point into.
    pub typed: Arc<str>,
    /// Empty for a target that was not attempted.
    pub expression: Box<str>,
    /// Where the expression starts in `typed`.
    pub(super) start: usize,
    /// Why it cannot be marked, if that is known without reading it.
    pub(super) refusal: Option<Diagnostic>,
    pub(super) choices: Vec<Choice>,
}

impl Answer {
    /// The whole of `typed`, which is unreadable for the reason given.
    pub(super) fn refused(typed: &str, target: Option<Rational>, why: Diagnostic) -> Self {
        let refusal = Some(why.at(0..typed.len(), "here"));
        Self { target, typed: typed.into(), expression: typed.into(), refusal, ..Self::default() }
    }

    pub fn is_blank(&self) -> bool {
        self.expression.is_empty()
    }

    /// The spans of the mark's diagnostic point into [`Self::typed`].
    pub fn mark(&self, rules: &RuleSet, reader: &Reader<'_>, budget: &Budget) -> Mark {
        let span = Span::new(self.start, self.start + self.expression.len());
        let mut mark = match (&self.refusal, &self.target) {
            (Some(refusal), _) => Mark::unreadable(refusal.clone()),
            (None, None) => Mark::unreadable(
                Diagnostic::syntax("this answer does not say which target it makes")
                    .at(span, "no target goes with this")
                    .with_help("put the target first, as in 7 = 44/4 - 4"),
            ),
            (None, Some(target)) => mark(&self.expression, target, rules, reader, budget)
                .explained(|error| self.blaming_the_file(error).shifted(self.start)),
        };
        let value = mark.value().and_then(Number::as_rational);
        let has_thousands =
            |target: &Rational| !target.is_int() && value == Some(&(target * Rational::from(1000)));
        if self.target.as_ref().is_some_and(has_thousands) {
            mark.note(
                "the target's point was read as a decimal point; write thousands with nothing",
            );
        }
        for choice in &self.choices {
            match choice {
                Choice::Likely(_) if mark.verdict() == Verdict::Correct => {}
                Choice::Likely(text) | Choice::Doubtful(text) => mark.note(text),
            }
        }
        mark
    }

    /// Names the damage, where saving the file has spoilt a sign.
    fn blaming_the_file(&self, error: Diagnostic) -> Diagnostic {
        let rest = error.span().and_then(|span| self.expression.get(span.start..));
        let mut characters = rest.unwrap_or_default().chars();
        match (characters.next(), characters.next()) {
            (Some('?'), Some('0'..='9' | '(' | '.' | '?')) => error.with_help(
                "a root sign becomes ? when a file is not saved as Unicode: save it as UTF-8, or write sqrt",
            ),
            (Some('Ã' | 'Â' | 'â'), _) => error.with_help(
                "this sign was garbled when the file was opened in the wrong encoding: use the original file",
            ),
            _ => error,
        }
    }
}
