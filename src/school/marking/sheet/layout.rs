//! The second stage: which rows are tables, and what each of their columns holds.
//!
//! The answers and targets are found here, from the options, the headings and the cells. The columns
//! that are left go to [`People`], which finds the pupils.
//!
//! | layout | its headings |
//! |---|---|
//! | a row for each answer | `name`, `target` and `answer`, in any order, and perhaps `tiles`; or none |
//! | a row for each pupil | `7`, `Make 7 with four 4s` or `Make 24 from 3, 3, 8, 8` |
//! | a quiz | `Question 1`, whose cells give the target, and `Response 1` |
//! | a column for each pupil | `target` or an empty cell, and then the names |
//! | tables side by side | `target` and `answer` for each, with a pupil's name above |
//!
//! The number in `Q7` is taken for a target only if the answers bear that out. Titles, a row of
//! totals, and columns of keys, points and feedback are passed over.

use std::{collections::HashMap, ops::Range, sync::Arc};

use super::{
    cell::SheetRow,
    content::{Content, contents, holds_only_numbers, is_answer_row, values},
    heading::{self, Column, ColumnQuestion},
    names::is_name,
    options::{ColumnName, Options},
    people::{Holds, People, holds_questions},
    role::shortened,
    split::is_rule,
};
use crate::{
    lang::number::Rational,
    school::marking::{
        puzzle::Puzzle,
        target,
        words::{has_digit, words},
    },
};

/// Where the target of a column of answers is found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum TargetIn {
    Heading(ColumnQuestion),
    /// A column that was found from its numbers is not sure: an answer's own target comes first.
    Column {
        index: usize,
        is_sure: bool,
    },
    /// Each answer gives its own.
    Answer,
}

