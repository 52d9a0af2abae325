//! The third stage: a role for each cell, from the top. Lines that stand together form a block.

use std::sync::Arc;

use super::{
    cell::{Cell, SheetRow, is_date},
    layout::SheetTable,
    names::{self, Field},
    notice::Notice,
    options::Options,
    role::{Author, Block, CellRole, HandIn, Role, Roles},
    rows::TableReader,
    sent::Sent,
    split::{Split, is_rule},
};
use crate::school::{
    hand_in,
    marking::{
        puzzle::Puzzle,
        words::{has_calculation, says_impossible},
    },
};

/// `split` is what stood between the cells, if they were ever text.
pub(super) fn assign(
    rows: &[SheetRow],
    tables: &[SheetTable],
    split: Option<Split>,
    options: &Options,
    puzzle: Puzzle,
) -> Roles {
    let mut lines = LineReader::default();
    let mut roles = Roles::default();
    let (mut tables, mut reader) = (tables.iter().peekable(), None::<TableReader>);
    for (index, row) in rows.iter().enumerate() {
        let (first, line, is_in_row) = (roles.cells.len(), row.line, row.width > 1);
        let remark = |cell: &Cell| CellRole {
            line,
            is_in_row,
            cell: cell.clone(),
            role: Role::Remark,
            is_explained: false,
        };
        roles.cells.extend(row.cells.iter().map(remark));
        let has_started = |table: &&SheetTable| {
            table.owners.or(table.header).unwrap_or(table.rows.start) <= index
        };
        if let Some(table) = tables.next_if(has_started) {
            reader = Some(TableReader::new(table, rows, split, puzzle, &mut roles));
            lines.is_in_block = false;
        }
        let is_in_table = reader.is_some();
        match &mut reader {
            Some(reader) if reader.table.owners == Some(index) => roles.give(first, Role::Name),
            Some(reader) if index < reader.table.rows.start => roles.give(first, Role::Heading),
            _ if lines.read_field(row, is_in_table, puzzle, &mut roles) => {}
            Some(reader) if reader.takes(row) => {
                reader.read(row, lines.above.clone(), options, &mut roles);
                lines.is_in_block = false;
            }
            _ => (first..roles.cells.len())
                .for_each(|at| lines.read(at, &rows[index + 1..], puzzle, &mut roles)),
        }
        for cell in roles.cells[first..].iter_mut().filter(|cell| hand_in::is_in(&cell.cell.text)) {
            let (author, submission) = match reader.as_ref().filter(|it| it.author.name.is_some()) {
                Some(reader) => (reader.author.clone(), reader.sent),
                None => (lines.above.author.clone(), Sent { line, ..Sent::default() }),
            };
            (cell.role, cell.is_explained) = (Role::HandIn, true);
            let text = Arc::clone(&cell.cell.text);
            roles.hand_ins.push(HandIn { line, author, submission, text });
        }
    }
    roles
}

/// Reads what stands in no table.
#[derive(Default)]
struct LineReader {
    /// The author and the tiles that the lines above give to the next block.
    above: Block,
    has_name_field: bool,
    /// Whether the last block is of lines, and the next line may join it.
    is_in_block: bool,
    /// The last line of work under the tiles above.
    last_work: Option<usize>,
}

impl LineReader {
    /// Takes `Name: Ann`, `Name,Ann` or `Tiles: 3 3 8 8`, and says whether `row` was that.
    fn read_field(
        &mut self,
        row: &SheetRow,
        is_in_table: bool,
        puzzle: Puzzle,
        roles: &mut Roles,
    ) -> bool {
        let field = match &row.cells[..] {
            [only] if is_in_table && row.width > 1 && !only.text.contains(char::is_alphabetic) => {
                None
            }
            [only] => names::field(&only.text, puzzle),
            [key, value, more @ ..]
                if key.text.ends_with(':') || more.is_empty() && !is_in_table =>
            {
                let colon = if key.text.contains(':') { "" } else { ":" };
                names::field(&format!("{}{colon} {}", key.text, value.text), puzzle)
            }
            _ => None,
        };
        let first = roles.cells.len() - row.cells.len();
        match field {
            None => return false,
            Some(Field::Other) => roles.give(first, Role::Heading),
            Some(Field::Name(name)) => {
                roles.give(first, Role::Name);
                self.above.author = Author::named(roles.name(row.line, &name));
                self.above.submission.line = row.line;
                self.has_name_field = !name.is_empty();
                self.is_in_block = false;
                (self.last_work, self.above.break_at) = (None, None);
            }
            Some(Field::Tiles(tiles)) => {
                roles.give(first, Role::Target);
                self.above.tiles = Some(Arc::new(tiles));
                (self.last_work, self.above.break_at) = (None, None);
                // `Target: 952` may stand above the tiles that go with it.
                if let Some(last) = roles.blocks.last_mut().filter(|_| self.is_in_block) {
                    let is_work = |&(at, _): &(usize, usize)| is_work(&roles.cells[at].cell.text);
                    let cells = last
                        .cells
                        .split_off(last.cells.iter().rposition(is_work).map_or(0, |at| at + 1));
                    roles.blocks.push(Block { cells, ..self.above.clone() });
                }
            }
        }
        true
    }

    /// Reads the cell `at` of the `roles`, which has these rows `below` it.
    fn read(&mut self, at: usize, below: &[SheetRow], puzzle: Puzzle, roles: &mut Roles) {
        let (line, text) = (roles.cells[at].line, Arc::clone(roles.cells[at].cell.entry()));
        let leads_to_work = |message: &str| {
            let has_work = |row: &SheetRow| row.width > 1 || has_calculation(row.text(0));
            if message.trim().is_empty() {
                below.iter().take(2).any(has_work)
            } else {
                is_work(message)
            }
        };
        let is_name = |one: &names::Speaker| one.is_sure || leads_to_work(&text[one.start..]);
        let mut speaker = names::speaker(&text, self.above.author.is_guess).filter(is_name);
        if let Some(other) = speaker.take_if(|one| self.has_name_field && !one.is_sure) {
            roles.notices.extend(
                (other.start == text.len()).then_some((line, Notice::NotAName(other.name))),
            );
        }
        let is_stamp = || speaker.is_none() && is_date(&text) && !puzzle.can_spend(&text);
        if is_rule(&text) || is_stamp() {
            (roles.cells[at].role, roles.cells[at].is_explained) = (Role::Heading, true);
            return;
        }
        if let Some(speaker) = &speaker {
            let author = Author {
                name: roles.name(line, &speaker.name),
                address: None,
                is_guess: !speaker.is_sure,
            };
            self.is_in_block &= author == self.above.author;
            self.above.author = author;
            roles.cells[at].role = Role::Name;
        }
        let start = speaker.map_or(0, |speaker| speaker.start);
        if puzzle.has_tiles() && self.above.tiles.is_some() && self.above.break_at.is_none() {
            let is_apart = self.last_work.is_some_and(|last| line > last + 1);
            self.above.break_at = (is_apart || text.starts_with('#')).then_some(line);
            self.last_work = is_work(&text[start..]).then_some(line).or(self.last_work);
        }
        if !std::mem::replace(&mut self.is_in_block, true) {
            roles.blocks.push(self.above.clone());
        }
        if let Some(block) = roles.blocks.last_mut() {
            block.cells.push((at, start));
            block.break_at = self.above.break_at;
        }
    }
}

fn is_work(text: &str) -> bool {
    has_calculation(text) || says_impossible(text)
}
