//! From sheets that have been read to the mark book of a class.

mod book;
mod outcome;
mod page;
mod pupils;

use std::{collections::HashMap, sync::Arc};

pub(crate) use book::{Book, BookEntry, ClassPupil, Pupil, Set};
pub(crate) use outcome::{MarkOutcome, mark_all};
pub(crate) use page::{File, STANDARD_INPUT, SheetOrigin, SheetPage, pages};
pub(crate) use pupils::{Submission, choose_submissions, name_pupils};

use super::{
    puzzle::Puzzle,
    sheet::{Notice, SetFor, SheetAnswer},
};
use crate::lang::{diagnostic::Diagnostic, rules::Targets};

/// The most answers, blank ones too, that are marked together.
const MAX_ANSWERS: usize = 2_000_000;

/// Refuses more answers than are marked together. Ask after each file, with the `count` so far.
pub(crate) fn check_count(count: usize) -> Result<(), Diagnostic> {
    if count <= MAX_ANSWERS {
        return Ok(());
    }
    Err(Diagnostic::limit("at most 2,000,000 answers can be marked together")
        .with_help("mark the sheets in smaller batches"))
}

/// Where there is no assignment to open them with.
pub(crate) fn tell_of_hand_ins(pages: &mut [SheetPage]) {
    for SheetPage { sheet, .. } in pages {
        sheet.notices.extend(sheet.hand_ins.iter().map(|hand_in| (hand_in.line, Notice::HandIn)));
    }
}

/// Marks the answers of `pages`, whose pupils have been named. The targets that were set are those
/// `asked`, or else those of the tables, or else those of the rules.
pub(crate) fn mark_book<'a>(
    pages: Vec<SheetPage>,
    asked: Option<&Targets>,
    puzzle: Puzzle<'a>,
) -> Result<Book<'a>, Diagnostic> {
    let answers: Vec<&SheetAnswer> = pages.iter().flat_map(|page| &page.sheet.answers).collect();
    let is_loose =
        answers.iter().any(|answer| answer.set_for == SetFor::Unknown && !answer.is_blank());
    let has_tiles = answers.iter().any(|answer| answer.tiles.is_some());
    let set = match asked {
        Some(asked) => Set::These(asked),
        None if is_loose && !has_tiles && !puzzle.rules.targets.is_empty() => {
            Set::These(&puzzle.rules.targets)
        }
        None if is_loose || answers.iter().any(|answer| answer.set_for == SetFor::Class) => {
            Set::AllSeen
        }
        None => Set::EachTheirOwn,
    };
    let mut outcomes = mark_all(&answers, puzzle)?.into_iter();
    let mut entries = Vec::with_capacity(outcomes.len());
    for SheetPage { origin, owner, sheet, .. } in pages {
        drop(sheet.cells);
        entries.extend(sheet.answers.into_iter().zip(&mut outcomes).map(|(answer, outcome)| {
            BookEntry {
                origin: Arc::clone(&origin),
                line: answer.line,
                author: answer.author.name.unwrap_or_else(|| Arc::clone(&owner)),
                target: answer.target,
                tiles: answer.tiles.map(|tiles| {
                    tiles.pieces().iter().map(u64::to_string).collect::<Vec<_>>().join(" ").into()
                }),
                question: None,
                expression: answer.side.text,
                outcome,
            }
        }));
    }
    Book::new(entries, set, puzzle.rules)
}

/// Something that is said once, with the first place where it holds and how many others there are.
#[derive(Debug)]
pub(crate) struct Repeated<T> {
    pub what: T,
    pub origin: Arc<SheetOrigin>,
    pub line: usize,
    pub more: usize,
}

/// Each of `all` once, in the order first met. Thirty copies of a worksheet give each note once.
pub(crate) fn each_once<'a, T: Clone + Eq + std::hash::Hash + 'a>(
    all: impl Iterator<Item = (&'a Arc<SheetOrigin>, usize, &'a T)>,
) -> Vec<Repeated<T>> {
    let mut kept: Vec<Repeated<T>> = Vec::new();
    let mut known: HashMap<&T, usize> = HashMap::new();
    for (origin, line, what) in all {
        match known.get(what) {
            Some(&index) => kept[index].more += 1,
            None => {
                known.insert(what, kept.len());
                kept.push(Repeated {
                    what: what.clone(),
                    origin: Arc::clone(origin),
                    line,
                    more: 0,
                });
            }
        }
    }
    kept
}

/// What there is to say about how `pages` were read.
pub(crate) fn notices(pages: &[SheetPage]) -> Vec<Repeated<Notice>> {
    each_once(pages.iter().flat_map(|SheetPage { origin, sheet, .. }| {
        sheet.notices.iter().map(move |(line, notice)| (origin, *line, notice))
    }))
}
