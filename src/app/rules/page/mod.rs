//! The Rules screen: the rules in force, a form that changes them, and a player's own rule sets.

mod change;
mod form;
pub(crate) mod keypad;
mod own;
#[cfg(test)]
mod tests;
mod view;

pub(crate) use change::ChangeRules;
pub(crate) use form::GetRulesForm;
pub(crate) use own::{KeepRules, ListRules, OpenRules, RemoveRules, keep};
pub(crate) use view::{GetRules, RulesView, targets_in_words, title};
