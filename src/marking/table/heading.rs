//! What the words at the head of one column say about it.

use super::is_date;
use crate::{
    marking::{line::is_among, target},
    number::Rational,
};

/// Words for each kind of column, the surest first.
pub(super) const EXPRESSIONS: &str = "expression infix formula equation calculation solution sum answer response attempt try method \
    working way rpn";
pub(super) const TARGETS: &str = "target goal number make value result total n";
pub(super) const NAMES: &str =
    "name pupil student author player learner child who surname forename";
pub(super) const ADDRESSES: &str = "email mail username id";

/// Words that make a column one of the teacher's or the form's own.
const OTHERS: &str = "class comment correct date example expected feedback file friend group guardian \
    hint key length level mark model note parent partner point school \
    tutor score status teacher time timestamp used verdict year";

/// Words that may stand before the target in a heading such as `Make 7`, the surest first.
const BEFORE_TARGETS: [&str; 2] =
    ["equal equals for get make makes target", "answer answers expression number solution"];

pub(super) struct Heading<'a> {
    pub index: usize,
    pub text: &'a str,
    /// Its runs of letters and digits.
    pub words: Vec<&'a str>,
}

/// The target that a heading names.
pub(super) struct Named {
    pub target: Rational,
    /// False for `Q7`, which may only number a question.
    pub is_sure: bool,
}

fn is_form_of(known: &str, word: &str) -> bool {
    is_among(known, word) || word.strip_suffix(['s', 'S']).is_some_and(|one| is_among(known, one))
}

impl<'a> Heading<'a> {
    pub fn new(index: usize, text: &'a str) -> Self {
        let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        Self { index, text, words: words.collect() }
    }

    /// The place in `known` of the first word that it has, in the singular or the plural.
    pub fn rank(&self, known: &str) -> Option<usize> {
        known.split_ascii_whitespace().position(|wanted| self.has(wanted))
    }

    pub fn has(&self, known: &str) -> bool {
        self.words.iter().any(|word| is_form_of(known, word))
    }

    pub fn has_number(&self) -> bool {
        self.text.contains(char::is_numeric)
    }

    /// Whether the column may hold names, targets or answers. `Make 7 [Score]` does not.
    pub fn matters(&self) -> bool {
        let (Some(first), Some(last)) = (self.words.first(), self.words.last()) else {
            return false;
        };
        match self.surely_names_target() {
            true => {
                let is_tag = |tag: &str| tag.trim_end_matches([']', ')']) == *last;
                let tag = self.text.rsplit_once(['[', '(']).filter(|(_, tag)| is_tag(tag));
                // `Level 2: make 7` is a question, and `Points - Make 7` is not.
                let is_numbered =
                    self.words.get(1).is_some_and(|word| word.starts_with(char::is_numeric));
                (is_numbered || !is_form_of(OTHERS, first))
                    && !(tag.is_some() && is_form_of(OTHERS, last))
            }
            false => !self.has(OTHERS) && !self.text.contains(": "),
        }
    }

    pub fn heads_targets(&self) -> bool {
        const OTHER_NUMBERS: &str =
            "candidate digit fours phone question register roll row seat way";
        self.has(TARGETS) && !self.has_number() && !self.has(NAMES) && !self.has(OTHER_NUMBERS)
    }

    /// How surely it heads answers, least for a form's `How did you make it?`.
    pub fn rank_as_answers(&self) -> Option<usize> {
        let asks_how = self.has("how") && self.has("make made") && !self.has_number();
        self.rank(EXPRESSIONS).or(asks_how.then_some(usize::MAX))
    }

    /// The pupil in `Ann's answer`.
    pub fn owner(&self) -> Option<&'a str> {
        let (owner, _) = self.text.split_once("'s ").or_else(|| self.text.split_once("’s "))?;
        (!self.has(NAMES)).then_some(owner)
    }

    pub fn surely_names_target(&self) -> bool {
        self.named_target().is_some_and(|named| named.is_sure)
    }

    /// The target in `7`, `Make 7 with four 4s`, `Answers [7]` or `3. Target: 7`.
    pub fn named_target(&self) -> Option<Named> {
        if !self.has_number() || is_date(self.text) {
            return None;
        }
        let is_edge = |c: char| !c.is_alphanumeric() && c != '-';
        let tokens =
            without_fours(self.text.split_whitespace().map(|one| one.trim_matches(is_edge)));
        let after = |known: &str| {
            let mut pairs = tokens.windows(2).filter(|pair| is_among(known, pair[0]));
            pairs.find_map(|pair| target::read(pair[1]))
        };
        let bare = target::read(without_question(self.text).trim_end_matches(is_edge));
        if let Some(target) = bare.or_else(|| BEFORE_TARGETS.into_iter().find_map(after)) {
            return Some(Named { target, is_sure: true });
        }
        let runs = tokens.iter().flat_map(|token| token.split(|c: char| !c.is_ascii_digit()));
        let mut numbers = runs.filter_map(target::read);
        let target = numbers.next().filter(|_| numbers.next().is_none())?;
        Some(Named { target, is_sure: false })
    }
}

/// Leaves out `4s` and `4 fours`, which name the pieces and not the target.
fn without_fours<'a>(tokens: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut kept = Vec::new();
    for token in tokens {
        if is_among("4s 4's 4’s digits fours", token) {
            kept.pop_if(|count: &mut &str| *count == "4");
        } else {
            kept.push(token);
        }
    }
    kept
}

/// What follows `Question 3:` or `Q3.`, or else all of `text`.
fn without_question(text: &str) -> &str {
    let counts = |(start, _): &(&str, &str)| {
        let word = start.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ');
        start.contains(char::is_numeric) && is_among("q question", word)
    };
    let parts =
        [": ", ". ", ") ", " - "].iter().filter_map(|sign| text.split_once(sign)).find(counts);
    parts.map_or(text, |(_, rest)| rest)
}
