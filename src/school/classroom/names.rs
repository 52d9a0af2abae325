//! When two ways of writing a name are the same name.

use crate::lang::sort::sort;
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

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
    sort(&mut words);
    words
}
