//! Rule sets, in words and as JSON.

use serde_json::json;

use super::RulesShown;
use crate::{
    app::{
        command::Response,
        output::{Cell, Failure, Format, InputMode, Table},
        render::{Renderer, Tone, text},
    },
    lang::rules::RuleSet,
};

impl Response for RulesShown {
    fn json(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        let rules = match self {
            Self::Described(rules) => rules,
            Self::Switched(rules) if out.mode() == InputMode::Prompt => rules,
            _ => return self.text(out),
        };
        let allows: Vec<&str> = rules.features.keys().map(|feature| feature.key()).collect();
        out.print_json(&json!({
            "name": rules.name,
            "spends": rules.spending(),
            "description": rules.description,
            "allows": allows,
            "targets": rules.targets.to_string(),
            "words": sentences(rules),
        }))
    }

    fn text(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        match self {
            Self::Presets(presets) => list(presets, out),
            Self::File(file) => file.text(out),
            Self::Switched(_) if out.mode() != InputMode::Prompt => Ok(()),
            Self::Described(rules) | Self::Switched(rules) => describe(rules, out),
        }
    }
}

fn list(presets: &[RuleSet], out: &mut Renderer<'_>) -> Result<(), Failure> {
    let mut table = Table::new("Rule sets", ["name", "spends", "description"]);
    for rules in presets {
        table.push(
            [rules.name.clone(), rules.spending(), rules.description.clone()].map(Cell::Text),
        );
    }
    out.print_table(&table)?;
    if out.mode() == InputMode::Prompt && out.format() == Format::Text {
        out.print("\n:rules NAME switches. In force now:")?;
        describe(out.rules(), out)?;
    }
    Ok(())
}

fn sentences(rules: &RuleSet) -> Vec<String> {
    let mut sentences = rules.in_plain_words();
    if !rules.targets.is_empty() {
        sentences.push(format!(
            "Make {}. The best answer {}.",
            rules.targets,
            rules.what_is_best()
        ));
    }
    sentences
}

fn describe(rules: &RuleSet, out: &mut Renderer<'_>) -> Result<(), Failure> {
    let style = out.style();
    let heading = format!(
        "{}  {}",
        style.paint(Tone::Strong, text::safe(&rules.name)),
        text::safe(&rules.description)
    );
    out.print(&style.wrap("", heading.trim_end()))?;
    sentences(rules).iter().try_for_each(|sentence| out.print(&style.wrap("  ", sentence)))
}