#[derive(Clone, Debug)]
pub(super) struct AnswerColumn {
    pub index: usize,
    pub target: TargetIn,
    /// The 3 of `Question 3`.
    pub number: Option<usize>,
    /// The pupil that it is headed by.
    pub owner: Option<Arc<str>>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct SheetTable {
    /// Indices into the sheet's rows: its header, and the names of the pupils above its columns.
    pub header: Option<usize>,
    pub owners: Option<usize>,
    pub rows: Range<usize>,
    /// Whether the words of its header were understood.
    pub is_headed: bool,
    pub columns: Vec<Column>,
    /// From the left. Never empty.
    pub answers: Vec<AnswerColumn>,
    /// For each column of targets, or else of tiles, the first of the `answers` that goes with it.
    first_answers: HashMap<usize, usize>,
    /// The working, where there is just one column of answers.
    pub working: Option<usize>,
    /// One column, or one for each tile.
    pub tiles: Vec<usize>,
    pub people: People,
}

/// The tables among `rows`, from the top. Each runs on to the next one's header.
pub(super) fn tables(rows: &[SheetRow], options: &Options, puzzle: Puzzle) -> Vec<SheetTable> {
    let mut headers: Vec<(usize, Vec<Column>)> = Vec::new();
    for (index, row) in rows.iter().enumerate().filter(|(_, row)| row.cells.len() > 1) {
        // Within a table, a row with a number is a header only if it repeats the first heading.
        let repeats = |(last, _): &(usize, _)| rows[*last].cells[0] == row.cells[0];
        let has_number = || row.cells.iter().any(|cell| has_digit(&cell.text));
        let follows_answers = || index > 0 && is_answer_row(&rows[index - 1]);
        if headers.last().map_or_else(|| !follows_answers(), repeats) || !has_number() {
            let is_named = || {
                let by_heading =
                    |name: &ColumnName| name.position().is_none() && name.heading_in(row).is_some();
                options.columns().any(by_heading).then(|| vec![Column::Unknown; row.width])
            };
            headers.extend(
                heading::columns(row, puzzle).or_else(is_named).map(|columns| (index, columns)),
            );
        }
    }
    let mut ends =
        headers.iter().map(|(index, _)| *index).chain([rows.len()]).collect::<Vec<_>>().into_iter();
    let headless = headless(&rows[..ends.next().unwrap_or(0)]);
    let headed = headers.into_iter().zip(ends).map(|((header, columns), end)| SheetTable {
        header: Some(header),
        rows: header + 1..end,
        is_headed: true,
        columns,
        ..SheetTable::default()
    });
    let completed = |table: SheetTable| table.completed(rows, options, puzzle);
    headless.into_iter().chain(headed).filter_map(completed).collect()
}

/// The table among rows with no header that is understood. Words above it may still be a header.
fn headless(rows: &[SheetRow]) -> Option<SheetTable> {
    let is_filled = |row: &SheetRow| row.cells.iter().any(|cell| has_digit(cell.entry()));
    let first = rows.iter().position(is_answer_row)?;
    // Rows that were left blank may come before the first answer.
    let start = rows[..first]
        .iter()
        .rposition(|row| row.width < 2 || !is_filled(row))
        .map_or(0, |at| at + 1);
    let header = rows[..start].iter().rposition(|row| !is_rule(row.text(0)));
    Some(SheetTable {
        header: header.filter(|&at| rows[at].cells.len() > 1),
        rows: start..rows.len(),
        columns: vec![Column::Unknown; rows[start..].iter().map(|row| row.width).max()?],
        ..SheetTable::default()
    })
}

impl SheetTable {
    /// Settles all that the header left open. `None` if there is no column of answers.
    fn completed(mut self, all: &[SheetRow], options: &Options, puzzle: Puzzle) -> Option<Self> {
        let (rows, header) = (&all[self.rows.clone()], self.header.map(|at| &all[at]));
        self.obey(options, header, puzzle);
        if let Some(header) = header.filter(|_| options.answer_columns.is_empty()) {
            self.set_points_aside(header, rows);
        }
        let contents = contents(rows, &self.columns, puzzle);
        if !self.columns.iter().any(|column| matches!(column, Column::Answer(_))) {
            for (index, column) in self.columns.iter_mut().enumerate() {
                let is_pupil = || header.is_some_and(|header| is_name(header.text(index)));
                if contents[index] == Content::Sum
                    || contents[index] == Content::Nothing && index > 0 && is_pupil()
                {
                    *column = Column::Answer(None);
                }
            }
        }
        let is_target = |&index: &usize| self.columns[index] == Column::Target;
        let targets: Vec<usize> = (0..self.columns.len()).filter(is_target).collect();
        for index in 0..self.columns.len() {
            let Column::Answer(asked) = self.columns[index].clone() else { continue };
            let nearest = targets.partition_point(|&target| target < index).saturating_sub(1);
            let number = header.and_then(|header| heading::number(header.text(index)));
            let asked = match number.and_then(|number| i64::try_from(number).ok()) {
                Some(number) if options.is_numbered && asked.is_some() => {
                    Some(ColumnQuestion { target: number.into(), tiles: None, is_sure: true })
                }
                _ => asked,
            };
            let target = match (targets.get(nearest), asked) {
                (Some(&index), _) => TargetIn::Column { index, is_sure: true },
                (None, Some(asked)) if asked.is_sure => TargetIn::Heading(asked),
                (None, asked) => self.guess_target(index, asked, &contents, rows, options, puzzle),
            };
            let owner = header
                .and_then(|header| heading::owner(header.text(index)))
                .map(|name| shortened(name).into());
            self.answers.push(AnswerColumn { index, target, number, owner });
        }
        self.answers.first()?;
        self.confirm_headings(rows, options, puzzle);
        for (at, answer) in self.answers.iter().enumerate() {
            if let TargetIn::Column { index, .. } = answer.target {
                self.columns[index] = Column::Target;
                self.first_answers.entry(index).or_insert(at);
            }
        }
        let all_of = |kind: Column| {
            (0..self.columns.len()).filter(|&at| self.columns[at] == kind).collect::<Vec<_>>()
        };
        let holding = |content: Content| {
            (0..contents.len())
                .filter(|&at| self.columns[at] == Column::Unknown && contents[at] == content)
                .collect::<Vec<_>>()
        };
        self.working = all_of(Column::Working).first().copied().filter(|_| self.answers.len() == 1);
        let (listed, numbers) =
            ([all_of(Column::Tiles), holding(Content::Tiles)].concat(), holding(Content::Number));
        self.tiles = match listed.first() {
            Some(&index) => vec![index],
            None if puzzle.has_tiles() && numbers.len() == puzzle.rules.stock.pieces().len() => {
                numbers
            }
            None => Vec::new(),
        };
        self.tiles.iter().for_each(|&at| self.columns[at] = Column::Tiles);
        if let Some(&tiles) = self.tiles.first().filter(|_| self.first_answers.is_empty()) {
            self.first_answers.insert(tiles, 0);
        }
        self.find_people(all, options);
        Some(self)
    }

