//! The built-in rule files.

use std::sync::LazyLock;

use super::{Feature, Loader, RuleSet};
use crate::diagnostic::{Diagnostic, excerpt};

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

pub(crate) const PRESETS: [Preset; 10] = presets![
    "classic",
    "blog-original",
    "blog-revised",
    "basic",
    "wheeler",
    "year-game",
    "tchisla",
    "24",
    "countdown",
    "free"
];

impl Preset {
    pub fn named(name: &str) -> Result<Self, Diagnostic> {
        let found = PRESETS.into_iter().find(|preset| preset.name.eq_ignore_ascii_case(name));
        found.ok_or_else(|| {
            let names = PRESETS.map(|preset| preset.name);
            Diagnostic::usage(format!("there is no rule set called `{}`", excerpt(name)))
                .with_help(format!("choose a .toml file, or one of: {}", names.join(", ")))
                .suggesting(name, names)
        })
    }

    /// The name of the first preset that allows `feature`.
    pub fn first_with(feature: Feature) -> &'static str {
        static ALLOWED: LazyLock<Vec<RuleSet>> = LazyLock::new(|| {
            // The year only picks digits, which do not matter here.
            let loader = Loader { year: 2000 };
            PRESETS.iter().filter_map(|preset| loader.preset(preset.name).ok()).collect()
        });
        ALLOWED.iter().find(|rules| rules.allows(feature)).map_or("free", |rules| &rules.name)
    }
}
