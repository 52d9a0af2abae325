//! What a command is handed.

use std::{fmt::Display, path::Path};

use crate::{
    app::{
        host::Host,
        output::{Appearance, Failure, Format, InputMode, Output, Scope, Show, Sink, Source},
        render::Transcript,
        state::{Options, RuleFile, Settings, State},
        storage::{Files, Player},
    },
    lang::{
        budget::Budget,
        diagnostic::Diagnostic,
        rules::RuleSet,
        syntax::{Reader, Reading},
    },
    solve::search::Solver,
};

pub(crate) struct Context<'a> {
    pub state: &'a mut State,
    pub host: &'a dyn Host,
    pub sink: &'a mut dyn Sink,
    pub mode: InputMode,
    /// The line that is being run; empty in the shell.
    pub source: Source<'a>,
    /// The folder of the script that the line is in.
    pub folder: Option<&'a Path>,
    /// The options given with this one command.
    pub options: &'a Options,
    /// The lasting settings, as changed by those options.
    pub settings: &'a Settings,
    /// Its timeout counts from the start of the command, or from the last reply.
    pub budget: Budget,
}

impl<'a> Context<'a> {
    pub fn rules(&self) -> &'a RuleSet {
        &self.settings.rules
    }

    pub fn reader(&self) -> Reader<'_> {
        self.settings.reader(self.state.interpreter.names())
    }

    /// The same command, under other settings.
    pub fn with_settings<'b>(&'b mut self, settings: &'b Settings) -> Context<'b> {
        let Self { host, mode, source, folder, options, .. } = *self;
        let (state, sink, budget) = (&mut *self.state, &mut *self.sink, self.budget.clone());
        Context { state, host, sink, mode, source, folder, options, settings, budget }
    }

    /// Shows a piece of the response at once: `context.show(&piece)`.
    pub fn show<'o>(&mut self, output: impl Into<Output<'o>>) -> Result<(), Failure> {
        self.show_output(output.into())
    }

    fn show_output(&mut self, output: Output<'_>) -> Result<(), Failure> {
        let Self { mode, source, settings, ref budget, .. } = *self;
        let (rules, appearance) = (&*settings.rules, settings.appearance);
        self.sink.show(output, Scope { rules, appearance, mode, source, budget })
    }

    pub fn note(&mut self, note: impl Display) -> Result<(), Failure> {
        self.show(Output::Note(&note.to_string()))
    }

    pub fn show_notes(&mut self, notes: &[String]) -> Result<(), Failure> {
        notes.iter().try_for_each(|note| self.note(note))
    }

    /// Shows an error, for a command that goes on after it. One that cannot just returns it.
    pub fn report(&mut self, error: &Diagnostic) -> Result<(), Failure> {
        self.show(Output::Error(error))
    }

    /// What `response` would print in `format`, for a file or a download.
    pub fn printed(&self, response: &dyn Show, format: Format) -> Result<String, Failure> {
        let Self { mode, source, ref budget, .. } = *self;
        let appearance = Appearance { format, ..Appearance::default() };
        let scope = Scope { rules: self.rules(), appearance, mode, source, budget };
        let mut transcript = Transcript::default();
        transcript.show(Output::Response(response), scope)?;
        Ok(transcript.results())
    }

    /// Refuses the formats of tables, for a result that is none.
    pub fn require_text_or_json(&self) -> Result<(), Diagnostic> {
        match self.options.format {
            None | Some(Format::Text | Format::Json) => Ok(()),
            Some(_) => {
                Err(Diagnostic::usage("this result is no table, so its --format is text or json"))
            }
        }
    }

    /// Reads a command's argument as an expression, and says how doubtful spellings were read.
    /// Later errors point into it through [`Diagnostic::in_argument`].
    pub fn read_expression(&mut self, text: &str) -> Result<Reading, Failure> {
        let reading = self.reader().expression(text).map_err(|error| error.in_argument(text))?;
        reading.notes.iter().try_for_each(|note| self.note(note))?;
        Ok(reading)
    }

    /// For finding files. To read them, use [`Self::read_files`].
    pub fn files(&self) -> Files<'a> {
        let (host, folder, encoding) = (self.host, self.folder, self.settings.encoding);
        Files { host, folder, encoding, notes: Vec::new() }
    }

    /// Runs `read`, and shows what had to be guessed about the files that it read.
    pub fn read_files<T>(
        &mut self,
        read: impl FnOnce(&mut Files<'a>) -> Result<T, Diagnostic>,
    ) -> Result<T, Failure> {
        let mut files = self.files();
        let result = read(&mut files);
        self.show_notes(&files.notes)?;
        Ok(result?)
    }

    /// The preset or the rule file called `name`.
    pub fn rule_file(&mut self, name: &str) -> Result<RuleFile, Failure> {
        self.read_files(|files| RuleFile::find(name, files))
    }

    /// The lasting settings, as changed by `options`.
    pub fn settings_with(&mut self, options: &Options) -> Result<Settings, Failure> {
        let lasting = self.state.settings.clone();
        self.read_files(|files| lasting.with_options(options, files))
    }

    pub fn player(&self) -> Result<Player<'a>, Diagnostic> {
        Player::named(self.settings.player.as_deref(), self.host)
    }

    /// Whether the user has said how long to go on, so that a limit on work should not end it.
    pub fn has_own_time_limit(&self) -> bool {
        self.options.timeout.or(self.settings.timeout).is_some()
    }

    /// Starts the timeout again.
    pub fn renew_budget(&mut self) {
        self.budget = self.host.budget(self.settings.timeout);
    }

    /// Runs `work` with rayon held to `--threads`.
    pub fn parallel<T: Send>(
        &mut self,
        work: impl FnOnce(&Budget) -> T + Send,
    ) -> Result<T, Diagnostic> {
        let (budget, mut work, mut result) = (&self.budget, Some(work), None);
        let mut run = || result = work.take().map(|work| work(budget));
        self.host.with_threads(self.settings.threads, &mut run)?;
        Ok(result.expect("a host does the work that it is given"))
    }

    /// Runs `work`, in parallel, on the session's solver for the rules in force.
    pub fn with_solver<T: Send>(
        &mut self,
        work: impl FnOnce(&mut Solver, &Budget) -> T + Send,
    ) -> Result<T, Diagnostic> {
        let kept = self.state.solver.take().filter(|solver| solver.rules() == self.rules());
        let mut solver = kept.unwrap_or_else(|| Solver::new(self.rules()));
        let result = self.parallel(|budget| work(&mut solver, budget));
        self.state.solver = Some(solver);
        result
    }
}
