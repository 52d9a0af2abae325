//! `rules`: lists, describes and switches rule sets.

#[cfg(feature = "web")]
pub(crate) mod page;
mod text;

use std::sync::Arc;

use crate::{
    app::{
        command::{Command, Context, Document},
        output::{Failure, Format, InputMode},
    },
    lang::rules::{PRESETS, RuleSet},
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

pub(crate) enum RulesShown {
    Presets(Vec<RuleSet>),
    /// One rule set, in plain words.
    Described(Arc<RuleSet>),
    File(Document),
    /// The rules that are now in force.
    Switched(Arc<RuleSet>),
}

impl Command for Rules {
    type Response = RulesShown;

    fn run(self, context: &mut Context<'_>) -> Result<RulesShown, Failure> {
        let (settings, text) = match (&self.name, self.show) {
            (None, None) => {
                let loader = context.files().loader();
                let presets = PRESETS.iter().map(|preset| loader.preset(preset.name));
                return Ok(RulesShown::Presets(presets.collect::<Result<_, _>>()?));
            }
            (None, Some(_)) => (context.settings.clone(), None),
            (Some(name), _) => {
                let file = context.rule_file(name)?;
                (context.state.settings.switched(file.rules, context.options)?, Some(file.text))
            }
        };
        let rules = Arc::clone(&settings.rules);
        if self.show.is_none() && context.mode != InputMode::Shell {
            if context.state.settings.has_changed_rules() {
                context.note("new rules start afresh: what was set for the old ones has ended")?;
            }
            context.state.settings = settings;
            return Ok(RulesShown::Switched(rules));
        }
        context.require_text_or_json()?;
        if self.show == Some(Show::Words) || context.settings.appearance.format == Format::Json {
            return Ok(RulesShown::Described(rules));
        }
        // The file as it was written has its comments, but not what options have changed.
        let text = text.filter(|_| !settings.has_changed_rules());
        Ok(RulesShown::File(Document(text.map_or_else(|| rules.as_rule_file(), Into::into))))
    }
}
