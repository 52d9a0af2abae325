//! Lines that say whose work follows, or what it is to be made from.

use super::{
    heading::{self, TILES},
    split::without_markdown,
};
use crate::{
    lang::rules::Stock,
    school::marking::{
        puzzle::Puzzle,
        target,
        words::{
            has_calculation, has_digit, has_word, is_among, is_only_calculation, is_spelt_out,
            says_impossible, words,
        },
    },
};

/// Words of titles and of file names, beside those that head columns. They name nobody.
const TITLES: &str = "a4 about activity advanced all also an and assignment basic beginner best bonus book \
    challenge chapter chat code copy countdown data doc document download draft easy edit error exercise export \
    extension extra file final find finished first form found four game hard harder here homework how \
    hw image impossible input instruction introduction is it list math mathematics medium more my new next \
    of online onlinetext other out output page part practice prep print problem proof puzzle q question \
    quiz readme round rule run sample scan second section see set sheet so solved spreadsheet step submission summary \
    table task test text the then third this to today todo unsolved untitled update usage version week with \
    work workbook worksheet monday tuesday wednesday thursday friday";

/// Whether every word of `text` is one that any pupil's file or title might have.
pub(crate) fn is_generic(text: &str) -> bool {
    words(text).all(is_title_word)
}

fn is_title_word(word: &str) -> bool {
    heading::mentions(TITLES, word) || heading::is_heading_word(word) || is_spelt_out(word)
}

/// Whether `text` looks like a person's name, and no title: `Ann`, `Jo van Dijk`, `Pupil 3`.
pub(crate) fn is_name(text: &str) -> bool {
    const MAX_WORDS: usize = 4;
    let parts: Vec<&str> = text.split_whitespace().take(MAX_WORDS + 1).collect();
    let is_capital =
        |part: &&str| part.starts_with(|c: char| c.is_alphabetic() && !c.is_lowercase());
    match parts[..] {
        [kind, number] if is_among("player pupil student team", kind) => {
            number.chars().all(char::is_alphanumeric)
        }
        [first, ..] => {
            parts.len() <= MAX_WORDS
                && is_capital(&first)
                && parts.last().is_some_and(is_capital)
                && text.chars().all(|c| {
                    !c.is_ascii() && !c.is_numeric() || c.is_alphabetic() || " '-.".contains(c)
                })
                && !words(text).any(|word| word.len() > 1 && is_title_word(word))
        }
        [] => false,
    }
}

/// A line such as `Name: Ann`.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Field {
    /// Empty if the name was left blank.
    Name(String),
    Tiles(Stock),
    /// `Date: 4/4` and the like.
    Other,
}

pub(super) fn field(text: &str, puzzle: Puzzle) -> Option<Field> {
    const NAMES: &str = "author name nom player pupil student";
    const OTHERS: &str = "class date due exported form grade group mark page period room rules \
        score targets teacher term time total week year";
    let dashed = || {
        let (key, value) = text.split_once(['-', '–', '—', '='])?;
        let is_apart = text[key.len()..].starts_with('=') || value.starts_with(' ');
        (is_apart && words(key).count() == 1 && !has_calculation(value)).then_some((key, value))
    };
    if let Some(tiles) = tiles(text, puzzle) {
        return Some(Field::Tiles(tiles));
    }
    let (key, value) = text.split_once([':', '：']).or_else(dashed)?;
    let mut key_words = words(key).rev();
    let (word, before) = (key_words.next().filter(|_| !has_digit(key))?, key_words.next());
    if !is_among(NAMES, word) || before.is_some_and(|before| is_among(OTHERS, before)) {
        // `4/4` is a date or a score here.
        let is_answer = || {
            is_only_calculation(value) && puzzle.can_spend(value) && target::read(value).is_none()
        };
        let is_other = is_among(OTHERS, word) || is_among(NAMES, word);
        return (is_other && !value.contains('=') && !is_answer()).then_some(Field::Other);
    }
    // Another field may follow on the same line.
    let value =
        value.split_once(':').map_or(value, |(both, _)| both.trim_end_matches(char::is_alphabetic));
    let value = without_markdown(value.trim_start_matches('*'));
    let name = value.trim_matches(|c: char| c.is_whitespace() || "_*,;\\\"".contains(c));
    let name = if name.contains(char::is_alphanumeric) { name } else { "" };
    (!name.contains('=')).then(|| Field::Name(name.to_owned()))
}

