//! `rules`: lists, describes and switches rule sets.

mod described;
#[cfg(any(test, feature = "web"))]
pub(crate) mod page;

use described::Described;

use crate::{
    app::{
        command::{Command, Context, Flow},
        output::{Cell, Document, Failure, Format, InputMode, Table},
        state::Settings,
    },
    lang::rules::PRESETS,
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

impl Command for Rules {
    type Response = Flow;

    fn run(self, context: &mut Context<'_>) -> Result<Flow, Failure> {
        match (&self.name, self.show) {
            (None, None) => list(context),
            (None, Some(_)) => self.show(&context.settings.clone(), None, context),
            (Some(name), _) => {
                let file = context.rule_file(name)?;
                let settings = context.state.settings.switched(file.rules, context.options)?;
                if self.show.is_none() && context.mode != InputMode::Shell {
                    switch(settings, context)
                } else {
                    self.show(&settings, Some(&file.text), context)
                }
            }
        }?;
        Ok(Flow::DONE)
    }
}

impl Rules {
    /// `text` is that of the rules' file.
    fn show(
        &self,
        settings: &Settings,
        text: Option<&str>,
        context: &mut Context<'_>,
    ) -> Result<(), Failure> {
        context.require_text_or_json()?;
        if self.show == Some(Show::Words) || context.settings.appearance.format == Format::Json {
            return context.show(&Described::new(&settings.rules));
        }
        // The file as it was written has its comments, but not what options have changed.
        let text = text.filter(|_| !settings.has_changed_rules());
        context.show(&Document(text.map_or_else(|| settings.rules.as_rule_file(), Into::into)))
    }
}

fn list(context: &mut Context<'_>) -> Result<(), Failure> {
    let mut table = Table::new("Rule sets", ["name", "spends", "description"]);
    for preset in PRESETS {
        let rules = context.files().loader().preset(preset.name)?;
        table.push([rules.name.clone(), rules.spending(), rules.description].map(Cell::Text));
    }
    context.show(&table)?;
    if context.mode == InputMode::Prompt && context.settings.appearance.format == Format::Text {
        context.show(&Document("\n:rules NAME switches. In force now:".to_owned()))?;
        context.show(&Described::new(context.rules()))?;
    }
    Ok(())
}

fn switch(settings: Settings, context: &mut Context<'_>) -> Result<(), Failure> {
    if context.state.settings.has_changed_rules() {
        context.note("new rules start afresh: what was set for the old ones has ended")?;
    }
    if context.mode == InputMode::Prompt {
        context.show(&Described::new(&settings.rules))?;
    }
    context.state.settings = settings;
    Ok(())
}
