//! Feeds the interpreter its lines, from the prompt and from scripts.

use std::{io, mem, rc::Rc, sync::Arc};

use super::{
    Pending, Standing, Status,
    script::{ScriptFile, ScriptLines},
};
use crate::{
    app::{
        command::{Context, Input, Invocation},
        host::Host,
        output::{Failure, InputMode, Output, Scope, Sink, Source},
        state::{Options, Settings, State},
        storage::Line,
    },
    lang::{
        budget::{Budget, Stop},
        code::SourceLine,
        diagnostic::Diagnostic,
    },
};

const BLOCK_PROMPT: &str = "  ...> ";

/// A session, with what it is lent for one request.
pub(super) struct Runner<'a> {
    pub state: &'a mut State,
    pub pending: &'a mut Pending,
    pub host: &'a dyn Host,
    pub sink: &'a mut dyn Sink,
    /// For the statement that is being run, with all the lines of its block.
    pub budget: Budget,
}

/// A command's line, and what it is run under. A command that outlasts its request keeps a copy.
#[derive(Clone)]
pub(super) struct Caller {
    pub mode: InputMode,
    pub script: Option<Rc<ScriptFile>>,
    pub line: Arc<SourceLine>,
    pub options: Options,
    pub settings: Settings,
}

impl<'a> Runner<'a> {
    /// Time spent waiting for this request does not count against `--timeout`.
    pub fn new(
        state: &'a mut State,
        pending: &'a mut Pending,
        host: &'a dyn Host,
        sink: &'a mut dyn Sink,
    ) -> Self {
        let budget = host.budget(state.settings.timeout);
        if pending.question.is_some() {
            pending.scripts.iter_mut().for_each(|script| script.outer_budget = budget.clone());
        }
        Self { state, pending, host, sink, budget }
    }

    pub fn take_line(&mut self, line: Line) -> io::Result<()> {
        match self.pending.question.take() {
            Some((question, caller)) => self.answer(*question, caller, Input::Line(&line.text)),
            None => self.enter(line),
        }
    }

    pub fn take_command(&mut self, invocation: Invocation, mode: InputMode) -> io::Result<()> {
        self.pending.question = None;
        self.stop_everything();
        self.begin_statement();
        let caller = Caller { mode, line: Arc::default(), ..self.caller() };
        self.invoke(invocation, caller)
    }

    pub fn take_end(&mut self) -> io::Result<()> {
        if let Some((question, caller)) = self.pending.question.take() {
            return self.answer(*question, caller, Input::End);
        }
        match self.pending.scripts.last_mut() {
            Some(script) => script.lines = ScriptLines::Given(Vec::new().into_iter()),
            None if self.state.interpreter.is_in_block() => self.state.interpreter.finish(),
            None => self.pending.status = Status::Quit,
        }
        Ok(())
    }

    pub fn take_interrupt(&mut self) -> io::Result<()> {
        match self.pending.question.take() {
            Some((question, caller)) => self.answer(*question, caller, Input::Interrupt),
            None => self.conclude(Status::Interrupted),
        }
    }

    /// Runs what has begun, until it ends or must wait for a line.
    pub fn go_on(&mut self) -> io::Result<Standing> {
        loop {
            if let Some((question, _)) = &self.pending.question {
                return Ok(Standing::AwaitingReply(question.prompt));
            }
            let State { interpreter, settings, .. } = &mut *self.state;
            settings.region.make_current();
            interpreter.set_rules(&settings.rules, settings.notation);
            if let Some(event) = interpreter.step(&self.budget) {
                self.react(event)?;
                continue;
            }
            let is_in_block = interpreter.is_in_block();
            if !is_in_block && self.is_outermost() {
                self.state.conclude_statement();
            }
            let next = match self.pending.scripts.last_mut().map(|script| &mut script.lines) {
                None if is_in_block => return Ok(Standing::AwaitingReply(BLOCK_PROMPT)),
                None => return Ok(Standing::Ended(mem::take(&mut self.pending.status))),
                Some(ScriptLines::StandardInput) => return Ok(Standing::AwaitingScript),
                Some(ScriptLines::Given(lines)) => Ok(lines.next()),
                Some(ScriptLines::File(lines)) => lines.next(),
            };
            match next {
                Ok(Some(line)) => self.enter(line)?,
                Ok(None) if is_in_block => self.state.interpreter.finish(),
                Ok(None) => self.end_script(None)?,
                Err(error) => self.end_script(Some(error))?,
            }
        }
    }

    /// Gives the interpreter a line of the innermost script, or else of the prompt.
    fn enter(&mut self, Line { mut number, text, note }: Line) -> io::Result<()> {
        if self.state.interpreter.is_in_block() {
            self.state.journal.mark_compound();
        } else {
            self.budget = self.host.budget(self.state.settings.timeout);
            if self.is_outermost() {
                self.begin_statement();
            }
            if self.budget.check() == Err(Stop::Interrupted) {
                return self.end_script(Some(Stop::Interrupted.into()));
            }
        }
        if self.is_outermost() {
            self.state.journal.add(&text);
        }
        let script = self.pending.scripts.last();
        if script.is_none() {
            // Typed lines have no numbers, so they are counted from the first of their block.
            self.pending.typed_lines += 1;
            number = self.pending.typed_lines;
        }
        let file =
            script.and_then(|script| script.file.as_ref()).map(|file| Arc::clone(&file.name));
        let line = SourceLine { file, number, text };
        if let Some(note) = note {
            let caller = Caller { line: Arc::new(line.clone()), ..self.caller() };
            let noted = self.context(&caller).note(&note);
            self.report(noted.map(|()| Status::Fine), &caller)?;
        }
        self.state.interpreter.enter(line);
        Ok(())
    }

