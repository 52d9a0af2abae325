//! What the session does with each event of the interpreter.

use std::{io, sync::Arc};

use super::{Status, runner::Runner};
use crate::{
    app::{
        board,
        class::Credited,
        command,
        output::{Failure, InputMode, Output},
        script::{Printout, RightAnswer, ShownStack, SoFar, ValueOutsideRules},
    },
    lang::{
        answer::{Puzzle, Working},
        code::LineKind,
        diagnostic::{Diagnostic, ErrorKind},
        interpreter::{Event, Judged},
    },
    school::marking::advised,
};

impl Runner<'_> {
    pub fn react(&mut self, event: Event) -> io::Result<()> {
        let shown = match event {
            Event::Answer(answer) => self.show_answer(&answer),
            Event::Step(step) => {
                self.state.journal.replace(None);
                let rules = Arc::clone(&self.state.settings.rules);
                self.show(Output::Response(&SoFar(RightAnswer(&step, &rules))))
            }
            Event::OutsideRules(value, error) => {
                self.show(Output::Response(&ValueOutsideRules(value))).and(Err(error.into()))
            }
            Event::Defined(defined) => self.show(Output::Response(&defined)),
            Event::Stacked(notes) => {
                self.state.journal.mark_result();
                let caller = self.caller();
                ShownStack::after(&notes, &mut self.context(&caller))
            }
            Event::Printed(printed) => self.show(Output::Response(&Printout::from(printed))),
            Event::Note(note) => self.show(Output::Note(&note.0)),
            Event::Command(words) => return self.run_words(&words),
            Event::Call(call) => self.call(&call),
            Event::Failed(_) | Event::Aborted(_) if self.asks_for_help() => {
                let words = self.state.interpreter.line().text.clone();
                return self.run_words(&words);
            }
            Event::Failed(error) => self.show_failure(error),
            Event::Aborted(error) => return self.abort(error),
            Event::Quit => return self.conclude(Status::Quit),
        };
        match shown {
            Ok(()) => Ok(()),
            Err(Failure::Output(error)) => Err(error),
            Err(Failure::Diagnostic(error)) => self.fail(error),
        }
    }

    fn show_answer(&mut self, answer: &Judged) -> Result<(), Failure> {
        self.state.journal.mark_result();
        let rules = Arc::clone(&self.state.settings.rules);
        self.show(Output::Response(&RightAnswer(answer, &rules)))?;
        if self.mode() != InputMode::Prompt {
            return Ok(());
        }
        if let Some(joined) = &answer.joined {
            self.state.journal.replace(Some(joined));
        }
        let caller = self.caller();
        board::note_typed(&answer.expr, &answer.result, &mut self.context(&caller))
    }

    /// A line that reads as nothing else may be a command without its colon or, at the prompt, a
    /// name and an answer for the class board.
    fn show_failure(&mut self, error: Diagnostic) -> Result<(), Failure> {
        let is_typed = self.pending.scripts.is_empty() && !self.state.interpreter.is_running();
        if error.kind() == ErrorKind::Claim && is_typed {
            return Err(self.with_advice(error).into());
        } else if error.kind() != ErrorKind::Syntax {
            return Err(error.into());
        }
        let (caller, interpreter) = (self.caller(), &self.state.interpreter);
        match Credited::in_line(&caller.line.text, &interpreter.reader()) {
            Some(_) if !is_typed => {
                let help =
                    "a remark begins with `#`; `:class-board --add` takes a name and an answer";
                Err(Diagnostic::syntax("only the prompt takes a name, a colon and an answer")
                    .at(caller.line.trimmed(), "this is no answer by itself")
                    .with_help(help)
                    .into())
            }
            Some(credited) => {
                self.state.journal.replace(None);
                credited.record(&mut self.context(&caller)).map(drop)
            }
            None => Err(command::as_lacking_colon(error, &caller.line.text).into()),
        }
    }

    /// Names the slip in a typed claim that is false.
    fn with_advice(&mut self, error: Diagnostic) -> Diagnostic {
        let caller = self.caller();
        let context = self.context(&caller);
        let puzzle =
            Puzzle { rules: context.rules(), reader: context.reader(), budget: &context.budget };
        match Working::default().read(&caller.line.text, None, puzzle) {
            Ok(answer) => advised(error, &answer, puzzle),
            Err(_) => error,
        }
    }

    /// `help` needs no colon, unless the line means something else.
    fn asks_for_help(&self) -> bool {
        let text = &self.state.interpreter.line().text;
        LineKind::first_word(text) == "help"
            && text.split_whitespace().next() == Some("help")
            && text.split_whitespace().count() <= 2
    }

    /// An error in code ends its script.
    fn abort(&mut self, error: Diagnostic) -> io::Result<()> {
        let is_interruption = error.kind() == ErrorKind::Interrupted;
        self.fail(error)?;
        if self.is_outermost() {
            self.state.journal.mark_stopped();
        }
        self.pending.is_aborted = self.pending.scripts.is_empty();
        if is_interruption { Ok(()) } else { self.end_script(None) }
    }

    fn fail(&mut self, mut error: Diagnostic) -> io::Result<()> {
        if self.evaluator().is_some() && self.state.interpreter.line().file.is_none() {
            error = error.in_argument(&self.state.interpreter.line().text);
        }
        match self.show(Output::Error(&error)) {
            Err(Failure::Output(error)) => Err(error),
            _ => self.conclude(Status::from(&error)),
        }
    }
}
