//! Lines that are not code: answers, claims, `let`, steps on the stack, and `exit`.
//!
//! A line that fails changes nothing.

use std::sync::Arc;

use super::{Defined, Event, Interpreter, Judged, Meaning, Note, Origin};
use crate::lang::{
    answer::{Puzzle, Working},
    budget::Budget,
    code::{CodeError, LineKind, SourceLine, Value},
    diagnostic::{Diagnostic, ErrorKind, Message},
    eval::{self, Stack},
    syntax::{Definition, Expr, Let, StackChange, lex},
};

/// In a loop, an answer that keeps growing is refused once it has this many numbers and operators.
const MAX_GROWING_NODES: usize = 1000;

impl Interpreter {
    pub(super) fn run_bare(&mut self, line: Arc<SourceLine>, budget: &Budget) {
        self.line = Arc::clone(&line);
        let text = line.text.as_str();
        let before_comment = || text.split('#').next().unwrap_or(text).trim();
        self.lend_numerals(text);
        let outcome = match LineKind::first_word(text) {
            "let" => self.define(&line, budget),
            word @ ("exit" | "quit") if word == before_comment() => Ok(Event::Quit),
            _ if self.has_stack() && !before_comment().trim_end_matches('=').contains('=') => {
                self.push(before_comment().trim_end_matches('='), budget)
            }
            _ => self.take_answer(text, budget),
        };
        self.take_back_names();
        match outcome {
            Ok(event) => self.emit(event),
            // Some lines hold nothing but marks that cannot be seen.
            Err(_) if lex(text).is_empty() => {}
            Err(error) => self.report(self.with_code_meant(self.as_misplaced_code(error)), budget),
        }
        if self.script.is_running {
            self.check_growth();
        }
    }

    /// Reads an answer or a claim, checks it against the rules, and works it out.
    fn take_answer(&mut self, text: &str, budget: &Budget) -> Result<Event, Diagnostic> {
        let is_typed = self.script.origin == Origin::Prompt && !self.script.is_running;
        let mut working =
            if is_typed { std::mem::take(&mut self.working) } else { Working::default() };
        let puzzle = Puzzle { rules: &self.rules, reader: self.reader(), budget };
        let read = working.read(text, None, puzzle).map(|answer| {
            let so_far = is_typed.then(|| working.keep(&answer, puzzle)).flatten();
            (answer.judge(puzzle), so_far, answer)
        });
        if is_typed {
            self.working = working;
        }
        let is_claim = match &read {
            Ok((.., answer)) => answer.claimed.is_some(),
            Err(_) => text
                .split('#')
                .next()
                .is_some_and(|it| it.trim_end_matches([' ', '=']).contains('=')),
        };
        if is_claim {
            self.script.tally.count(matches!(read, Ok((Ok(_), ..))));
        }

        let (verdict, so_far, answer) = read?;
        match verdict {
            Ok(result) => {
                let judged = Judged::new(answer, result, &self.rules);
                Arc::make_mut(&mut self.names).set_last_result(Arc::clone(&judged.expr));
                Ok(Event::Answer(judged))
            }
            Err(_) if so_far.is_some() => {
                let result = eval::evaluate(&answer.expr, &self.rules, budget)?;
                Ok(Event::Step(Judged::new(answer, result, &self.rules)))
            }
            Err(error) => {
                self.emit_notes(answer.all_notes());
                let is_shown = is_typed && !is_claim && error.kind() == ErrorKind::Rule;
                let value = is_shown.then(|| eval::evaluate_freely(&answer.expr, budget));
                match value {
                    Some(Ok(result)) => Ok(Event::OutsideRules(result.value, error)),
                    _ => Err(error),
                }
            }
        }
    }

    /// A function's rules are checked at each call, since what it spends depends on its arguments.
    fn define(&mut self, line: &SourceLine, budget: &Budget) -> Result<Event, Diagnostic> {
        let read = self.reader().definition(&line.text, line.file.as_deref(), line.number);
        self.take_back_names();
        let Let { name, definition, notes, comment } = read?;
        self.emit_notes(notes);
        let meaning = match &definition {
            Definition::Value(expr) => Meaning::Value {
                result: eval::judge_part(expr, &self.rules, budget)?,
                spent: self.rules.stock.spent_by(expr),
            },
            Definition::Function(function) => {
                let (head, body) = function.source.head_and_body();
                Meaning::Function { head: head.to_owned(), body: body.to_owned() }
            }
        };
        Arc::make_mut(&mut self.names).define_with_comment(name, definition, comment)?;
        self.machine.set(name, Value::Unset);
        self.changed.add(name);
        Ok(Event::Defined(Defined { name: name.to_owned(), meaning }))
    }

    fn has_stack(&self) -> bool {
        self.stack.is_some() && self.script.origin != Origin::Argument
    }

    /// `part` is the line without its indent, its comment and a calculator's last `=`.
    fn push(&mut self, part: &str, budget: &Budget) -> Result<Event, Diagnostic> {
        let (text, values) = (&self.line.text, self.stack.as_ref().map(Stack::exprs));
        let end = text.len() - text.trim_start().len() + part.len();
        let StackChange { kept, pushed, notes } =
            self.reader().on_stack(&text[..end], &values.unwrap_or_default())?;
        if let Err(error) =
            self.stack.get_or_insert_default().replace(kept, pushed, &self.rules, budget)
        {
            self.emit_notes(notes);
            return Err(error);
        }
        self.follow_stack();
        Ok(Event::Stacked(notes.into_iter().map(Note).collect()))
    }

    fn emit_notes(&mut self, notes: Vec<impl Into<Message>>) {
        notes.into_iter().for_each(|note| self.emit(Event::Note(Note(note.into()))));
    }

    /// A failed line does not stop a loop, unless it failed because it was told to stop.
    fn report(&mut self, error: Diagnostic, budget: &Budget) {
        match budget.check() {
            Err(stop) if self.script.is_running => self.fail(CodeError::Stopped(stop)),
            _ if self.script.is_running => {
                let error = self.machine.with_variables(self.machine.with_calls(error));
                self.emit(Event::Failed(error));
            }
            _ => self.emit(Event::Failed(self.machine.with_variables(error))),
        }
    }

    /// `ans`, a `let` and the stack all stand for whole expressions. So a loop on `ans+1` would make
    /// a longer one at each pass, and take quadratic time.
    fn check_growth(&mut self) {
        let made: Option<&Expr> = match self.events.back() {
            Some((Event::Defined(defined), _)) => {
                self.names.get(&defined.name).map(Definition::expr)
            }
            Some((Event::Answer(_) | Event::Stacked(_), _)) => self.names.last_result(),
            _ => None,
        };
        let size = made.map_or(0, |expr| expr.nodes().len());
        if size <= MAX_GROWING_NODES || !self.machine.is_in_loop() {
            return;
        }
        match self.script.sizes.iter().find(|(number, _)| *number == self.line.number) {
            Some(&(_, earlier)) if size > earlier => self.fail(CodeError::GrowingAnswer),
            Some(_) => {}
            None => self.script.sizes.push((self.line.number, size)),
        }
    }
}
