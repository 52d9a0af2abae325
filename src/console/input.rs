//! Lines from a person at a keyboard, or from standard input.

use std::{
    collections::VecDeque,
    io::{self, IsTerminal},
};

use rustyline::error::ReadlineError;

use super::{Console, Failure, interrupt, plain::Plain};
use crate::{
    budget::Stop,
    diagnostic::Diagnostic,
    storage::{Line, Lines},
};

/// What a line is read for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Statement,
    /// The reply to a question, which a preview would give away.
    Reply,
}

pub(crate) enum Entry {
    Text(String),
    /// Ctrl-C.
    Cancelled,
    /// Ctrl-D.
    End,
}

impl Entry {
    pub fn from_editor(read: rustyline::Result<String>) -> Result<Self, Diagnostic> {
        match read {
            Ok(text) => Ok(Self::Text(text)),
            Err(ReadlineError::Interrupted) => Ok(Self::Cancelled),
            Err(ReadlineError::Eof) => Ok(Self::End),
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                Ok(Self::Text(char::REPLACEMENT_CHARACTER.into()))
            }
            Err(error) => Err(Diagnostic::file(format!("cannot read the terminal: {error}"))),
        }
    }
}

/// A line editor.
pub(crate) trait Keyboard {
    /// A paste arrives as one entry with many lines.
    fn read(&mut self, prompt: &str, purpose: Purpose) -> Result<Entry, Diagnostic>;
}

pub(super) struct Input {
    keyboard: Box<dyn Keyboard>,
    pasted: VecDeque<String>,
    /// The one reader of standard input, which a script and its commands share.
    stdin: Option<Lines>,
}

impl Default for Input {
    fn default() -> Self {
        Self { keyboard: Box::new(Plain), pasted: VecDeque::new(), stdin: None }
    }
}

impl Console {
    /// Whether a person can be asked.
    pub fn has_keyboard(&self) -> bool {
        io::stdin().is_terminal()
    }

    pub fn use_keyboard(&mut self, keyboard: Box<dyn Keyboard>) {
        self.input.keyboard = keyboard;
    }

    /// The next line from the keyboard, or from what was pasted.
    pub fn read_entry(&mut self, prompt: &str, purpose: Purpose) -> Result<Entry, Failure> {
        self.flush()?;
        if self.input.pasted.is_empty() {
            match self.input.keyboard.read(prompt, purpose)? {
                Entry::Text(text) => {
                    let lines = text.trim_end_matches(['\n', '\r']).split(['\n', '\r']);
                    self.input.pasted.extend(lines.map(str::to_owned));
                }
                other => return Ok(other),
            }
        }
        Ok(Entry::Text(self.input.pasted.pop_front().unwrap_or_default()))
    }

    pub fn drop_pasted(&mut self) {
        self.input.pasted.clear();
    }

    /// The reply to a question: typed after `prompt`, or else the next line of standard input.
    /// `None` when there is no more. Ctrl-C is an interruption.
    pub fn ask(&mut self, prompt: &str) -> Result<Option<String>, Failure> {
        if !self.has_keyboard() {
            return Ok(self.read_stdin()?.map(|line| line.text));
        }
        match self.read_entry(prompt, Purpose::Reply)? {
            Entry::Text(text) => Ok(Some(text)),
            Entry::Cancelled => Err(Stop::Interrupted.into()),
            Entry::End => Ok(None),
        }
    }

    pub fn read_stdin(&mut self) -> Result<Option<Line>, Failure> {
        let mut stdin = self.input.stdin.take().unwrap_or_else(Lines::stdin);
        let line = self.read_line(&mut stdin);
        self.input.stdin = Some(stdin);
        line
    }

    pub fn read_line(&mut self, lines: &mut Lines) -> Result<Option<Line>, Failure> {
        if !lines.may_block() {
            return Ok(lines.next()?);
        }
        self.wait_for(|| lines.next())?.map_err(Failure::from)
    }

    /// Runs a read that may block. The results so far are shown first, since the writer may be
    /// waiting for them, and Ctrl-C ends the process meanwhile.
    pub fn wait_for<T>(&mut self, read: impl FnOnce() -> T) -> Result<T, Failure> {
        self.flush()?;
        Ok(interrupt::while_waiting(read))
    }
}
