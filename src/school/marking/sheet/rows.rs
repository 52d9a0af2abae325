//! The third stage, within a table: each cell takes the role of its column.

use std::{borrow::Cow, sync::Arc};

use super::{
    cell::{Cell, SheetRow, is_date},
    heading::{self, Column, ColumnQuestion},
    layout::{AnswerColumn, SheetTable, TargetIn},
    notice::{Notice, Refusal},
    options::{Options, column_name},
    role::{Author, Block, Role, Roles, SetFor},
    sent::Sent,
    split::Split,
};
use crate::{
    lang::{diagnostic::excerpt, sort::sort_by_key},
    school::{
        hand_in,
        marking::{
            note::Note,
            puzzle::Puzzle,
            target,
            words::{has_calculation, is_among, is_blank, is_only_calculation, words},
        },
    },
};

/// Reads the rows of one table, from the top.
pub(super) struct TableReader<'a> {
    pub table: &'a SheetTable,
    header: Option<&'a SheetRow>,
    /// What stood between the cells, if they were ever text.
    split: Option<Split>,
    puzzle: Puzzle<'a>,
    /// The last pupil named, who may stand for the rows below as well.
    pub author: Author,
    /// When the last row was handed in.
    pub sent: Sent,
    is_first: bool,
}

impl<'a> TableReader<'a> {
    pub fn new(
        table: &'a SheetTable,
        rows: &'a [SheetRow],
        split: Option<Split>,
        puzzle: Puzzle<'a>,
        roles: &mut Roles,
    ) -> Self {
        let header = table.header.map(|at| &rows[at]);
        let (author, sent, people) = (Author::default(), Sent::default(), &table.people);
        let reader = Self { table, header, split, puzzle, author, sent, is_first: true };
        // A name comes first in most rows, so only another place is worth a note.
        let is_odd =
            |&&column: &&usize| table.is_headed && column > 0 || column > table.answers[0].index;
        let guessed = people.names.first().filter(is_odd).filter(|_| people.are_names_guessed);
        let names = match people.names.last().zip(people.rival) {
            Some((&taken, other)) => Some(Notice::TwoNameColumns {
                taken: reader.heading(taken),
                other: reader.heading(other),
            }),
            None => guessed.map(|&column| Notice::NamesFromColumn(reader.heading(column))),
        };
        let is_guessed =
            |one: &AnswerColumn| matches!(&one.target, TargetIn::Heading(asked) if !asked.is_sure);
        let notices = [
            table.answers.iter().any(is_guessed).then_some(Notice::TargetsFromHeadings),
            table.owners.map(|_| Notice::NamesAboveColumns),
            names,
        ];
        let line = rows[table.header.unwrap_or(table.rows.start)].line;
        roles.notices.extend(notices.into_iter().flatten().map(|notice| (line, notice)));
        reader
    }

    fn heading(&self, column: usize) -> String {
        column_name(self.header, column)
    }

    /// A row with one cell may be a line of text among the rows of the table.
    pub fn takes(&self, row: &SheetRow) -> bool {
        let [only] = &row.cells[..] else { return true };
        match self.table.columns.get(only.column) {
            Some(Column::Target) if row.width > 1 => target::read_label(&only.text).is_some(),
            Some(Column::Target) => {
                self.header.is_some() && target::read_number(&only.text).is_some()
            }
            Some(Column::Answer(_) | Column::Tiles) => row.width > 1,
            Some(Column::Person) => row.width > 1 && !has_calculation(&only.text),
            _ => false,
        }
    }

