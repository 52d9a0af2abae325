//! `rules`.

use serde_json::json;

use super::{Context, Flow, Perform, Place};
use crate::{
    console::Failure,
    render::{Cell, Format, Table, Tone, text},
    rules::{Loader, Overrides, PRESETS, RuleSet},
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
        let file = context.session.rule_file(&name)?;
        let switched = context.session.settings.switched(file.rules, context.options)?;
        match (self.show, context.place) {
            (Some(Show::Toml), _) | (None, Place::Shell) if !context.wants_json()? => {
                context.console.print_verbatim(&text::safe_lines(&file.text))?;
            }
            (Some(_), _) | (None, Place::Shell) => describe(&switched.rules, context)?,
            (None, place) => {
                if context.session.settings.overrides != Overrides::default() {
                    context.note("new rules start afresh: the digits, tiles, `use` and `best` that were set have ended")?;
                }
                if place == Place::Prompt {
                    describe(&switched.rules, context)?;
                }
                context.session.settings = switched;
            }
        }
        Ok(Flow::DONE)
    }
}

fn list(context: &mut Context<'_>) -> Result<(), Failure> {
    let mut table = Table::new("Rule sets", ["name", "spends", "description"]);
    for preset in PRESETS {
        let rules = Loader::this_year().preset(preset.name)?;
        table.push([rules.name.clone(), rules.spending(), rules.description].map(Cell::Text));
    }
    context.print_table(&table)?;
    if context.place == Place::Prompt && context.settings.format == Format::Text {
        context.console.print("\n:rules NAME switches. In force now:")?;
        describe(context.rules(), context)?;
    }
    Ok(())
}

fn describe(rules: &RuleSet, context: &mut Context<'_>) -> Result<(), Failure> {
    let mut sentences = rules.in_plain_words();
    if !rules.targets.is_empty() {
        sentences.push(format!(
            "Make {}. The best answer {}.",
            rules.targets,
            rules.what_is_best()
        ));
    }
    if context.wants_json()? {
        let allows: Vec<&str> = rules.features.keys().map(|feature| feature.key()).collect();
        return context.console.print_json(&json!({
            "name": rules.name,
            "spends": rules.spending(),
            "description": rules.description,
            "allows": allows,
            "targets": rules.targets.to_string(),
            "words": sentences,
        }));
    }
    let look = context.look();
    let heading = format!(
        "{}  {}",
        look.paint(Tone::Strong, text::safe(&rules.name)),
        text::safe(&rules.description)
    );
    context.console.print(&look.wrap("", heading.trim_end()))?;
    sentences.iter().try_for_each(|sentence| context.console.print(&look.wrap("  ", sentence)))
}
