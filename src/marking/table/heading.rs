//! What the words at the head of one column say about it.

use super::is_date;
use crate::{
    marking::{line::is_among, target},
    number::Rational,
};

/// Words for each kind of column, the surest first.
pub(super) const EXPRESSIONS: &str =
    "expression infix formula equation calculation solution sum answer response working way rpn";
pub(super) const TARGETS: &str = "target goal number make value result total n";
pub(super) const NAMES: &str =
    "name pupil student author player learner child who surname forename";
pub(super) const ADDRESSES: &str = "email mail username id";

/// Words that make a column one of the teacher's or the form's own.
const OTHERS: &str = "class comment correct date feedback file group length level mark note point \
    school score status teacher time timestamp used verdict year";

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
        match self.named_target() {
            Some(Named { is_sure: true, .. }) => {
                let is_tagged = is_form_of(OTHERS, last) && self.text.ends_with([']', ')']);
                !is_form_of(OTHERS, first) && !is_tagged
            }
            _ => !self.has(OTHERS) && !self.text.contains(": "),
        }
    }

    pub fn heads_targets(&self) -> bool {
        self.has(TARGETS) && !self.has_number() && !self.has(NAMES) && !self.has("question row way")
    }

    /// The target in `7`, `Make 7 with four 4s`, `Answers [7]` or `3. Target: 7`.
    pub fn named_target(&self) -> Option<Named> {
        if !self.has_number() || is_date(self.text) {
            return None;
        }
        let is_edge = |c: char| !c.is_alphanumeric() && c != '-';
        let tokens: Vec<&str> =
            self.text.split_whitespace().map(|one| one.trim_matches(is_edge)).collect();
        let after = |known: &str| {
            let pairs = tokens.windows(2).filter(|pair| is_among(known, pair[0]));
            pairs.filter_map(|pair| target::read(pair[1])).next()
        };
        let bare = target::read(self.text.trim_end_matches(is_edge));
        if let Some(target) = bare.or_else(|| BEFORE_TARGETS.into_iter().find_map(after)) {
            return Some(Named { target, is_sure: true });
        }
        let mut numbers = self.text.split(|c: char| !c.is_ascii_digit()).filter_map(target::read);
        let target = numbers.next().filter(|_| numbers.next().is_none())?;
        Some(Named { target, is_sure: false })
    }
}
