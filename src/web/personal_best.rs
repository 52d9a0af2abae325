//! A player's best scores in the four numbers game.

use std::{collections::BTreeMap, path::Path};

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{
    engine::Engine,
    view::{Problem, reply},
};
use crate::{
    app::storage::{Store, Stored},
    lang::{diagnostic::Diagnostic, toml_file},
};

/// It stands beside the player's progress in the lessons.
pub(super) const FILE: &str = "four-numbers.toml";
const FORMAT: u32 = 1;

#[derive(Clone, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PersonalBests {
    format: u32,
    /// By the number of corners.
    best: BTreeMap<String, PersonalBest>,
}

#[derive(Clone, PartialEq, Deserialize, Serialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct PersonalBest {
    steps: u32,
    start: String,
}

impl PersonalBests {
    /// Says whether `game` beats the best so far.
    fn enter(&mut self, corners: String, game: PersonalBest) -> bool {
        let is_better = game.steps > self.best.get(&corners).map_or(0, |best| best.steps);
        if is_better {
            self.best.insert(corners, game);
        }
        is_better
    }
}

impl Default for PersonalBests {
    fn default() -> Self {
        Self { format: FORMAT, best: BTreeMap::new() }
    }
}

impl Stored for PersonalBests {
    const NOUN: &str = "list of personal bests";
    const COMMAND: Option<&str> = None;

    fn read(text: &str) -> Result<Self, Diagnostic> {
        toml_file::read_any_size(text, Self::NOUN, FORMAT)
    }

    fn write(&self) -> Result<String, Diagnostic> {
        toml::to_string(self).map_err(|error| Diagnostic::file(error.to_string()))
    }

    fn merge(&mut self, other: Self) {
        other.best.into_iter().for_each(|(corners, game)| _ = self.enter(corners, game));
    }
}

#[wasm_bindgen]
impl Engine {
    /// The player's best game with this many corners.
    #[wasm_bindgen(js_name = personalBest)]
    pub fn personal_best(&self, corners: usize) -> Result<Option<Ts<PersonalBest>>, Problem> {
        let mut bests = self.personal_bests(self.player()?.folder()).load()?;
        bests.best.remove(&corners.to_string()).map(reply).transpose()
    }

    /// Keeps the game if it is the player's best, and says whether it is.
    #[wasm_bindgen(js_name = enterScore)]
    pub fn enter_score(&mut self, start: Vec<String>, steps: u32) -> Result<bool, Problem> {
        let game = PersonalBest { steps, start: start.join(", ") };
        let is_best = self
            .personal_bests(self.player()?.folder())
            .update(&self.budget(), |bests| Ok(bests.enter(start.len().to_string(), game)))?;
        self.publish_files();
        Ok(is_best)
    }
}

impl Engine {
    /// `folder` is a player's.
    pub(super) fn personal_bests(&self, folder: &Path) -> Store<'_, PersonalBests> {
        Store::at(&self.host, folder.join(FILE))
    }
}
