//! The binary in a pseudo-terminal.

use std::{process::Command, time::Duration};

use expectrl::{Eof, Expect, Session, process::unix::WaitStatus, session::OsSession};

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// Rustyline sends this once the terminal is in raw mode and it is ready for keys.
const READY: &str = "\x1b[?2004h";

pub struct Terminal(OsSession);

impl Terminal {
    pub fn open(command: Command) -> Self {
        let mut session = Session::spawn(command).unwrap();
        session.set_expect_timeout(Some(PATIENCE));
        Self(session)
    }

    /// Opens it, and waits for the first prompt.
    #[track_caller]
    pub fn at_prompt(command: Command) -> Self {
        let mut terminal = Self::open(command);
        terminal.prompt();
        terminal
    }

    /// Waits for a prompt, and gives what was shown before it.
    #[track_caller]
    pub fn prompt(&mut self) -> String {
        self.sees(READY)
    }

    pub fn press(&mut self, keys: &str) {
        self.0.send(keys).unwrap();
    }

    /// Enters `line` at a prompt, and gives all that was shown up to the next one.
    #[track_caller]
    pub fn enter(&mut self, line: &str) -> String {
        self.press(&format!("{line}\r"));
        // What comes before the editor lets go is its own drawing of the line.
        self.sees("\x1b[?2004l");
        self.prompt()
    }

    /// Waits for `text`, and gives what was shown before it.
    #[track_caller]
    pub fn sees(&mut self, text: &str) -> String {
        let found = self.0.expect(text).unwrap_or_else(|error| panic!("no {text:?}: {error}"));
        String::from_utf8_lossy(found.before()).into_owned()
    }

    /// Waits for the end, and gives the exit status.
    #[track_caller]
    pub fn ends(mut self) -> i32 {
        self.0.expect(Eof).unwrap();
        match self.0.get_process().wait().unwrap() {
            WaitStatus::Exited(_, status) => status,
            other => panic!("{other:?}"),
        }
    }
}