    /// Reads `row`, whose cells are the last of the `roles`. `above` has what the lines above say.
    pub fn read(&mut self, row: &SheetRow, above: Block, options: &Options, roles: &mut Roles) {
        let (table, first) = (self.table, roles.cells.len() - row.cells.len());
        if is_total(row, table, options) {
            return roles.give(first, Role::Remark);
        }
        if self.goes_on(row, roles) {
            return roles
                .blocks
                .last_mut()
                .into_iter()
                .for_each(|block| block.cells.push((first, 0)));
        }
        let is_wide = table.has_a_row_for_each_pupil();
        let is_answered = row.cells.iter().any(|cell| table.answer(cell.column).is_some());
        let mut block = Block { line: row.line, is_in_table: true, ..above };
        match self.author_of(row, roles) {
            Some(author) => self.author = author,
            None if table.people.are_finders => self.author = Author::default(),
            None if is_wide
                && (!table.people.is_empty()
                    || table.rows.len() > 1 && block.author.name.is_none()) =>
            {
                self.author =
                    Author::named(is_answered.then(|| format!("row {}", row.line).into()));
            }
            None => block.notes.extend(self.author.name.as_ref().map(|_| Note::NameAbove)),
        }
        if self.author.name.is_some() {
            block.author = self.author.clone();
        }
        self.sent = table.people.sent(row);
        if is_wide {
            block.submission = self.sent;
        } else if table.header.is_some() && table.people.is_attempt_headed {
            // With a row for each answer, only the attempt says which rows were sent together.
            block.submission.attempt = self.sent.attempt;
        }
        let has_surplus = table.is_headed
            && row.cells.last().is_some_and(|last| last.column >= table.columns.len());
        let overfull = self.split.filter(|_| has_surplus);
        for (at, cell) in (first..).zip(&row.cells) {
            let (role, is_explained) = match table.columns.get(cell.column) {
                Some(Column::Person) => (Role::Name, !is_only_calculation(&cell.text)),
                Some(Column::Target | Column::Tiles) => (Role::Target, true),
                Some(Column::Working) => (Role::Working, true),
                Some(Column::Answer(_)) | None if overfull.is_some() => (Role::Answer, true),
                Some(Column::Answer(_)) => (Role::Remark, false),
                _ => (Role::Remark, self.tell_of_calculation(row.line, cell, roles)),
            };
            (roles.cells[at].role, roles.cells[at].is_explained) = (role, is_explained);
        }
        match overfull {
            Some(split) => self.read_overfull(row, split, block, roles),
            None => self.read_answers(row, is_wide && !is_answered, &block, roles),
        }
    }

    /// Whether `row` has only a further step of the working above, which ended short of its target.
    fn goes_on(&self, row: &SheetRow, roles: &Roles) -> bool {
        let is_unfinished = |block: &Block| {
            let text = &roles.cells[block.cells.last()?.0].cell.text;
            Some(target::read(text.rsplit_once('=')?.1)? != block.question.as_ref()?.target)
        };
        let is_step = matches!(&row.cells[..], [only] if self.table.answers.len() == 1 && self.table.answer(only.column).is_some());
        is_step
            && !self.is_first
            && matches!(self.table.answers[0].target, TargetIn::Column { .. })
            && roles.blocks.last().and_then(is_unfinished) == Some(true)
    }

    /// Of the blanks, only those are kept that show a target to be set or a pupil to be there, so
    /// that a wide table with few answers stays small. In the first row, all do.
    fn read_answers(&mut self, row: &SheetRow, is_absent: bool, block: &Block, roles: &mut Roles) {
        let (table, first) = (self.table, roles.cells.len() - row.cells.len());
        let index_of =
            |column: usize| row.cells.binary_search_by_key(&column, |cell| cell.column).ok();
        let wanted =
            |cell: &Cell| table.answer(cell.column).or_else(|| table.first_answer_for(cell.column));
        let mut answers: Vec<&AnswerColumn> = row.cells.iter().filter_map(wanted).collect();
        // Where an answer is only a result, the calculation is in its working.
        let working =
            table.working.and_then(index_of).filter(|&at| has_calculation(row.cells[at].entry()));
        let is_named = block.author.name.is_some();
        let blanks = match std::mem::take(&mut self.is_first) {
            true if is_named || !is_absent => table.answers.len(),
            _ => usize::from(is_absent && is_named || working.is_some()),
        };
        answers.extend(&table.answers[..blanks]);
        sort_by_key(&mut answers, |answer| answer.index);
        answers.dedup_by_key(|answer| answer.index);
        for answer in answers {
            let mut at = index_of(answer.index);
            let entry = at.map_or("", |at| row.cells[at].entry());
            if working.is_some() && (is_blank(entry) || target::read_number(entry).is_some()) {
                at.into_iter().for_each(|at| roles.cells[first + at].role = Role::Working);
                at = working;
            }
            let cells = at.map(|at| (first + at, 0)).into_iter().collect();
            roles.blocks.push(self.asked(row, answer, Block { cells, ..block.clone() }));
        }
    }

