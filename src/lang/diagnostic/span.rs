//! Places in a text.

use std::ops::Range;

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
    #[inline]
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
    #[inline]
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
