//! The line editor for a command that asks questions outside the REPL.

use std::borrow::Cow;

use rustyline::{
    ColorMode, Config, Editor, Helper,
    completion::Completer,
    highlight::{CmdKind, Highlighter},
    hint::Hinter,
    history::DefaultHistory,
    validate::Validator,
};

use super::{Entry, Keyboard, Purpose};
use crate::{diagnostic::Diagnostic, render::text};

pub(super) struct Plain;

impl Keyboard for Plain {
    fn read(&mut self, prompt: &str, _: Purpose) -> Result<Entry, Diagnostic> {
        // Without colour, rustyline would skip the highlighter.
        let config = Config::builder().color_mode(ColorMode::Forced).build();
        let editor = Editor::<Self, DefaultHistory>::with_config(config);
        Entry::from_editor(editor.and_then(|mut editor| {
            editor.set_helper(Some(Self));
            editor.readline(prompt)
        }))
    }
}

/// Rustyline alone would echo a pasted control character as it is.
impl Highlighter for Plain {
    fn highlight<'l>(&self, lines: &'l str, _: usize) -> Cow<'l, str> {
        text::safe_echo(lines).into()
    }

    fn highlight_char(&self, _: &str, _: usize, _: CmdKind) -> bool {
        true
    }
}

impl Completer for Plain {
    type Candidate = String;
}

impl Hinter for Plain {
    type Hint = String;
}

impl Validator for Plain {}

impl Helper for Plain {}
