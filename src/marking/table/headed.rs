//! The rows under a header.

use std::{collections::HashMap, sync::Arc};

use super::{
    Cell, is_date,
    layout::{Column, Layout, Role, TargetIn},
};
use crate::{
    diagnostic::{Diagnostic, excerpt},
    marking::{
        Answer, Sheet,
        answer::Choice,
        line::{is_among, is_blank, is_only_worked, looks_worked},
        target,
    },
};

/// What a teacher calls a row that adds up those above.
const TOTALS: &str = "average correct count mean score solved sum total totals";

/// A table whose header has been read.
pub(in crate::marking) struct Table {
    layout: Layout,
    header: Vec<Cell>,
    /// The last pupil named, who may stand for the rows below as well.
    author: Option<Arc<str>>,
    /// The first email address seen with each name, both in lower case.
    addresses: HashMap<String, String>,
}

impl Table {
    pub(super) fn new(layout: Layout, header: Vec<Cell>) -> Self {
        Self { layout, header, author: None, addresses: HashMap::new() }
    }

    pub fn starts_with_targets(&self) -> bool {
        matches!(self.layout.answers[0].target, TargetIn::Column(0))
    }

    /// Whether `cells` repeat the heading of the names, as where two exports were joined.
    pub(super) fn is_headed_again(&self, cells: &[Cell]) -> bool {
        let column = self.layout.names.first().and_then(|parts| parts.first());
        column.is_some_and(|&at| {
            cells.get(at).is_some_and(|cell| !cell.is_empty() && Some(cell) == self.header.get(at))
        })
    }

    /// The pupil that a row names, with the address if a namesake came before.
    fn name(&mut self, cells: &[Cell]) -> Option<String> {
        let joined = |parts: &Vec<usize>| {
            let words = parts.iter().flat_map(|&index| text(cells, index).split_whitespace());
            words.collect::<Vec<_>>().join(" ")
        };
        let name = self.layout.names.iter().map(joined).find(|name| !name.is_empty())?;
        let guarded = name.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@']));
        let name = guarded.unwrap_or(&name);
        let address = self.layout.address.map_or("", |index| text(cells, index)).to_lowercase();
        let is_namesake = address.contains('@')
            && *self.addresses.entry(name.to_lowercase()).or_insert_with(|| address.clone())
                != address;
        Some(if is_namesake { format!("{name} ({address})") } else { name.to_owned() })
    }

    /// Whether `cells` add up the rows above, by their label or by their formulas.
    fn is_total(&self, cells: &[Cell]) -> bool {
        let first = cells.iter().find(|cell| !cell.is_empty()).map_or("", |cell| &cell.text);
        let target = match self.layout.answers[0].target {
            TargetIn::Column(index) => text(cells, index),
            _ => "",
        };
        let is_label = |label: &&str| is_among(TOTALS, label.trim_end_matches(':'));
        let mut filled = self.answer_cells(cells).filter(|cell| !cell.is_empty()).peekable();
        if [first, target].iter().any(is_label) {
            return !filled.any(|cell| looks_worked(&cell.text));
        }
        target.is_empty() && filled.peek().is_some() && filled.all(Cell::spans_cells)
    }

    fn answer_cells<'a>(&self, cells: &'a [Cell]) -> impl Iterator<Item = &'a Cell> {
        self.layout.answers.iter().map_while(|column| cells.get(column.index))
    }

    /// The answer under `column`, or the working where that is only its result.
    fn entry(&self, column: &Column, cells: &[Cell]) -> (String, Option<usize>) {
        let entry_at = |index: usize| cells.get(index).map(Cell::entry).unwrap_or_default();
        let entry = entry_at(column.index);
        let is_result = entry.is_empty() || target::read_number(&entry).is_some();
        match self.layout.working.filter(|&at| is_result && looks_worked(&entry_at(at))) {
            Some(working) => (entry_at(working), Some(working)),
            None => (entry, None),
        }
    }
}

