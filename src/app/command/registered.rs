//! A line of the registry, and a request whose type only that line knows.

use std::fmt;

use clap::{ArgMatches, FromArgMatches, Subcommand, error::ErrorKind};

use super::{Command, Context, Flow, Response};
use crate::app::{output::Failure, registry::COMMANDS};

/// Where a command is offered, and how it is treated. Without `Shell` or `Prompt`, help and
/// completion leave it out there. One that cannot work in the shell calls `require_session`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// `fours search`.
    Shell,
    /// `:search`, at the prompt and in scripts.
    Prompt,
    /// `search(24)`, in code.
    Function,
    /// The page can call it, so it implements `PageCall`.
    Page,
    /// A saved session leaves it out, since running it again would change what is stored.
    Unsaved,
}

pub(crate) struct Registered {
    pub name: &'static str,
    roles: &'static [Role],
    pub(super) numbers: &'static [&'static str],
    add_arguments: fn(clap::Command) -> clap::Command,
    read: fn(&mut ArgMatches) -> Result<Box<dyn Runnable>, clap::Error>,
}

impl Registered {
    pub const fn new<C: Command>(name: &'static str, roles: &'static [Role]) -> Self {
        Self {
            name,
            roles,
            numbers: C::NUMBERS,
            add_arguments: C::augment_args,
            read: |matches| Ok(Box::new(C::from_arg_matches_mut(matches)?)),
        }
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        COMMANDS.iter().find(|command| command.name == name)
    }

    pub fn is(&self, role: Role) -> bool {
        self.roles.contains(&role)
    }

    /// Its own arguments and help, without the options that every command takes.
    pub(super) fn definition(&self) -> clap::Command {
        (self.add_arguments)(clap::Command::new(self.name))
    }

    pub(super) fn read(&'static self, matches: &mut ArgMatches) -> Result<AnyCommand, clap::Error> {
        Ok(AnyCommand { registered: self, request: (self.read)(matches)? })
    }
}

/// The part of [`Command`] that can stand behind a pointer.
trait Runnable {
    fn run_and_show(self: Box<Self>, context: &mut Context<'_>) -> Result<Flow, Failure>;

    fn gives_list(&self, was_given_list: bool) -> bool;
}

impl<C: Command> Runnable for C {
    fn run_and_show(self: Box<Self>, context: &mut Context<'_>) -> Result<Flow, Failure> {
        let response = self.run(context)?;
        context.show(&response)?;
        response.end(context)
    }

    fn gives_list(&self, was_given_list: bool) -> bool {
        Command::gives_list(self, was_given_list)
    }
}

/// The request of any command in the registry.
pub(crate) struct AnyCommand {
    registered: &'static Registered,
    request: Box<dyn Runnable>,
}

impl AnyCommand {
    /// `request` is that of the command called `name`.
    pub fn new(name: &str, request: impl Command) -> Self {
        let registered = Registered::named(name).expect("a command of the registry");
        Self { registered, request: Box::new(request) }
    }

    pub fn name(&self) -> &'static str {
        self.registered.name
    }

    /// Whether a saved session repeats it.
    pub fn is_saved(&self) -> bool {
        !self.registered.is(Role::Unsaved)
    }

    pub(super) fn gives_list(&self, was_given_list: bool) -> bool {
        self.request.gives_list(was_given_list)
    }

    /// Runs the command, and shows its response.
    pub fn run(self, context: &mut Context<'_>) -> Result<Flow, Failure> {
        self.request.run_and_show(context)
    }
}

impl fmt::Debug for AnyCommand {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

impl FromArgMatches for AnyCommand {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Self::from_arg_matches_mut(&mut matches.clone())
    }

    fn from_arg_matches_mut(matches: &mut ArgMatches) -> Result<Self, clap::Error> {
        let missing = || clap::Error::new(ErrorKind::MissingSubcommand);
        let (name, mut arguments) = matches.remove_subcommand().ok_or_else(missing)?;
        Registered::named(&name).ok_or_else(missing)?.read(&mut arguments)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

impl Subcommand for AnyCommand {
    fn augment_subcommands(program: clap::Command) -> clap::Command {
        program.subcommands(COMMANDS.iter().map(Registered::definition))
    }

    fn augment_subcommands_for_update(program: clap::Command) -> clap::Command {
        Self::augment_subcommands(program)
    }

    fn has_subcommand(name: &str) -> bool {
        Registered::named(name).is_some()
    }
}
