//! Running the lines of scripts and loops, one after another.

use std::{io, sync::Arc};

use super::{Ended, Interpreter};
use crate::{
    app::{
        command::Status,
        output::{Failure, InputMode},
        session::{
            Response,
            loops::{Loop, LoopError},
            pending::{Caller, Frame, LineSource, OpenLoop},
        },
    },
    lang::diagnostic::{Diagnostic, Span},
};

const LOOP_PROMPT: &str = "  ...> ";

impl Interpreter<'_> {
    /// Runs the scripts and loops that have begun, after a line that `ended` so, until they end or
    /// must wait.
    pub fn go_on(&mut self, mut ended: Ended) -> io::Result<Response> {
        loop {
            if let Some((question, _)) = &self.pending.question {
                return Ok(Response::AwaitingReply(question.prompt));
            }
            if let Some(status) = ended.filter(|_| self.pending.is_outermost()) {
                self.state.journal.conclude(status == Status::Fine);
            }
            let Some(frame) = self.pending.frames.last_mut() else {
                return Ok(match self.pending.open_loop {
                    Some(_) => Response::AwaitingReply(LOOP_PROMPT),
                    None => Response::Ended(ended.unwrap_or(Status::Fine)),
                });
            };
            frame.has_failed |= matches!(ended, Some(Status::Wrong | Status::Unusable));
            if let Some(status @ (Status::Quit | Status::Interrupted)) = ended {
                ended = self.end_frame(Ok(status))?;
                continue;
            }
            let next = match (frame.interruptions.check(), &mut frame.lines) {
                (Err(stop), _) => Err(stop.into()),
                (_, LineSource::Script { script, .. }) => match &mut script.lines {
                    Some(lines) => lines.next(),
                    None => return Ok(Response::AwaitingScript),
                },
                (_, LineSource::Loop(running)) => running.next_line(
                    Arc::make_mut(&mut self.state.names),
                    self.state.settings.rules.dialect(),
                ),
            };
            ended = match next {
                Ok(Some(line)) => self.run_line(line)?,
                Ok(None) => self.end_frame(Ok(Status::Fine))?,
                Err(error) => self.end_frame(Err(error))?,
            };
        }
    }

    pub(super) fn begin(&mut self, lines: LineSource, caller: Caller) {
        let interruptions = self.host.budget(None);
        self.pending.frames.push(Frame { lines, caller, interruptions, has_failed: false });
    }

    /// Ends the innermost script or loop. `outcome` is fine if it has no more lines.
    pub(super) fn end_frame(&mut self, outcome: Result<Status, Diagnostic>) -> io::Result<Ended> {
        let is_unclosed =
            self.drop_open_loop(matches!(outcome, Ok(Status::Fine | Status::Quit)))?;
        let Some(Frame { lines, caller, has_failed, .. }) = self.pending.frames.pop() else {
            return Ok(outcome.ok());
        };
        let has_failed = has_failed || is_unclosed;
        // A script ends at its `:quit`, and so does every loop between the two.
        let is_passed_on = matches!(
            (&lines, &outcome),
            (LineSource::Loop(_), Ok(Status::Quit)) | (_, Ok(Status::Interrupted))
        );
        match lines {
            LineSource::Script { outer_settings: Some(settings), .. } => {
                self.state.settings = settings
            }
            LineSource::Script { .. } => {}
            LineSource::Loop(ended) => ended.finish(Arc::make_mut(&mut self.state.names)),
        }
        if let Some(outer) = self.pending.frames.last_mut() {
            outer.has_failed |= has_failed;
        }
        let own = if has_failed { Status::Wrong } else { Status::Fine };
        let outcome = outcome.map(|status| Some(if is_passed_on { status } else { own }));
        self.conclude(outcome.map_err(Failure::from), &caller)
    }

    /// Gives up a loop that has not had its `end`, and says whether there was one.
    pub(super) fn drop_open_loop(&mut self, is_reported: bool) -> io::Result<bool> {
        let Some(OpenLoop { caller, .. }) = self.pending.open_loop.take() else { return Ok(false) };
        if is_reported {
            self.conclude(Err(Diagnostic::from(LoopError::Unclosed).into()), &caller)?;
        }
        Ok(true)
    }

    /// Starts to collect the lines of the loop over the list at `values`.
    pub(super) fn open_loop(
        &mut self,
        variable: &str,
        values: Span,
        caller: &Caller,
    ) -> Result<Ended, Failure> {
        let new = Loop::new(variable, &caller.text, values, &self.pending.loops());
        let collected = Some(new.inspect_err(|error| {
            // The loops around it would meet the same limit again on each of their passes.
            if error.cause::<LoopError>().is_some() {
                for frame in &mut self.pending.frames {
                    if let LineSource::Loop(outer) = &mut frame.lines {
                        outer.cut_short();
                    }
                }
            }
        })?);
        self.pending.open_loop =
            Some(OpenLoop { collected, caller: caller.clone(), depth: 1, length: 1 });
        Ok(None)
    }

    /// After a line that failed: if it was a `for`, the lines up to its `end` are passed over.
    /// Someone at the prompt has not typed them yet, and can type the `for` again.
    pub(super) fn skip_failed_loop(&mut self, caller: &Caller) {
        let has_more_lines = match self.pending.frames.last().map(|frame| &frame.lines) {
            Some(LineSource::Loop(running)) => running.has_more_lines(),
            other => other.is_some(),
        };
        if has_more_lines && self.loop_nesting(caller) > 0 {
            self.pending.open_loop =
                Some(OpenLoop { collected: None, caller: caller.clone(), depth: 1, length: 1 });
        }
    }

    /// Adds a line to the `open` loop, and begins the loop if that is its `end`.
    pub(super) fn collect(&mut self, mut open: OpenLoop, line: &Caller) -> Result<Ended, Failure> {
        open.depth = open.depth.saturating_add_signed(self.loop_nesting(line));
        open.length += 1;
        if open.depth == 0 {
            let Some(complete) = open.collected else { return Ok(Some(Status::Wrong)) };
            self.begin(LineSource::Loop(complete), open.caller);
            return Ok(None);
        }
        // Typed lines have no numbers, so they are counted from the outermost `for`.
        let is_typed = line.mode == InputMode::Prompt && self.pending.frames.is_empty();
        let number = if is_typed { open.length } else { line.number };
        let added = open.collected.as_mut().map_or(Ok(()), |it| it.add_line(number, &line.text));
        open.collected.take_if(|_| added.is_err());
        self.pending.open_loop = Some(open);
        added.map(|()| None).map_err(|error| Diagnostic::from(error).into())
    }

    fn loop_nesting(&self, line: &Caller) -> isize {
        line.settings.reader(&self.state.names).loop_nesting(&line.text)
    }
}