    /// Whether it has a column of questions that name no target, beside their numbers.
    pub fn has_questions(&self, rows: &[SheetRow]) -> bool {
        let Some(header) = self.header.map(|at| &rows[at]) else { return false };
        let find =
            |word: &str| header.cells.iter().find(|cell| cell.text.eq_ignore_ascii_case(word));
        let is_unread = |column: usize| self.columns.get(column) == Some(&Column::Unknown);
        let is_asked = |column: usize| {
            let first = rows[self.rows.clone()].iter().find(|row| row.width > 1);
            let text = first.map_or("", |row| row.text(column));
            has_digit(text) && target::read_label(text).is_none()
        };
        find("target").is_none()
            && find("question").is_some_and(|cell| is_unread(cell.column) && is_asked(cell.column))
    }

    /// Whether its columns are questions, as in a form's export.
    pub fn has_a_row_for_each_pupil(&self) -> bool {
        let is_numbered = |answers: &AnswerColumn| answers.number.is_some();
        match self.answers[0].target {
            TargetIn::Heading(_) => true,
            TargetIn::Answer => self.answers.iter().all(is_numbered),
            TargetIn::Column { .. } => self.answers.len() > 1 && self.people.time.is_some(),
        }
    }

    /// The answers in the column with this `index`.
    pub fn answer(&self, index: usize) -> Option<&AnswerColumn> {
        self.answers
            .binary_search_by_key(&index, |answer| answer.index)
            .ok()
            .map(|at| &self.answers[at])
    }

    /// The first answers whose targets are in the column with this `index`.
    pub fn first_answer_for(&self, index: usize) -> Option<&AnswerColumn> {
        self.first_answers.get(&index).map(|&at| &self.answers[at])
    }

    fn obey(&mut self, options: &Options, header: Option<&SheetRow>, puzzle: Puzzle) {
        for column in &mut self.columns {
            match column {
                Column::Target if options.target_column.is_some() => *column = Column::Aside,
                Column::Answer(_) if !options.answer_columns.is_empty() => *column = Column::Key,
                _ => {}
            }
        }
        let mut set = |name: &ColumnName, kind: &dyn Fn(usize) -> Column| {
            if let Some(index) = name.index_in(header, self.columns.len()) {
                self.columns[index] = kind(index);
            }
        };
        options.name_column.iter().for_each(|name| set(name, &|_| Column::Person));
        options.target_column.iter().for_each(|name| set(name, &|_| Column::Target));
        let asked = |index| {
            Column::Answer(header.and_then(|row| heading::question(row.text(index), puzzle)))
        };
        options.answer_columns.iter().for_each(|name| set(name, &asked));
    }

    /// A quiz puts each question's points beside it, under a heading such as `1.0` or `Mark 7`. Such
    /// a column has only numbers, and its heading is not worded as that of the column before is.
    fn set_points_aside(&mut self, header: &SheetRow, rows: &[SheetRow]) {
        let wording = |index: usize| words(header.text(index));
        let mut last_answers: Option<usize> = None;
        for index in 0..self.columns.len() {
            let Column::Answer(Some(asked)) = &self.columns[index] else { continue };
            let is_points = last_answers.is_some_and(|last| {
                let is_asked_again =
                    matches!(&self.columns[last], Column::Answer(Some(it)) if it.target == asked.target);
                let is_bare = wording(index).next().is_none() && last + 1 == index;
                let is_vague = !asked.is_sure && wording(index).next() != wording(last).next();
                (is_asked_again || is_bare || is_vague && !holds_only_numbers(rows, last))
                    && !wording(index).eq(wording(last))
                    && holds_only_numbers(rows, index)
            });
            if is_points {
                self.columns[index] = Column::Aside;
            } else {
                last_answers = Some(index);
            }
        }
    }

