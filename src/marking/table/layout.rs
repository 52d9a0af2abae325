//! Which columns of a table hold the names, the targets and the answers.

use std::sync::Arc;

use super::{
    Cell,
    heading::{ADDRESSES, EXPRESSIONS, Heading, NAMES, TARGETS},
};
use crate::{
    marking::{line::is_only_worked, target},
    number::Rational,
};

/// A longer heading is a sentence, which may mention names and answers without heading them.
const MOST_WORDS: usize = 5;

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

#[derive(Default)]
pub(super) struct Layout {
    /// The columns that may name a row's pupil, best first. A name may be in two parts.
    pub names: Vec<Vec<usize>>,
    /// From the left. Never empty.
    pub answers: Vec<Column>,
    /// The columns whose headings mean nothing here, from the left.
    pub unknown: Vec<usize>,
    pub width: usize,
    /// Whether the numbers in headings such as `Q7` were taken for targets.
    pub is_guessed: bool,
}

impl Layout {
    /// The layout of a table with this header. Within a table, only a header that no row of
    /// answers can look like starts another.
    pub fn read(cells: &[Cell], is_within_table: bool) -> Option<Self> {
        let is_answer =
            |cell: &Cell| target::read(&cell.text).is_none() && is_only_worked(&cell.text);
        let has_number = |cell: &Cell| cell.text.contains(char::is_numeric);
        if is_within_table && cells.iter().any(has_number) || cells.iter().any(is_answer) {
            return None;
        }
        let all = cells.iter().enumerate().map(|(index, cell)| Heading::new(index, &cell.text));
        let headings: Vec<Heading> = all.filter(Heading::matters).collect();
        let mut layout = Self { names: names(&headings), width: cells.len(), ..Self::default() };
        let by_rows = by_rows(&headings);
        let is_named = !layout.names.is_empty();
        if by_rows.iter().any(|column| matches!(column.target, TargetIn::Column(_))) {
            layout.answers = by_rows;
        } else if !is_within_table {
            layout.take_targets(&headings);
            if layout.answers.is_empty() {
                layout.answers = if is_named { by_rows } else { by_pupils(&headings) };
            }
        }
        let is_unknown = |one: &&Heading| {
            let is_marked =
                layout.answers.binary_search_by_key(&one.index, |column| column.index).is_ok();
            !is_marked
                && ![EXPRESSIONS, TARGETS, NAMES, ADDRESSES].iter().any(|known| one.has(known))
        };
        layout.unknown = headings.iter().filter(is_unknown).map(|one| one.index).collect();
        (!layout.answers.is_empty()).then_some(layout)
    }

    /// A row for each pupil and a column for each target, as forms export them.
    fn take_targets(&mut self, headings: &[Heading]) {
        let mut named: Vec<_> =
            headings.iter().filter_map(|one| Some((one.index, one.named_target()?))).collect();
        let sure = named.iter().filter(|(_, named)| named.is_sure).count();
        let is_worded = headings.iter().all(|one| one.text.starts_with(char::is_alphabetic));
        let is_enough = match self.names.is_empty() {
            false => sure > 0 || named.len() > 1,
            // Two numbers alone may be the row `4,4`.
            true => sure > 2 || sure > 1 && is_worded,
        };
        named.retain(|(_, named)| is_enough && (named.is_sure || sure == 0));
        let Some(&(first, _)) = named.first() else { return };
        if self.names.is_empty() && first > 0 {
            self.names.push(vec![0]);
        }
        self.is_guessed = sure == 0;
        for (index, named) in named {
            self.answers.push(Column {
                index,
                target: TargetIn::Heading(named.target),
                author: None,
            });
        }
    }
}

fn names(headings: &[Heading]) -> Vec<Vec<usize>> {
    let with = |words: &'static str| {
        let short =
            headings.iter().filter(|one| one.words.len() <= MOST_WORDS && !one.has_number());
        short.filter(move |one| one.has(words) && !one.has(EXPRESSIONS))
    };
    let part = |words| with(NAMES).find(|one| one.has(words)).map(|one| one.index);
    let both = part("first given forename").zip(part("last family surname"));
    let both = both.filter(|(first, last)| first != last).map(|(first, last)| vec![first, last]);
    let whole = with(NAMES).filter(|one| !one.has(ADDRESSES)).chain(with(ADDRESSES));
    both.into_iter().chain(whole.map(|one| vec![one.index])).collect()
}

/// A row for each answer. There may be several pairs of columns side by side.
fn by_rows(headings: &[Heading]) -> Vec<Column> {
    let mut others: Vec<&Heading> =
        headings.iter().filter(|one| one.words.len() <= MOST_WORDS).collect();
    let answers = take_surest(&mut others, |one| one.rank(EXPRESSIONS));
    // Beside an expression, its answer is the number that it makes.
    let targets = take_surest(&mut others, |one| match one.heads_targets() {
        true => one.rank(TARGETS),
        false => (one.has("answer") && !one.has_number()).then_some(usize::MAX),
    });
    let column = |index: usize| {
        let nearest = targets.partition_point(|&target| target < index).saturating_sub(1);
        let target = targets.get(nearest).map_or(TargetIn::Answer, |&at| TargetIn::Column(at));
        Column { index, target, author: None }
    };
    answers.into_iter().map(column).collect()
}

/// Removes the headings that share the lowest `rank`, and gives their columns.
fn take_surest(
    headings: &mut Vec<&Heading>,
    rank: impl Fn(&Heading) -> Option<usize>,
) -> Vec<usize> {
    let Some(best) = headings.iter().filter_map(|one| rank(one)).min() else { return Vec::new() };
    headings.extract_if(.., |one| rank(one) == Some(best)).map(|one| one.index).collect()
}

/// A row for each target and a column for each pupil.
fn by_pupils(headings: &[Heading]) -> Vec<Column> {
    let Some((first, pupils)) = headings.split_first() else { return Vec::new() };
    let is_corner = first.heads_targets() && first.words.len() == 1;
    if !is_corner || !pupils.iter().all(|one| one.text.starts_with(char::is_alphabetic)) {
        return Vec::new();
    }
    let column = |one: &Heading| Column {
        index: one.index,
        target: TargetIn::Column(first.index),
        author: (pupils.len() > 1).then(|| one.text.into()),
    };
    pupils.iter().map(column).collect()
}
