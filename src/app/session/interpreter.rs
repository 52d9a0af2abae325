//! Runs lines: from the shell, the prompt and scripts alike.

mod commands;
mod frames;
mod steps;

use std::io;

use super::{
    loops::{LoopError, substituted},
    pending::{Caller, Pending},
    statement,
};
use crate::{
    app::{
        command::{self, Context, Input, Invocation, Status, class::Credited},
        host::Host,
        output::{Failure, InputMode, Sink, Source},
        state::{Options, State},
        storage::Line,
    },
    lang::{diagnostic::Diagnostic, eval::Stack, syntax::Statement},
};

/// How a line ended; `None` if it began a script or a loop, or asked a question.
type Ended = Option<Status>;

pub(super) struct Interpreter<'a> {
    pub state: &'a mut State,
    pub pending: &'a mut Pending,
    pub host: &'a dyn Host,
    pub sink: &'a mut dyn Sink,
}

impl Interpreter<'_> {
    pub fn take_line(&mut self, line: Line) -> io::Result<Ended> {
        match self.pending.question.take() {
            Some((question, caller)) => self.answer(*question, caller, Input::Line(&line.text)),
            None => self.run_line(line),
        }
    }

    pub fn take_command(&mut self, invocation: Invocation, mode: InputMode) -> io::Result<Ended> {
        (self.pending.question, self.pending.open_loop) = (None, None);
        while !self.pending.frames.is_empty() {
            self.end_frame(Ok(Status::Quit))?;
        }
        self.state.journal.conclude(false);
        let caller = Caller { mode, ..self.caller(Line::typed("")) };
        let outcome = self.invoke(invocation, &caller);
        self.conclude(outcome, &caller)
    }

    pub fn take_end(&mut self, is_interrupt: bool) -> io::Result<Ended> {
        let (input, status) = match is_interrupt {
            true => (Input::Interrupt, Status::Interrupted),
            false => (Input::End, Status::Quit),
        };
        if let Some((question, caller)) = self.pending.question.take() {
            return self.answer(*question, caller, input);
        }
        // At the prompt, either key gives up a loop that is being typed, and no more.
        let is_loop_dropped =
            self.pending.frames.is_empty() && self.drop_open_loop(!is_interrupt)?;
        Ok(Some(if is_loop_dropped && !is_interrupt { Status::Wrong } else { status }))
    }

    /// Runs a line of the innermost script or loop, or else of the prompt.
    fn run_line(&mut self, mut line: Line) -> io::Result<Ended> {
        if self.pending.is_outermost() {
            self.state.journal.begin(&line.text);
        } else if self.pending.open_loop.is_none() && line.text.trim_start().starts_with(':') {
            line.text = substituted(&line.text, &self.pending.loops(), false);
        }
        let (note, caller) = (line.note.take(), self.caller(line));
        let noted = note.map_or(Ok(()), |note| self.context(&caller).note(&note));
        let outcome = noted.and_then(|()| match self.pending.open_loop.take() {
            Some(open) => self.collect(open, &caller),
            None => self.read_and_run(&caller).inspect_err(|_| self.skip_failed_loop(&caller)),
        });
        self.conclude(outcome, &caller)
    }

    fn read_and_run(&mut self, caller: &Caller) -> Result<Ended, Failure> {
        let stack = self.state.stack.as_ref().map(Stack::exprs);
        let reader = caller.settings.reader(&self.state.names);
        let read = reader.statement_on(&caller.text, stack.as_deref());
        let credited = read.is_err().then(|| Credited::in_line(&caller.text, &reader)).flatten();
        if let Some(credited) = credited {
            self.leave_unsaved();
            return credited.record(&mut self.context(caller)).map(|_| Some(Status::Fine));
        }
        if let Some(joined) = self.joined(read.as_ref().ok(), caller) {
            return self.run_joined(&joined, caller);
        }
        match read {
            Ok(statement) => self.run_statement(statement, caller),
            Err(error) => Err(command::as_lacking_colon(error, &caller.text).into()),
        }
    }

    fn run_statement(
        &mut self,
        statement: Statement<'_>,
        caller: &Caller,
    ) -> Result<Ended, Failure> {
        match statement {
            Statement::Nothing => {}
            Statement::Expression(answer) => {
                statement::judge(None, answer, &mut self.context(caller))?
            }
            Statement::Claim { target, answer } => {
                statement::judge(Some(target), answer, &mut self.context(caller))?
            }
            Statement::Stack(change) => statement::change_stack(change, &mut self.context(caller))?,
            Statement::Let { name, value } => {
                statement::define(name, value, &mut self.context(caller))?
            }
            Statement::Function(new) => statement::define_function(new, &mut self.context(caller))?,
            Statement::For { variable, values } => return self.open_loop(variable, values, caller),
            Statement::End(span) => return Err(Diagnostic::from(LoopError::StrayEnd(span)).into()),
            Statement::Exit => return Ok(Some(Status::Quit)),
            Statement::Command(span) => return self.run_words(span, caller),
        }
        Ok(Some(Status::Fine))
    }

    /// Shows the error that a line ended with, if it did.
    fn conclude(&mut self, outcome: Result<Ended, Failure>, caller: &Caller) -> io::Result<Ended> {
        let error = match outcome {
            Ok(ended) => return Ok(ended),
            Err(Failure::Output(error)) => return Err(error),
            Err(Failure::Diagnostic(error)) => error,
        };
        let variables = self.pending.loops().iter().map(|running| running.variable()).collect();
        let error = error.with_variables(variables);
        match self.context(caller).report(&error) {
            Err(Failure::Output(error)) => Err(error),
            _ => Ok(Some(Status::from(&error))),
        }
    }

    fn caller(&self, line: Line) -> Caller {
        let script = self.pending.scripts().next_back().cloned();
        Caller {
            mode: if script.is_some() { InputMode::Script } else { InputMode::Prompt },
            script,
            number: line.number,
            text: line.text,
            options: Options::default(),
            settings: self.state.settings.clone(),
        }
    }

    fn context<'a>(&'a mut self, caller: &'a Caller) -> Context<'a> {
        let Caller { mode, script, number, text, options, settings } = caller;
        let script = script.as_deref();
        Context {
            state: self.state,
            host: self.host,
            sink: self.sink,
            mode: *mode,
            source: Source { file: script.map(|file| file.name.as_str()), line: *number, text },
            folder: script.and_then(|file| file.folder.as_deref()),
            options,
            settings,
            budget: self.host.budget(settings.timeout),
        }
    }
}
