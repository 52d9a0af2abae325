//! Rule sets.

use serde_json::json;

use super::{Renderer, Tone, text};
use crate::{
    app::output::{Cell, Failure, Format, InputMode, Table, rules::RulesOutput},
    lang::rules::RuleSet,
};

pub(super) fn show(output: RulesOutput<'_>, out: &mut Renderer<'_>) -> Result<(), Failure> {
    match output {
        RulesOutput::Presets(presets) => list(presets, out),
        RulesOutput::Described(rules) => describe(rules, out),
        RulesOutput::Switched { rules, has_ended_overrides } => {
            if has_ended_overrides {
                out.note("new rules start afresh: the digits, tiles, `use`, `order` and `best` that were set have ended")?;
            }
            if out.mode() == InputMode::Prompt { describe(rules, out) } else { Ok(()) }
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

fn describe(rules: &RuleSet, out: &mut Renderer<'_>) -> Result<(), Failure> {
    let mut sentences = rules.in_plain_words();
    if !rules.targets.is_empty() {
        sentences.push(format!(
            "Make {}. The best answer {}.",
            rules.targets,
            rules.what_is_best()
        ));
    }
    if out.is_json() {
        let allows: Vec<&str> = rules.features.keys().map(|feature| feature.key()).collect();
        return out.print_json(&json!({
            "name": rules.name,
            "spends": rules.spending(),
            "description": rules.description,
            "allows": allows,
            "targets": rules.targets.to_string(),
            "words": sentences,
        }));
    }
    let style = out.style();
    let heading = format!(
        "{}  {}",
        style.paint(Tone::Strong, text::safe(&rules.name)),
        text::safe(&rules.description)
    );
    out.print(&style.wrap("", heading.trim_end()))?;
    sentences.iter().try_for_each(|sentence| out.print(&style.wrap("  ", sentence)))
}
