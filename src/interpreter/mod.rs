//! Runs lines: from the shell, the prompt and scripts alike.

mod script;
mod statement;

use std::mem;

use crate::{
    command::{self, Command, Context, Flow, Invocation, Parsed, Place, Status},
    console::{Console, Failure},
    diagnostic::{Diagnostic, Span},
    render::report::Source,
    session::{Options, Session, Settings},
    syntax::{Statement, no_expression},
};

pub(crate) struct Interpreter<'a> {
    pub session: Session,
    pub console: &'a mut Console,
}

impl Interpreter<'_> {
    /// Runs a line and shows its result or its error. It fails only if nothing can be shown.
    pub fn run_line(&mut self, source: Source<'_>, place: Place) -> Result<Status, Failure> {
        let outcome = (self
            .read(source.text)
            .map_err(|error| command::as_lacking_colon(error, source.text).into()))
        .and_then(|statement| self.try_statement(statement, source, place));
        self.console.conclude(outcome, source, self.session.settings.format)
    }

    /// Runs a command with options that hold for it alone, and shows its result or its error.
    pub fn run_command(
        &mut self,
        command: Command,
        options: &Options,
        source: Source<'_>,
        place: Place,
    ) -> Result<Status, Failure> {
        // The shell's options are the session's own settings already.
        let settings = match place {
            Place::Shell => self.session.settings.clone(),
            _ => self.session.settings_with(options)?,
        };
        self.console.restyle(settings.color, settings.charset);
        let (format, flow) =
            (settings.format, command.run(&mut self.context(&settings, options, source, place)));
        let outcome = flow.and_then(|flow| match flow {
            Flow::Ended(status) => Ok(status),
            Flow::Evaluate(line) => self
                .under(settings, options, |this| {
                    this.evaluate(Source { text: &line, ..source }, place)
                })
                .map_err(|failure| failure.in_argument(&line)),
            Flow::RunScript(path) => self.under(settings, options, |this| this.run_script(&path)),
        });
        let status = self.console.conclude(outcome, source, format);
        self.console.restyle(self.session.settings.color, self.session.settings.charset);
        status
    }

    /// Runs more lines for a command. What they set lasts, unless the command had its own options.
    fn under<T>(
        &mut self,
        settings: Settings,
        options: &Options,
        run: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let lasting = mem::replace(&mut self.session.settings, settings);
        let result = run(self);
        if *options != Options::default() {
            self.session.settings = lasting;
        }
        result
    }

    fn context<'a>(
        &'a mut self,
        settings: &'a Settings,
        options: &'a Options,
        source: Source<'a>,
        place: Place,
    ) -> Context<'a> {
        let budget = self.console.budget(settings.timeout);
        let (session, console) = (&mut self.session, &mut *self.console);
        Context { session, console, place, source, options, settings, budget }
    }

    fn read<'a>(&self, line: &'a str) -> Result<Statement<'a>, Diagnostic> {
        self.session.settings.reader(&self.session.names).statement(line)
    }

    /// Runs `eval`'s argument.
    fn evaluate(&mut self, source: Source<'_>, place: Place) -> Result<Status, Failure> {
        match self.read(source.text)? {
            Statement::Nothing => Err(no_expression().into()),
            Statement::Command(span) if place == Place::Shell => {
                self.try_command(source, span, Place::Script)
            }
            Statement::Command(_) => {
                Err(Diagnostic::usage("a command needs no `:eval` before it").into())
            }
            statement => self.try_statement(statement, source, place),
        }
    }

    fn try_statement(
        &mut self,
        statement: Statement<'_>,
        source: Source<'_>,
        place: Place,
    ) -> Result<Status, Failure> {
        let (settings, options) = (self.session.settings.clone(), Options::default());
        let mut context = self.context(&settings, &options, source, place);
        match statement {
            Statement::Nothing => {}
            Statement::Command(span) => return self.try_command(source, span, place),
            Statement::Let { name, value } => statement::define(name, value, &mut context)?,
            Statement::Expression(answer) => statement::judge(None, answer, &mut context)?,
            Statement::Claim { target, answer } => {
                statement::judge(Some(target), answer, &mut context)?
            }
        }
        Ok(Status::Fine)
    }

    fn try_command(
        &mut self,
        source: Source<'_>,
        span: Span,
        place: Place,
    ) -> Result<Status, Failure> {
        let text = span.of(source.text);
        let words = command::split(text).map_err(|error| error.shifted(span.start))?;
        let name = words.first().map_or(span, |name| name.shifted(span.start));
        match Invocation::parse(words.iter().map(|word| word.of(text).into()), place)? {
            Parsed::Invocation(invocation) => match invocation.command {
                Some(command) => self.run_command(command, &invocation.options, source, place),
                None => Err(Diagnostic::usage("a command's name goes after the `:`")
                    .with_help("`:help` lists the commands")
                    .into()),
            },
            Parsed::Text(help) => self.console.print(&help).map(|()| Status::Fine),
            Parsed::UnknownCommand(word) => {
                Err(place.unknown_command(&word).at(name, "not known").into())
            }
        }
    }
}
