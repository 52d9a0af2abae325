//! A session whose files are those that the browser keeps.

use std::{
    collections::BTreeMap,
    ffi::OsString,
    path::{Path, PathBuf},
    rc::Rc,
    sync::Arc,
};

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{
    browser::{self, Notice},
    view::Problem,
};
use crate::{
    app::{
        command::{Invocation, Parsed},
        host::MemoryHost,
        output::{Failure, InputMode, Output, Scope, Sink},
        render::Transcript,
        session::{Request, Session},
        state::Options,
        storage::Player,
    },
    lang::{
        budget::Budget,
        diagnostic::ErrorKind,
        number::Rational,
        rules::{Loader, RuleSet},
    },
    solve::search::Report,
};

/// Where the session finds the rules in force, if they are no preset.
const RULE_FILE: &str = "rules-in-force.toml";

/// The files as the page last knew them.
pub(super) type Mirror = BTreeMap<PathBuf, Rc<[u8]>>;

/// A preset's name, or the name and text of a rule file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize, Tsify)]
pub struct RuleSource {
    pub(super) name: String,
    pub(super) text: Option<String>,
}

impl RuleSource {
    /// What a command calls these rules, while they are in force.
    pub(super) fn session_name(&self) -> &str {
        if self.text.is_some() { RULE_FILE } else { &self.name }
    }
}

/// What the user has chosen, for every screen.
#[derive(Clone, Debug, Default, Deserialize, Tsify)]
pub struct Setup {
    pub(super) rules: RuleSource,
    /// Empty for whoever gives no name.
    pub(super) player: String,
    /// Whether the puzzle's answers are in RPN.
    pub(super) rpn: bool,
}

impl Setup {
    /// What a session starts with.
    pub(super) fn options(&self) -> Options {
        let mut options = Options::default();
        options.rules = Some(self.rules.session_name().to_owned());
        options.player = Some(self.player.clone());
        options
    }
}

/// All that one worker holds.
#[wasm_bindgen]
pub struct Engine {
    pub(super) host: MemoryHost,
    pub(super) mirrored: Mirror,
    pub(super) session: Session,
    pub(super) setup: Setup,
    /// The rules of the question that a lesson or a game is asking.
    pub(super) question_rules: Option<RuleSet>,
    /// Whether the next line is a reply to a command.
    pub(super) is_awaiting_reply: bool,
    /// The targets of the last search and its results, which the page takes a part at a time.
    pub(super) found: Option<(Vec<Rational>, Report)>,
}

#[wasm_bindgen]
impl Engine {
    /// It has no files until the page mirrors them.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Result<Self, Problem> {
        let host = browser::host();
        let session = Session::start(&Options::default(), &host, &mut Transcript::default())?;
        Ok(Self {
            host,
            mirrored: BTreeMap::new(),
            session,
            setup: Setup::default(),
            question_rules: None,
            is_awaiting_reply: false,
            found: None,
        })
    }

    /// Other rules, or another player, start a new session. A failure changes nothing.
    pub fn configure(&mut self, setup: Ts<Setup>) -> Result<(), Problem> {
        let setup = setup.to_rust()?;
        if (&setup.rules, &setup.player) != (&self.setup.rules, &self.setup.player) {
            let rules = self.load_rules(&setup.rules)?;
            self.mirror(RULE_FILE, Some(rules.as_rule_file().into_bytes()));
            self.session =
                Session::start(&setup.options(), &self.host, &mut Transcript::default())?;
            self.is_awaiting_reply = false;
        }
        self.setup = setup;
        Ok(())
    }

    /// Gives the engine a file that the page has, or takes one away.
    pub fn mirror(&mut self, path: &str, contents: Option<Vec<u8>>) {
        let contents: Option<Rc<[u8]>> = contents.map(Rc::from);
        for files in [self.host.files.get_mut(), &mut self.mirrored] {
            match &contents {
                Some(contents) => files.insert(path.into(), Rc::clone(contents)),
                None => files.remove(Path::new(path)),
            };
        }
    }

    /// A file that a command has written.
    pub fn file(&self, path: &str) -> Result<Vec<u8>, Problem> {
        let contents = self.host.files.borrow().get(Path::new(path)).map(|bytes| bytes.to_vec());
        contents.ok_or_else(|| Problem::new("That is no longer here. Please make it again."))
    }
}

impl Engine {
    pub(super) fn rules(&self) -> Arc<RuleSet> {
        Arc::clone(&self.session.settings().rules)
    }

    pub(super) fn loader(&self) -> Loader {
        Loader { year: self.host.year }
    }

    pub(super) fn load_rules(
        &self,
        RuleSource { name, text }: &RuleSource,
    ) -> Result<RuleSet, Problem> {
        match text {
            Some(text) => {
                self.loader().read(name, text).map_err(|error| Problem::quoting(&error, text))
            }
            None => {
                self.loader().preset(name).map_err(|error| Problem { help: None, ..error.into() })
            }
        }
    }

    pub(super) fn player(&self) -> Result<Player<'_>, Problem> {
        Ok(Player::named(self.session.settings().player.as_deref(), &self.host)?)
    }

    /// It never ends, and it tells the page of progress.
    pub(super) fn budget(&self) -> Budget {
        browser::budget(None)
    }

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
        let response = self.session.handle(request, &self.host, &mut sink);
        self.publish_files();
        response.map_err(Failure::Output)?;
        sink.problem.map_or(Ok(sink.notes), Err)
    }

    /// Call this after any change to the files that was not made by a request.
    pub(super) fn publish_files(&mut self) {
        publish(&self.host, &mut self.mirrored);
    }
}

/// Tells the page of every file that has changed. Those in the data folder are to be stored.
pub(super) fn publish(host: &MemoryHost, mirrored: &mut Mirror) {
    let files = host.files.borrow();
    let is_stored = |path: &Path| path.starts_with(MemoryHost::HOME);
    // What was moved is stored under its new name before it leaves the old.
    for (path, contents) in files.iter() {
        if !mirrored.get(path).is_some_and(|known| Rc::ptr_eq(known, contents)) {
            let name = path.to_string_lossy();
            match is_stored(path) {
                true => browser::write(&name, Some(contents.to_vec())),
                false => Notice::Wrote { path: name.into_owned() }.send(),
            }
        }
    }
    for path in mirrored.keys().filter(|&path| is_stored(path) && !files.contains_key(path)) {
        browser::write(&path.to_string_lossy(), None);
    }
    mirrored.clone_from(&files);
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
