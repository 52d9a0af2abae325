//! A roster: a list or a table with a row for each pupil, and no answers.

mod notice;
#[cfg(test)]
mod tests;
mod top;

use std::collections::HashSet;

use notice::NameColumnError;
pub(crate) use notice::RosterNotice;

use super::{
    cell::{Cell, SheetRow},
    options::column_name,
    people::{Hint, Holds, People, is_email, tidied},
    split::Split,
};
use crate::{lang::diagnostic::Diagnostic, school::marking::words::is_among};

/// One pupil's row.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Person {
    pub line: usize,
    pub name: String,
    /// Empty for a pupil who is in none.
    pub group: String,
    /// Their addresses, and then the other spellings of their name.
    pub spellings: Vec<String>,
}

#[derive(Debug)]
pub(crate) struct ClassList {
    /// Never empty.
    pub people: Vec<Person>,
    pub notices: Vec<RosterNotice>,
}

impl ClassList {
    /// Reads a text whose lines end in `\n`.
    pub fn from_text(text: &str) -> Result<Self, Diagnostic> {
        let mut best = (0, Split::Lines, Split::Lines.rows(text)?);
        for split in [Split::Commas, Split::Semicolons, Split::Bars, Split::Tabs] {
            let rows = split.rows(text)?;
            let parted = rows.iter().filter(|row| row.width > 1).count();
            if parted >= best.0.max(1) && !(split == Split::Commas && are_inverted_names(&rows)) {
                best = (parted, split, rows);
            }
        }
        let (_, split, mut rows) = best;
        if let [only] = &rows[..]
            && only.cells.iter().filter(|cell| Holds::of(&cell.text) == Holds::Words).count() > 1
            && top::plain_header(&rows).is_none()
            && split != Split::Tabs
        {
            // A class that was typed on one line.
            let row = |cell: &Cell| SheetRow::of(only.line, [&*cell.text]);
            rows = only.cells.iter().map(row).collect();
        }
        Self::from_rows(rows, split.separator())
    }

    /// Reads one sheet of a workbook.
    pub fn from_cells(rows: Vec<SheetRow>) -> Result<Self, Diagnostic> {
        Self::from_rows(rows, " ")
    }

    fn from_rows(mut rows: Vec<SheetRow>, separator: &str) -> Result<Self, Diagnostic> {
        rows.retain(|row| {
            let is_ruling = |c: char| c.is_whitespace() || c.is_ascii_punctuation();
            !row.cells.iter().all(|cell| cell.text.chars().all(is_ruling))
        });
        let is_table = match top::plain_header(&rows) {
            Some(at) => rows[at].cells.len() > 1,
            None => {
                let others = rows.iter().filter(|row| group_heading(row).is_none());
                2 * others.clone().filter(|row| row.cells.len() > 1).count() > others.count()
            }
        };
        if !is_table {
            rows = rows.iter().map(|row| as_name_and_address(row, separator)).collect();
        }
        let (header, start) = top::find(&rows, is_table)?;
        let header = header.map(|at| &rows[at]);
        let body = Vec::from_iter(rows[start..].iter().filter(|row| group_heading(row).is_none()));
        let width = header.into_iter().chain(body.iter().copied()).map(|row| row.width).max();
        let width = width.unwrap_or(0);
        let is_for_names =
            |index| header.is_none_or(|header| Hint::of(header.text(index)).is_name());
        let role = (0..width).find(|&index| !is_for_names(index) && holds_roles(index, &body));
        let free = (0..width).filter(|&index| Some(index) != role);
        let columns = People::find(header, &body, free, width, (!is_table).then_some(0));
        if let Some((&taken, rival)) = columns.names.last().zip(columns.rival) {
            let names = [taken, rival].map(|index| column_name(header, index));
            return Err(NameColumnError::TwoNameColumns(names).into());
        } else if columns.is_empty() {
            return Err(NameColumnError::NoNames.into());
        }
        let mut notices =
            if is_table { column_notices(&columns, header, role) } else { Vec::new() };
        let id = (0..width).find(|&index| holds_ids(index, &body));
        let (mut people, mut left_out, mut group) = (Vec::new(), Vec::new(), String::new());
        for row in &rows[start..] {
            if let Some(heading) = group_heading(row) {
                group = heading;
                continue;
            }
            let mut person = person(row, &columns, header);
            if person.group.is_empty() {
                person.group.clone_from(&group);
            }
            let is_staff = role.is_some_and(|index| is_among(STAFF, row.text(index)));
            if is_staff || is_the_system_s(row, &columns, id) {
                left_out.extend(Some(person.name).filter(|name| !name.is_empty()));
            } else if header.is_some_and(|header| header.cells == row.cells) {
                // A long export repeats its headings on each page.
            } else if person.name.is_empty() {
                return Err(NameColumnError::NoName { line: row.line }.into());
            } else {
                people.push(person);
            }
        }
        if people.is_empty() {
            return Err(NameColumnError::NoNames.into());
        }
        let titles = rows[..start].iter().filter(|_| header.is_none() && !is_table);
        left_out.splice(..0, titles.map(|row| row.text(0).to_owned()));
        notices.extend((!left_out.is_empty()).then_some(RosterNotice::NotPupils(left_out)));
        Ok(Self { people, notices })
    }
}

