//! The engine as a front end sees it: a request and a host go in, and typed output comes out.
//!
//! A session never waits for a line. When a lesson, a game or a script on standard input needs
//! one, [`Session::handle`] returns and says so, and the line comes as the next request.

mod editing;
mod interpreter;
mod loops;
mod pending;
mod script;
mod statement;
#[cfg(any(test, fuzzing))]
pub(crate) mod testing;
#[cfg(test)]
mod tests;

use std::io;

pub(crate) use editing::Assistant;
use interpreter::Interpreter;
use pending::Pending;

pub(crate) use crate::app::command::Status;
use crate::{
    app::{
        command::Invocation,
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
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    End,
    /// Ctrl-C.
    Interrupt,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Response {
    /// The work is over, and any error has been shown.
    Ended(Status),
    /// A script on standard input wants its next line.
    AwaitingScript,
    /// A command wants a reply, or a loop its next line, typed after this prompt.
    AwaitingReply(&'static str),
}

pub(crate) struct Session {
    state: State,
    pending: Pending,
}

impl Session {
    /// Starts from the configuration file and `options`.
    pub fn start(options: &Options, host: &dyn Host, sink: &mut dyn Sink) -> Result<Self, Failure> {
        let mut files = Files { host, folder: None, encoding: options.encoding, notes: Vec::new() };
        let mut state = State::new(Settings::configured(options, &mut files)?);
        // A saved session must run under the same rules without these options.
        for (name, value) in options.as_settings() {
            let quote = if value.contains([' ', '#']) { "\"" } else { "" };
            state.journal.begin(&format!(":set {name} {quote}{value}{quote}"));
        }
        state.journal.conclude(true);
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
    ) -> io::Result<Response> {
        let Self { state, pending } = self;
        let mut interpreter = Interpreter { state, pending, host, sink };
        let ended = match request {
            Request::Line(line) => interpreter.take_line(line)?,
            Request::Command(invocation, mode) => interpreter.take_command(*invocation, mode)?,
            Request::End => interpreter.take_end(false)?,
            Request::Interrupt => interpreter.take_end(true)?,
        };
        interpreter.go_on(ended)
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

    /// Whether the line that is awaited belongs to a loop, and so is no reply to a question.
    pub fn is_in_open_loop(&self) -> bool {
        self.pending.open_loop.is_some()
    }

    /// What an editor needs to help with the next line.
    pub fn assistant(&self) -> Assistant {
        Assistant::new(&self.state)
    }
}
