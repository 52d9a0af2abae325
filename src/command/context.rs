//! What a command is handed.

use crate::{
    budget::Budget,
    console::{Console, Failure},
    diagnostic::Diagnostic,
    render::{Format, Look, Table, report::Source},
    rules::RuleSet,
    search::Solver,
    session::{Options, Session, Settings},
    storage::Player,
    syntax::{Reader, Reading},
};

/// Where a line came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    Shell,
    Prompt,
    Script,
}

pub(crate) struct Context<'a> {
    pub session: &'a mut Session,
    pub console: &'a mut Console,
    pub place: Place,
    /// The line that is being run; empty in the shell.
    pub source: Source<'a>,
    /// The options given with this one command.
    pub options: &'a Options,
    /// The lasting settings, as changed by those options.
    pub settings: &'a Settings,
    /// Its timeout counts from the start of the command.
    pub budget: Budget,
}

impl<'a> Context<'a> {
    pub fn rules(&self) -> &'a RuleSet {
        &self.settings.rules
    }

    pub fn look(&self) -> Look {
        self.console.look()
    }

    pub fn reader(&self) -> Reader<'_> {
        self.settings.reader(&self.session.names)
    }

    /// The same command, under other settings.
    pub fn with_settings<'b>(&'b mut self, settings: &'b Settings) -> Context<'b> {
        let Self { place, source, options, .. } = *self;
        let (session, console, budget) =
            (&mut *self.session, &mut *self.console, self.budget.clone());
        Context { session, console, place, source, options, settings, budget }
    }

    pub fn player(&self) -> Result<Player, Diagnostic> {
        Player::named(self.settings.player.as_deref())
    }

    /// Starts the timeout again, for a command that has waited for a reply.
    pub fn renew_budget(&mut self) {
        self.budget = self.console.budget(self.settings.timeout);
    }

    /// Runs `work` with rayon held to `--threads`.
    pub fn parallel<T: Send>(
        &mut self,
        work: impl FnOnce(&Budget) -> T + Send,
    ) -> Result<T, Diagnostic> {
        self.session.parallel(self.settings.threads, || work(&self.budget))
    }

    /// Runs `work`, in parallel, on the session's solver for the rules in force.
    pub fn with_solver<T: Send>(
        &mut self,
        work: impl FnOnce(&mut Solver, &Budget) -> T + Send,
    ) -> Result<T, Diagnostic> {
        let kept = self.session.solver.take().filter(|solver| solver.rules() == self.rules());
        let mut solver = kept.unwrap_or_else(|| Solver::new(self.rules()));
        let result = self.parallel(|budget| work(&mut solver, budget));
        self.session.solver = Some(solver);
        result
    }

    /// For a result that is no table: whether to print JSON, rather than text.
    pub fn wants_json(&self) -> Result<bool, Diagnostic> {
        match self.options.format {
            None | Some(Format::Text | Format::Json) => Ok(self.settings.format == Format::Json),
            Some(_) => {
                Err(Diagnostic::usage("this result is no table, so its --format is text or json"))
            }
        }
    }

    pub fn print_table(&mut self, table: &Table) -> Result<(), Failure> {
        let lines = table.render(self.settings.format, self.look());
        if lines.is_empty() { Ok(()) } else { self.console.print_verbatim(&lines) }
    }

    /// Reads a command's argument as an expression, and says how doubtful spellings were read.
    /// Later errors point into it through [`Diagnostic::in_argument`].
    pub fn read_expression(&mut self, text: &str) -> Result<Reading, Failure> {
        let reading = self.reader().expression(text).map_err(|error| error.in_argument(text))?;
        self.show_notes(&reading.notes)?;
        Ok(reading)
    }

    pub fn show_notes(&mut self, notes: &[String]) -> Result<(), Failure> {
        notes.iter().try_for_each(|note| self.note(note))
    }

    /// A remark on standard error, which in a script names the line.
    pub fn note(&mut self, words: &str) -> Result<(), Failure> {
        match self.source.file {
            Some(file) => self.console.note(&format!("{file}:{}: {words}", self.source.line)),
            None => self.console.note(words),
        }
    }

    /// Shows an error, for a command that goes on after it. One that cannot just returns it.
    pub fn report(&mut self, error: &Diagnostic) -> Result<(), Failure> {
        self.console.report(error, self.source, self.settings.format)
    }
}