    fn begin_statement(&mut self) {
        (self.pending.is_aborted, self.pending.typed_lines) = (false, 0);
        self.state.begin_statement();
    }

    /// Takes note of how a line ended. `exit` ends its script, and an interruption ends them all.
    pub fn conclude(&mut self, status: Status) -> io::Result<()> {
        match status {
            Status::Fine => return Ok(()),
            Status::Interrupted => {
                self.stop_everything();
                self.state.journal.mark_stopped();
            }
            Status::Wrong | Status::Unusable => self.state.journal.mark_failed(),
            Status::Quit => {
                self.state.interpreter.abandon();
                match self.pending.scripts.last() {
                    Some(script) if script.file.is_some() => return self.end_script(None),
                    Some(_) => return self.end_script(None).and_then(|()| self.conclude(status)),
                    // Leaving the prompt is no failure, whatever the statement's other lines did.
                    None => self.pending.status = Status::Fine,
                }
            }
        }
        let worst = match self.pending.scripts.last_mut() {
            Some(script) => &mut script.status,
            None => &mut self.pending.status,
        };
        *worst = status.max(*worst);
        Ok(())
    }

    /// Ends the innermost script, after `error` if its lines cannot be read.
    pub fn end_script(&mut self, error: Option<Diagnostic>) -> io::Result<()> {
        let Some(script) = self.pending.scripts.pop() else {
            return error.map_or(Ok(()), |error| self.report(Err(error.into()), &self.caller()));
        };
        let tally = self.state.interpreter.end_script();
        if let Some(settings) = script.outer_settings {
            self.state.settings = settings;
        }
        self.budget = script.outer_budget;
        let is_file = script.file.is_some();
        // Whatever was wrong inside a script, the script itself could be used.
        let status = if is_file { script.status.min(Status::Wrong) } else { script.status };
        let outcome = match error {
            Some(error) => Err(error.into()),
            None if is_file => self.context(&script.caller).show(&tally).map(|()| status),
            None => Ok(status),
        };
        self.report(outcome, &script.caller)
    }

    fn stop_everything(&mut self) {
        while let Some(script) = self.pending.scripts.pop() {
            self.state.interpreter.end_script();
            if let Some(settings) = script.outer_settings {
                self.state.settings = settings;
            }
        }
        self.state.interpreter.abandon();
    }

    /// Shows the error that a command ended with, if it did, and takes note of how it ended.
    pub fn report(&mut self, outcome: Result<Status, Failure>, caller: &Caller) -> io::Result<()> {
        let status = match outcome {
            Ok(status) => status,
            Err(Failure::Output(error)) => return Err(error),
            Err(Failure::Diagnostic(error)) => {
                let error = self.state.interpreter.with_variables(error);
                if let Err(Failure::Output(error)) = self.context(caller).report(&error) {
                    return Err(error);
                }
                Status::from(&error)
            }
        };
        self.conclude(status)
    }

    /// Whether the next line is the session's own: one from the prompt, or from the script that
    /// the shell began.
    pub fn is_outermost(&self) -> bool {
        match &self.pending.scripts[..] {
            [] => true,
            [only] => only.caller.mode == InputMode::Shell,
            _ => false,
        }
    }

    pub fn mode(&self) -> InputMode {
        match self.pending.scripts.last() {
            Some(script) if script.file.is_some() => InputMode::Script,
            Some(argument) => argument.caller.mode,
            None => InputMode::Prompt,
        }
    }

    /// The command `eval`, if the line that is being run is its argument.
    pub fn evaluator(&self) -> Option<&Caller> {
        self.pending.scripts.last().filter(|it| it.file.is_none()).map(|it| &it.caller)
    }

    /// The line of the last event, under the lasting settings.
    pub fn caller(&self) -> Caller {
        Caller {
            mode: self.mode(),
            script: self.pending.scripts.iter().rev().find_map(|script| script.file.clone()),
            line: self.state.interpreter.shared_line(),
            options: Options::default(),
            settings: self.state.settings.clone(),
        }
    }

    pub fn context<'b>(&'b mut self, caller: &'b Caller) -> Context<'b> {
        let Caller { mode, script, line, options, settings } = caller;
        settings.region.make_current();
        Context {
            state: self.state,
            host: self.host,
            sink: self.sink,
            mode: *mode,
            source: Source::from(&**line),
            folder: script.as_ref().and_then(|file| file.path.parent()),
            options,
            settings,
            budget: self.host.budget(settings.timeout),
        }
    }

    /// Shows a result of the last event's line. Unlike a [`Context`], this copies nothing, which
    /// counts in a script of many answers.
    pub fn show(&mut self, output: Output<'_>) -> Result<(), Failure> {
        let (mode, state) = (self.mode(), &*self.state);
        let evaluator = self.pending.scripts.last().filter(|it| it.file.is_none());
        let source = evaluator.map_or(state.interpreter.line(), |it| &it.caller.line).into();
        let Settings { rules, appearance, .. } = &state.settings;
        self.sink.show(
            output,
            Scope { rules, appearance: *appearance, mode, source, budget: &self.budget },
        )
    }
}

impl<'a> From<&'a SourceLine> for Source<'a> {
    fn from(line: &'a SourceLine) -> Self {
        Self { file: line.file.as_deref(), line: line.number.max(1), text: &line.text }
    }
}
