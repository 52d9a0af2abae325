//! What many screens show: errors and expressions.

use serde::Serialize;
use ts_rs::TS;

use crate::{
    app::output::Failure,
    lang::{
        budget::Stop,
        diagnostic::{Diagnostic, ErrorKind, Label, Message, typesetting},
        rules::RuleSet,
        syntax::{Expr, Markup, Printer},
    },
};

/// An error, without the remedies that need a flag.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Problem {
    pub(crate) kind: ProblemKind,
    pub(crate) message: Message,
    /// Boxed, since every call returns a `Result` that must have room for a problem.
    pub(crate) help: Option<Box<Message>>,
    /// The first marks the fault.
    pub(crate) labels: Vec<Underline>,
    /// The line that the labels point into, unless that is the text that the page sent.
    pub(crate) source: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ProblemKind {
    /// The user stopped the work.
    Stopped,
    Other,
}

#[derive(Clone, Debug, Serialize, TS)]
pub(crate) struct Underline {
    start: usize,
    end: usize,
    text: String,
}

impl Problem {
    pub(crate) fn new(message: impl Into<Message>) -> Self {
        let message = message.into();
        Self { kind: ProblemKind::Other, message, help: None, labels: Vec::new(), source: None }
    }

    pub(crate) fn with_help(self, help: impl Into<Message>) -> Self {
        Self { help: Some(Box::new(help.into())), ..self }
    }

    /// As the page takes it.
    pub(crate) fn to_json(&self) -> serde_json::Result<String> {
        typesetting(|| serde_json::to_string(self))
    }

    /// For an error in `typed`, which the page has.
    pub(crate) fn within(error: &Diagnostic, typed: &str) -> Self {
        let label = |Label { span, text }: &Label| Underline {
            start: utf16_offset(typed, span.start),
            end: utf16_offset(typed, span.end),
            text: text.to_unicode(),
        };
        let is_stopped = error.kind() == ErrorKind::Interrupted;
        Self {
            kind: if is_stopped { ProblemKind::Stopped } else { ProblemKind::Other },
            message: error.what().clone().sentence(),
            help: error.advice().map(|help| Box::new(help.clone().capitalised())),
            labels: error.labels().iter().map(label).collect(),
            source: None,
        }
    }

    /// For an error in `text`, of which the line at fault is shown with it.
    pub(crate) fn quoting(error: &Diagnostic, text: &str) -> Self {
        let mut problem = Self::within(error, text);
        problem.labels.truncate(1);
        if let (Some(label), Some(span)) = (problem.labels.first_mut(), error.span()) {
            let before = text.get(..span.start).unwrap_or_default();
            let start = before.rfind('\n').map_or(0, |newline| newline + 1);
            let offset = utf16_offset(text, start);
            (label.start, label.end) = (label.start - offset, label.end.saturating_sub(offset));
            problem.source = text[start..].lines().next().map(str::to_owned);
        }
        problem
    }
}

impl From<Diagnostic> for Problem {
    fn from(error: Diagnostic) -> Self {
        match error.document() {
            Some(document) => Self::quoting(&error, &document.text),
            None => Self { labels: Vec::new(), ..Self::within(&error, "") },
        }
    }
}

impl From<Stop> for Problem {
    fn from(stop: Stop) -> Self {
        Diagnostic::from(stop).into()
    }
}

impl From<Failure> for Problem {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Diagnostic(error) => error.into(),
            Failure::Output(error) => Self::new(error.to_string()),
        }
    }
}

/// The labels point into that line of the editor's script, counted from 1.
#[derive(Serialize, TS)]
pub(crate) struct ScriptError {
    line: usize,
    problem: Problem,
}

impl ScriptError {
    /// One for each separate mistake in the line, which is `text`.
    pub fn all(error: &Diagnostic, line: usize, text: &str) -> impl Iterator<Item = Self> {
        std::iter::once(error).chain(error.others()).map(move |error| {
            let mut problem = Problem::within(error, text);
            problem.labels.retain(|_| error.document().is_none());
            Self { line, problem }
        })
    }
}

/// An expression, in each form that the page needs.
#[derive(Clone, Debug, Serialize, TS)]
pub(crate) struct Formula {
    /// Empty for text that is no expression.
    mathml: String,
    /// For a screen reader.
    text: String,
    /// It reads back as the same expression.
    infix: String,
    rpn: String,
}

impl Formula {
    /// What was typed keeps its `÷` and its brackets, since a fraction bar would hide the order.
    /// What the search found has fractions.
    pub fn new(expr: &Expr, rules: &RuleSet) -> Self {
        let was_typed = !expr.span().range().is_empty();
        let printer = Printer::for_dialect(Markup::MathMl, rules.dialect());
        Self::printed(expr, Printer { in_line: was_typed, keeps_brackets: was_typed, ..printer })
    }

    pub fn printed(expr: &Expr, printer: Printer<'_>) -> Self {
        let plain = Printer { in_line: false, ..printer };
        Self {
            mathml: Printer { markup: Markup::MathMl, ..printer }.print(expr),
            text: Printer { markup: Markup::Unicode, ..plain }.print(expr),
            infix: Printer { markup: Markup::Ascii, keeps_brackets: false, ..plain }.print(expr),
            rpn: expr.spaced_rpn(),
        }
    }

    /// A line of working, which is only to be shown.
    pub fn line(text: &str, mathml: Option<&str>) -> Self {
        let (mathml, text) = (mathml.unwrap_or_default().to_owned(), text.to_owned());
        Self { mathml, text, infix: String::new(), rpn: String::new() }
    }
}

/// In school notation, with a capital and a full stop.
pub(crate) fn sentence(words: &str) -> String {
    Message::from(words).sentence().to_unicode()
}

/// How far byte `offset` is into `text`, as JavaScript counts.
pub(crate) fn utf16_offset(text: &str, offset: usize) -> usize {
    text.char_indices().take_while(|&(at, _)| at < offset).map(|(_, c)| c.len_utf16()).sum()
}

/// A name for each page of a long list of targets.
pub(crate) fn page_names(targets: &[impl ToString]) -> Vec<String> {
    let name = |page: &[_]| match page {
        [first, .., last] => {
            format!("{} to {}", ToString::to_string(first), ToString::to_string(last))
        }
        _ => page.iter().map(ToString::to_string).collect(),
    };
    targets.chunks(page_size(targets.len())).map(name).collect()
}

/// How many of `count` targets are shown at once. 0 to 100 fit on one page.
pub(crate) fn page_size(count: usize) -> usize {
    if count <= 120 { 120 } else { 100 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_count_as_javascript_does_and_from_the_start_of_their_line() {
        let text = "𝟜 = 4\n√4 × x";
        let error = Diagnostic::syntax("not known").at(text.len() - 1..text.len(), "here");
        let places = |problem: &Problem| (problem.labels[0].start, problem.labels[0].end);
        assert_eq!(places(&Problem::within(&error, text)), (12, 13));
        let quoted = Problem::quoting(&error, text);
        assert_eq!((places(&quoted), quoted.source.as_deref()), ((5, 6), Some("√4 × x")));
    }
}
