//! Rule sets, as the page shows them.

use std::path::Path;

use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::{
    engine::{Engine, RuleSource},
    keypad::{self, Key},
    view::{Problem, Reply, reply},
};
use crate::{
    app::{render::text::capitalised, storage::decode},
    lang::{
        diagnostic::excerpt,
        rules::{Best, PRESETS, RuleSet, Stock},
    },
};

#[derive(Clone, Serialize, Tsify)]
pub struct RulesView {
    name: String,
    title: String,
    /// To follow "Make".
    goal: String,
    /// To follow "Use".
    spending: String,
    sentences: Vec<String>,
    /// As a list, such as `0..100`.
    targets: String,
    /// Which answer wins, in a word or two.
    best: &'static str,
    pieces: Vec<String>,
    dealt: Dealt,
    keys: Vec<Key>,
}

/// What the pieces look like.
#[derive(Clone, Copy, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
enum Dealt {
    Digits,
    Tiles,
    Cards,
}

#[derive(Serialize, Tsify)]
pub struct Presets(Vec<PresetEntry>);

#[derive(Serialize, Tsify)]
struct PresetEntry {
    name: String,
    title: String,
    description: String,
}

impl RulesView {
    pub(super) fn new(rules: &RuleSet) -> Self {
        const KING: u64 = 13;
        let targets = rules.targets.to_vec();
        let goal = match (targets.as_slice(), rules.targets.run_count()) {
            ([], _) => "any number you like".to_owned(),
            ([only], _) => only.to_string(),
            ([first, .., last], 1) => format!("the numbers from {first} to {last}"),
            _ => format!("the numbers {}", targets_in_words(&rules.targets.to_string())),
        };
        let dealt = match &rules.stock {
            Stock::Tiles(tiles) if tiles.len() <= 5 && tiles.iter().all(|&it| it <= KING) => {
                Dealt::Cards
            }
            Stock::Tiles(_) => Dealt::Tiles,
            _ => Dealt::Digits,
        };
        Self {
            name: rules.name.clone(),
            title: title(rules),
            goal,
            spending: rules.spending(),
            sentences: rules.in_plain_words(),
            targets: rules.targets.to_string(),
            best: match rules.best {
                Best::Shortest => "Shortest",
                Best::FewestDigits => "Fewest numbers",
                Best::Purest => "Lowest level",
                Best::InOrder => "In order",
                Best::Plainest => "Plainest",
            },
            pieces: keypad::pieces(rules).iter().map(u64::to_string).collect(),
            dealt,
            keys: keypad::keys(rules),
        }
    }
}

/// `1..5,9` as "1 to 5, 9", cut short if it is long.
pub(super) fn targets_in_words(list: &str) -> String {
    excerpt(&list.replace("..", " to ").replace(',', ", "))
}

pub(super) fn title(rules: &RuleSet) -> String {
    match rules.name.as_str() {
        "classic" => "Four fours".to_owned(),
        "24" => "The 24 game".to_owned(),
        name => capitalised(&excerpt(name).replace('-', " ")),
    }
}

#[wasm_bindgen]
impl Engine {
    /// The rules in force.
    #[wasm_bindgen(js_name = rules)]
    pub fn rules_view(&self) -> Reply<RulesView> {
        reply(RulesView::new(&self.rules()))
    }

    /// The built-in rule sets.
    pub fn presets(&self) -> Reply<Presets> {
        let mut entries = Vec::new();
        for preset in PRESETS {
            let rules = self.loader().preset(preset.name)?;
            let title = title(&rules);
            entries.push(PresetEntry { title, name: rules.name, description: rules.description });
        }
        reply(Presets(entries))
    }

    /// The rules in a file that the user has opened.
    #[wasm_bindgen(js_name = readRules)]
    pub fn read_rules(&self, file_name: &str, bytes: &[u8]) -> Reply<RuleSource> {
        let name = Path::new(file_name).file_stem().unwrap_or_default().to_string_lossy().into();
        let text = Some(self.decode_text(file_name, bytes)?);
        let rules = self.load_rules(&RuleSource { name, text })?;
        reply(RuleSource { text: Some(rules.as_rule_file()), name: rules.name })
    }

    /// The text of a file that the user has opened.
    #[wasm_bindgen(js_name = decodeText)]
    pub fn decode_text(&self, file_name: &str, bytes: &[u8]) -> Result<String, Problem> {
        Ok(decode(bytes, Path::new(file_name), None)?.text)
    }
}