/// Whether the commas of a list are those of `Lee, Ann`: there are no headings, no line has two,
/// and what follows them does not repeat as groups do.
fn are_inverted_names(rows: &[SheetRow]) -> bool {
    let ends = Vec::from_iter(rows.iter().filter_map(|row| row.cell(1)).map(|cell| &cell.text));
    let is_headed = top::plain_header(rows).is_some_and(|at| {
        let is_known = |cell: &Cell| Hint::of(&cell.text) != Hint::Unknown;
        rows[at].width > 1 && rows[at].cells.first().is_some_and(is_known)
    });
    !is_headed
        && rows.iter().all(|row| row.width <= 2 && (row.width == 1 || row.is_spaced))
        && (ends.len() < rows.len() || 2 * HashSet::<_>::from_iter(&ends).len() > ends.len())
}

/// A line of a list, such as `3. Ann Lee <ann@example.org>`, as a cell for each.
fn as_name_and_address(row: &SheetRow, separator: &str) -> SheetRow {
    let is_edge = |c: char| c.is_whitespace() || ",;<>\"".contains(c);
    let mut cells = Vec::from_iter(row.cells.iter().map(|cell| &*cell.text));
    if cells.len() > 1 && cells[0].parse::<u32>().is_ok() {
        cells.remove(0);
    }
    let text = cells.join(if separator == "," { ", " } else { " " });
    let words = text.split_inclusive(|c: char| c.is_whitespace() || ",;<".contains(c));
    let (emails, rest): (Vec<&str>, Vec<&str>) = words.partition(|word| is_email(word));
    let emails = Vec::from_iter(emails.iter().map(|email| email.trim_matches(is_edge)));
    let name = rest.concat();
    let name = name.trim_start();
    let after_number = name.trim_start_matches(|c: char| c.is_ascii_digit());
    let bullets: &[char] = if after_number == name { &['-', '*', '•'] } else { &['.', ')'] };
    let name = after_number.strip_prefix(bullets).unwrap_or(name);
    let name = name.trim_matches(|c: char| is_edge(c) && c != '>');
    SheetRow::of(row.line, [name, &emails.join("; ")])
}

/// The group that a line such as `Red group:` or `## Red` starts.
fn group_heading(row: &SheetRow) -> Option<String> {
    let [only] = &row.cells[..] else { return None };
    let text = only.text.trim();
    let name = text.strip_suffix([':', '：']).or_else(|| text.strip_prefix("##"))?;
    let name = name.trim_start_matches('#').trim();
    Some(tidied(name.strip_suffix(" group").unwrap_or(name)))
}

