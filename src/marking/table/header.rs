//! What the header of a table says about its columns.

use std::sync::Arc;

use super::{Cell, is_date};
use crate::{
    marking::{
        line::{is_among, looks_worked},
        target,
    },
    number::Rational,
};

/// Words for each kind of column, the surest first.
const EXPRESSIONS: &str =
    "expression infix formula equation calculation solution sum answer response working rpn";
const TARGETS: &str = "target goal number make value result total n";
const NAMES: &str = "name pupil student author player learner child who surname forename";
const ADDRESSES: &str = "email mail username id";
/// Words that make a column one of the teacher's or the form's own.
const OTHERS: &str = "class comment comments correct date feedback file group length level mark \
    marks note notes points school score status teacher time timestamp used verdict year";
/// Words that may stand before the target in a heading such as `Make 7`.
const BEFORE_TARGETS: &str =
    "answer answers equal equals expression for get make makes number solution target";

/// Where the target of a column of answers is found.
pub(super) enum TargetIn {
    Heading(Rational),
    Column(usize),
    /// Each answer gives its own.
    Answer,
}

/// A column of answers.
pub(super) struct Column {
    pub index: usize,
    pub target: TargetIn,
    /// The pupil that it is headed by.
    pub author: Option<Arc<str>>,
}

pub(super) struct Layout {
    /// The columns that may name a row's pupil, best first. A name may be in two parts.
    pub names: Vec<Vec<usize>>,
    pub answers: Vec<Column>,
    /// The columns whose headings mean nothing here.
    pub unknown: Vec<usize>,
    pub width: usize,
}

struct Heading<'a> {
    index: usize,
    text: &'a str,
    /// Its runs of letters, and its numbers.
    words: Vec<&'a str>,
}

impl<'a> Heading<'a> {
    fn new(index: usize, text: &'a str) -> Self {
        let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        Self { index, text, words: words.collect() }
    }

    /// The place in `known` of the first word that it has, in the singular or the plural.
    fn rank(&self, known: &str) -> Option<usize> {
        let has = |wanted: &str| {
            let is_it = |word: &str| word.eq_ignore_ascii_case(wanted);
            self.words
                .iter()
                .any(|word| is_it(word) || word.strip_suffix(['s', 'S']).is_some_and(is_it))
        };
        known.split_ascii_whitespace().position(has)
    }

    fn has(&self, known: &str) -> bool {
        self.rank(known).is_some()
    }

    fn has_number(&self) -> bool {
        self.text.contains(char::is_numeric)
    }

    fn is_target(&self) -> bool {
        self.has(TARGETS) && !self.has_number() && !self.has(NAMES) && !self.has("question row")
    }

    /// The target in `7`, `Make 7 with four 4s`, `Answers [7]` or `3. Target: 7`, and whether its
    /// words leave no doubt that it is one.
    fn target(&self) -> Option<(Rational, bool)> {
        let is_edge = |c: char| !c.is_alphanumeric() && c != '-';
        if let Some(target) = target::read(self.text.trim_end_matches(is_edge)) {
            return Some((target, true));
        }
        let tokens: Vec<&str> =
            self.text.split_whitespace().map(|one| one.trim_matches(is_edge)).collect();
        let introduced = tokens
            .windows(2)
            .find(|pair| is_among(BEFORE_TARGETS, pair[0]) && target::read(pair[1]).is_some());
        if let Some(pair) = introduced {
            return Some((target::read(pair[1])?, true));
        }
        let mut numbers = self.text.split(|c: char| !c.is_ascii_digit()).filter_map(target::read);
        let only = numbers.next().filter(|_| numbers.next().is_none() && !is_date(self.text))?;
        Some((only, false))
    }
}

