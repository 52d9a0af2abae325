//! A player's best scores in the four numbers game.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    app::{
        page::{Page, PageCall, Problem},
        storage::{Store, Stored},
    },
    lang::{diagnostic::Diagnostic, toml_file},
};

/// It stands beside the player's progress in the lessons.
pub(crate) const FILE: &str = "four-numbers.toml";
const FORMAT: u32 = 1;

#[derive(Clone, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PersonalBests {
    format: u32,
    /// By the number of corners.
    best: BTreeMap<String, PersonalBest>,
}

#[derive(Clone, PartialEq, Deserialize, Serialize, TS)]
#[serde(deny_unknown_fields)]
pub(crate) struct PersonalBest {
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
        toml_file::write(self)
    }

    fn merge(&mut self, other: Self) {
        other.best.into_iter().for_each(|(corners, game)| _ = self.enter(corners, game));
    }
}

/// The player's best game with this many corners.
#[derive(Deserialize, TS)]
pub(crate) struct ShowPersonalBest {
    corners: usize,
}

impl PageCall for ShowPersonalBest {
    type Reply = Option<PersonalBest>;

    fn call(self, page: &mut Page) -> Result<Option<PersonalBest>, Problem> {
        Ok(store(page)?.load()?.best.remove(&self.corners.to_string()))
    }
}

/// Keeps a game if it is the player's best, and says whether it is.
#[derive(Deserialize, TS)]
pub(crate) struct EnterScore {
    start: Vec<String>,
    steps: u32,
}

impl PageCall for EnterScore {
    type Reply = bool;

    fn call(self, page: &mut Page) -> Result<bool, Problem> {
        let game = PersonalBest { steps: self.steps, start: self.start.join(", ") };
        Ok(store(page)?
            .update(&page.budget(), |bests| Ok(bests.enter(self.start.len().to_string(), game)))?)
    }
}

fn store(page: &Page) -> Result<Store<'_, PersonalBests>, Problem> {
    Ok(Store::at(&page.host, page.player()?.folder().join(FILE)))
}
