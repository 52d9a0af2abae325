//! Rule sets, as the page shows them.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::keypad::{self, Key};
use crate::{
    app::{
        page::{Page, PageCall, Problem, sentence},
        render::text::capitalised,
    },
    lang::{
        diagnostic::excerpt,
        rules::{Best, RuleSet, Stock},
    },
};

#[derive(Clone, Serialize, TS)]
pub(crate) struct RulesView {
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
#[derive(Clone, Copy, Serialize, TS)]
#[serde(rename_all = "lowercase")]
enum Dealt {
    Digits,
    Tiles,
    Cards,
}

impl RulesView {
    pub(crate) fn new(rules: &RuleSet) -> Self {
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
            sentences: rules.in_plain_words().iter().map(|words| sentence(words)).collect(),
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
pub(crate) fn targets_in_words(list: &str) -> String {
    excerpt(&list.replace("..", " to ").replace(',', ", "))
}

pub(crate) fn title(rules: &RuleSet) -> String {
    match rules.name.as_str() {
        "classic" => "Four fours".to_owned(),
        "24" => "The 24 game".to_owned(),
        name => capitalised(&excerpt(name).replace('-', " ")),
    }
}

/// Gives the rules in force.
#[derive(Deserialize, TS)]
pub(crate) struct GetRules {}

impl PageCall for GetRules {
    type Reply = RulesView;

    fn call(self, page: &mut Page) -> Result<RulesView, Problem> {
        Ok(RulesView::new(&page.rules()))
    }
}
