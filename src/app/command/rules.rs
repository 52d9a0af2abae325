//! `rules`.

use super::{Context, Flow, Perform};
use crate::{
    app::output::{Failure, Format, InputMode, Output, rules::RulesOutput},
    lang::rules::{Overrides, PRESETS, RuleSet},
};

/// List the rule sets, or show one; at the prompt, switch to it
///
/// In the shell, `rules NAME` prints a rule file that is ready to copy and edit. At the prompt and
/// in scripts it switches to those rules, and ends what `:set` did to the old ones.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  fours rules
  fours rules wheeler --show words
  fours rules 24 --tiles 3,3,8,8 --show words")]
pub(crate) struct Rules {
    /// A preset or a rule file
    name: Option<String>,
    /// Only show the rules, as a rule file or in plain words
    #[arg(long, value_name = "HOW")]
    show: Option<Show>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Show {
    Toml,
    Words,
}

impl Perform for Rules {
    fn run(self, context: &mut Context<'_>) -> Result<Flow, Failure> {
        let Some(name) = self.name else {
            match self.show {
                Some(_) => describe(context.rules(), context)?,
                None => list(context)?,
            }
            return Ok(Flow::DONE);
        };
        let file = context.rule_file(&name)?;
        let switched = context.state.settings.switched(file.rules, context.options)?;
        let is_json = context.settings.appearance.format == Format::Json;
        match (self.show, context.mode) {
            (Some(Show::Toml), _) | (None, InputMode::Shell) if !is_json => {
                context.require_text_or_json()?;
                context.show(Output::Document(&file.text))?;
            }
            (Some(_), _) | (None, InputMode::Shell) => describe(&switched.rules, context)?,
            (None, _) => {
                let has_ended_overrides = context.state.settings.overrides != Overrides::default();
                let rules = &switched.rules;
                context
                    .show(Output::Rules(RulesOutput::Switched { rules, has_ended_overrides }))?;
                context.state.settings = switched;
            }
        }
        Ok(Flow::DONE)
    }
}

fn list(context: &mut Context<'_>) -> Result<(), Failure> {
    let loader = context.files().loader();
    let presets: Result<Vec<_>, _> = PRESETS.iter().map(|one| loader.preset(one.name)).collect();
    context.show(Output::Rules(RulesOutput::Presets(&presets?)))
}

fn describe(rules: &RuleSet, context: &mut Context<'_>) -> Result<(), Failure> {
    context.require_text_or_json()?;
    context.show(Output::Rules(RulesOutput::Described(rules)))
}
