//! Finding the answers in the rows of a table.

mod cell;
mod headed;
mod heading;
mod headless;
mod layout;

pub(crate) use cell::Cell;
pub(super) use cell::is_date;
pub(super) use headed::Table;
pub(crate) use headless::is_headless_row;
use layout::Layout;

use super::{Answer, Sheet, answer::Choice, target};
use crate::{diagnostic::Diagnostic, number::Rational};

/// Whether `cells` head a table of answers.
pub(crate) fn is_header(cells: &[Cell]) -> bool {
    cells.len() > 1 && Layout::read(cells, false).is_some()
}

impl Sheet<'_> {
    /// Reads one row. `separator` is what stood between its cells, if they were ever text.
    pub fn read_row(
        &mut self,
        line: usize,
        cells: &[Cell],
        separator: Option<char>,
    ) -> Result<(), Diagnostic> {
        self.check_room(line)?;
        let is_fence = matches!(cells, [only] if only.text.starts_with("```") && !only.text.contains(char::is_numeric));
        if self.is_in_key || is_fence || cells.iter().all(Cell::is_empty) {
            return Ok(());
        }
        let is_within = self.table.as_ref().is_some_and(|table| !table.is_headed_again(cells));
        if let Some(mut layout) = Layout::read(cells, is_within) {
            if layout.take_owners(&std::mem::take(&mut self.words_above)) {
                let note = "the words above these columns were read as the names of pupils";
                self.findings.notes.push((line, note.to_owned()));
            }
            if layout.is_guessed {
                let note =
                    "the number in each heading was read as a target; `Make 7` leaves no doubt";
                self.findings.notes.push((line, note.to_owned()));
            }
            self.start_table(layout, cells.to_vec());
            return Ok(());
        }
        if self.read_field_row(cells) {
            return Ok(());
        }
        if self.table.is_none() {
            let above = std::mem::take(&mut self.words_above);
            if let Some(layout) = Layout::with_empty_corner(&above, cells) {
                self.start_table(layout, above);
            } else if !cells.iter().any(|cell| cell.entry().contains(char::is_numeric)) {
                self.words_above = cells.to_vec();
            }
        }
        if let Some(mut table) = self.table.take() {
            self.read_headed_row(line, cells, separator, &mut table);
            self.table = Some(table);
        } else {
            self.read_headless_row(line, cells);
        }
        Ok(())
    }

    fn start_table(&mut self, layout: Layout, header: Vec<Cell>) {
        // Above a table, `2026` or `Question 1` is a title, and no target left blank.
        if self.table.is_none()
            && matches!(&self.findings.answers[..], [only] if only.is_blank() && !only.typed.is_empty())
        {
            self.findings.answers.clear();
        }
        self.table = Some(Table::new(layout, header));
    }

    /// Takes `Name: Ann` or `Name,Ann`, and says whether the row was that.
    fn read_field_row(&mut self, cells: &[Cell]) -> bool {
        let mut filled =
            cells.iter().filter(|cell| !cell.is_empty()).map(|cell| cell.text.as_str());
        match (filled.next(), filled.next(), filled.next()) {
            (Some(field), None, _) => self.read_field(field),
            (Some(key), Some(value), more)
                if key.ends_with(':') || more.is_none() && self.table.is_none() =>
            {
                self.read_field(&format!("{}:{value}", key.trim_end_matches(':')))
            }
            _ => false,
        }
    }

    fn in_entry(&self, entry: &str, target: &Rational) -> Vec<Answer> {
        if let Some(why) = cell::damage(entry).filter(|_| !self.finder.can_spend(entry)) {
            return vec![Answer::refused(entry, Some(target.clone()), why)];
        }
        let lines = entry.split('\n').map(str::trim);
        let mut answers: Vec<_> =
            lines.flat_map(|line| self.finder.in_cell(line, target)).collect();
        if target::read_number(entry).is_some_and(|number| number == *target) {
            let note = "if this was typed as a formula, only its value was saved: mark the workbook itself";
            answers[0].choices.push(Choice::Likely(note.to_owned()));
        }
        if cell::may_be_percentage(entry) && !self.finder.can_spend(entry) {
            let note = "if this was typed with %, the spreadsheet has rewritten it: format the column as text";
            answers[0].choices.push(Choice::Likely(note.to_owned()));
        }
        answers
    }
}
