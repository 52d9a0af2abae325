//! The words of a command, as typed after a `:` or in the shell.

use std::ffi::OsString;

use serde::Deserialize;
use ts_rs::TS;

use crate::lang::{
    diagnostic::{Diagnostic, Span},
    number::Rational,
    rules::{RuleSet, Targets},
};

/// An expression, which may be given as several words.
#[derive(Clone, Debug, clap::Args, Deserialize, TS)]
#[serde(from = "String")]
#[ts(type = "string")]
pub(crate) struct ExpressionWords {
    /// In infix or RPN; quote it in a shell
    #[arg(required = true, value_name = "EXPR")]
    words: Vec<OsString>,
}

impl From<String> for ExpressionWords {
    fn from(text: String) -> Self {
        Self { words: vec![text.into()] }
    }
}

impl ExpressionWords {
    pub fn text(&self) -> String {
        let words: Vec<_> = self.words.iter().map(|word| word.to_string_lossy()).collect();
        words.iter().map(|word| word.trim()).collect::<Vec<_>>().join(" ")
    }
}

/// The targets that a `--targets` option lists, or else those of the rules.
pub(crate) fn chosen_targets(
    list: Option<&str>,
    rules: &RuleSet,
) -> Result<Vec<Rational>, Diagnostic> {
    match list {
        Some(list) => Ok(list.trim().parse::<Targets>()?.to_vec()),
        None if rules.targets.is_empty() => {
            Err(Diagnostic::usage(format!("the `{}` rules name no targets", rules.name))
                .with_help("give some with --targets 1..20, or choose other --rules"))
        }
        None => Ok(rules.targets.to_vec()),
    }
}

/// Splits at spaces, up to a comment. A quote counts only at the start of a word, and a backslash
/// is ordinary, so that `.4'`, `\frac` and Windows paths need no escapes.
pub(crate) fn split(line: &str) -> Result<Vec<Span>, Diagnostic> {
    let mut words = Vec::new();
    let mut rest = line.trim_start();
    while let Some(first) = rest.chars().next().filter(|&first| first != '#') {
        let start = line.len() - rest.len();
        let closing = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')]
            .into_iter()
            .find(|quotes| quotes.0 == first);
        let (word, end) = match closing {
            Some((_, closing)) => {
                let inside = start + first.len_utf8();
                let length = line[inside..].find(closing).ok_or_else(|| {
                    Diagnostic::syntax("this quote is never closed")
                        .at(start..inside, "it opens here")
                        .with_help(format!("add {closing} where the word ends"))
                })?;
                (Span::new(inside, inside + length), inside + length + closing.len_utf8())
            }
            None => {
                let end = start + rest.find(char::is_whitespace).unwrap_or(rest.len());
                (Span::new(start, end), end)
            }
        };
        words.push(word);
        rest = line[end..].trim_start();
    }
    Ok(words)
}

/// Puts a space before each word such as `-4+4`, so that clap takes it for a value and still reads
/// the options after it.
pub(crate) fn shield_negatives(words: impl IntoIterator<Item = OsString>) -> Vec<OsString> {
    let is_option = |word: &str| match word.strip_prefix("--") {
        Some(long) => {
            let name = long.split('=').next().unwrap_or(long);
            name.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'-')
                && !name.starts_with('-')
        }
        None => matches!(word, "-" | "-h" | "-V" | "-o"),
    };
    let mut options_ended = false;
    let shield = |word: OsString| {
        options_ended |= word == "--";
        match word.to_str() {
            Some(text) if !options_ended && text.starts_with('-') && !is_option(text) => {
                format!(" {text}").into()
            }
            _ => word,
        }
    };
    words.into_iter().map(shield).collect()
}
