//! Rule sets.

use crate::lang::rules::RuleSet;

pub(crate) enum RulesOutput<'a> {
    Presets(&'a [RuleSet]),
    /// One rule set, in plain words.
    Described(&'a RuleSet),
    /// The rules that a switch has put in force.
    Switched {
        rules: &'a RuleSet,
        has_ended_overrides: bool,
    },
}
