//! Finding the answers in the rows of a table.

mod cell;
mod heading;
mod layout;

use std::sync::Arc;

pub(crate) use cell::Cell;
pub(super) use cell::is_date;
use layout::{Column, Layout, TargetIn};

use super::{
    Answer, Sheet,
    answer::Choice,
    line::{is_among, is_blank, looks_worked},
    target,
};
use crate::{
    diagnostic::{Diagnostic, excerpt},
    number::Rational,
};

/// Whether `cells` head a table of answers.
pub(crate) fn is_header(cells: &[Cell]) -> bool {
    cells.len() > 1 && Layout::read(cells, false).is_some()
}

/// Whether `cells` hold a name or a target, and then an answer.
pub(crate) fn is_headless_row(cells: &[Cell]) -> bool {
    let mut texts = cells.iter().map(|cell| cell.text.as_str()).filter(|text| !text.is_empty());
    let Some(first) = texts.next() else { return false };
    let is_name = first.starts_with(char::is_alphabetic)
        && !first.contains(['=', ':'])
        && !looks_worked(first);
    let is_last_target = !first.contains(['=', ':', ' ']) && looks_worked(first);
    texts.any(|text| match is_name || target::read_number(first).is_some() {
        true => text.contains(char::is_numeric),
        false => is_last_target && target::read_number(text).is_some(),
    })
}

/// A table whose header has been read.
pub(super) struct Table {
    layout: Layout,
    header: Vec<Cell>,
    /// The last pupil named, who may stand for the rows below as well.
    author: Option<Arc<str>>,
}

impl Table {
    pub fn starts_with_targets(&self) -> bool {
        matches!(self.layout.answers[0].target, TargetIn::Column(0))
    }

    /// Whether `cells` repeat the heading of the names, as where two exports were joined.
    fn is_headed_again(&self, cells: &[Cell]) -> bool {
        let column = self.layout.names.first().and_then(|parts| parts.first());
        column.is_some_and(|&at| {
            cells.get(at).is_some_and(|cell| !cell.is_empty() && Some(cell) == self.header.get(at))
        })
    }

    /// The pupil that a row names.
    fn name(&self, cells: &[Cell]) -> Option<String> {
        let joined = |parts: &Vec<usize>| {
            let words = parts
                .iter()
                .filter_map(|&index| cells.get(index))
                .flat_map(|cell| cell.text.split_whitespace());
            words.collect::<Vec<_>>().join(" ")
        };
        let name = self.layout.names.iter().map(joined).find(|name| !name.is_empty())?;
        let guarded = name.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@']));
        Some(guarded.map_or(name.clone(), str::to_owned))
    }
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
        if self.is_in_key || cells.iter().all(Cell::is_empty) {
            return Ok(());
        }
        let is_within = self.table.as_ref().is_some_and(|table| !table.is_headed_again(cells));
        if let Some(layout) = Layout::read(cells, is_within) {
            if layout.is_guessed {
                let note =
                    "the number in each heading was read as a target; `Make 7` leaves no doubt";
                self.findings.notes.push((line, note.to_owned()));
            }
            self.table = Some(Table { layout, header: cells.to_vec(), author: None });
            return Ok(());
        }
        if self.read_field_row(cells) {
            return Ok(());
        }
        if let Some(mut table) = self.table.take() {
            self.read_headed_row(line, cells, separator, &mut table);
            self.table = Some(table);
        } else {
            self.read_headless_row(line, cells);
        }
        Ok(())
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

    fn read_headed_row(
        &mut self,
        line: usize,
        cells: &[Cell],
        separator: Option<char>,
        table: &mut Table,
    ) {
        let name = table.name(cells);
        let is_worked =
            |column: &Column| cells.get(column.index).is_some_and(|cell| looks_worked(&cell.text));
        let is_total = |cell: &Cell| {
            is_among("total totals sum average mean count", cell.text.trim_end_matches(':'))
        };
        if cells.iter().any(is_total) && !table.layout.answers.iter().any(is_worked) {
            return;
        }
        let is_wide = matches!(table.layout.answers[0].target, TargetIn::Heading(_));
        let is_inherited = name.is_none() && table.author.is_some() && !is_wide;
        match name {
            Some(name) if table.author.as_deref() != Some(&name) => {
                table.author = Some(name.into())
            }
            None if is_wide && !table.layout.names.is_empty() => {
                table.author = Some(format!("row {line}").into())
            }
            _ => {}
        }
        let layout = &table.layout;
        let surplus =
            cells.iter().rposition(|cell| !cell.is_empty()).filter(|&last| last >= layout.width);
        let mut is_attempted = false;
        for column in &layout.answers {
            let mut entry = cells.get(column.index).map(Cell::entry).unwrap_or_default();
            let mut choices = Vec::new();
            if let Some((last, separator)) = surplus.zip(separator) {
                let Some(tail) = rejoined(&cells[..=last], separator, column, layout) else {
                    return self.keep(
                        line,
                        table.author.as_ref(),
                        vec![overfull(cells, separator)],
                    );
                };
                entry = tail;
                let note = format!(
                    "the row's last cells were read as one answer with `{separator}` in it"
                );
                choices.push(Choice::Likely(note));
            }
            if is_inherited {
                choices.push(Choice::Doubtful(
                    "a row with no name was read as that of the pupil above".to_owned(),
                ));
            }
            let mut answers = self.under(column, &entry, cells);
            answers.iter_mut().for_each(|answer| answer.choices.extend(choices.iter().cloned()));
            is_attempted |= answers.iter().any(|answer| !answer.is_blank());
            self.findings.has_loose_answers |= matches!(column.target, TargetIn::Answer);
            self.keep(line, column.author.as_ref().or(table.author.as_ref()), answers);
        }
        // A sum in a column that is not marked, or in a row that has no other answer.
        for (index, cell) in cells.iter().enumerate() {
            let is_stray = !is_attempted && target::read_number(&cell.text).is_none();
            if is_stray || layout.unknown.binary_search(&index).is_ok() {
                self.pass_over(line, &cell.text);
            }
        }
    }

