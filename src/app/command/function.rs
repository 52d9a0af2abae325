//! Commands as functions in code: `search(24, rules: "24", count: true)`.
//!
//! The arguments pass through the command's own definition, so they have the shell's defaults and
//! limits. The result is the command's JSON. Nothing is printed, and nothing is stored.

use clap::{Arg, ArgAction, Args, FromArgMatches};
use serde_json::Value;

use super::{Context, Flow, Registered, Role, Status, usage::usage_error};
use crate::{
    app::{
        output::{Failure, Format, InputMode, Output, Scope, Sink},
        registry::COMMANDS,
        render::Transcript,
        state::Options,
    },
    lang::{
        budget::Stop,
        diagnostic::{Diagnostic, excerpt},
        interpreter::Argument,
    },
};

#[derive(Debug)]
pub(crate) struct Returned {
    /// An object, or an array of them.
    pub json: Value,
    /// The fields, at any depth, whose texts are numbers, such as `"3/2"`.
    pub numbers: &'static [&'static str],
}

#[derive(Clone, Copy)]
pub(crate) struct CommandFunction(&'static Registered);

impl CommandFunction {
    pub fn all() -> impl Iterator<Item = Self> {
        COMMANDS.iter().filter(|command| command.is(Role::Function)).map(Self)
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|function| function.name() == name)
    }

    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// The names of its options, with `_` for `-`.
    pub fn options(self) -> Vec<String> {
        self.definition().get_arguments().filter_map(name_in_code).collect()
    }

    pub fn check_option(self, name: &str) -> Result<(), Diagnostic> {
        if self.options().iter().any(|known| known == name) {
            Ok(())
        } else {
            Err(self.unknown_option(name))
        }
    }

    fn unknown_option(self, name: &str) -> Diagnostic {
        let (function, options) = (self.name(), self.options());
        Diagnostic::usage(format!("`{function}` has no option `{}`", excerpt(name)))
            .with_help(format!("`:help {function}` lists its options"))
            .suggesting(name, options.iter().map(String::as_str))
    }

    pub fn call(
        self,
        unnamed: &[Argument],
        named: &[(&str, Argument)],
        context: &mut Context<'_>,
    ) -> Result<Returned, Failure> {
        let definition = self.definition();
        let mut words = Vec::new();
        for (name, value) in named {
            words.extend(self.option_words(&definition, name, value)?);
        }
        words.push("--".to_owned());
        words.extend(unnamed.iter().flat_map(Argument::words));
        let (options, command) = (definition.try_get_matches_from(words))
            .and_then(|mut matches| {
                Ok((Options::from_arg_matches_mut(&mut matches)?, self.0.read(&mut matches)?))
            })
            .map_err(|error| usage_error(&error, InputMode::Script))?;
        let was_given_list = unnamed.iter().any(|value| matches!(value, Argument::List(_)));
        let gives_list = command.gives_list(was_given_list);
        // With no words, a command would fall back on its defaults, such as the rules' own targets.
        if was_given_list && unnamed.iter().all(|value| value.words().is_empty()) {
            if !gives_list {
                return Err(Diagnostic::usage(format!(
                    "`{}` was given an empty list",
                    self.name()
                ))
                .into());
            }
            return Ok(Returned { json: Value::Array(Vec::new()), numbers: &[] });
        }

        let mut settings = context.settings_with(&options)?;
        settings.appearance.format = Format::Json;
        let mut records = Records::default();
        let mut inner = Context {
            sink: &mut records,
            mode: InputMode::Script,
            options: &options,
            ..context.with_settings(&settings)
        };
        if options.timeout.is_some() {
            inner.renew_budget();
        }
        match command.run(&mut inner)? {
            Flow::Ended(Status::Interrupted) => return Err(Stop::Interrupted.into()),
            Flow::Ask(_) => {
                let message =
                    format!("called from code, `{}` cannot ask for its values", self.name());
                return Err(Diagnostic::usage(message).into());
            }
            _ => {}
        }
        let mut records = records.0;
        let is_one = records.len() == 1 && !gives_list;
        let json = if is_one { records.remove(0) } else { Value::Array(records) };
        Ok(Returned { json, numbers: self.0.numbers })
    }

    fn definition(self) -> clap::Command {
        let own = self.0.definition().no_binary_name(true).disable_help_flag(true);
        Options::augment_args(own)
    }

    /// What the shell would be given for `name: value`.
    fn option_words(
        self,
        definition: &clap::Command,
        name: &str,
        value: &Argument,
    ) -> Result<Vec<String>, Diagnostic> {
        let is_named = |option: &&Arg| name_in_code(option).is_some_and(|known| known == name);
        let option =
            definition.get_arguments().find(is_named).ok_or_else(|| self.unknown_option(name))?;
        let flag = format!("--{}", option.get_long().unwrap_or_default());
        let with_value = |word: &String| format!("{flag}={word}");
        match (option.get_action(), value) {
            (ArgAction::SetTrue, Argument::Truth(true)) => Ok(vec![flag]),
            (ArgAction::SetTrue, Argument::Truth(false)) => Ok(Vec::new()),
            (ArgAction::SetTrue, _) => {
                Err(Diagnostic::usage(format!("`{name}` is either `true` or `false`")))
            }
            (ArgAction::Append, _) => Ok(value.words().iter().map(with_value).collect()),
            _ => Ok(vec![with_value(&value.words().join(","))]),
        }
    }
}

fn name_in_code(option: &Arg) -> Option<String> {
    option.get_long().map(|long| long.replace('-', "_"))
}

/// Keeps the JSON that a command shows, and drops its notes. Any error ends the call.
#[derive(Default)]
struct Records(Vec<Value>);

impl Sink for Records {
    fn show(&mut self, output: Output<'_>, scope: Scope<'_>) -> Result<(), Failure> {
        if let Output::Error(error) = output {
            return Err(error.clone().into());
        }
        let mut printed = Transcript::default();
        printed.show(output, scope)?;
        for record in serde_json::Deserializer::from_str(&printed.results()).into_iter() {
            self.0.push(record.map_err(|error| Failure::Output(error.into()))?);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lang::code::arity;

    #[test]
    fn no_built_in_function_hides_a_command() {
        for command in COMMANDS.iter().filter(|command| command.is(Role::Function)) {
            assert_eq!(arity(command.name), None, "{}", command.name);
        }
    }
}
