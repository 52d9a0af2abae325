//! What an analysis says about one place in its script. Lines count from 1, and columns are bytes.

use std::{iter, ops::Range};

use super::{Analysis, Completions};
use crate::{
    app::{command::CommandFunction, help},
    lang::code::{LineError, LineKind, Mention, MentionKind, leading_word},
};

/// A place in the script that was analysed.
#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a> {
    pub file: &'a str,
    pub number: usize,
    /// The whole of that line.
    pub text: &'a str,
    pub column: usize,
}

impl<'a> Cursor<'a> {
    fn word(self) -> &'a str {
        let before = self.text[..self.column]
            .trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
        leading_word(self.text[before.len()..].trim_start_matches(|c: char| c.is_ascii_digit()))
    }

    fn is_on(self, mention: &Mention) -> bool {
        let (number, span) = mention.place();
        mention.line.file.as_deref() == Some(self.file)
            && number == self.number
            && (span.start..=span.end).contains(&self.column)
    }
}

/// One thing to underline.
pub(crate) struct Mistake<'a> {
    pub number: usize,
    /// Within that line.
    pub bytes: Range<usize>,
    pub message: &'a str,
    pub help: Option<&'a str>,
}

impl Analysis {
    pub fn each_mistake(&self) -> impl Iterator<Item = Mistake<'_>> {
        self.mistakes.iter().flat_map(|LineError { error, line }| {
            iter::once(error).chain(error.others()).map(move |error| {
                let own = error.span().filter(|_| error.document().is_none());
                let (number, span) = line.place(own.map_or(line.trimmed(), Into::into));
                Mistake {
                    number,
                    bytes: span.range(),
                    message: error.message(),
                    help: error.help(),
                }
            })
        })
    }

    pub fn complete(&self, cursor: Cursor<'_>) -> Completions {
        self.assistant.complete(&cursor.text[..cursor.column])
    }

    /// Where the name at `cursor` is first given a value.
    pub fn definition(&self, cursor: Cursor<'_>) -> Option<&Mention> {
        let under = self.mentions.iter().find(|mention| cursor.is_on(mention));
        if let Some(position) = under.and_then(|mention| mention.local) {
            return self.mentions.get(position);
        }
        let defines =
            |it: &&Mention| matches!(it.kind, MentionKind::Assigned | MentionKind::Defined(_));
        let mut candidates =
            self.mentions.iter().filter(defines).filter(|it| it.name() == cursor.word());
        // An answer or a command may use a function's own name, though the compiler never saw it.
        let own = candidates.clone().rfind(|it| under.is_none() && it.place().0 <= cursor.number);
        candidates.find(|it| it.local.is_none()).or(own)
    }

    /// An answer's value and what it spends, or else what the word at `cursor` means.
    pub fn hover(&self, cursor: Cursor<'_>) -> Option<String> {
        let (word, kind) = (cursor.word(), LineKind::of(cursor.text));
        if cursor.text.find(" #").is_some_and(|comment| comment < cursor.column)
            || kind == LineKind::Blank
        {
            return None;
        }
        let defined = self.definition(cursor).map(|mention| {
            let is_here = mention.line.file.as_deref() == Some(cursor.file);
            let value = self.values.get(&mention.line.number).filter(|_| is_here);
            value.cloned().unwrap_or_else(|| mention.line.text.trim().to_owned())
        });
        let command = || {
            let is_command = kind == LineKind::Command
                && LineKind::first_word(cursor.text.trim_start().trim_start_matches(':')) == word;
            help::about_command(word)
                .filter(|_| is_command || CommandFunction::named(word).is_some())
        };
        let meaning = || {
            help::about_word(word, &self.assistant.settings.rules)
                .filter(|_| kind != LineKind::Command)
        };
        defined
            .or_else(|| self.values.get(&cursor.number).cloned())
            .or_else(command)
            .or_else(meaning)
    }
}
