//! The puzzles that a player has solved in the challenges. Each earns a star.

use std::{collections::BTreeMap, iter};

use serde::{Deserialize, Serialize};

use super::{Challenge, Day, Level};
use crate::lang::{diagnostic::Diagnostic, number::Rational, syntax::Expr, toml_file};

const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Stars {
    format: u32,
    /// By challenge and then by target: the player's first right answer.
    #[serde(default)]
    solved: BTreeMap<String, BTreeMap<String, String>>,
}

impl Default for Stars {
    fn default() -> Self {
        Self { format: FORMAT, solved: BTreeMap::new() }
    }
}

impl Stars {
    pub const NOUN: &str = "list of stars";

    pub fn from_toml(text: &str) -> Result<Self, Diagnostic> {
        toml_file::read_any_size(text, Self::NOUN, FORMAT)
    }

    pub fn earn(&mut self, challenge: Challenge, target: &Rational, answer: &Expr) {
        self.keep(challenge.key(), target.to_string(), answer.to_string());
    }

    fn keep(&mut self, key: String, target: String, answer: String) {
        self.solved.entry(key).or_default().entry(target).or_insert(answer);
    }

    pub fn absorb(&mut self, other: Self) {
        for (key, answers) in other.solved {
            answers.into_iter().for_each(|(target, answer)| self.keep(key.clone(), target, answer));
        }
    }

    pub fn answer(&self, challenge: Challenge, target: &Rational) -> Option<&str> {
        self.solved.get(&challenge.key())?.get(&target.to_string()).map(String::as_str)
    }

    pub fn earned_in(&self, challenge: Challenge) -> usize {
        self.solved.get(&challenge.key()).map_or(0, BTreeMap::len).min(challenge.size())
    }

    pub fn total(&self) -> usize {
        self.solved.values().map(BTreeMap::len).sum()
    }

    /// The first level that has a star left to earn.
    pub fn next_level(&self) -> Option<Level> {
        let is_open = |challenge: Challenge| self.earned_in(challenge) < challenge.size();
        Level::ALL.into_iter().find(|&level| is_open(Challenge::Level(level)))
    }

    /// How many days in a row have a star. A day that is not over does not break the run.
    pub fn streak(&self, today: Day) -> usize {
        let has_star = |day: &Day| self.earned_in(Challenge::Daily(*day)) > 0;
        let earlier = iter::successors(today.previous(), |day| day.previous());
        usize::from(has_star(&today)) + earlier.take_while(has_star).count()
    }
}
