//! Telling which pupil a written name means. What is not certain is only suggested.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet, HashMap},
};

use super::{
    names::{loose_words, name_key},
    pupil::Pupil,
};

/// Longer text is no name, and is not compared letter by letter.
const LONGEST_NAME: usize = 200;
const MAX_SUGGESTIONS: usize = 4;
/// How many pupils an unknown name is compared with, so that a larger class costs no more.
const MAX_COMPARED: usize = 24;

/// Pupils are given by their places in the list that the index was made from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum NameMatch {
    One(usize),
    /// The name or the address belongs to each of these.
    Several(Vec<usize>),
    /// It is nobody's; these are the likeliest, best first.
    Nobody(Vec<usize>),
}

#[derive(Default)]
pub(super) struct NameIndex {
    by_key: HashMap<String, BTreeSet<usize>>,
    /// Each spelling's pupil and loose words.
    spellings: Vec<(usize, Vec<String>)>,
    /// The spellings that have each clue.
    by_clue: HashMap<String, Vec<usize>>,
}

impl NameIndex {
    pub fn new<'a>(pupils: impl IntoIterator<Item = &'a Pupil>) -> Self {
        let mut index = Self::default();
        for (place, pupil) in pupils.into_iter().enumerate() {
            for old in &pupil.former {
                index.by_key.entry(name_key(old)).or_default().insert(place);
            }
            for spelling in pupil.spellings() {
                index.by_key.entry(name_key(spelling)).or_default().insert(place);
                let words = loose_words(before_the_at(spelling));
                for clue in clues(&words) {
                    index.by_clue.entry(clue).or_default().push(index.spellings.len());
                }
                index.spellings.push((place, words));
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
        let scored = self.candidates(&written).map(|at| {
            let (place, words) = &self.spellings[at];
            (Reverse(likeness(&written, words)), *place)
        });
        let scored = BTreeSet::from_iter(scored.filter(|&(Reverse(score), _)| score > 0));
        let best = scored.first().map(|&(Reverse(score), _)| score);
        let near_best = scored.iter().filter(|(Reverse(score), _)| Some(score + 1) >= best);
        let mut seen = BTreeSet::new();
        let places = near_best.map(|&(_, place)| place).filter(|&place| seen.insert(place));
        places.take(MAX_SUGGESTIONS).collect()
    }

    /// The spellings that share the rarest clues with `written`.
    fn candidates(&self, written: &[String]) -> impl Iterator<Item = usize> {
        let holders = clues(written).into_iter().filter_map(|clue| self.by_clue.get(&clue));
        let by_rarity =
            BTreeMap::from_iter(holders.zip(0..).map(|(all, at)| ((all.len(), at), all)));
        let mut seen = BTreeSet::new();
        let spellings = by_rarity.into_values().flatten().copied();
        spellings.filter(move |&spelling| seen.insert(spelling)).take(MAX_COMPARED)
    }
}

/// What a misspelt or shortened word still shares with the right one: its start, its end, or all
/// but one of its letters.
fn clues(words: &[String]) -> BTreeSet<String> {
    const PART: usize = 3;
    let mut clues = BTreeSet::new();
    for word in words {
        let letters = Vec::from_iter(word.chars());
        let parts = [letters.first_chunk::<PART>(), letters.last_chunk()].into_iter().flatten();
        clues.extend(parts.map(String::from_iter).chain([word.clone()]));
        let without = |at: usize| letters[..at].iter().chain(&letters[at + 1..]).collect();
        clues.extend((0..letters.len()).filter(|_| letters.len() >= PART).map(without));
    }
    clues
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
