//! The tables of a mark book, which every format shows.

use crate::{
    app::output::{Cell, Table},
    lang::diagnostic::listed,
    school::classroom::{Assignment, MarkBook, PupilSheet, SlipCounts},
};

/// How many of a pupil's slips are named in a summary.
const SLIPS_NAMED: usize = 3;

pub(super) fn has_groups(book: &MarkBook<'_>) -> bool {
    book.rows.iter().any(|row| !row.pupil.group.is_empty())
}

/// A heading for each assignment. One that repeats gets a number.
pub(super) fn titles(book: &MarkBook<'_>) -> Vec<String> {
    let title = |(at, Assignment { title, .. }): (usize, &Assignment)| {
        let repeats =
            book.assignments[..at].iter().filter(|earlier| earlier.title == *title).count();
        if repeats == 0 { title.clone() } else { format!("{title} ({})", repeats + 1) }
    };
    book.assignments.iter().enumerate().map(title).collect()
}

pub(super) fn marks(book: &MarkBook<'_>) -> Table {
    let group = has_groups(book).then(|| "group".to_owned());
    let headings = ["name".to_owned()].into_iter().chain(group.clone()).chain(titles(book));
    let mut table = Table::new("Mark book", headings.chain(["total".to_owned()]));
    let mark = |sheet: &Option<&PupilSheet>| match sheet.map(|sheet| (sheet, sheet.score())) {
        None => Cell::Empty,
        Some((_, None)) => Cell::Value("missing".to_owned()),
        Some((sheet, Some(score))) => {
            let late = if sheet.work.is_late() { "late " } else { "" };
            Cell::Value(format!("{late}{score}/{}", sheet.questions.len()))
        }
    };
    for row in &book.rows {
        let about = [Some(&row.pupil.name), group.as_ref().and(Some(&row.pupil.group))];
        let about = about.into_iter().flatten().cloned().map(Cell::Text);
        let total = Cell::Value(format!("{}/{}", row.score(), row.out_of()));
        table.push(about.chain(row.sheets.iter().map(mark)).chain([total]));
    }
    let percent =
        |it: &Assignment| it.percent().map_or(Cell::Empty, |it| Cell::Value(format!("{it}%")));
    let label =
        [Cell::Text("class average".to_owned())].into_iter().chain(group.map(|_| Cell::Empty));
    table.push(label.chain(book.assignments.iter().map(percent)));
    table
}

pub(super) fn absences(book: &MarkBook<'_>) -> Table {
    let mut table = Table::new("Not handed in", ["assignment", "pupils"]);
    for (column, (assignment, title)) in book.assignments.iter().zip(titles(book)).enumerate() {
        let missing = book
            .rows
            .iter()
            .filter(|row| row.sheets[column].is_some_and(|it| it.score().is_none()));
        let names = Vec::from_iter(missing.map(|row| row.pupil.name.as_str()));
        let names = match assignment.handed_in() {
            0 => "everyone: no marks have been recorded".to_owned(),
            _ if names.is_empty() => continue,
            _ => listed(&names, "and"),
        };
        table.push([Cell::Text(title), Cell::Text(names)]);
    }
    table
}

pub(super) fn class_slips(book: &MarkBook<'_>) -> Table {
    let headings = ["slip".to_owned()].into_iter().chain(titles(book));
    let mut table = Table::new("How many pupils made each slip", headings);
    for counts in book.slips() {
        let pupils = counts.pupils.iter().copied().map(Cell::Count);
        table.push([Cell::Text(counts.title())].into_iter().chain(pupils));
    }
    table
}

pub(super) fn pupil_slips(book: &MarkBook<'_>) -> Table {
    let headings = ["name", "slip"].map(String::from).into_iter().chain(titles(book));
    let mut table = Table::new("How many answers showed each pupil's commonest slips", headings);
    for row in &book.rows {
        for counts in row.slips().iter().take(SLIPS_NAMED) {
            let about = [row.pupil.name.clone(), counts.title()].map(Cell::Text);
            let count = |(&answers, sheet): (&usize, &Option<&PupilSheet>)| {
                sheet.and_then(PupilSheet::score).map_or(Cell::Empty, |_| Cell::Count(answers))
            };
            table.push(about.into_iter().chain(counts.answers.iter().zip(&row.sheets).map(count)));
        }
    }
    table
}

/// Only numbers and plain words, since a spreadsheet would take `9/12` for a date.
pub(super) fn spreadsheet(book: &MarkBook<'_>) -> Table {
    let titles = titles(book);
    let each = titles
        .iter()
        .flat_map(|title| ["score", "out of", "status"].map(|column| format!("{title} {column}")));
    let first = ["name", "group", "score", "out of"].map(String::from);
    let mut table = Table::new(
        "Mark book",
        first.into_iter().chain(each).chain(["slips", "email"].map(String::from)),
    );
    let cells = |sheet: &Option<&PupilSheet>| {
        let Some(sheet) = sheet else {
            return [Cell::Empty, Cell::Empty, Cell::Text("not set".into())];
        };
        let status = match sheet.score() {
            None => "missing",
            Some(_) if sheet.work.is_late() => "late",
            Some(_) => "handed in",
        };
        let score = sheet.score().map_or(Cell::Empty, Cell::Count);
        [score, Cell::Count(sheet.questions.len()), Cell::Text(status.to_owned())]
    };
    for row in &book.rows {
        let about = [&row.pupil.name, &row.pupil.group].map(|text| Cell::Text(text.clone()));
        let totals = [row.score(), row.out_of()].map(Cell::Count);
        let over_time = |counts: &SlipCounts| {
            let answers: Vec<String> = counts.answers.iter().map(usize::to_string).collect();
            format!("{} ({})", counts.title(), answers.join(", "))
        };
        let slips = Cell::Text(row.slips().iter().map(over_time).collect::<Vec<_>>().join("; "));
        // A learning platform finds a pupil by one address.
        let address = row.pupil.emails.first().cloned().map_or(Cell::Empty, Cell::Text);
        table.push(
            about
                .into_iter()
                .chain(totals)
                .chain(row.sheets.iter().flat_map(cells))
                .chain([slips, address]),
        );
    }
    table
}

/// A row for each slip that a pupil made in an assignment.
pub(super) fn slip_list(book: &MarkBook<'_>) -> Table {
    let mut table = Table::new("Slips", ["name", "assignment", "slip", "answers"]);
    let titles = titles(book);
    for row in &book.rows {
        for (sheet, title) in row.sheets.iter().zip(&titles) {
            for (slip, count) in sheet.iter().flat_map(|sheet| sheet.work.slips()) {
                let words =
                    [&row.pupil.name, title, slip.key()].map(|text| Cell::Text(text.to_owned()));
                table.push(words.into_iter().chain([Cell::Count(count)]));
            }
        }
    }
    table
}