    /// Finds the targets of the answers in column `index` among the columns nearby. Numbers may
    /// be those of rows or of points, so the answers' own values say which are targets.
    fn guess_target(
        &self,
        index: usize,
        asked: Option<ColumnQuestion>,
        contents: &[Content],
        rows: &[SheetRow],
        options: &Options,
        puzzle: Puzzle,
    ) -> TargetIn {
        const NEARBY: usize = 64;
        let nearby = || (0..index).rev().take(NEARBY).chain((index + 1..contents.len()).take(2));
        if let Some(index) = nearby().take(2).find(|&at| contents[at] == Content::Question) {
            return TargetIn::Column { index, is_sure: true };
        }
        let values = values(rows, index, puzzle);
        let hits = |at: usize| {
            let is_hit = |(row, value): &&(&SheetRow, Rational)| {
                target::read_label(row.text(at)).as_ref() == Some(value)
            };
            values.iter().filter(is_hit).count()
        };
        let numbers = nearby()
            .filter(|&at| contents[at] == Content::Number && options.target_column.is_none());
        let best =
            numbers.map(|at| (hits(at), at)).min_by_key(|(hits, _)| std::cmp::Reverse(*hits));
        match (asked, best) {
            (Some(asked), _) => TargetIn::Heading(asked),
            (None, Some((hits, index)))
                if hits > 0
                    || !self.is_headed && puzzle.only_target().is_none()
                    || options.is_numbered =>
            {
                TargetIn::Column { index, is_sure: options.is_numbered }
            }
            _ => TargetIn::Answer,
        }
    }

    /// The numbers of `Q7` and `Q8` are targets only if at least half of the columns bear that out.
    fn confirm_headings(&mut self, rows: &[SheetRow], options: &Options, puzzle: Puzzle) {
        let is_borne_out = |answer: &AnswerColumn| match &answer.target {
            TargetIn::Heading(asked) if !asked.is_sure && !options.is_numbered => {
                let values = values(rows, answer.index, puzzle);
                (!values.is_empty()).then(|| values.iter().any(|(_, value)| *value == asked.target))
            }
            _ => None,
        };
        let tried: Vec<bool> = self.answers.iter().filter_map(is_borne_out).collect();
        if 2 * tried.iter().filter(|&&is_hit| is_hit).count() < tried.len() {
            self.answers.iter_mut().for_each(|answer| answer.target = TargetIn::Answer);
        }
    }

    /// Pupils are named in some of the columns that are left, or else above each column of answers.
    fn find_people(&mut self, all: &[SheetRow], options: &Options) {
        let header = self.header.map(|at| &all[at]);
        let rows = Vec::from_iter(all[self.rows.clone()].iter().filter(|row| row.cells.len() > 1));
        let first_answers = self.answers[0].index;
        // After the answers, a column needs a heading to show that it has names.
        let is_free = |&index: &usize| match self.columns[index] {
            Column::Person | Column::Aside => true,
            Column::Unknown => header.is_none_or(|header| {
                let is_remark = || rows.iter().any(|row| is_remark(row.text(index)));
                !holds_questions(header.text(index)) && (index < first_answers || !is_remark())
            }),
            _ => false,
        };
        let chosen = options.name_column.as_ref();
        let index = chosen.and_then(|name| name.index_in(header, self.columns.len()));
        let free = (0..self.columns.len()).filter(is_free);
        self.people = People::find(header, &rows, free, first_answers, index);
        for (index, column) in self.columns.iter_mut().enumerate() {
            if self.people.identifies(index) {
                *column = Column::Person;
            }
        }
        if chosen.is_none() && self.people.names.is_empty() {
            self.find_owners(all);
        }
    }

    fn find_owners(&mut self, all: &[SheetRow]) {
        let above =
            if self.is_headed { self.header.and_then(|at| at.checked_sub(1)) } else { self.header };
        let Some(row) = above.map(|at| &all[at]).filter(|_| self.answers.len() > 1) else { return };
        let mut start = 0;
        let owner = |answer: &AnswerColumn| {
            let span = std::mem::replace(&mut start, answer.index + 1)..=answer.index;
            let cell = span.rev().find_map(|at| row.cell(at))?;
            (cell.text.starts_with(char::is_alphabetic) && !heading::names_answers(&cell.text))
                .then(|| Arc::from(shortened(&cell.text)))
        };
        let Some(owners) = self.answers.iter().map(owner).collect::<Option<Vec<_>>>() else {
            return;
        };
        if owners[0] != owners[1] && !owners.iter().all(|name| heading::is_heading_word(name)) {
            self.owners = above;
            self.answers
                .iter_mut()
                .zip(owners)
                .for_each(|(answer, owner)| answer.owner = Some(owner));
        }
    }
}

fn is_remark(text: &str) -> bool {
    !text.is_empty() && Holds::of(text) == Holds::Words
}
