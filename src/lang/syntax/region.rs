//! The signs and terms that schools use in each part of the world.
//!
//! The region is one setting for the whole program, as a locale is, because it reaches every line
//! that is read and every word that is shown, on any thread. Only the application sets it. Nothing
//! that is stored depends on it: ASCII is printed alike, and reads alike, in every region.

use std::{
    borrow::Cow,
    sync::atomic::{AtomicU8, Ordering::Relaxed},
};

use serde::Deserialize;

/// Whose school notation and terms to use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "session", derive(clap::ValueEnum))]
#[cfg_attr(feature = "session", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Region {
    /// Brackets and BIDMAS
    #[default]
    Uk,
    /// Parentheses and PEMDAS
    Us,
    /// A dot to multiply, a colon to divide, and the decimal comma
    Europe,
}

static CURRENT: AtomicU8 = AtomicU8::new(Region::Uk as u8);

/// Messages are written in British terms. These are the American ones.
const AMERICAN: [(&str, &str); 8] = [
    ("brackets", "parentheses"),
    ("bracket", "parenthesis"),
    ("BIDMAS", "PEMDAS"),
    ("indices", "exponents"),
    ("per cent", "percent"),
    ("recurring decimals", "repeating decimals"),
    ("recurring decimal", "repeating decimal"),
    ("recurring digit", "repeating digit"),
];

impl Region {
    pub fn current() -> Self {
        [Self::Uk, Self::Us, Self::Europe][usize::from(CURRENT.load(Relaxed))]
    }

    pub fn make_current(self) {
        CURRENT.store(self as u8, Relaxed);
    }

    /// Whether 4.4 is written `4,4`.
    pub fn has_decimal_comma(self) -> bool {
        self == Self::Europe
    }

    /// `number` with this region's decimal mark.
    pub fn decimal(self, number: &str) -> Cow<'_, str> {
        if self.has_decimal_comma() { number.replace('.', ",").into() } else { number.into() }
    }

    /// `words` in this region's terms. A word that is to be typed stays as it is: one in backticks,
    /// one in a list of choices, and one in an option or a key: `--brackets`, `brackets = false`.
    pub fn terms(self, words: &str) -> Cow<'_, str> {
        if self != Self::Us {
            return words.into();
        }
        let (mut rest, choices) = words.split_at(words.find("choose from:").unwrap_or(words.len()));
        let mut said = String::with_capacity(words.len());
        let mut is_quoted = false;
        while let Some(next) = rest.chars().next() {
            let starts_word = !is_quoted
                && !said.ends_with(|last: char| last.is_alphanumeric() || "-_/.\"".contains(last))
                && !said.ends_with("square ");
            let term =
                AMERICAN.iter().find(|(british, _)| starts_word && begins_with(rest, british));
            let Some((british, american)) = term else {
                is_quoted ^= next == '`';
                said.push(next);
                rest = &rest[next.len_utf8()..];
                continue;
            };
            let (initial, others) = american.split_at(1);
            said += &if next.is_uppercase() { initial.to_uppercase() } else { initial.to_owned() };
            said += others;
            rest = &rest[british.len()..];
        }
        (said + choices).into()
    }
}

/// Whether `text` begins with the whole of `term`, as a word of a sentence.
fn begins_with(text: &str, term: &str) -> bool {
    text.split_at_checked(term.len()).is_some_and(|(start, after)| {
        start.eq_ignore_ascii_case(term)
            && !after.starts_with(|next: char| next.is_alphanumeric() || "-_".contains(next))
            && !after.starts_with(" = ")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn american_terms_leave_what_is_typed_alone() {
        let british = "Brackets come first in BIDMAS: close the bracket.";
        let american = "Parentheses come first in PEMDAS: close the parenthesis.";
        assert_eq!(Region::Us.terms(british), american);
        assert_eq!(Region::Europe.terms(british), british);
        let typed =
            "`learn brackets`, --brackets, ignores-brackets, brackets = 1; choose from: brackets";
        assert_eq!(Region::Us.terms(typed), typed);
    }
}
