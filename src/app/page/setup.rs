//! The choices that hold on every screen.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{app::state::Options, lang::syntax::Region};

/// Where the session finds the rules in force, if they are no preset.
pub(super) const RULE_FILE: &str = "rules-in-force.toml";

/// A preset's name, or the name and text of a rule file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize, TS)]
pub struct RuleSource {
    pub(crate) name: String,
    pub(crate) text: Option<String>,
}

impl RuleSource {
    /// What a command calls these rules, while they are in force.
    pub(crate) fn session_name(&self) -> &str {
        if self.text.is_some() { RULE_FILE } else { &self.name }
    }
}

/// What the user has chosen, for every screen.
#[derive(Clone, Debug, Default, Deserialize, TS)]
pub struct Setup {
    pub(crate) rules: RuleSource,
    /// Empty for whoever gives no name.
    pub(crate) player: String,
    /// Whether the puzzle's answers are in RPN.
    pub(crate) rpn: bool,
    #[serde(default)]
    #[ts(optional, as = "Option<_>")]
    pub(crate) region: Region,
}

impl Setup {
    /// What a session starts with.
    pub(crate) fn options(&self) -> Options {
        let rules = Some(self.rules.session_name().to_owned());
        let (player, region) = (Some(self.player.clone()), Some(self.region));
        Options { rules, player, region, ..Options::default() }
    }
}
