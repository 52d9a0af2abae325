//! `set`: makes an option last.

use clap::Args;

use crate::{
    app::{
        command::{Command, Context, Flow, Invocation, Parsed},
        output::{Cell, Failure, InputMode, Table, choice_name},
        state::{Options, Settings},
    },
    lang::diagnostic::{Diagnostic, excerpt},
};

/// Make an option last, or list the settings
///
/// To undo every change to the rules, choose them again with the command `rules`.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  fours set
  fours set fours 5
  fours set notation rpn
  fours set forbid ^ !
  fours set with brackets = false")]
pub(crate) struct Set {
    /// An option, without its dashes
    name: Option<String>,
    /// Its new value
    value: Vec<String>,
}

impl Command for Set {
    type Response = Flow;

    fn run(self, context: &mut Context<'_>) -> Result<Flow, Failure> {
        if context.mode == InputMode::Shell {
            return Err(Diagnostic::usage("`set` only works at the prompt and in scripts")
                .with_help(
                    "in the shell, give the option to each command, or put it in config.toml",
                )
                .into());
        }
        // `:set --fours 5` has been read as an option already.
        let mut settings = context.settings.clone();
        if let Some(name) = &self.name {
            let as_typed = (name == "with").then(|| rule_key_in(context.source.text)).flatten();
            let value = as_typed.map_or_else(|| self.value.join(" "), str::to_owned);
            settings = context.settings_with(&read_option(name, &value)?)?;
        }
        context.state.settings = settings;
        let changed_rules = context.state.settings.rules != context.settings.rules;
        // A script that only chooses its rules keeps the list out of its results.
        let is_quiet =
            context.mode == InputMode::Script && !context.options.as_settings().is_empty();
        if self.name.is_none() && !is_quiet {
            context.show(&table(context.settings))?;
        } else if changed_rules && context.mode == InputMode::Prompt {
            let rules = &context.state.settings.rules;
            let note = if matches!(self.name.as_deref(), Some("allow" | "forbid" | "with")) {
                rules.in_plain_words().join(" ")
            } else {
                format!("use {}; the best answer {}", rules.spending(), rules.what_is_best())
            };
            context.note(&note)?;
        }
        Ok(Flow::DONE)
    }
}

/// What follows `with` in `line`. The quotes in `operators = ["+", "-"]` are the rule file's, and
/// splitting the line into words has lost them.
fn rule_key_in(line: &str) -> Option<&str> {
    let key = line.split_once("with")?.1.trim();
    let unquoted = |quote| key.strip_prefix(quote)?.rsplit_once(quote).map(|(inside, _)| inside);
    let without_comment = || key.split_once(" #").map_or(key, |(key, _)| key);
    Some(unquoted('"').or_else(|| unquoted('\'')).unwrap_or_else(without_comment))
}

/// The names that `:set` takes.
pub(crate) fn names() -> Vec<String> {
    let options = Options::augment_args(clap::Command::new("set"));
    options.get_arguments().filter_map(|option| option.get_long()).map(str::to_owned).collect()
}

fn read_option(name: &str, value: &str) -> Result<Options, Diagnostic> {
    let (name, value) = match name.split_once('=') {
        Some(pair) if value.is_empty() => pair,
        _ => (name, value.trim_start_matches('=').trim()),
    };
    let names = names();
    if name != "colour" && !names.iter().any(|known| known == name) {
        return Err(Diagnostic::usage(format!("there is no setting `{}`", excerpt(name)))
            .with_help(format!("choose from: {}", names.join(", ")))
            .suggesting(name, names.iter().map(String::as_str)));
    }
    let option = if value.is_empty() && name != "player" {
        format!("--{name}")
    } else {
        format!("--{name}={value}")
    };
    match Invocation::parse([option.into()], InputMode::Prompt)? {
        Parsed::Invocation(invocation) => Ok(invocation.options),
        _ => Err(Diagnostic::usage(format!("`{name}` cannot be set"))),
    }
}

fn table(settings: &Settings) -> Table {
    let rules = &settings.rules;
    let mut table = Table::new("Settings", ["setting", "value"]);
    for (name, value) in [
        ("rules", format!("{}: {}", rules.name, rules.spending())),
        ("use", choice_name(rules.usage)),
        ("order", choice_name(rules.order)),
        ("best", choice_name(rules.best)),
        ("notation", choice_name(settings.notation)),
        ("region", choice_name(settings.region)),
        ("format", choice_name(settings.appearance.format)),
        ("player", settings.player.clone().unwrap_or_default()),
        ("threads", settings.threads.to_string()),
        ("timeout", settings.timeout.unwrap_or_default().as_secs_f64().to_string()),
        ("color", choice_name(settings.appearance.color)),
        ("charset", choice_name(settings.appearance.charset)),
    ]
    .into_iter()
    .chain(settings.added_keys().map(|line| ("with", line.clone())))
    .chain(settings.encoding.map(|encoding| ("encoding", encoding.name().to_owned())))
    {
        table.push([Cell::Text(name.to_owned()), Cell::Text(value)]);
    }
    table
}
