//! Errors as plain data: what is wrong, where, and what to try.

use std::{fmt, ops::Range};

use crate::budget::Stop;

/// A range of bytes in the text as it was typed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    /// The smallest span that covers both.
    pub fn to(self, other: Self) -> Self {
        Self::new(self.start.min(other.start), self.end.max(other.end))
    }

    pub fn shifted(self, offset: usize) -> Self {
        Self::new(self.start + offset, self.end + offset)
    }

    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }

    /// The part of `text` that this covers; empty if the span belongs to another text.
    pub fn of(self, text: &str) -> &str {
        text.get(self.range()).unwrap_or_default()
    }

    /// Puts `sign`, which is no longer, and then spaces in its place, so that other spans still hold.
    pub fn overwrite(self, text: &mut String, sign: &str) {
        let spaces = " ".repeat(self.range().len().saturating_sub(sign.len()));
        text.replace_range(self.range(), &[sign, &spaces].concat());
    }
}

impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Self {
        Self::new(range.start, range.end)
    }
}

/// The kind of a failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The text cannot be read.
    Syntax,
    /// The rule set forbids something in it.
    Rule,
    /// It has no value, as with a division by zero.
    Domain,
    /// It is past a stated limit of size, work or time.
    Limit,
    /// A claim was proved false.
    Claim,
    /// Neither "equal" nor "not equal" could be proved.
    Undecided,
    /// A command, option or rule file is wrong.
    Usage,
    /// A file cannot be read or written.
    File,
    /// The user stopped the work.
    Interrupted,
}

/// A remark on one part of the text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Label {
    pub span: Span,
    pub text: String,
}

/// A whole file that a diagnostic points into, when that is not the line being run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Document {
    /// Empty for a command's argument.
    pub name: String,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: String,
    labels: Vec<Label>,
    help: Option<String>,
    document: Option<Document>,
}

/// What is wrong, where, and what to try.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic(Box<Details>);

impl Diagnostic {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        let message = message.into();
        Self(Box::new(Details { kind, message, labels: Vec::new(), help: None, document: None }))
    }

    pub(crate) fn syntax(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Syntax, message)
    }

    pub(crate) fn rule(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Rule, message)
    }

    pub(crate) fn limit(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Limit, message)
    }

    pub(crate) fn usage(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Usage, message)
    }

    pub(crate) fn file(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::File, message)
    }

    /// Adds a label. The first one marks the fault; later ones give context.
    pub(crate) fn at(mut self, span: impl Into<Span>, text: impl Into<String>) -> Self {
        self.0.labels.push(Label { span: span.into(), text: text.into() });
        self
    }

    pub(crate) fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Suggests the closest of `known` to a mistyped `word`, if one is close.
    pub(crate) fn suggesting<'a>(
        self,
        word: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        match closest(word, known) {
            Some(meant) => self.with_help(format!("did you mean `{meant}`?")),
            None => self,
        }
    }

    /// Says which file the labels point into, unless that is known already.
    pub(crate) fn in_document(mut self, name: &str, text: &str) -> Self {
        self.0.document.get_or_insert_with(|| Document { name: name.into(), text: text.into() });
        self
    }

    /// Says that the labels point into `text`, which is an argument of a command.
    pub(crate) fn in_argument(self, text: &str) -> Self {
        if self.0.labels.is_empty() { self } else { self.in_document("", text) }
    }

    /// Moves the labels, for a text that is a part of a longer line.
    pub(crate) fn shifted(mut self, offset: usize) -> Self {
        for label in &mut self.0.labels {
            label.span = label.span.shifted(offset);
        }
        self
    }

    /// The kind of failure.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// What is wrong, in one sentence.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What to try.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// The bytes of the text that are at fault.
    pub fn span(&self) -> Option<Range<usize>> {
        self.0.labels.first().map(|label| label.span.range())
    }

    pub(crate) fn labels(&self) -> &[Label] {
        &self.0.labels
    }

    pub(crate) fn document(&self) -> Option<&Document> {
        self.0.document.as_ref()
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message())
    }
}

impl std::error::Error for Diagnostic {}

impl From<Stop> for Diagnostic {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Interrupted => Self::new(ErrorKind::Interrupted, stop.to_string()),
            Stop::TimedOut => {
                Self::limit(stop.to_string()).with_help("allow longer with --timeout SECONDS")
            }
        }
    }
}

/// The known word that `word` is most likely a slip for.
pub(crate) fn closest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_WORD: usize = 64;
    if word.len() > LONGEST_WORD {
        return None;
    }
    let word = word.to_lowercase();
    let slips_allowed = word.chars().count().div_ceil(3);
    known
        .into_iter()
        .map(|candidate| {
            let begun = word.len() >= 3 && candidate.starts_with(&word);
            let slips = strsim::damerau_levenshtein(&word, &candidate.to_lowercase());
            (if begun { slips.min(1) } else { slips }, !begun, candidate)
        })
        .filter(|&(slips, _, candidate)| {
            slips <= slips_allowed && slips < candidate.chars().count()
        })
        .min()
        .map(|(.., candidate)| candidate)
}

/// `text`, cut in the middle if it is too long to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    const KEPT_AT_EACH_END: usize = 28;
    let count = text.chars().count();
    if count <= 2 * KEPT_AT_EACH_END + 3 {
        return text.to_owned();
    }
    let head: String = text.chars().take(KEPT_AT_EACH_END).collect();
    let tail: String = text.chars().skip(count - KEPT_AT_EACH_END).collect();
    format!("{head}...{tail}")
}

/// "1 value", "2 values".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "a", "a and b", "a, b and c".
pub(crate) fn listed(items: &[impl AsRef<str>], conjunction: &str) -> String {
    let words: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match words.as_slice() {
        [rest @ .., last] if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => words.concat(),
    }
}