    /// An answer such as `4,4+` that was not put in quotes can be mended in the last column.
    fn read_overfull(&self, row: &SheetRow, split: Split, mut block: Block, roles: &mut Roles) {
        let answer = &self.table.answers[0];
        let can_mend = answer.index + 1 == self.table.columns.len();
        let end = row.cells.last().map_or(0, |last| last.column);
        let start = if can_mend { answer.index } else { 0 };
        let texts: Vec<&str> = (start..=end).map(|column| row.text(column)).collect();
        block.joined = Some(texts.join(split.separator()).into());
        block.cells = vec![(roles.cells.len() - 1, 0)];
        block.notes.extend(
            split.separator().chars().next().filter(|_| can_mend).map(Note::LastCellsJoined),
        );
        let refusal = Some(Refusal::Overfull(split));
        let block =
            if can_mend { self.asked(row, answer, block) } else { Block { refusal, ..block } };
        roles.blocks.push(block);
    }

    fn author_of(&self, row: &SheetRow, roles: &mut Roles) -> Option<Author> {
        let people = &self.table.people;
        let address = people.address(row).and_then(|address| roles.name(row.line, address));
        let name = roles.name(row.line, &people.name(row)).or_else(|| address.clone())?;
        Some(Author { name: Some(name), address, is_guess: false })
    }

    /// Tells of a calculation in a column that is not marked, and says whether any calculation is accounted for.
    fn tell_of_calculation(&self, line: usize, cell: &Cell, roles: &mut Roles) -> bool {
        let entry = cell.entry();
        // Feedback may quote a calculation, and a score may be `4/4`.
        let is_answer = || {
            is_only_calculation(entry)
                && self.puzzle.can_spend(entry)
                && target::read(entry).is_none()
        };
        let notice = match self.table.columns.get(cell.column) {
            _ if !has_calculation(entry) || is_date(entry) || spans_cells(cell) => return true,
            Some(Column::Key) => Notice::KeyColumn,
            Some(Column::Aside) if !is_answer() => return true,
            _ if self.header.is_none() => return false,
            _ => Notice::UnmarkedColumn,
        };
        roles.notices.push((line, notice(self.heading(cell.column))));
        true
    }