fn person(row: &SheetRow, columns: &People, header: Option<&SheetRow>) -> Person {
    let is_address = |index: &&usize| row.text(**index).contains('@');
    let emails = columns.addresses.iter().filter(is_address).map(|&index| row.text(index));
    // With no quotes round them, the spellings of a last column spill into further cells.
    let is_spelling = |cell: &&Cell| {
        columns.other_spellings.zip(header).is_some_and(|(index, header)| {
            cell.column == index || cell.column > index && index + 1 == header.width
        })
    };
    let others = row.cells.iter().filter(is_spelling).map(|cell| &*cell.text);
    let each = |list: &str| {
        let separators = if list.contains([';', '|']) { [';', '|'] } else { [',', '/'] };
        Vec::from_iter(list.split(separators).map(tidied).filter(|one| !one.is_empty()))
    };
    let spellings: Vec<String> = emails.chain(others).flat_map(each).collect();
    let mut name = columns.name(row);
    if name.is_empty() {
        name = spellings.iter().find(|one| is_email(one)).cloned().unwrap_or_default();
    }
    let group = columns.group.map(|index| tidied(row.text(index))).unwrap_or_default();
    Person { line: row.line, name, group, spellings }
}

/// The roles of OneRoster, Moodle, Canvas and Google Classroom.
const PUPILS: &str = "student pupil learner schüler élève alumno estudiante aluno leerling ученик";
const STAFF: &str = "teacher editingteacher instructor ta tutor staff administrator aide proctor \
    observer designer manager guardian parent relative lehrer enseignant profesor professor \
    docent учитель";

/// Whether the column says who is a pupil and who is a teacher.
fn holds_roles(index: usize, body: &[&SheetRow]) -> bool {
    let is = |known: &str, row: &&SheetRow| is_among(known, row.text(index));
    body.iter().all(|row| is(PUPILS, row) || is(STAFF, row))
        && body.iter().any(|row| is(PUPILS, row))
}

/// Whether the column has a different code for each row, but for a few at the top and the bottom.
fn holds_ids(index: usize, body: &[&SheetRow]) -> bool {
    let texts = body.iter().map(|row| row.text(index)).skip_while(|text| text.is_empty());
    let ids = Vec::from_iter(texts.clone().take_while(|text| !text.is_empty()));
    ids.len() > 1
        && 2 * ids.len() >= body.len()
        && texts.skip(ids.len()).all(str::is_empty)
        && ids.iter().all(|id| Holds::of(id) == Holds::Code)
        && HashSet::<_>::from_iter(&ids).len() == ids.len()
}

/// Whether a gradebook added `row`. Its `Points Possible` has marks, but no number in the column
/// `id` and no address. Its test student has a random key for an address.
fn is_the_system_s(row: &SheetRow, columns: &People, id: Option<usize>) -> bool {
    const SHORTEST_KEY: usize = 8;
    let Some(id) = id else { return false };
    let is_mark =
        |cell: &Cell| !columns.identifies(cell.column) && Some(cell.column) != columns.group;
    let is_key = |text: &str| {
        text.len() >= SHORTEST_KEY
            && text.bytes().all(|byte| byte.is_ascii_hexdigit())
            && !text.bytes().all(|byte| byte.is_ascii_digit())
    };
    match columns.address(row) {
        Some(address) => is_key(address) && row.text(id) != address,
        None => {
            let has_points = |cell: &Cell| is_mark(cell) && cell.text.parse::<f64>().is_ok();
            row.cell(id).is_none()
                && (row.cells.iter().any(has_points) || columns.name(row).is_empty())
        }
    }
}

fn column_notices(
    columns: &People,
    header: Option<&SheetRow>,
    role: Option<usize>,
) -> Vec<RosterNotice> {
    let name = |index: usize| column_name(header, index);
    let mut notices = Vec::new();
    if columns.are_names_guessed {
        let names = columns.names.iter().copied().map(name).collect();
        notices.push(RosterNotice::NamesFromColumns(names));
        notices.extend(columns.group.map(name).map(RosterNotice::GroupsFromColumn));
    }
    let is_unused = |index: &usize| {
        let others = [columns.group, columns.other_spellings, role];
        !columns.identifies(*index) && !others.contains(&Some(*index))
    };
    let headed = header.into_iter().flat_map(|header| &header.cells).map(|cell| cell.column);
    let unused = Vec::from_iter(headed.filter(is_unused).map(name));
    notices.extend((!unused.is_empty()).then_some(RosterNotice::UnusedColumns(unused)));
    notices
}
