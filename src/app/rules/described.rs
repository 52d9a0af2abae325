//! A rule set in plain words.

use serde::Serialize;

use crate::{
    app::{
        command::Response,
        output::Failure,
        render::{Renderer, Tone, text},
    },
    lang::rules::RuleSet,
};

#[derive(Serialize)]
pub(super) struct Described<'a> {
    name: &'a str,
    spends: String,
    description: &'a str,
    allows: Vec<&'static str>,
    targets: String,
    words: Vec<String>,
}

impl<'a> Described<'a> {
    pub fn new(rules: &'a RuleSet) -> Self {
        let (mut words, targets) = (rules.in_plain_words(), rules.targets.to_string());
        if !rules.targets.is_empty() {
            words.push(format!("Make {targets}. The best answer {}.", rules.what_is_best()));
        }
        Self {
            name: &rules.name,
            spends: rules.spending(),
            description: &rules.description,
            allows: rules.features.keys().map(|feature| feature.key()).collect(),
            targets,
            words,
        }
    }
}

impl Response for Described<'_> {
    fn text(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        let style = out.style();
        let name = style.paint(Tone::Strong, text::safe(self.name));
        out.print(&style.wrap("", format!("{name}  {}", text::safe(self.description)).trim_end()))?;
        self.words.iter().try_for_each(|sentence| out.print(&style.wrap("  ", sentence)))
    }
}
