//! The report for a terminal: the wrong answers, and then the scores.

use std::collections::HashMap;

use super::{
    book::{Book, Origin},
    tables,
};
use crate::{
    command::Context,
    console::Failure,
    diagnostic::excerpt,
    render::{
        Tone,
        report::{self, Source},
        text,
    },
};

/// Notes in the order first met. Thirty copies of one worksheet give each note once.
#[derive(Default)]
pub(super) struct Notes {
    /// The first place, the words, and how many more places there are.
    notes: Vec<(String, String, usize)>,
    known: HashMap<String, usize>,
}

impl Notes {
    pub fn add(&mut self, origin: &Origin, line: usize, words: &str) {
        match self.known.get(words) {
            Some(&index) => self.notes[index].2 += 1,
            None => {
                self.known.insert(words.to_owned(), self.notes.len());
                self.notes.push((format!("{}:{line}", origin.place), words.to_owned(), 0));
            }
        }
    }

    pub fn show(self, context: &mut Context<'_>) -> Result<(), Failure> {
        self.notes.into_iter().try_for_each(|(place, words, more)| match more {
            0 => context.console.note(&format!("{place}: {words}")),
            _ => context.console.note(&format!("{place} and {more} more: {words}")),
        })
    }
}

/// Says how the answers' doubtful spellings were read.
pub(super) fn show_notes(book: &Book<'_>, context: &mut Context<'_>) -> Result<(), Failure> {
    let mut notes = Notes::default();
    for entry in book.attempts() {
        entry.notes.iter().for_each(|note| notes.add(&entry.origin, entry.line, note));
    }
    notes.show(context)
}

pub(super) fn print(book: &Book<'_>, context: &mut Context<'_>) -> Result<(), Failure> {
    let look = context.look();
    for entry in book.faults() {
        let Some(fault) = &entry.fault else { continue };
        context.budget.check()?;
        let target = entry.target.as_ref().map(|target| format!(", target {target}"));
        let heading = excerpt(&text::safe(&entry.author)) + &excerpt(&target.unwrap_or_default());
        let source =
            Source { file: Some(&entry.origin.place), line: entry.line, text: &fault.typed };
        let drawn = report::to_text(&fault.diagnostic, source, look);
        context.console.print(&format!("{}\n{drawn}\n", look.paint(Tone::Strong, heading)))?;
    }
    context.print_table(&tables::scores(book))?;
    let targets = tables::spaced(&book.ranges);
    let rules = text::safe(&book.rules.name);
    let summary = format!("{}. Rules: {rules}. Targets: {targets}.", tables::tally(book));
    context.console.print(&format!("\n{}", look.wrap("", &summary)))
}