    /// A spreadsheet puts semicolons between its cells where the comma is the decimal mark, and
    /// there `1.024` is a thousand and twenty-four.
    fn without_thousands<'t>(&self, text: &'t str) -> Cow<'t, str> {
        let is_grouped = |(first, rest): (&str, &str)| {
            first.parse::<u16>().is_ok_and(|first| (1..1000).contains(&first))
                && rest.split('.').all(|group| group.len() == 3 && group.parse::<u16>().is_ok())
        };
        if self.split == Some(Split::Semicolons) && text.split_once('.').is_some_and(is_grouped) {
            return text.replace('.', "").into();
        }
        text.into()
    }

    /// `block`, with the question that its row and its column ask.
    fn asked(&self, row: &SheetRow, answer: &AnswerColumn, mut block: Block) -> Block {
        let table = self.table;
        block.number = answer.number.filter(|_| answer.target == TargetIn::Answer);
        block.question = match &answer.target {
            TargetIn::Heading(asked) => Some(asked.clone()),
            TargetIn::Answer => {
                let target = self.puzzle.only_target().filter(|_| !table.tiles.is_empty());
                target.map(|target| ColumnQuestion { target, tiles: None, is_sure: true })
            }
            &TargetIn::Column { index, is_sure } => {
                let text = &*self.without_thousands(row.text(index));
                let asked = heading::question(text, self.puzzle).filter(|one| {
                    one.is_sure || words(text).count() == 1 && !text.starts_with('#')
                });
                block.refusal = (asked.is_none() && !text.is_empty())
                    .then(|| Refusal::NotATarget(excerpt(text)));
                asked.map(|asked| ColumnQuestion { is_sure, ..asked })
            }
        };
        let written =
            table.tiles.iter().map(|&column| row.text(column)).collect::<Vec<_>>().join(" ");
        let written = Some(written.trim()).filter(|text| !text.is_empty());
        // Under `digits`, a solver gives how many it spent.
        let tiles = written
            .filter(|text| text.len() > 2)
            .and_then(|text| target::read_tiles(text, self.puzzle.rules));
        if let Some(text) = written.filter(|_| tiles.is_none() && self.puzzle.has_tiles()) {
            block.refusal = Some(Refusal::NotTiles(excerpt(text)));
        }
        let in_question = block.question.as_ref().and_then(|asked| asked.tiles.clone());
        block.tiles = tiles.map(Arc::new).or(in_question).or(block.tiles);
        block.set_for = match answer.target {
            _ if self.header.is_none() => SetFor::Unknown,
            TargetIn::Answer if table.has_a_row_for_each_pupil() => SetFor::Class,
            TargetIn::Answer if table.tiles.is_empty() => SetFor::Unknown,
            TargetIn::Heading(_) => SetFor::Class,
            _ if answer.owner.is_some() || table.people.are_finders => SetFor::Class,
            _ if !table.people.is_empty() && block.author.name.is_none() => SetFor::Class,
            _ => SetFor::Pupil,
        };
        if answer.owner.is_some() {
            block.author = Author::named(answer.owner.clone());
        }
        block
    }
}

/// Whether its formula takes a range of cells, as `COUNT(B2:B9)` does.
fn spans_cells(cell: &Cell) -> bool {
    cell.formula.as_ref().is_some_and(|formula| formula.contains(':'))
}

/// Whether `row` adds up those above, by its formulas, or by its label and its bare numbers.
///
/// A pupil may be called Sum. Their row has an address or a time, or more than numbers. Where the
/// answers themselves are numbers, only the roster can tell, so the row is kept.
fn is_total(row: &SheetRow, table: &SheetTable, options: &Options) -> bool {
    const TOTALS: &str = "average class correct count mean number score solved sum total totals";
    let is_answer = |cell: &&Cell| table.answer(cell.column).is_some();
    let mut answers = row.cells.iter().filter(is_answer).peekable();
    let target = row.cells.iter().find(|cell| table.first_answer_for(cell.column).is_some());
    let is_label = |cell: &Cell| {
        words(&cell.text).next().is_some() && words(&cell.text).all(|word| is_among(TOTALS, word))
    };
    let is_signed = || table.people.address(row).is_some() || table.people.sent(row).time.is_some();
    let is_pupil = |cell: &&Cell| {
        table.people.names.contains(&cell.column)
            && (options.is_numbered || is_signed() || table.people.name(row) != *cell.text)
    };
    let first = row.cells.first().filter(|cell| !is_answer(cell));
    if first.into_iter().chain(target).filter(|cell| is_label(cell)).any(|cell| !is_pupil(&cell)) {
        return !answers.any(|cell| has_calculation(&cell.text) || hand_in::is_in(&cell.text));
    }
    target.is_none() && answers.peek().is_some() && answers.all(spans_cells)
}
