//! Where an output comes from, and how the user wants it shown.

use serde::Deserialize;

use super::{Failure, Output, Sink};
use crate::lang::{budget::Budget, diagnostic::Diagnostic, rules::RuleSet};

/// What holds for every output of one line or command.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub rules: &'a RuleSet,
    pub appearance: Appearance,
    pub mode: InputMode,
    /// The line that is being run; empty in the shell.
    pub source: Source<'a>,
    /// Showing a long result can be stopped too.
    pub budget: &'a Budget,
}

/// Shows an error that has come before there are any settings, such as one in the arguments.
pub(crate) fn show_outside_session(
    error: &Diagnostic,
    appearance: Appearance,
    sink: &mut dyn Sink,
) -> Result<(), Failure> {
    let (rules, budget) = (&RuleSet::unrestricted(), &Budget::unlimited());
    let (mode, source) = (InputMode::Shell, Source::typed(""));
    sink.show(Output::Error(error), Scope { rules, appearance, mode, source, budget })
}

/// The options that change how results look, and not what they are.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Appearance {
    pub format: Format,
    pub color: ColorChoice,
    pub charset: Charset,
}

/// How results are printed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    #[default]
    Text,
    Json,
    Csv,
    #[value(alias = "md")]
    Markdown,
    #[value(alias = "tex")]
    Latex,
    Html,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ColorChoice {
    #[default]
    Auto,
    Always,
    Never,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Charset {
    #[default]
    Auto,
    Unicode,
    Ascii,
}

/// Where a line came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum InputMode {
    Shell,
    Prompt,
    Script,
}

impl InputMode {
    /// How the command line `words` is typed here.
    pub fn typed(self, words: &str) -> String {
        format!("{}{words}", if self == Self::Shell { "fours " } else { ":" })
    }
}

/// The text that a diagnostic's spans point into, unless it names a document of its own.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Source<'a> {
    /// `None` for what was typed at the prompt or in the shell.
    pub file: Option<&'a str>,
    /// The number of the first line of `text`.
    pub line: usize,
    pub text: &'a str,
}

impl<'a> Source<'a> {
    pub fn typed(text: &'a str) -> Self {
        Self { file: None, line: 1, text }
    }
}

/// What is typed to choose `value`.
pub(crate) fn choice_name(value: impl clap::ValueEnum) -> String {
    value.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}