fn text(cells: &[Cell], index: usize) -> &str {
    cells.get(index).map_or("", |cell| &cell.text)
}

impl Sheet<'_> {
    pub(super) fn read_headed_row(
        &mut self,
        line: usize,
        cells: &[Cell],
        separator: Option<char>,
        table: &mut Table,
    ) {
        if table.is_total(cells) {
            return;
        }
        let name = table.name(cells);
        let is_wide = matches!(table.layout.answers[0].target, TargetIn::Heading(_));
        let is_inherited = name.is_none() && table.author.is_some() && !is_wide;
        match name {
            Some(name) if table.author.as_deref() != Some(&name) => {
                table.author = Some(name.into())
            }
            None if is_wide && table.answer_cells(cells).all(|cell| is_blank(&cell.entry())) => {
                return self.pass_over_others(line, cells, table, false);
            }
            None if is_wide && !table.layout.names.is_empty() => {
                table.author = Some(format!("row {line}").into());
            }
            _ => {}
        }
        let last = cells.iter().rposition(|cell| !cell.is_empty());
        let surplus = last.filter(|&last| last >= table.header.len()).zip(separator);
        let mut is_attempted = false;
        for column in &table.layout.answers {
            let (mut entry, working) = table.entry(column, cells);
            if let Some(working) = working {
                table.layout.roles[working] = Role::Read;
            }
            let mut choices = Vec::new();
            if let Some((last, separator)) = surplus {
                // An answer such as `4,4+` that was not put in quotes can be mended in the last column.
                if column.index + 1 < table.header.len() || table.layout.answers.len() > 1 {
                    return self.keep(
                        line,
                        table.author.as_ref(),
                        vec![overfull(cells, separator)],
                    );
                }
                entry = joined(&cells[column.index..=last], separator);
                let note = format!(
                    "the row's last cells were read as one answer with `{separator}` in it"
                );
                choices.push(Choice::Likely(note));
            }
            if is_inherited {
                let note = "a row with no name was read as that of the pupil above";
                choices.push(Choice::Doubtful(note.to_owned()));
            }
            let mut answers = self.under(column, &entry, cells);
            answers.iter_mut().for_each(|answer| answer.choices.extend(choices.iter().cloned()));
            is_attempted |= answers.iter().any(|answer| !answer.is_blank());
            self.findings.has_loose_answers |= matches!(column.target, TargetIn::Answer);
            self.keep(line, column.author.as_ref().or(table.author.as_ref()), answers);
        }
        let unread = if surplus.is_some() { &cells[..table.header.len()] } else { cells };
        self.pass_over_others(line, unread, table, is_attempted);
    }

    /// Tells of a sum in a column that is not marked, or in a row that has no answer.
    fn pass_over_others(&mut self, line: usize, cells: &[Cell], table: &Table, is_attempted: bool) {
        for (index, cell) in cells.iter().enumerate() {
            let (entry, heading) = (cell.entry(), text(&table.header, index));
            let has_sum = match table.layout.roles.get(index) {
                Some(Role::Read) => false,
                Some(Role::Other) if !heading.is_empty() => {
                    is_only_worked(&entry) && self.finder.can_spend(&entry)
                }
                _ => looks_worked(&entry) && !is_date(&entry) && !cell.spans_cells(),
            };
            if has_sum && !heading.is_empty() {
                let note =
                    format!("the column `{}` has a sum, but was not marked", excerpt(heading));
                self.findings.notes.push((line, note));
            } else if has_sum {
                self.pass_over(line, &entry);
            } else if !is_attempted && target::read_number(&cell.text).is_none() {
                self.pass_over(line, &cell.text);
            }
        }
    }

    /// The answers in `entry`, which stands under `column` in the row `cells`.
    fn under(&self, column: &Column, entry: &str, cells: &[Cell]) -> Vec<Answer> {
        let written = match &column.target {
            TargetIn::Heading(target) => return self.in_entry(entry, target),
            TargetIn::Column(index) => text(cells, *index),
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
