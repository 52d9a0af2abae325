//! The application as the page sees it: typed calls, on files that the browser keeps.
//!
//! Places in a text count UTF-16 units, as JavaScript does. `None` reaches the page as `undefined`.
//! Only the playground's words may name a flag.

mod call;
#[cfg(test)]
mod declarations;
mod files;
mod setup;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod view;

use std::{mem, rc::Rc, sync::Arc};

pub(crate) use call::{
    Bytes, PageCall, RegisteredCall, Streaming, call_if_offered, registered_call,
};
pub(crate) use files::{Mirror, publish};
use serde::Serialize;
pub(crate) use setup::{RuleSource, Setup};
use ts_rs::TS;
pub(crate) use view::{Formula, Problem, ScriptError, sentence};

use crate::{
    app::{
        challenge,
        command::{Command, Context},
        dialogue,
        host::{Host, MemoryHost},
        output::{Failure, InputMode, Output, Scope, Sink, Source},
        practice,
        render::Transcript,
        session::Session,
        state::Options,
        storage::Player,
    },
    lang::{
        budget::Budget,
        diagnostic::ErrorKind,
        rules::{Loader, RuleSet},
    },
};

/// What the page does for the engine while a call runs.
pub(crate) trait Browser {
    /// Stores a file, or removes it.
    fn store(&self, path: &str, contents: Option<&[u8]>);

    fn notify(&self, notice: &Notice);
}

/// What the page is told while a call runs.
#[derive(Serialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
pub(crate) enum Notice {
    /// `total` is 0 if the amount of work is unknown.
    Progress { stage: String, done: f64, total: f64 },
    /// A piece of a [`Streaming`] call's reply.
    Piece {
        #[ts(type = "unknown")]
        piece: serde_json::Value,
    },
    /// Lines for the playground, with the terminal's colours.
    Printed { text: String },
    /// A command in the playground wrote a file.
    Wrote { path: String },
    /// A line of the editor's script failed.
    ScriptError { error: ScriptError },
}

/// All that one worker holds.
pub(crate) struct Page {
    pub host: MemoryHost,
    pub session: Session,
    pub setup: Setup,
    pub mirrored: Mirror,
    pub browser: Rc<dyn Browser>,
    /// The notes of the commands that this call has run.
    notes: Vec<String>,
    pub kept: Kept,
}

/// What lasts from call to call, until the rules or the player change or the worker is stopped.
#[derive(Default)]
pub(crate) struct Kept {
    pub challenge: challenge::Opened,
    pub dialogue: dialogue::page::InProgress,
    pub practice: practice::page::Practising,
}

impl Page {
    /// It has the default rules until it is configured.
    pub fn new(host: MemoryHost, browser: Rc<dyn Browser>) -> Result<Self, Problem> {
        let session = Session::start(&Options::default(), &host, &mut Transcript::default())?;
        let (setup, mirrored) = (Setup::default(), host.files.borrow().clone());
        let (notes, kept) = (Vec::new(), Kept::default());
        Ok(Self { host, session, setup, mirrored, browser, notes, kept })
    }

    /// Other rules, or another player, start a new session. A failure changes nothing.
    pub fn configure(&mut self, setup: Setup) -> Result<(), Problem> {
        if (&setup.rules, &setup.player) != (&self.setup.rules, &self.setup.player) {
            let rules = self.load_rules(&setup.rules)?;
            self.mirror(setup::RULE_FILE, Some(rules.as_rule_file().into_bytes()));
            self.session =
                Session::start(&setup.options(), &self.host, &mut Transcript::default())?;
            self.kept = Kept::default();
        }
        self.session.state_mut().settings.set_region(setup.region);
        self.setup = setup;
        Ok(())
    }

    /// Makes a call, and then has the browser store the files that it changed.
    pub fn call<C: PageCall>(&mut self, request: C) -> Result<C::Reply, Problem> {
        self.notes.clear();
        let reply = request.call(self);
        self.publish_files();
        reply
    }

    /// Runs a command as at the prompt, and gives its response. Nothing is shown, so pieces are
    /// dropped and `Response::end` is not called.
    pub fn run<C: Command>(&mut self, command: C) -> Result<C::Response, Problem> {
        self.run_with(&Options::default(), command)
    }

    /// Like [`Self::run`], with options for this command alone, such as a timeout.
    pub fn run_with<C: Command>(
        &mut self,
        options: &Options,
        command: C,
    ) -> Result<C::Response, Problem> {
        self.with_context(options, |context| command.run(context))
    }

    /// Lends `work` what a command is handed, so that a call can share a part of one.
    pub fn with_context<T>(
        &mut self,
        options: &Options,
        work: impl FnOnce(&mut Context<'_>) -> Result<T, Failure>,
    ) -> Result<T, Problem> {
        let (mut work, mut result) = (Some(work), None);
        self.lend_context(options, &mut |context| {
            result = work.take().map(|work| work(context)).transpose()?;
            Ok(())
        })?;
        Ok(result.expect("the work is done once"))
    }

    fn lend_context(
        &mut self,
        options: &Options,
        work: &mut dyn FnMut(&mut Context<'_>) -> Result<(), Failure>,
    ) -> Result<(), Problem> {
        let lasting = self.session.settings().clone();
        let mut context = Context {
            state: self.session.state_mut(),
            host: &self.host,
            sink: &mut Notes(&mut self.notes),
            mode: InputMode::Prompt,
            source: Source::typed(""),
            folder: None,
            options,
            settings: &lasting,
            budget: Budget::unlimited(),
        };
        let outcome = context.settings_with(options).and_then(|settings| {
            let context = &mut context.with_settings(&settings);
            context.renew_budget();
            work(context)
        });
        outcome.map_err(|failure| match failure {
            // A command's advice on these is about its flags.
            Failure::Diagnostic(error)
                if matches!(error.kind(), ErrorKind::Usage | ErrorKind::File) =>
            {
                Problem { help: None, ..error.into() }
            }
            failure => failure.into(),
        })
    }

    /// The notes that this call's commands have made, as sentences.
    pub fn take_notes(&mut self) -> Vec<String> {
        mem::take(&mut self.notes)
    }

    pub fn rules(&self) -> Arc<RuleSet> {
        Arc::clone(&self.session.settings().rules)
    }

    pub fn loader(&self) -> Loader {
        Loader { year: self.host.year }
    }

    pub fn load_rules(&self, RuleSource { name, text }: &RuleSource) -> Result<RuleSet, Problem> {
        match text {
            Some(text) => {
                self.loader().read(name, text).map_err(|error| Problem::quoting(&error, text))
            }
            None => {
                self.loader().preset(name).map_err(|error| Problem { help: None, ..error.into() })
            }
        }
    }

    pub fn player(&self) -> Result<Player<'_>, Problem> {
        Ok(Player::named(self.session.settings().player.as_deref(), &self.host)?)
    }

    /// A budget with no deadline, which reports progress to the page.
    pub fn budget(&self) -> Budget {
        self.host.budget(None)
    }
}

/// Keeps a command's notes, and drops its pieces. Any error ends the call.
struct Notes<'a>(&'a mut Vec<String>);

impl Sink for Notes<'_> {
    fn show(&mut self, output: Output<'_>, _: Scope<'_>) -> Result<(), Failure> {
        match output {
            Output::Error(error) => return Err(error.clone().into()),
            Output::Note(note) => self.0.push(sentence(note)),
            _ => {}
        }
        Ok(())
    }
}
