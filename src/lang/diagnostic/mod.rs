//! Errors as plain data: what is wrong, where, and what to try.

mod math;
mod message;
mod remedy;
mod span;
mod words;

use std::{fmt, ops::Range};

pub(crate) use math::{Math, math};
pub(crate) use message::{Message, MessageDraft, Segment, message, typesetting};
pub(crate) use remedy::Remedy;
pub(crate) use span::Span;
pub(crate) use words::{closest, counted, excerpt, listed};

use crate::lang::{budget::Stop, rules::Violation, syntax::SyntaxError};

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
    pub text: Message,
}

/// A whole file that a diagnostic points into, when that is not the line being run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Document {
    /// Empty for a command's argument.
    pub name: String,
    pub text: String,
}

/// What another line has to do with an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    /// It defines the function that failed.
    Definition,
    /// It has one of the calls that led to the error.
    Call,
}

/// A remark on a part of another line, such as the definition of the function that failed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Related {
    pub relation: Relation,
    /// `None` for a line that was typed.
    pub file: Option<String>,
    pub line: usize,
    pub text: String,
    pub label: Label,
}

/// The typed error that a diagnostic was worded from, for the kinds that other code acts on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Syntax(SyntaxError),
    Rule(Violation),
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: Message,
    labels: Vec<Label>,
    help: Option<Message>,
    cause: Option<Cause>,
    /// The word that the help offers in place of a mistyped one.
    spelling: Option<String>,
    /// Whether the message quotes the one word at fault, and so is clear without the line.
    is_about_one_word: bool,
    remedy: Option<Remedy>,
    document: Option<Document>,
    related: Vec<Related>,
    /// Separate mistakes later in the same text.
    others: Vec<Diagnostic>,
    /// The name and value of the variable of each loop around the line, from the outermost.
    variables: Vec<(String, String)>,
}

/// What is wrong, where, and what to try.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic(Box<Details>);

impl Diagnostic {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<Message>) -> Self {
        Self(Box::new(Details {
            kind,
            message: message.into().localised(),
            labels: Vec::new(),
            help: None,
            cause: None,
            spelling: None,
            is_about_one_word: false,
            remedy: None,
            document: None,
            related: Vec::new(),
            others: Vec::new(),
            variables: Vec::new(),
        }))
    }

    pub(crate) fn syntax(message: impl Into<Message>) -> Self {
        Self::new(ErrorKind::Syntax, message)
    }

    pub(crate) fn rule(message: impl Into<Message>) -> Self {
        Self::new(ErrorKind::Rule, message)
    }

    pub(crate) fn limit(message: impl Into<Message>) -> Self {
        Self::new(ErrorKind::Limit, message)
    }

    pub(crate) fn usage(message: impl Into<Message>) -> Self {
        Self::new(ErrorKind::Usage, message)
    }

    pub(crate) fn file(message: impl Into<Message>) -> Self {
        Self::new(ErrorKind::File, message)
    }

    /// Adds a label. The first one marks the fault; later ones give context.
    pub(crate) fn at(mut self, span: impl Into<Span>, text: impl Into<Message>) -> Self {
        self.0.labels.push(Label { span: span.into(), text: text.into().localised() });
        self
    }

    /// Replaces whatever was suggested before. The words must hold in every front end.
    pub(crate) fn with_help(mut self, help: impl Into<Message>) -> Self {
        (self.0.help, self.0.spelling, self.0.remedy) = (Some(help.into().localised()), None, None);
        self
    }

    /// Adds a way out to the help.
    pub(crate) fn with_remedy(mut self, remedy: Remedy) -> Self {
        self.0.remedy = Some(remedy);
        self
    }

    /// Keeps the typed error that this was worded from, so that no code need read the message.
    pub(crate) fn caused_by(mut self, cause: Cause) -> Self {
        self.0.cause = Some(cause);
        self
    }

    pub(crate) fn with_related(mut self, related: Related) -> Self {
        self.0.related.push(related);
        self
    }

    /// Adds separate mistakes in the same text, to be reported with this one.
    pub(crate) fn with_others(mut self, others: impl IntoIterator<Item = Self>) -> Self {
        self.0.others.extend(others);
        self
    }

    pub(crate) fn with_variables(mut self, variables: Vec<(String, String)>) -> Self {
        self.0.variables = variables;
        self
    }

    /// Says that the message quotes the one word at fault.
    pub(crate) fn about_one_word(mut self) -> Self {
        self.0.is_about_one_word = true;
        self
    }

    /// Offers `meant` in place of a mistyped word.
    pub(crate) fn with_spelling(self, meant: &str) -> Self {
        let mut error = self.with_help(format!("did you mean `{meant}`?"));
        error.0.spelling = Some(meant.to_owned());
        error
    }

    /// Suggests the closest of `known` to a mistyped `word`, if one is close.
    pub(crate) fn suggesting<'a>(
        self,
        word: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        match closest(word, known) {
            Some(meant) => self.with_spelling(meant),
            None => self,
        }
    }

    /// Says which file the labels point into, unless that is known already.
    pub(crate) fn in_document(mut self, name: &str, text: &str) -> Self {
        self.0.others = self.0.others.into_iter().map(|one| one.in_document(name, text)).collect();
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
        self.0.others = self.0.others.into_iter().map(|other| other.shifted(offset)).collect();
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

    /// [`Self::message`], with its mathematics.
    pub(crate) fn what(&self) -> &Message {
        &self.0.message
    }

    /// [`Self::help`], with its mathematics.
    pub(crate) fn advice(&self) -> Option<&Message> {
        self.0.help.as_ref()
    }

    pub(crate) fn labels(&self) -> &[Label] {
        &self.0.labels
    }

    /// The mistake of syntax that this was worded from, if it is one.
    pub(crate) fn syntax_error(&self) -> Option<&SyntaxError> {
        if let Some(Cause::Syntax(error)) = &self.0.cause { Some(error) } else { None }
    }

    /// The broken rule that this was worded from, if it is one.
    pub(crate) fn violation(&self) -> Option<&Violation> {
        if let Some(Cause::Rule(violation)) = &self.0.cause { Some(violation) } else { None }
    }

    pub(crate) fn spelling(&self) -> Option<&str> {
        self.0.spelling.as_deref()
    }

    pub(crate) fn is_about_one_word(&self) -> bool {
        self.0.is_about_one_word
    }

    pub(crate) fn remedy(&self) -> Option<Remedy> {
        self.0.remedy
    }

    pub(crate) fn related(&self) -> &[Related] {
        &self.0.related
    }

    pub(crate) fn others(&self) -> &[Self] {
        &self.0.others
    }

    pub(crate) fn variables(&self) -> &[(String, String)] {
        &self.0.variables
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
            Stop::TimedOut => Self::limit(stop.to_string()).with_remedy(Remedy::MoreTime),
        }
    }
}
