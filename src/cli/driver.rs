//! Feeds a session from the keyboard and standard input.

use super::{
    console::Console, editor::Purpose, history::History, input::Input, interrupt, system::System,
};
use crate::app::{
    help::Banner,
    host::Host,
    output::{Failure, Output},
    session::{Request, Session, Standing, Status},
};

pub(super) struct Driver<'a> {
    pub session: Session,
    pub system: &'a System,
    pub console: &'a mut Console,
    pub input: Input,
}

impl Driver<'_> {
    /// Runs `request` to its end, with all the lines that it asks for.
    pub fn run(&mut self, mut request: Request) -> Result<Status, Failure> {
        loop {
            let response = self.session.handle(request, self.system, self.console);
            request = match response.map_err(Failure::Output)? {
                Standing::Ended(status) => return Ok(status),
                Standing::AwaitingReply(prompt) if self.system.is_interactive() => {
                    let is_reply = self.session.is_asking();
                    self.read(prompt, if is_reply { Purpose::Reply } else { Purpose::Statement })?
                }
                _ => self.input.piped(&self.session, self.system)?,
            };
        }
    }

    /// The prompt, until the user leaves.
    pub fn prompt(&mut self) -> Result<Status, Failure> {
        self.input.history = History::find(self.system);
        self.session.show(Output::Response(&Banner), self.console)?;
        loop {
            let request = self.read("fours> ", Purpose::Statement)?;
            interrupt::forget_interrupt();
            match self.run(request)? {
                Status::Quit => return Ok(Status::Fine),
                Status::Interrupted => self.input.pasted.clear(),
                _ if self.session.is_aborted() => self.input.pasted.clear(),
                _ => {}
            }
        }
    }

    fn read(&mut self, prompt: &str, purpose: Purpose) -> Result<Request, Failure> {
        self.input.typed((prompt, purpose), &self.session, self.system, self.console)
    }
}
