//! The interpreter, joined to the commands, files and questions of the application.
//!
//! A session never waits for a line. When a lesson, a game or a script on standard input needs
//! one, [`Session::handle`] returns and says so, and the line comes as the next request.

mod commands;
mod events;
mod runner;
mod script;
#[cfg(any(test, fuzzing))]
pub(crate) mod testing;
#[cfg(test)]
mod tests;

use std::io;

use runner::{Caller, Runner};
use script::Script;

pub(crate) use crate::app::command::Status;
use crate::{
    app::{
        command::{Invocation, PendingReply},
        editing::Assistant,
        host::Host,
        output::{Failure, InputMode, Output, Scope, Sink, Source},
        state::{Options, Settings, State},
        storage::{Files, Line},
    },
    lang::budget::Budget,
};

pub(crate) enum Request {
    /// A line for the prompt, or the one that the session is waiting for.
    Line(Line),
    /// A command that a shell or a page has parsed. It ends whatever was waiting for a line.
    Command(Box<Invocation>, InputMode),
    /// There are no more lines, as after Ctrl-D.
    End,
    /// Ctrl-C.
    Interrupt,
}

/// Where a session stands after a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    /// The work is over, and any error has been shown.
    Ended(Status),
    /// A script on standard input wants its next line.
    AwaitingScript,
    /// A command wants a reply, or a block its next line, typed after this prompt.
    AwaitingReply(&'static str),
}

pub(crate) struct Session {
    state: State,
    pending: Pending,
}

/// The work that has begun and not ended.
#[derive(Default)]
struct Pending {
    /// The scripts that are running, from the outermost.
    scripts: Vec<Script>,
    question: Option<(Box<PendingReply>, Caller)>,
    /// The worst that has happened since the prompt's last statement began.
    status: Status,
    /// Whether that statement met an error in code.
    is_aborted: bool,
    /// How many lines that statement has.
    typed_lines: usize,
}

impl Session {
    /// Starts from the configuration file and `options`.
    pub fn start(options: &Options, host: &dyn Host, sink: &mut dyn Sink) -> Result<Self, Failure> {
        let mut files = Files { host, folder: None, encoding: options.encoding, notes: Vec::new() };
        let mut state = State::new(Settings::configured(options, &mut files)?);
        // A saved session must run under the same rules without these options.
        for (name, value) in options.as_settings() {
            let quote = if value.contains([' ', '#']) { "\"" } else { "" };
            state.journal.add(&format!(":set {name} {quote}{value}{quote}"));
        }
        state.journal.keep();
        let session = Self { state, pending: Pending::default() };
        files.notes.iter().try_for_each(|note| session.show(Output::Note(note), sink))?;
        Ok(session)
    }

    /// Works until the request is done or another line is needed. It fails only if the output
    /// cannot be written: every other error is a part of the output.
    pub fn handle(
        &mut self,
        request: Request,
        host: &dyn Host,
        sink: &mut dyn Sink,
    ) -> io::Result<Standing> {
        let mut runner = Runner::new(&mut self.state, &mut self.pending, host, sink);
        match request {
            Request::Line(line) => runner.take_line(line)?,
            Request::Command(invocation, mode) => runner.take_command(*invocation, mode)?,
            Request::End => runner.take_end()?,
            Request::Interrupt => runner.take_interrupt()?,
        }
        runner.go_on()
    }

    /// Shows something of the front end's own, such as the banner, under the lasting settings.
    pub fn show(&self, output: Output<'_>, sink: &mut dyn Sink) -> Result<(), Failure> {
        let Settings { rules, appearance, .. } = self.settings();
        let (mode, source, budget) = (InputMode::Prompt, Source::typed(""), &Budget::unlimited());
        sink.show(output, Scope { rules, appearance: *appearance, mode, source, budget })
    }

    /// What lasts from line to line, for a call from the page, which runs no line.
    pub fn state_mut(&mut self) -> &mut State {
        &mut self.state
    }

    pub fn settings(&self) -> &Settings {
        &self.state.settings
    }

    /// Whether the line that is awaited is a reply to a question, and so no statement.
    pub fn is_asking(&self) -> bool {
        self.pending.question.is_some()
    }

    /// Whether the last statement met an error in code, which ends a paste as it ends a script.
    pub fn is_aborted(&self) -> bool {
        self.pending.is_aborted
    }

    /// What an editor needs to help with the next line.
    pub fn assistant(&self) -> Assistant {
        Assistant::new(&self.state)
    }
}
