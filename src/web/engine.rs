//! A session whose files are those that the browser keeps.

use std::{
    ffi::OsString,
    ops::{Deref, DerefMut},
    path::Path,
    rc::Rc,
};

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::{browser, view::Problem};
pub(super) use crate::app::page::{Mirror, RuleSource, Setup};
use crate::{
    app::{
        command::{Invocation, Parsed},
        host::MemoryHost,
        output::{Failure, InputMode, Output, Scope, Sink},
        page::{self, Page},
        session::Request,
    },
    lang::diagnostic::ErrorKind,
};

/// The TypeScript types of every call.
#[wasm_bindgen]
pub fn declarations() -> String {
    page::declarations()
}

/// All that one worker holds.
#[wasm_bindgen]
pub struct Engine {
    pub(super) page: Page,
    /// Whether the next line is a reply to a command.
    pub(super) is_awaiting_reply: bool,
}

#[wasm_bindgen]
impl Engine {
    /// It has no files until the page mirrors them.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Result<Self, Problem> {
        let page = Page::new(browser::host(), Rc::new(browser::Worker))?;
        Ok(Self { page, is_awaiting_reply: false })
    }

    /// Makes the call that is registered as `name`. The request and the reply are JSON.
    pub fn call(&mut self, name: &str, request: &str) -> Result<String, Problem> {
        self.page.call_named(name, request)
    }

    /// Other rules, or another player, start a new session. A failure changes nothing.
    pub fn configure(&mut self, setup: Ts<Setup>) -> Result<(), Problem> {
        let setup = setup.to_rust()?;
        let is_same = (&setup.rules, &setup.player) == (&self.setup.rules, &self.setup.player);
        self.page.configure(setup)?;
        self.is_awaiting_reply &= is_same;
        Ok(())
    }

    /// Gives the engine a file that the page has, or takes one away.
    pub fn mirror(&mut self, path: &str, contents: Option<Vec<u8>>) {
        self.page.mirror(path, contents);
    }

    /// A file that a command has written.
    pub fn file(&self, path: &str) -> Result<Vec<u8>, Problem> {
        let contents = self.host.files.borrow().get(Path::new(path)).map(|bytes| bytes.to_vec());
        contents.ok_or_else(|| Problem::new("That is no longer here. Please make it again."))
    }
}

impl Deref for Engine {
    type Target = Page;

    fn deref(&self) -> &Page {
        &self.page
    }
}

impl DerefMut for Engine {
    fn deref_mut(&mut self) -> &mut Page {
        &mut self.page
    }
}

impl Engine {
    /// Runs a command, as at the prompt, and gives its notes. `take` gets the rest of its output.
    pub(super) fn command(
        &mut self,
        words: &[&str],
        take: &mut dyn FnMut(Output<'_>, Scope<'_>),
    ) -> Result<Vec<String>, Problem> {
        self.request(parse_command(words, InputMode::Prompt)?, take)
    }

    /// Fails with the first error that the session shows.
    pub(super) fn request(
        &mut self,
        request: Request,
        take: &mut dyn FnMut(Output<'_>, Scope<'_>),
    ) -> Result<Vec<String>, Problem> {
        let mut sink = Collector { take, notes: Vec::new(), problem: None };
        let response = self.page.session.handle(request, &self.page.host, &mut sink);
        self.publish_files();
        response.map_err(Failure::Output)?;
        sink.problem.map_or(Ok(sink.notes), Err)
    }
}

pub(super) fn publish(host: &MemoryHost, mirrored: &mut Mirror) {
    page::publish(host, mirrored, &browser::Worker);
}

/// The page's own words are right, so a failure here is of a value from a link or a box.
pub(super) fn parse_command(words: &[&str], mode: InputMode) -> Result<Request, Problem> {
    match Invocation::parse(words.iter().map(OsString::from), mode) {
        Ok(Parsed::Invocation(invocation)) => Ok(Request::Command(invocation, mode)),
        _ => Err(Problem::new("One of those numbers cannot be used here.")),
    }
}

struct Collector<'a> {
    take: &'a mut dyn FnMut(Output<'_>, Scope<'_>),
    notes: Vec<String>,
    problem: Option<Problem>,
}

impl Sink for Collector<'_> {
    fn show(&mut self, output: Output<'_>, scope: Scope<'_>) -> Result<(), Failure> {
        match output {
            Output::Error(error) => {
                let mut problem = Problem::from(error.clone());
                // A command's advice on these is about its flags.
                problem
                    .help
                    .take_if(|_| matches!(error.kind(), ErrorKind::Usage | ErrorKind::File));
                self.problem.get_or_insert(problem);
            }
            Output::Note(note) => self.notes.push(super::view::sentence(note)),
            output => (self.take)(output, scope),
        }
        Ok(())
    }
}
