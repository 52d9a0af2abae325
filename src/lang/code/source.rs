//! A line of a script, and what kind of line it is.

use std::sync::Arc;

use super::token::STATEMENT_WORDS;
use crate::lang::diagnostic::Span;

/// A line, and where it comes from.
#[derive(Clone, Debug, Default)]
pub struct SourceLine {
    /// The script's name, or `None` for a line that was typed.
    pub file: Option<Arc<str>>,
    /// From 1.
    pub number: usize,
    /// Code that breaks off inside brackets has the lines that finish it too.
    pub text: String,
}

impl SourceLine {
    /// The number of the line that `span` begins in, and the span within that line, where the text
    /// has several.
    pub(crate) fn place(&self, span: Span) -> (usize, Span) {
        let before = self.text.get(..span.start).unwrap_or_default();
        let start = before.rfind('\n').map_or(0, |end| end + 1);
        let end = self.text[start..].find('\n').map_or(span.end, |end| span.end.min(start + end));
        let within = Span::new(span.start - start, end.max(span.start) - start);
        (self.number + before.matches('\n').count(), within)
    }

    /// The line without its indent and the spaces after it.
    pub(crate) fn trimmed(&self) -> Span {
        let start = self.text.len() - self.text.trim_start().len();
        Span::new(start, self.text.trim_end().len().max(start))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LineKind {
    /// It is empty, or only a comment.
    Blank,
    /// An answer, a claim, a `let` or `exit`.
    Bare,
    Command,
    Code,
}

impl LineKind {
    pub fn of(text: &str) -> Self {
        let text = text.trim_start();
        let has_assignment = || {
            let sign = text.bytes().position(|byte| matches!(byte, b':' | b'#'));
            sign.is_some_and(|sign| text[sign..].starts_with(":="))
        };
        match text.as_bytes() {
            [] | [b'#', ..] => Self::Blank,
            [b':', b'=', ..] => Self::Code,
            [b':', ..] => Self::Command,
            [b'a'..=b'z', ..] if STATEMENT_WORDS.contains(&Self::first_word(text)) => Self::Code,
            _ if has_assignment() => Self::Code,
            _ => Self::Bare,
        }
    }

    pub fn first_word(text: &str) -> &str {
        leading_word(text.trim_start())
    }
}

/// The letters, digits and underscores that `text` begins with.
pub(crate) fn leading_word(text: &str) -> &str {
    &text[..text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(text.len())]
}

/// A `$name` or a `${code}` in a command.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hole {
    pub whole: Span,
    pub inside: Span,
    pub is_code: bool,
}

/// The holes of a command, up to its comment.
pub(crate) fn holes(command: &str) -> Vec<Hole> {
    let (mut holes, mut done) = (Vec::new(), 0);
    while let Some(start) = command[done..].find('$').map(|offset| done + offset)
        && !command[done..start].contains(" #")
    {
        let rest = &command[start + 1..];
        let mut depth = 0;
        let closes = |c: char| {
            depth += i32::from(c == '{') - i32::from(c == '}');
            depth == 0
        };
        let (inside, is_code) = match rest.starts_with('{').then(|| rest.find(closes)) {
            Some(Some(end)) => (Span::new(1, end), true),
            Some(None) => break,
            None => (Span::new(0, leading_word(rest).len()), false),
        };
        let inside = inside.shifted(start + 1);
        done = inside.end + usize::from(is_code);
        holes.push(Hole { whole: Span::new(start, done), inside, is_code });
    }
    holes
}
