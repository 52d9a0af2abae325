//! Words with mathematics among them, which each front end prints in its own way.
//!
//! `message!("{} comes before {}", Operator::Multiply, Operator::Add)` is "* comes before +" in a
//! terminal, and "× comes before +" on the page.

use std::{cell::RefCell, fmt, ops::Deref};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Span, math::Math};
use crate::lang::syntax::Markup;

/// Builds a [`Message`] as `format!` builds a string.
///
/// Each `{}` takes anything that converts to a message, and keeps its mathematics: an `Expr`, an
/// `Operator`, a `Number`, [`math`](super::math())`("4*(4+4)")` or another message. A `{name}` is
/// only words.
macro_rules! message {
    ($template:literal $(, $part:expr)* $(,)?) => {{
        let draft = $crate::lang::diagnostic::MessageDraft::default();
        draft.write(format_args!($template $(, draft.slot($part.into()))*));
        draft.finish()
    }};
}
pub(crate) use message;

/// Something to tell a person. As a `str`, it has its mathematics as typed at a keyboard.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Message {
    text: String,
    /// The parts of `text` that are mathematics, from the left.
    maths: Vec<(Span, Math)>,
}

/// A stretch of a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Segment<'a> {
    /// Backticks in them mark what is to be shown letter for letter.
    Words(&'a str),
    Math(&'a Math),
}

impl Message {
    /// The text with its mathematics as typed at a keyboard: `4*sqrt(4)`.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The text in school notation: `4 × √4`.
    pub fn to_unicode(&self) -> String {
        let written = self.segments().map(|segment| match segment {
            Segment::Words(words) => words.to_owned(),
            Segment::Math(math) => math.print(Markup::Unicode),
        });
        written.collect()
    }

    /// Its words and its mathematics in turn, for a front end that typesets. Backticks around
    /// mathematics are left out, since typesetting sets it apart already.
    pub fn segments(&self) -> impl Iterator<Item = Segment<'_>> {
        let (mut segments, mut done) = (Vec::new(), 0);
        for (span, math) in &self.maths {
            let (before, after) = (&self.text[done..span.start], &self.text[span.end..]);
            let tick = usize::from(before.ends_with('`') && after.starts_with('`'));
            segments.extend([Segment::Words(&before[..before.len() - tick]), Segment::Math(math)]);
            done = span.end + tick;
        }
        segments.push(Segment::Words(&self.text[done..]));
        segments.into_iter().filter(|segment| *segment != Segment::Words(""))
    }

    pub fn push(&mut self, more: impl Into<Self>) {
        let (more, offset) = (more.into(), self.text.len());
        self.text.push_str(&more.text);
        self.maths.extend(more.maths.into_iter().map(|(span, math)| (span.shifted(offset), math)));
    }

    /// `parts`, with `separator` between each two.
    pub fn join(parts: impl IntoIterator<Item = impl Into<Self>>, separator: &str) -> Self {
        let mut joined = Self::default();
        for (index, part) in parts.into_iter().enumerate() {
            joined.text.push_str(if index == 0 { "" } else { separator });
            joined.push(part);
        }
        joined
    }

    /// "a", "a and b", "a, b and c".
    pub fn list(parts: impl IntoIterator<Item = impl Into<Self>>, conjunction: &str) -> Self {
        let mut parts: Vec<Self> = parts.into_iter().map(Into::into).collect();
        let last = parts.pop().unwrap_or_default();
        if parts.is_empty() {
            return last;
        }
        message!("{} {conjunction} {}", Self::join(parts, ", "), last)
    }

    /// The same with a capital, unless it begins with mathematics.
    pub fn capitalised(mut self) -> Self {
        let begins_with_math = self.maths.first().is_some_and(|(span, _)| span.start == 0);
        if let Some(first) = self.text.get_mut(..1).filter(|_| !begins_with_math) {
            first.make_ascii_uppercase();
        }
        self
    }

    /// The same with a capital and a full stop.
    pub fn sentence(mut self) -> Self {
        let ends_with_math = self.maths.last().is_some_and(|(span, _)| span.end == self.text.len());
        if ends_with_math || !self.text.ends_with(['.', '?', '!']) {
            self.text.push('.');
        }
        self.capitalised()
    }
}

impl Deref for Message {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl AsRef<str> for Message {
    fn as_ref(&self) -> &str {
        &self.text
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self { text, maths: Vec::new() }
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<&String> for Message {
    fn from(text: &String) -> Self {
        text.clone().into()
    }
}

impl From<&Self> for Message {
    fn from(message: &Self) -> Self {
        message.clone()
    }
}

impl<T: Into<Math>> From<T> for Message {
    fn from(math: T) -> Self {
        let math = math.into();
        let text = math.print(Markup::Ascii);
        Self { maths: vec![(Span::new(0, text.len()), math)], text }
    }
}

impl Serialize for Message {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.text)
    }
}

impl<'de> Deserialize<'de> for Message {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(Self::from)
    }
}

/// What [`message!`] writes into. The formatter adds the words, and each slot adds its own part
/// when the formatter reaches it, so the two stay in order.
#[derive(Default)]
pub(crate) struct MessageDraft(RefCell<Message>);

impl MessageDraft {
    pub fn slot(&self, part: Message) -> impl fmt::Display {
        fmt::from_fn(move |_| {
            self.0.borrow_mut().push(&part);
            Ok(())
        })
    }

    pub fn write(mut self: &Self, template: fmt::Arguments<'_>) {
        // Writing to a string cannot fail.
        let _ = fmt::write(&mut self, template);
    }

    pub fn finish(&self) -> Message {
        self.0.take()
    }
}

impl fmt::Write for &MessageDraft {
    fn write_str(&mut self, words: &str) -> fmt::Result {
        self.0.borrow_mut().text.push_str(words);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lang::{diagnostic::math, operator::Operator};

    #[test]
    fn mathematics_survives_being_put_into_another_message() {
        let (count, signs) = (2, Message::list([Operator::Multiply, Operator::Sqrt], "and"));
        let said = message!("`{}` has {count} signs, {}", math("(4*4)*sqrt(4)"), signs).sentence();
        assert_eq!(said.as_str(), "`(4*4)*sqrt(4)` has 2 signs, * and sqrt.");
        assert_eq!(said.to_unicode(), "(4 × 4) × √4 has 2 signs, × and √.");
    }

    #[test]
    fn a_factorial_does_not_end_a_sentence() {
        assert_eq!(message!("try {}", math("4!")).sentence().as_str(), "Try 4!.");
        assert_eq!(Message::from("well done!").sentence().as_str(), "Well done!");
    }
}
