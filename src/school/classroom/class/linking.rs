//! Finding the same pupils in two lists that share no ids, such as a roster and its corrected copy.

use std::collections::BTreeMap;

use crate::school::classroom::{
    names::{loose_words, name_key},
    pupil::Pupil,
};

/// With more pupils than this left over, a near name is as likely to be another pupil's.
const MAX_CORRECTED: usize = 20;

type Keys = fn(&Pupil) -> Vec<String>;

const ADDRESSES: Keys = |pupil| keys(&pupil.emails);
/// A spelling with a digit in it is a school's number or a user name.
const NUMBERS: Keys =
    |pupil| keys(&pupil.also).into_iter().filter(|it| it.contains(char::is_numeric)).collect();
const NAME_AND_GROUP: Keys =
    |pupil| vec![format!("{}\n{}", name_key(pupil.plain_name()), name_key(&pupil.group))];
const NAME: Keys = |pupil| vec![name_key(&pupil.name)];
const PLAIN_NAME: Keys = |pupil| vec![name_key(pupil.plain_name())];
const OTHER_NAMES: Keys = |pupil| [keys(&pupil.also), keys(&pupil.former)].concat();
const LOOSE_NAME: Keys = |pupil| vec![loose_words(pupil.plain_name()).join(" ")];

/// What a pupil of the new list and one of the old may share, the surest first.
const SIGNS: [(Keys, Keys); 9] = [
    (ADDRESSES, ADDRESSES),
    (NUMBERS, NUMBERS),
    (NAME_AND_GROUP, NAME_AND_GROUP),
    (NAME, NAME),
    (PLAIN_NAME, PLAIN_NAME),
    (OTHER_NAMES, NAME),
    (NAME, OTHER_NAMES),
    (ADDRESSES, OTHER_NAMES),
    (LOOSE_NAME, LOOSE_NAME),
];

fn keys(spellings: &[String]) -> Vec<String> {
    spellings.iter().map(|it| name_key(it)).collect()
}

/// For each pupil of `now`, their place among those of `earlier`.
///
/// Namesakes from two classes are told apart by their addresses. But where most pupils are on both
/// lists, a changed address or a name with one letter changed is taken as a correction.
pub(crate) fn same_pupils(now: &[&Pupil], earlier: &[&Pupil]) -> Vec<Option<usize>> {
    let (places, is_taken) = (vec![None; now.len()], vec![false; earlier.len()]);
    let mut links = Links { now, earlier, places, is_taken };
    for sign in SIGNS {
        links.by_sign(sign, |new, old| !new.has_other_address_than(old));
    }
    let sure = links.places.clone();
    links.by_sign((PLAIN_NAME, PLAIN_NAME), |_, old| !old.has_left);
    links.by_near_name();
    let is_one_class = 2 * links.places.iter().flatten().count() > now.len().min(earlier.len());
    if is_one_class { links.places } else { sure }
}

struct Links<'a> {
    now: &'a [&'a Pupil],
    earlier: &'a [&'a Pupil],
    places: Vec<Option<usize>>,
    is_taken: Vec<bool>,
}

impl Links<'_> {
    fn unlinked(&self) -> (Vec<usize>, Vec<usize>) {
        let new = (0..self.now.len()).filter(|&at| self.places[at].is_none());
        (new.collect(), (0..self.earlier.len()).filter(|&at| !self.is_taken[at]).collect())
    }

    fn link(&mut self, new: usize, old: usize) {
        if self.places[new].is_none() && !self.is_taken[old] {
            (self.places[new], self.is_taken[old]) = (Some(old), true);
        }
    }

    fn by_sign(&mut self, (new_keys, old_keys): (Keys, Keys), fits: fn(&Pupil, &Pupil) -> bool) {
        let (new, old) = self.unlinked();
        let old = sole_owners(self.earlier, old, old_keys);
        for (key, new) in sole_owners(self.now, new, new_keys) {
            if let (Some(new), Some(&Some(old))) = (new, old.get(&key))
                && fits(self.now[new], self.earlier[old])
            {
                self.link(new, old);
            }
        }
    }

    fn by_near_name(&mut self) {
        let (new, mut old) = self.unlinked();
        old.retain(|&at| !self.earlier[at].has_left);
        if new.len().max(old.len()) > MAX_CORRECTED {
            return;
        }
        let all = new.iter().flat_map(|&new| old.iter().map(move |&old| (new, old)));
        let near =
            Vec::from_iter(all.filter(|&(new, old)| is_respelt(self.now[new], self.earlier[old])));
        for &(new, old) in &near {
            if near.iter().filter(|other| other.0 == new || other.1 == old).count() == 1 {
                self.link(new, old);
            }
        }
    }
}

/// Each key's pupil among those at `places`, or `None` for a key that two share.
fn sole_owners(
    pupils: &[&Pupil],
    places: Vec<usize>,
    keys: Keys,
) -> BTreeMap<String, Option<usize>> {
    let mut owners = BTreeMap::new();
    for place in places {
        for key in keys(pupils[place]) {
            let owner = owners.entry(key).or_insert(Some(place));
            *owner = owner.filter(|&owner| owner == place);
        }
    }
    owners
}

/// `Jon Smith` and `John Smith`, but not `Tim` and `Tom`, `Dan Lee` and `Ian Lee`, or two numbers.
fn is_respelt(one: &Pupil, other: &Pupil) -> bool {
    let [one_key, other_key] = [one, other].map(|pupil| name_key(&pupil.name));
    let shortest = if one_key.contains(' ') { 3 } else { 5 };
    let is_same_word = |(ours, theirs): (&str, &str)| {
        let is_long = |word: &str| word.chars().filter(|c| c.is_alphabetic()).count() >= shortest;
        let has_digit = ours.contains(char::is_numeric) || theirs.contains(char::is_numeric);
        ours == theirs
            || is_long(ours)
                && is_long(theirs)
                && !has_digit
                && ours.chars().next() == theirs.chars().next()
    };
    !one.has_other_address_than(other)
        && strsim::damerau_levenshtein(&one_key, &other_key) == 1
        && one_key.split(' ').zip(other_key.split(' ')).all(is_same_word)
}