impl Layout {
    /// The layout of a table with this header. Within a table, only a header that no row of
    /// answers can look like starts another.
    pub fn read(cells: &[Cell], is_within_table: bool) -> Option<Self> {
        let is_sum = |cell: &Cell| {
            cell.formula.is_none()
                && !cell.text.contains(char::is_alphabetic)
                && target::read(&cell.text).is_none()
                && looks_worked(&cell.text)
        };
        let is_answer = |cell: &Cell| cell.text.starts_with(char::is_numeric);
        if is_within_table && cells.iter().any(is_answer) || cells.iter().any(is_sum) {
            return None;
        }
        let all = cells.iter().enumerate().map(|(index, cell)| Heading::new(index, &cell.text));
        let headings: Vec<Heading> = all
            .filter(|one| {
                !one.words.is_empty() && !one.has(OTHERS) && !one.text.contains(": ")
                    || one.target().is_some_and(|(_, sure)| sure) && !one.has(OTHERS)
            })
            .collect();
        let mut names = names(&headings);
        let is_named = !names.is_empty();
        let mut answers = by_rows(&headings);
        let has_targets = answers.iter().any(|column| matches!(column.target, TargetIn::Column(_)));
        if !has_targets {
            if is_within_table {
                return None;
            }
            let wide = by_targets(&headings, is_named);
            if !wide.is_empty() {
                names.extend((!is_named && wide[0].index > 0).then(|| vec![0]));
                answers = wide;
            } else if answers.is_empty() && !is_named {
                answers = by_pupils(&headings);
            } else if !is_named {
                return None;
            }
        }
        let is_unknown = |one: &&Heading| {
            !one.has(EXPRESSIONS)
                && !one.is_target()
                && !one.has(NAMES)
                && !one.has(ADDRESSES)
                && answers.binary_search_by_key(&one.index, |column| column.index).is_err()
        };
        let unknown = headings.iter().filter(is_unknown).map(|one| one.index).collect();
        (!answers.is_empty()).then_some(Self { names, answers, unknown, width: cells.len() })
    }
}

fn names(headings: &[Heading]) -> Vec<Vec<usize>> {
    let with = |words: &'static str| {
        let is_one = move |one: &&Heading| {
            one.has(words) && one.words.len() <= 5 && !one.has_number() && !one.has(EXPRESSIONS)
        };
        headings.iter().filter(is_one)
    };
    let part = |words| with(NAMES).find(|one| one.has(words)).map(|one| one.index);
    let both = part("first given forename").zip(part("last family surname"));
    let whole = with(NAMES).filter(|one| !one.has(ADDRESSES)).chain(with(ADDRESSES));
    let both = both.map(|(first, last)| vec![first, last]);
    both.into_iter().chain(whole.map(|one| vec![one.index])).collect()
}

/// A row for each answer. There may be several pairs of columns side by side.
fn by_rows(headings: &[Heading]) -> Vec<Column> {
    let short = || headings.iter().filter(|one| one.words.len() <= 4);
    let best = short().filter_map(|one| one.rank(EXPRESSIONS)).min();
    let is_answer = |one: &&Heading| best.is_some() && one.rank(EXPRESSIONS) == best;
    let others = || short().filter(|one| !is_answer(one));
    let surest = others().filter(|one| one.is_target()).filter_map(|one| one.rank(TARGETS)).min();
    let targets: Vec<usize> = match surest {
        Some(_) => others()
            .filter(|one| one.is_target() && one.rank(TARGETS) == surest)
            .map(|one| one.index)
            .collect(),
        // Beside an expression, its answer is the number that it makes.
        None => others()
            .filter(|one| one.has("answer") && !one.has_number())
            .map(|one| one.index)
            .collect(),
    };
    let column = |one: &Heading| {
        let nearest = targets.partition_point(|&index| index < one.index).saturating_sub(1);
        let target =
            targets.get(nearest).map_or(TargetIn::Answer, |&index| TargetIn::Column(index));
        Column { index: one.index, target, author: None }
    };
    short().filter(is_answer).map(column).collect()
}

/// A row for each pupil and a column for each target, as forms export them.
fn by_targets(headings: &[Heading], is_named: bool) -> Vec<Column> {
    let numbered: Vec<_> =
        headings.iter().filter_map(|one| Some((one.index, one.target()?))).collect();
    let sure = numbered.iter().filter(|(_, (_, is_sure))| *is_sure).count();
    let is_enough = match is_named {
        true => sure > 0 || numbered.len() > 1,
        // Two numbers alone may be the row `4,4`.
        false => {
            sure > 2
                || sure > 1 && headings.iter().all(|one| one.text.starts_with(char::is_alphabetic))
        }
    };
    let kept =
        numbered.into_iter().filter(|(_, (_, is_sure))| is_enough && (*is_sure || sure == 0));
    kept.map(|(index, (target, _))| Column {
        index,
        target: TargetIn::Heading(target),
        author: None,
    })
    .collect()
}

/// A row for each target and a column for each pupil.
fn by_pupils(headings: &[Heading]) -> Vec<Column> {
    let Some((first, pupils)) = headings.split_first() else { return Vec::new() };
    let is_corner = first.is_target() && first.words.len() == 1;
    let column = |one: &Heading| Column {
        index: one.index,
        target: TargetIn::Column(first.index),
        author: (pupils.len() > 1).then(|| one.text.into()),
    };
    let is_name = |one: &Heading| one.text.starts_with(char::is_alphabetic);
    if is_corner && pupils.iter().all(is_name) {
        pupils.iter().map(column).collect()
    } else {
        Vec::new()
    }
}
