//! Versioned TOML text to a type, with errors that point at the key at fault.

use serde::{Deserialize, de::DeserializeOwned};
use toml::Spanned;

use crate::lang::diagnostic::{Diagnostic, excerpt};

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
        return Err(Diagnostic::limit(format!("a {what} can be at most 1 MB")));
    }
    read_any_size(text, what, newest_format)
}

/// Like [`read`], for a file that fours writes itself and that has a limit of its own.
pub(crate) fn read_any_size<T: DeserializeOwned>(
    text: &str,
    what: &str,
    newest_format: u32,
) -> Result<T, Diagnostic> {
    // The version comes first, since a newer file may have keys that are unknown here.
    let header: Header = toml::from_str(text).map_err(|error| explain(&error, text, what))?;
    match header.format {
        Some(format) if *format.get_ref() > newest_format.into() => {
            Err(Diagnostic::file(format!("this {what} is from a newer version of fours"))
                .at(format.span(), format!("this version reads formats up to {newest_format}"))
                .with_help("update fours to use it; the file has not been changed"))
        }
        _ => toml::from_str(text).map_err(|error| explain(&error, text, what)),
    }
}

fn explain(error: &toml::de::Error, text: &str, what: &str) -> Diagnostic {
    let message = error.message();
    let span = error.span().unwrap_or_default();
    // serde quotes the unknown word first, and then each word that it knows.
    let quoted: Vec<&str> = message.split('`').skip(1).step_by(2).collect();
    let unknown = |complaint: String, word: &str, known: &[&str]| {
        Diagnostic::usage(complaint)
            .at(span.clone(), "not known")
            .with_help(format!("choose from: {}", known.join(", ")))
            .suggesting(word, known.iter().copied())
    };
    match quoted.as_slice() {
        [key, known @ ..] if message.starts_with("unknown field") => {
            unknown(format!("a {what} has no key `{}` here", excerpt(key)), key, known)
        }
        [value, known @ ..] if message.starts_with("unknown variant") => {
            unknown(format!("`{}` is not one of the choices", excerpt(value)), value, known)
        }
        _ => {
            let line_start = text.get(..span.start).and_then(|before| before.rfind('\n'));
            let line = text[line_start.map_or(0, |end| end + 1)..].lines().next().unwrap_or("");
            let error = Diagnostic::usage(format!("this {what} cannot be read: {message}"));
            if line.contains(['“', '”', '‘', '’']) {
                error.at(span, "here").with_help("change the curly quotes to straight ones: \"")
            } else if line.contains(|c: char| c.is_whitespace() && !c.is_ascii()) {
                error
                    .at(span, "here")
                    .with_help("this line has a no-break space; type plain spaces")
            } else {
                error.at(span, "here")
            }
        }
    }
}
