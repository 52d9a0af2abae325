//! Words with mathematics among them, which each front end prints in its own way.
//!
//! `message!("{} comes before {}", Operator::Multiply, Operator::Add)` is "* comes before +" in a
//! terminal, "× comes before +" on the page, and "· comes before +" there in Europe.

use std::{
    borrow::Cow,
    cell::{Cell, RefCell},
    fmt,
    ops::Deref,
};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Span, math::Math};
use crate::lang::syntax::{Markup, Region};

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
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Segment<'a> {
    /// In the region's terms. Backticks in them mark what is to be shown letter for letter.
    Words(Cow<'a, str>),
    Math(Cow<'a, Math>),
}

impl Message {
    /// The text with its mathematics as typed at a keyboard: `4*sqrt(4)`.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The text in school notation: `4 × √4`.
    pub fn to_unicode(&self) -> String {
        let written = self.segments().map(|segment| match segment {
            Segment::Words(words) => words.into_owned(),
            Segment::Math(math) => math.print(Markup::Unicode),
        });
        written.collect()
    }

    /// Its words and its mathematics in turn, for a front end that typesets. Backticks around
    /// mathematics are left out, since typesetting sets it apart already.
    pub fn segments(&self) -> impl Iterator<Item = Segment<'_>> {
        self.cut(true).into_iter()
    }

    fn cut(&self, drops_backticks: bool) -> Vec<Segment<'_>> {
        let (mut segments, mut done, region) = (Vec::new(), 0, Region::current());
        for (span, math) in self.all_maths() {
            let tick = usize::from(drops_backticks && self.is_quoted(span) && done < span.start);
            segments.push(Segment::Words(region.terms(&self.text[done..span.start - tick])));
            segments.push(Segment::Math(math));
            done = span.end + tick;
        }
        segments.push(Segment::Words(region.terms(&self.text[done..])));
        segments.retain(|segment| !matches!(segment, Segment::Words(words) if words.is_empty()));
        segments
    }

    /// The mathematics that was put in as such, and that which stands unmarked among the words.
    fn all_maths(&self) -> Vec<(Span, Cow<'_, Math>)> {
        let (mut all, mut done) = (Vec::new(), 0);
        let marked = self.maths.iter().map(|(span, math)| (*span, Some(math)));
        for (span, math) in marked.chain([(Span::new(self.text.len(), self.text.len()), None)]) {
            for (found, math) in Math::find_in(&self.text[done..span.start]) {
                let found = found.shifted(done);
                // A part of a quotation, such as a command, stays as it is to be typed.
                if self.is_quoted(found)
                    || self.text[..found.start].matches('`').count().is_multiple_of(2)
                {
                    all.push((found, Cow::Owned(math)));
                }
            }
            all.extend(math.map(|math| (span, Cow::Borrowed(math))));
            done = span.end;
        }
        all
    }

    fn is_quoted(&self, span: Span) -> bool {
        self.text[..span.start].ends_with('`') && self.text[span.end..].starts_with('`')
    }

    /// The same with its words in the region's terms, even as a `str`.
    pub(super) fn localised(self) -> Self {
        let (region, mut localised, mut done) = (Region::current(), Self::default(), 0);
        if region.terms(&self.text) == self.text {
            return self;
        }
        for (span, math) in self.maths {
            localised.text += &region.terms(&self.text[done..span.start]);
            localised.push(math);
            done = span.end;
        }
        localised.text += &region.terms(&self.text[done..]);
        localised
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

/// As typed at a keyboard, in the region's terms.
impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Region::current().terms(&self.text))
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

thread_local! {
    static IS_TYPESETTING: Cell<bool> = const { Cell::new(false) };
}

/// Runs `serialise` with every message typeset for the page. Serde hands a value no context, and
/// the same response is also published as JSON, where a message is its keyboard text.
pub(crate) fn typesetting<T>(serialise: impl FnOnce() -> T) -> T {
    let before = IS_TYPESETTING.replace(true);
    let serialised = serialise();
    IS_TYPESETTING.set(before);
    serialised
}

/// A stretch of a message, as the page takes it.
#[derive(Serialize)]
#[serde(untagged)]
enum Typeset {
    Text(String),
    Math { mathml: String, text: String },
}

impl Serialize for Message {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !IS_TYPESETTING.get() {
            return serializer.collect_str(self);
        }
        let mut parts = vec![Typeset::Text(String::new())];
        for segment in self.cut(false) {
            let (mut text, math) = match segment {
                Segment::Words(words) => (words.into_owned(), None),
                Segment::Math(math) => (math.print(Markup::Unicode), Some(math)),
            };
            // Text wraps and is read aloud better, so MathML is only for what text cannot show:
            // most exponents, and the bar of a recurring decimal.
            match (math.filter(|_| text.contains(['^', '\u{305}'])), parts.last_mut()) {
                (Some(math), last) => {
                    if let Some(Typeset::Text(before)) = last {
                        before.truncate(before.trim_end_matches('`').len());
                    }
                    parts.push(Typeset::Math { mathml: math.print(Markup::MathMl), text });
                }
                (None, Some(Typeset::Text(before))) => before.push_str(&text),
                (None, _) => {
                    text.drain(..usize::from(text.starts_with('`')));
                    parts.push(Typeset::Text(text));
                }
            }
        }
        match &parts[..] {
            [only] => only.serialize(serializer),
            _ => parts.serialize(serializer),
        }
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
    fn mathematics_is_found_in_plain_prose() {
        for (prose, school) in [
            (
                "You did 2*4 first. (Try 4^2, or `sqrt(4)`.)",
                "You did 2 × 4 first. (Try 4², or √4.)",
            ),
            ("* and / come first: 8/4/2 is 1", "× and ÷ come first: 8 ÷ 4 ÷ 2 is 1"),
            ("try .4_", "try .4\u{305}"),
            ("2^0 = 1   2^-1 = 1/2", "2⁰ = 1   2⁻¹ = 1/2"),
            ("round 2 (4*4), and 4 4 ^ 4 *", "round 2 (4×4), and 4 4 xʸ 4 ×"),
            ("(4+4)+(4*(4^", "(4+4)+(4×(4xʸ"),
        ] {
            assert_eq!(Message::from(prose).to_unicode(), school);
        }
        assert_eq!(Message::from(math("4 ? .4_")).to_unicode(), "4 ? .4\u{305}");
        let plain = "Ann got 3/5 and an A* on 12/1/2027 with 1.1.0: `search 4*4` or 1..9";
        assert_eq!(Message::from(plain).to_unicode(), plain);
    }

    #[test]
    fn the_page_gets_mathml_only_for_what_text_cannot_show() {
        let said = message!("`{}` is not {}", math("4*4"), math("4^(1/2)"));
        assert_eq!(serde_json::to_value(&said).unwrap(), "`4*4` is not 4^(1/2)");
        let parts = typesetting(|| serde_json::to_value(&said)).unwrap();
        assert_eq!(parts[0], "`4 × 4` is not ");
        assert!(parts[1]["mathml"].as_str().unwrap().starts_with("<msup><mn>4</mn>"));
    }

    #[test]
    fn a_factorial_does_not_end_a_sentence() {
        assert_eq!(message!("try {}", math("4!")).sentence().as_str(), "Try 4!.");
        assert_eq!(Message::from("well done!").sentence().as_str(), "Well done!");
    }
}
