//! Commands, and what they leave for the session to do.

use std::{io, mem};

use super::{Ended, Interpreter};
use crate::{
    app::{
        command::{self, Flow, Input, Invocation, Parsed, Question, Status},
        output::{Failure, InputMode, Output, help::HelpOutput},
        session::{
            loops::LoopError,
            pending::{Caller, LineSource},
            script::Script,
        },
        state::Options,
    },
    lang::{
        diagnostic::{Diagnostic, Span},
        syntax::{Statement, no_expression},
    },
};

impl Interpreter<'_> {
    /// Runs the command that stands at `span` in the line.
    pub(super) fn run_words(&mut self, span: Span, caller: &Caller) -> Result<Ended, Failure> {
        let text = span.of(&caller.text);
        let words = command::split(text).map_err(|error| error.shifted(span.start))?;
        let name = words.first().map_or(span, |name| name.shifted(span.start));
        match Invocation::parse(words.iter().map(|word| word.of(text).into()), caller.mode)? {
            Parsed::Invocation(invocation) => self.invoke(*invocation, caller),
            Parsed::Text(help) => {
                self.context(caller).show(Output::Help(HelpOutput::Command(&help)))?;
                Ok(Some(Status::Fine))
            }
            Parsed::UnknownCommand(word) => {
                Err(command::unknown_command(&word, caller.mode).at(name, "not known").into())
            }
        }
    }

    /// Runs a command with options that hold for it alone. Its error is shown under them too.
    pub(super) fn invoke(
        &mut self,
        invocation: Invocation,
        line: &Caller,
    ) -> Result<Ended, Failure> {
        let Invocation { command, options } = invocation;
        let command = command.ok_or_else(|| {
            Diagnostic::usage("a command's name goes after the `:`")
                .with_help("`:help` lists the commands")
        })?;
        if !command.is_saved() {
            self.leave_unsaved();
        }
        let settings = match line.mode {
            // The shell's options are the session's own settings already.
            InputMode::Shell => self.state.settings.clone(),
            _ => self.context(line).settings_with(&options)?,
        };
        let caller = Caller { options, settings, ..line.clone() };
        let flow = command.run(&mut self.context(&caller));
        let outcome = flow.and_then(|flow| self.follow(flow, &caller));
        self.conclude(outcome, &caller).map_err(Failure::Output)
    }

    fn follow(&mut self, flow: Flow, caller: &Caller) -> Result<Ended, Failure> {
        match flow {
            Flow::Ended(status) => return Ok(Some(status)),
            Flow::Evaluate(text) => {
                let argument = Caller { text, options: Options::default(), ..caller.clone() };
                return self.evaluate(&argument).map_err(|error| error.in_argument(&argument.text));
            }
            Flow::Ask(question) => {
                self.leave_unsaved();
                self.pending.question = Some((question, caller.clone()));
            }
            Flow::RunScript(path) => {
                let outer: Vec<_> = self.pending.scripts().cloned().collect();
                let outer = outer.iter().map(|file| file.path.as_path());
                let script = Script::open(path, outer, &self.context(caller))?;
                // What a script sets lasts, unless it was run with options of its own.
                let lasting = mem::replace(&mut self.state.settings, caller.settings.clone());
                let outer_settings = (caller.options != Options::default()).then_some(lasting);
                self.begin(LineSource::Script { script, outer_settings }, caller.clone());
            }
        }
        Ok(None)
    }

    /// Runs `eval`'s argument.
    fn evaluate(&mut self, argument: &Caller) -> Result<Ended, Failure> {
        match argument.settings.reader(&self.state.names).statement(&argument.text)? {
            Statement::Nothing => Err(no_expression().into()),
            Statement::Command(span) if argument.mode == InputMode::Shell => {
                self.run_words(span, &Caller { mode: InputMode::Script, ..argument.clone() })
            }
            Statement::Command(_) => {
                Err(Diagnostic::usage("a command needs no `:eval` before it").into())
            }
            Statement::For { .. } | Statement::End(_) => {
                Err(Diagnostic::from(LoopError::InArgument).into())
            }
            statement => self.run_statement(statement, argument),
        }
    }

    pub(super) fn answer(
        &mut self,
        question: Question,
        caller: Caller,
        input: Input<'_>,
    ) -> io::Result<Ended> {
        let caller = Caller { settings: question.settings, ..caller };
        let flow = question.dialogue.resume(input, &mut self.context(&caller));
        let outcome = flow.and_then(|flow| self.follow(flow, &caller));
        self.conclude(outcome, &caller)
    }

    /// Keeps the line that is being run out of a saved session.
    pub(super) fn leave_unsaved(&mut self) {
        if self.pending.is_outermost() {
            self.state.journal.conclude(false);
        }
    }
}
