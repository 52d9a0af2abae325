//! What the cells of one column hold.

use std::collections::HashSet;

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use super::Hint;
use crate::school::marking::{
    sheet::{
        cell::{SheetRow, is_date},
        sent::Time,
    },
    words::{has_calculation, has_digit, words},
};

/// A class has fewer rows, and a longer table is much the same all the way down.
const MAX_ROWS: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::school::marking::sheet) enum Holds {
    /// A few words that could be a name, or else a group.
    Words,
    Email,
    Time,
    /// A number, or a code such as `U17` or `7B`.
    Code,
    Other,
}

impl Holds {
    pub fn of(text: &str) -> Self {
        const MAX_WORDS: usize = 6;
        if text.split_whitespace().all(|word| is_email(word.trim_matches([',', ';']))) {
            Self::Email
        } else if is_date(text) || Time::is_written(text) {
            Self::Time
        } else if has_digit(text) && text.chars().all(|c| c.is_alphanumeric() || "-.".contains(c)) {
            Self::Code
        } else if (1..=MAX_WORDS).contains(&words(text).count()) && !has_calculation(text) {
            Self::Words
        } else {
            Self::Other
        }
    }
}

pub(in crate::school::marking::sheet) fn is_email(word: &str) -> bool {
    word.split_once('@').is_some_and(|(mailbox, host)| !mailbox.is_empty() && !host.is_empty())
}

/// One column of a table.
pub(super) struct Survey<'a> {
    pub index: usize,
    pub hint: Hint,
    /// What most of its cells hold. `None` if all are blank.
    pub holds: Option<Holds>,
    /// One for each row, and empty for a blank.
    pub texts: Vec<&'a str>,
    pub different: usize,
}

impl<'a> Survey<'a> {
    pub fn new(index: usize, header: Option<&SheetRow>, rows: &[&'a SheetRow]) -> Self {
        const KINDS: [Holds; 5] =
            [Holds::Other, Holds::Code, Holds::Time, Holds::Email, Holds::Words];
        let texts = Vec::from_iter(rows.iter().take(MAX_ROWS).map(|row| row.text(index).trim()));
        let filled = || texts.iter().filter(|text| !text.is_empty());
        let kinds = Vec::from_iter(filled().map(|text| Holds::of(text)));
        let count = |kind: &Holds| kinds.iter().filter(|&other| other == kind).count();
        Self {
            index,
            hint: header.map_or(Hint::Unknown, |header| Hint::of(header.text(index))),
            holds: KINDS.into_iter().max_by_key(count).filter(|_| !kinds.is_empty()),
            different: filled().collect::<HashSet<_>>().len(),
            texts,
        }
    }

    pub fn holds(&self, kind: Holds) -> bool {
        self.holds == Some(kind)
    }

    pub fn mostly(&self, is_so: impl Fn(&str) -> bool) -> bool {
        self.mostly_beside(self, |text, _| is_so(text))
    }

    /// Whether most cells are one word, as a part of a name is.
    pub fn has_single_words(&self) -> bool {
        self.mostly(|text| !text.contains(char::is_whitespace))
    }

    /// Whether its cells have the words of `other`'s, as a whole name has those of a surname.
    pub fn includes(&self, other: &Self) -> bool {
        self.mostly_beside(other, |whole, part| {
            words(part).all(|word| words(whole).any(|own| own == word))
        })
    }

    /// Whether the addresses in `emails` are made from its words, as `ann.lee@` is from `Lee`.
    pub fn is_spelt_in(&self, emails: &Self) -> bool {
        let plain = |text: &str| -> String {
            text.nfd().filter(|&c| !is_combining_mark(c)).flat_map(char::to_lowercase).collect()
        };
        self.mostly_beside(emails, |name, email| {
            let mailbox = plain(email.split('@').next().unwrap_or_default());
            words(&plain(name)).any(|word| word.len() > 1 && mailbox.contains(word))
        })
    }

    fn mostly_beside(&self, other: &Self, is_so: impl Fn(&str, &str) -> bool) -> bool {
        let pairs = self.texts.iter().zip(&other.texts);
        let pairs = pairs.filter(|(one, other)| !one.is_empty() && !other.is_empty());
        2 * pairs.clone().filter(|(one, other)| is_so(one, other)).count() > pairs.count()
    }
}
