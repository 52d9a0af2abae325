//! The built-in rule files.

use super::error::RulesError;
use crate::lang::diagnostic::Diagnostic;

/// A rule file that is built in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Preset {
    pub name: &'static str,
    pub text: &'static str,
}

macro_rules! presets {
    ($($name:literal),*) => {
        [$(Preset { name: $name, text: include_str!(concat!("presets/", $name, ".toml")) }),*]
    };
}

pub(crate) const PRESETS: [Preset; 13] = presets![
    "classic",
    "blog-original",
    "blog-revised",
    "basic",
    "wheeler",
    "year-game",
    "tchisla",
    "24",
    "countdown",
    "school",
    "sequential",
    "friedman",
    "free"
];

impl Preset {
    pub fn named(name: &str) -> Result<Self, Diagnostic> {
        let found = PRESETS.into_iter().find(|preset| preset.name.eq_ignore_ascii_case(name));
        found.ok_or_else(|| RulesError::UnknownPreset(name).into())
    }
}