    /// The answers in `entry`, which stands under `column` in the row `cells`.
    fn under(&self, column: &Column, entry: &str, cells: &[Cell]) -> Vec<Answer> {
        let written = match &column.target {
            TargetIn::Heading(target) => return self.in_entry(entry, target),
            TargetIn::Column(index) => cells.get(*index).map_or("", |cell| &cell.text),
            TargetIn::Answer => "",
        };
        let bare = written.trim_end_matches(['=', ':', '.', ' ']);
        if let Some(target) = target::read(bare).or_else(|| Some(target::read_levelled(bare)?.0)) {
            return self.in_entry(entry, &target);
        }
        let in_line = |line: &str| {
            let answers = self.finder.in_line(line, None);
            let is_found =
                !answers.is_empty() && answers.iter().all(|answer| answer.target.is_some());
            if is_found && !answers[0].is_blank()
                || written.is_empty()
                || !line.contains(char::is_numeric)
            {
                return answers;
            }
            let why = Diagnostic::syntax(format!("`{}` is not a target", excerpt(written)))
                .with_help("the target's cell holds one number, such as 7");
            vec![Answer::refused(line, None, why)]
        };
        entry.lines().flat_map(in_line).collect()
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
        answers
    }

    /// With no header, each cell is taken for what it looks like.
    fn read_headless_row(&mut self, line: usize, cells: &[Cell]) {
        let entries: Vec<String> =
            cells.iter().map(Cell::entry).filter(|entry| !is_blank(entry)).collect();
        let is_name = |entry: &&String| {
            entry.starts_with(char::is_alphabetic) && !entry.contains('=') && !looks_worked(entry)
        };
        let author: Option<Arc<str>> =
            entries.iter().find(is_name).map(|name| name.as_str().into());
        let rest: Vec<&String> = entries.iter().filter(|entry| !is_name(entry)).collect();
        let mut targets: Vec<_> = rest.iter().map(|entry| target::read_number(entry)).collect();
        if let [Some(_), last @ Some(_)] = &mut targets[..] {
            // The row `44,44` has an answer that is a plain number.
            *last = None;
        }
        let mut nearest = targets.iter().flatten().next();
        for (entry, target) in rest.iter().zip(&targets) {
            nearest = target.as_ref().or(nearest);
            let is_claim = entry.trim_start_matches(['\'', '=']).contains('=');
            match nearest {
                Some(_) if target.is_some() => {}
                Some(target) if !is_claim => {
                    let answers = self.in_entry(entry, target);
                    self.findings.has_loose_answers = true;
                    self.keep(line, author.as_ref(), answers);
                }
                _ => entry.lines().for_each(|text| self.read_line(line, text, author.as_ref())),
            }
        }
    }
}

/// An answer such as `4,4+` that was not put in quotes can be mended in the last column.
fn rejoined(cells: &[Cell], separator: char, column: &Column, layout: &Layout) -> Option<String> {
    (column.index + 1 == layout.width && layout.answers.len() == 1)
        .then(|| joined(&cells[column.index..], separator))
}

fn joined(cells: &[Cell], separator: char) -> String {
    cells.iter().map(|cell| cell.text.as_str()).collect::<Vec<_>>().join(&separator.to_string())
}

fn overfull(cells: &[Cell], separator: char) -> Answer {
    let why =
        Diagnostic::syntax("this row has more cells than the header").with_help(match separator {
            '|' => r"in a Markdown table, write a bar within a cell as \|",
            _ => "put an answer that holds a comma or a semicolon in double quotes",
        });
    Answer::refused(&joined(cells, separator), None, why)
}
