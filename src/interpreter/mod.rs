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
    syntax::Statement,
};

pub(crate) struct Interpreter<'a> {
    pub session: Session,
    pub console: &'a mut Console,
}

impl Interpreter<'_> {
    /// Runs a line and shows its result or its error. It fails only if nothing can be shown.
    pub fn run_line(&mut self, source: Source<'_>, place: Place) -> Result<Status, Failure> {
        let outcome = self.try_line(source, place);
        self.reported(outcome, source)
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
        let budget = self.console.budget(settings.timeout);
        let (session, console) = (&mut self.session, &mut *self.console);
        let mut context =
            Context { session, console, place, source, options, settings: &settings, budget };
        let flow = command.run(&mut context).or_else(|failure| match failure {
            Failure::Diagnostic(error) => {
                context.report(&error).map(|()| Flow::Ended(Status::from(&error)))
            }
            closed @ Failure::Output(_) => Err(closed),
        })?;
        let status = match flow {
            Flow::Ended(status) => Ok(status),
            Flow::Evaluate(line) => {
                self.under(settings, options, |this| this.evaluate(&line, source, place))
            }
            Flow::RunScript(path) => self.under(settings, options, |this| {
                let outcome = this.run_script(&path);
                this.reported(outcome, source)
            }),
        };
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

    /// Runs `eval`'s argument, which is a part of `source`.
    fn evaluate(
        &mut self,
        line: &str,
        source: Source<'_>,
        place: Place,
    ) -> Result<Status, Failure> {
        let outcome = match self.session.settings.reader(&self.session.names).statement(line) {
            Ok(Statement::Nothing) => Err(Diagnostic::syntax("there is no expression here")
                .with_help("write one, such as 44/4 - 4")
                .into()),
            Ok(Statement::Command(_)) if place != Place::Shell => {
                Err(Diagnostic::usage("a command needs no `:eval` before it").into())
            }
            _ => self.try_line(Source { text: line, ..source }, place),
        };
        let outcome = outcome.map_err(|failure| match failure {
            Failure::Diagnostic(error) => error.in_argument(line).into(),
            closed @ Failure::Output(_) => closed,
        });
        self.reported(outcome, source)
    }

    fn try_line(&mut self, source: Source<'_>, place: Place) -> Result<Status, Failure> {
        match self.session.settings.reader(&self.session.names).statement(source.text)? {
            Statement::Nothing => Ok(Status::Fine),
            Statement::Command(span) => self.try_command(
                source,
                span,
                if place == Place::Shell { Place::Script } else { place },
            ),
            statement => {
                let settings = self.session.settings.clone();
                let budget = self.console.budget(settings.timeout);
                let (session, console, options) =
                    (&mut self.session, &mut *self.console, &Options::default());
                statement::run(
                    statement,
                    &mut Context {
                        session,
                        console,
                        place,
                        source,
                        options,
                        settings: &settings,
                        budget,
                    },
                )?;
                Ok(Status::Fine)
            }
        }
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

    fn reported(
        &mut self,
        outcome: Result<Status, Failure>,
        source: Source<'_>,
    ) -> Result<Status, Failure> {
        let Err(Failure::Diagnostic(error)) = outcome else { return outcome };
        self.console.report(&error, source, self.session.settings.format)?;
        Ok(Status::from(&error))
    }
}
