//! The rows of a table that has no header.

use std::sync::Arc;

use super::Cell;
use crate::marking::{
    Sheet,
    answer::Choice,
    line::{is_blank, looks_worked},
    target,
};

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

impl Sheet<'_> {
    /// With no header, each cell is taken for what it looks like.
    pub(super) fn read_headless_row(&mut self, line: usize, cells: &[Cell]) {
        let entries: Vec<String> =
            cells.iter().map(Cell::entry).filter(|entry| !is_blank(entry)).collect();
        let is_name = |entry: &&String| {
            entry.starts_with(char::is_alphabetic) && !entry.contains('=') && !looks_worked(entry)
        };
        let name_at = entries.iter().position(|entry| is_name(&entry));
        let author: Option<Arc<str>> = name_at.map(|at| entries[at].as_str().into());
        let note = "the words that end the row were read as a name; a header leaves no doubt";
        let is_last = name_at.is_some_and(|at| at + 1 == entries.len());
        let doubt = is_last.then(|| Choice::Doubtful(note.to_owned()));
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
                    let mut answers = self.in_entry(entry, target);
                    answers.iter_mut().for_each(|answer| answer.choices.extend(doubt.clone()));
                    self.findings.has_loose_answers = true;
                    self.keep(line, author.as_ref(), answers);
                }
                _ => entry.lines().for_each(|text| self.read_line(line, text, author.as_ref())),
            }
        }
    }
}
