//! Versioned TOML text to a type, with errors that point at the key at fault.

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use toml::Spanned;

use crate::lang::diagnostic::{Diagnostic, Span, excerpt};

pub(crate) const MAX_BYTES: usize = 1 << 20;

/// People leave the quotes off `digits = 2027` and `targets = 24`.
#[derive(Deserialize)]
#[serde(untagged, expecting = "this needs text in quotes, such as \"4444\" or \"0..100\"")]
pub(crate) enum Text {
    Quoted(String),
    Bare(i64),
}

impl Text {
    pub fn text(&self) -> String {
        match self {
            Self::Quoted(text) => text.clone(),
            Self::Bare(number) => number.to_string(),
        }
    }
}

#[derive(Deserialize)]
struct Header {
    format: Option<Spanned<u64>>,
}

/// Reads a `what`, such as a "rule file", whose `format` key is absent or at most `newest_format`.
pub(crate) fn read<T: DeserializeOwned>(
    text: &str,
    what: &str,
    newest_format: u32,
) -> Result<T, Diagnostic> {
    if text.len() > MAX_BYTES {
        return Err(FileError::TooLarge.worded(what));
    }
    read_any_size(text, what, newest_format)
}

/// The text of a file that fours keeps for a player.
pub(crate) fn write(contents: &impl Serialize) -> Result<String, Diagnostic> {
    toml::to_string(contents).map_err(|error| Diagnostic::file(error.to_string()))
}

/// Like [`read`], for a file that fours writes itself and that has a limit of its own.
pub(crate) fn read_any_size<T: DeserializeOwned>(
    text: &str,
    what: &str,
    newest_format: u32,
) -> Result<T, Diagnostic> {
    // The version comes first, since a newer file may have keys that are unknown here.
    let header: Header =
        toml::from_str(text).map_err(|error| FileError::of(&error, text).worded(what))?;
    match header.format {
        Some(format) if *format.get_ref() > newest_format.into() => {
            Err(FileError::Newer { span: format.span().into(), newest_format }.worded(what))
        }
        _ => toml::from_str(text).map_err(|error| FileError::of(&error, text).worded(what)),
    }
}

/// Why a file cannot be read.
enum FileError<'a> {
    TooLarge,
    Newer {
        span: Span,
        newest_format: u32,
    },
    UnknownKey(Unknown<'a>),
    UnknownChoice(Unknown<'a>),
    /// `why` is in toml's own words, and `line` is the line at fault.
    Unreadable {
        span: Span,
        why: &'a str,
        line: &'a str,
    },
}

/// A word that is none of those known.
struct Unknown<'a> {
    span: Span,
    word: &'a str,
    known: Vec<&'a str>,
}

impl<'a> FileError<'a> {
    /// serde hands an unknown word to toml already in English, and toml keeps nothing else of it.
    /// So this function reads that message, in which the word comes first and then each known one.
    fn of(error: &'a toml::de::Error, text: &'a str) -> Self {
        let (why, span) = (error.message(), Span::from(error.span().unwrap_or_default()));
        let mut quoted = why.split('`').skip(1).step_by(2);
        match quoted.next().map(|word| Unknown { span, word, known: quoted.collect() }) {
            Some(key) if why.starts_with("unknown field") => Self::UnknownKey(key),
            Some(choice) if why.starts_with("unknown variant") => Self::UnknownChoice(choice),
            _ => {
                let start = text.get(..span.start).and_then(|before| before.rfind('\n'));
                let line = text[start.map_or(0, |end| end + 1)..].lines().next().unwrap_or("");
                Self::Unreadable { span, why, line }
            }
        }
    }

    fn worded(self, what: &str) -> Diagnostic {
        let unknown = |complaint: String, Unknown { span, word, known }| {
            Diagnostic::usage(complaint)
                .at(span, "not known")
                .with_help(format!("choose from: {}", known.join(", ")))
                .suggesting(word, known)
        };
        match self {
            Self::TooLarge => Diagnostic::limit(format!("a {what} can be at most 1 MB")),
            Self::Newer { span, newest_format } => {
                Diagnostic::file(format!("this {what} is from a newer version of fours"))
                    .at(span, format!("this version reads formats up to {newest_format}"))
                    .with_help("update fours to use it; the file has not been changed")
            }
            Self::UnknownKey(key) => {
                unknown(format!("a {what} has no key `{}` here", excerpt(key.word)), key)
            }
            Self::UnknownChoice(choice) => {
                unknown(format!("`{}` is not one of the choices", excerpt(choice.word)), choice)
            }
            Self::Unreadable { span, why, line } => {
                let error = Diagnostic::usage(format!("this {what} cannot be read: {why}"));
                let error = error.at(span, "here");
                if line.contains(['“', '”', '‘', '’']) {
                    error.with_help("change the curly quotes to straight ones: \"")
                } else if line.contains(|c: char| c.is_whitespace() && !c.is_ascii()) {
                    error.with_help("this line has a no-break space; type plain spaces")
                } else {
                    error
                }
            }
        }
    }
}