/// The tiles of `Using: 2, 0, 2, 7`. Where the rules have tiles, any list of numbers in a
/// line with no calculation is that, unless it lists targets.
fn tiles(text: &str, puzzle: Puzzle) -> Option<Stock> {
    // The bracket of `hand(3, 4, 5, 8)` is no calculation.
    let is_work = || has_calculation(&text.replace('(', " ")) || says_impossible(text);
    if puzzle.has_tiles() && !is_work() && !has_word("targets", text) {
        let is_list = words(text).next().is_none() && target::read(text).is_none();
        let pair = || target::read_tiles(text, puzzle.rules).filter(|_| is_list);
        if let Some(tiles) = puzzle.tiles_among_words(text).or_else(pair) {
            return Some(tiles);
        }
    }
    let start = text.find([':', '：']).or_else(|| text.find(char::is_numeric)).unwrap_or(0);
    let (key, list) = text.split_at(start);
    let is_named = heading::mentions(TILES, key)
        && (puzzle.has_tiles() || words(key).count() <= 2 && !has_digit(key));
    let list = Some(list.trim_matches([':', '：', '.'])).filter(|_| is_named)?;
    let tiles = target::read_tiles(list, puzzle.rules)?;
    // `Digits used: 3` counts them, unless one digit is all that a puzzle has.
    (tiles.pieces().len() > 1 || puzzle.rules.stock.pieces().len() == 1 && words(key).count() == 1)
        .then_some(tiles)
}

/// Who wrote a line of a chat, or whose name stands alone.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Speaker {
    pub name: String,
    /// Where the message starts.
    pub start: usize,
    /// A time beside it leaves no doubt that it is a name.
    pub is_sure: bool,
}

/// With `follows_name`, another name has stood alone further up.
pub(super) fn speaker(text: &str, follows_name: bool) -> Option<Speaker> {
    const STAMPS: &str = "am pm a p m at from today yesterday";
    const MAX_WORDS: usize = 5;
    let is_claim = text.contains('=') && !text.contains([':', '>']);
    if is_claim || !text.contains(char::is_alphabetic) && !text.contains(": ") {
        return None;
    }
    let end = text
        .match_indices(": ")
        .chain(text.match_indices("> "))
        .map(|(at, _)| at)
        .find(|&at| at > 0);
    let (head, start) = end.map_or((text, text.len()), |end| (&text[..end], end + 1));
    let is_edge = |c: char| c.is_whitespace() || "#*_-–—•@<>[](),:\u{200e}".contains(c);
    let tokens = head.split_whitespace().map(|token| token.trim_matches(is_edge));
    if !tokens.clone().any(is_time) {
        let name = head.trim_matches(is_edge);
        // A name in small letters, or with a common word in it, needs more to show that it is one.
        let is_short =
            name.split(' ').count() <= 2 && name.chars().all(|c| c.is_alphabetic() || c == ' ');
        let is_likely =
            is_short && !is_generic(name) && (follows_name || text[start..].contains('='));
        return (is_name(name) || is_likely).then(|| Speaker {
            name: name.to_owned(),
            start,
            is_sure: false,
        });
    }
    let is_stamp = |token: &&str| words(token).all(|word| is_among(STAMPS, word)) && *token != "A";
    let name: Vec<&str> =
        tokens.skip_while(is_stamp).take_while(|token| !is_among("to", token)).collect();
    let name = name[..name
        .iter()
        .rposition(|token| !is_stamp(token) || token.len() == 1 || token.parse::<u8>().is_ok())
        .map_or(0, |at| at + 1)]
        .join(" ");
    // Where a chat knows no name, it gives a telephone number.
    let name = if name.is_empty() { head[head.find(" +")?..].trim().to_owned() } else { name };
    let is_name =
        words(&name).count() <= MAX_WORDS && !name.contains('=') && !has_calculation(&name);
    is_name.then_some(Speaker { name, start, is_sure: true })
}

/// Whether `token` is `9:01`, `16:02:11` or `9:01PM`.
fn is_time(token: &str) -> bool {
    let mut parts = token.trim_end_matches(char::is_alphabetic).split([':', '.']);
    let is_number = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    token.contains(':')
        && parts.next().is_some_and(|hour| (1..=2).contains(&hour.len()) && is_number(hour))
        && parts.all(|part| part.len() >= 2 && is_number(part))
}
