//! Telling which pupil a written name means. What is not certain is only suggested.

use std::collections::{BTreeSet, HashMap};

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use super::roster::Pupil;

/// Longer text is no name, and is not compared letter by letter.
const LONGEST_NAME: usize = 200;
const MAX_SUGGESTIONS: usize = 4;

/// What two ways of writing one name share. Capitals, spacing, hyphens and full stops do not count,
/// and `Family, Given` is turned round. An email address only loses its capitals.
pub(crate) fn name_key(written: &str) -> String {
    let folded: String = written.trim().nfkc().flat_map(char::to_lowercase).collect();
    if folded.contains('@') {
        return folded;
    }
    let folded = folded.replace(['\'', '’', '\u{200b}', '\u{200e}', '\u{200f}', '\u{feff}'], "");
    let (family, given) = folded.split_once(',').unwrap_or(("", &folded));
    let is_gap = |c: char| c.is_whitespace() || "-‐–_.,".contains(c);
    let words = given.split(is_gap).chain(family.split(is_gap));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// The words of a name without their accents, in alphabetical order.
pub(super) fn loose_words(written: &str) -> Vec<String> {
    let plain: String = name_key(written).nfd().filter(|&c| !is_combining_mark(c)).collect();
    let mut words: Vec<String> = plain.split_whitespace().map(str::to_owned).collect();
    words.sort();
    words
}

/// Pupils are given by their places on the roster.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum NameMatch {
    One(usize),
    /// The name or the address belongs to each of these.
    Several(Vec<usize>),
    /// It is nobody's; these are the likeliest, best first.
    Nobody(Vec<usize>),
}

pub(crate) struct NameIndex {
    by_key: HashMap<String, BTreeSet<usize>>,
    /// Each spelling's pupil and loose words.
    spellings: Vec<(usize, Vec<String>)>,
}

impl NameIndex {
    pub fn new<'a>(pupils: impl IntoIterator<Item = &'a Pupil>) -> Self {
        let mut index = Self { by_key: HashMap::new(), spellings: Vec::new() };
        for (place, pupil) in pupils.into_iter().enumerate() {
            for spelling in pupil.spellings() {
                index.by_key.entry(name_key(spelling)).or_default().insert(place);
                index.spellings.push((place, loose_words(before_the_at(spelling))));
            }
        }
        index
    }

    /// An address settles which of two namesakes is meant. If it is another pupil's than the name
    /// is, neither is believed.
    pub fn find(&self, name: &str, email: Option<&str>) -> NameMatch {
        let owners = |written| self.by_key.get(&name_key(written)).cloned().unwrap_or_default();
        let (by_name, by_email) = (owners(name), email.map(owners).unwrap_or_default());
        let both = &by_name & &by_email;
        let found = Vec::from_iter(if both.is_empty() { &by_name | &by_email } else { both });
        match found[..] {
            [] => NameMatch::Nobody(self.likely(name)),
            [one] => NameMatch::One(one),
            _ => NameMatch::Several(found),
        }
    }

    fn likely(&self, name: &str) -> Vec<usize> {
        if name.len() > LONGEST_NAME {
            return Vec::new();
        }
        let written = loose_words(before_the_at(name));
        let scored =
            self.spellings.iter().map(|(place, words)| (likeness(&written, words), *place));
        let mut scored: Vec<_> = scored.filter(|&(score, _)| score > 0).collect();
        scored.sort_by_key(|&(score, place)| (std::cmp::Reverse(score), place));
        let best = scored.first().map(|&(score, _)| score);
        let near_best = scored.iter().filter(|(score, _)| Some(score + 1) >= best);
        let mut seen = BTreeSet::new();
        let places = near_best.map(|&(_, place)| place).filter(|&place| seen.insert(place));
        places.take(MAX_SUGGESTIONS).collect()
    }
}

fn before_the_at(spelling: &str) -> &str {
    spelling.split_once('@').map_or(spelling, |(mailbox, _)| mailbox)
}

/// Points for the words that two names share; 0 if they share no more than initials.
fn likeness(written: &[String], listed: &[String]) -> usize {
    const INITIAL: usize = 2;
    const NEAR: usize = 3;
    const SAME: usize = 5;
    let points = |one: &String, other: &String| {
        let shorter = one.chars().count().min(other.chars().count());
        let begins = one.starts_with(other.as_str()) || other.starts_with(one.as_str());
        match shorter {
            _ if one == other => SAME,
            ..3 => INITIAL * usize::from(begins),
            _ if begins || one.contains(other.as_str()) => NEAR,
            _ => NEAR * usize::from(strsim::damerau_levenshtein(one, other) <= shorter.div_ceil(4)),
        }
    };
    let best = |word| listed.iter().map(|other| points(word, other)).max().unwrap_or(0);
    let each: Vec<usize> = written.iter().map(best).collect();
    if each.iter().any(|&points| points >= NEAR) { each.iter().sum() } else { 0 }
}

#[cfg(test)]
mod tests {
    use super::{NameMatch::*, *};

    fn index() -> NameIndex {
        let pupil = |name: &str, email: &str, also: &[&str]| Pupil {
            emails: vec![email.into()],
            also: also.iter().map(|&spelling| spelling.into()).collect(),
            ..Pupil::named(name)
        };
        NameIndex::new(&[
            pupil("Alpha North", "north@example.org", &["Al"]),
            pupil("Alpha South", "south@example.org", &["Al"]),
            pupil("Bêta O'West", "west@example.org", &[]),
        ])
    }

    #[test]
    fn the_way_that_a_name_is_set_down_does_not_count() {
        for written in ["ALPHA  north.", "North, Alpha", "alpha_north", "NORTH@example.org"] {
            assert_eq!(index().find(written, None), One(0), "{written}");
        }
        assert_eq!(index().find("Be\u{302}ta O’West", None), One(2));
    }

    #[test]
    fn a_part_or_a_misspelling_is_only_suggested() {
        for (written, likely) in [
            ("Alpha", vec![0, 1]),
            ("Alpha S.", vec![1]),
            ("Alhpa Nroth", vec![0]),
            ("South Alpha", vec![1]),
            ("Beta OWest", vec![2]),
            ("Omega", vec![]),
            ("", vec![]),
        ] {
            assert_eq!(index().find(written, None), Nobody(likely), "{written}");
        }
    }

    #[test]
    fn an_address_settles_a_shared_name_and_overrules_none() {
        assert_eq!(index().find("Al", None), Several(vec![0, 1]));
        assert_eq!(index().find("Al", Some("south@example.org")), One(1));
        assert_eq!(index().find("me", Some("west@example.org")), One(2));
        assert_eq!(index().find("Alpha North", Some("west@example.org")), Several(vec![0, 2]));
    }
}
