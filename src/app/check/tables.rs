//! The reports that are plain tables, and the phrases that all reports share.

use crate::{
    app::output::{Cell, Table},
    lang::{
        diagnostic::{Diagnostic, counted, listed},
        rules::Targets,
    },
    school::marking::{
        Verdict,
        class::{Book, BookEntry, Pupil},
    },
};

/// More would fill a screen.
const MAX_LISTED: usize = 60;

pub(super) const NOT_HANDED_IN: &str = "not handed in";

/// What a pupil is set.
pub(super) fn noun(book: &Book<'_>) -> &'static str {
    if book.is_numbered { "question" } else { "target" }
}

/// Targets with room to wrap between them.
pub(super) fn spaced(targets: &Targets) -> String {
    shortened(targets.to_string().split(',').map(str::to_owned))
}

fn shortened(mut all: impl Iterator<Item = String>) -> String {
    let shown = all.by_ref().take(MAX_LISTED).collect::<Vec<_>>().join(", ");
    if all.next().is_some() { format!("{shown} and more") } else { shown }
}

pub(super) fn missing(book: &Book<'_>, pupil: &Pupil) -> String {
    if book.has_tiles {
        return shortened(book.missing_tasks(pupil).map(ToString::to_string));
    }
    spaced(&book.missing(pupil))
}

/// "9 answers: 7 correct, 1 with a wrong value and 1 unreadable".
pub(super) fn tally(book: &Book<'_>) -> String {
    let words = |(verdict, count): (Verdict, usize)| match verdict {
        Verdict::WrongValue => format!("{count} with a wrong value"),
        Verdict::BreaksRules => format!("{count} against the rules"),
        _ => format!("{count} {verdict}"),
    };
    let counts: Vec<String> = book.tally().into_iter().map(words).collect();
    let total = counted(book.attempts().count(), "answer");
    if counts.is_empty() { total } else { format!("{total}: {}", listed(&counts, "and")) }
}

/// `7 = 44/4-4`, or `(3) 17` for a numbered question.
pub(super) fn claim(book: &Book<'_>, entry: &BookEntry) -> String {
    match entry.task() {
        Some(task) if book.is_numbered => format!("({task}) {}", entry.expression),
        Some(task) => format!("{task} = {}", entry.expression),
        None => entry.expression.to_string(),
    }
}

pub(super) fn answers<'a>(
    book: &Book<'_>,
    entries: impl Iterator<Item = &'a BookEntry>,
    corrects: bool,
) -> Table {
    let headings = ["name", noun(book), "expression", "verdict", "feedback"];
    let mut table =
        Table::new("Answers", headings.into_iter().chain(book.has_tiles.then_some("tiles")));
    for entry in entries {
        table.push([
            Cell::Text(entry.author.to_string()),
            entry.target.as_ref().map_or(Cell::Empty, |target| Cell::Value(target.to_string())),
            Cell::Code(entry.expression.to_string()),
            entry.verdict().map_or(Cell::Empty, |verdict| Cell::Text(verdict.to_string())),
            entry.fault().map_or(Cell::Empty, |fault| Cell::Text(fault.feedback(corrects))),
            entry.tiles.as_ref().map_or(Cell::Empty, |tiles| Cell::Text(tiles.to_string())),
        ]);
    }
    table
}

pub(super) fn scores(book: &Book<'_>) -> Table {
    let mut table = Table::new("Scores", ["name", "score", "wrong", "still missing"]);
    for pupil in &book.pupils {
        table.push([
            Cell::Text(pupil.name.to_string()),
            Cell::Value(format!("{}/{}", book.score(pupil), book.out_of(pupil))),
            Cell::Count(book.wrong(pupil)),
            Cell::Text(if pupil.handed_in == Some(false) {
                NOT_HANDED_IN.to_owned()
            } else {
                missing(book, pupil)
            }),
        ]);
    }
    table
}

/// A row for each pupil, with 1 under a target that was made and 0 under one that was only tried.
pub(super) fn mark_book(book: &Book<'_>) -> Result<Table, Diagnostic> {
    book.check_grid()?;
    let tasks = book.tasks.iter().map(ToString::to_string);
    let mut table = Table::new(
        "Mark book",
        ["name", "score", "out of"].map(String::from).into_iter().chain(tasks),
    );
    for pupil in &book.pupils {
        let marks = (0..book.tasks.len()).map(|place| {
            book.best(pupil, place)
                .map_or(Cell::Empty, |entry| Cell::Count(entry.is_correct().into()))
        });
        let totals = [book.score(pupil), book.out_of(pupil)].map(Cell::Count);
        table.push([Cell::Text(pupil.name.to_string())].into_iter().chain(totals).chain(marks));
    }
    Ok(table)
}
