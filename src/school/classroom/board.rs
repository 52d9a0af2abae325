//! The class board: the answers that a class has found to one puzzle, and who found each.
//!
//! Like a player's board it stores text and no verdicts, and judges each answer again when it is shown.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::names::name_key;
use crate::{
    lang::{
        budget::{Budget, Stop},
        diagnostic::Diagnostic,
        number::Rational,
        rules::{RuleSet, Targets},
        syntax::Expr,
        toml_file,
    },
    school::teach::board,
};

const FORMAT: u32 = 1;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct ClassBoard {
    /// The puzzle in words, for whoever reads the file.
    puzzle: String,
    /// Oldest first.
    finds: Vec<StoredFind>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredFind {
    target: String,
    name: String,
    answer: String,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct BoardFile {
    format: u32,
    puzzle: String,
    #[serde(default)]
    found: Vec<StoredFind>,
}

/// An answer that counts under the rules in force.
#[derive(Clone, Debug)]
pub(crate) struct Find {
    pub name: String,
    pub expr: Expr,
}

/// What a right answer adds to the board.
#[derive(Debug)]
pub(crate) enum Novelty {
    First,
    /// The target's way with this number.
    AnotherWay(usize),
    /// It only rearranges this one, and is not stored.
    Repeats(Find),
}

impl ClassBoard {
    pub fn from_toml(text: &str) -> Result<Self, Diagnostic> {
        let BoardFile { puzzle, found, .. } =
            toml_file::read_any_size(text, "class board", FORMAT)?;
        found.iter().try_for_each(|find| Targets::parse_one(&find.target).map(drop))?;
        Ok(Self { puzzle, finds: found })
    }

    pub fn to_toml(&self) -> String {
        let Self { puzzle, finds: found } = self.clone();
        toml::to_string(&BoardFile { format: FORMAT, puzzle, found }).expect("it holds only text")
    }

    /// The ways to each target that has been made, oldest first.
    pub fn ways(
        &self,
        rules: &RuleSet,
        budget: &Budget,
    ) -> Result<BTreeMap<Rational, Vec<Find>>, Stop> {
        let mut ways: BTreeMap<Rational, Vec<Find>> = BTreeMap::new();
        for StoredFind { target, name, answer } in &self.finds {
            let Ok(target) = Targets::parse_one(target) else { continue };
            let judged = board::judge(answer, &target, rules, budget);
            // An answer whose judging was cut short is not a wrong one.
            budget.check()?;
            if let Ok(expr) = judged {
                ways.entry(target).or_default().push(Find { name: name.clone(), expr });
            }
        }
        Ok(ways)
    }

    /// Credits `name` with a right answer. Gives what it adds, and how many targets are now made.
    pub fn enter(
        &mut self,
        name: &str,
        target: &Rational,
        expr: &Expr,
        rules: &RuleSet,
        budget: &Budget,
    ) -> Result<(Novelty, usize), Diagnostic> {
        let answer = expr.to_string();
        // Only what reads back may be reported as saved. The labels would point into `answer`.
        board::judge(&answer, target, rules, budget)
            .map_err(|error| Diagnostic::new(error.kind(), error.message()))?;
        let mut ways = self.ways(rules, budget)?;
        let earlier = ways.remove(target).unwrap_or_default();
        let (count, solved) = (earlier.len() + 1, ways.len() + 1);
        if let Some(same) =
            earlier.into_iter().find(|find| board::shape(&find.expr) == board::shape(expr))
        {
            return Ok((Novelty::Repeats(same), solved));
        }
        // A name keeps the capitals that it was first typed with.
        let known = self.finds.iter().find(|find| name_key(&find.name) == name_key(name));
        let name = known.map_or(name.trim(), |find| &find.name).to_owned();
        self.finds.push(StoredFind { target: target.to_string(), name, answer });
        self.puzzle = board::puzzle(rules);
        Ok((if count == 1 { Novelty::First } else { Novelty::AnotherWay(count) }, solved))
    }

    /// Takes down the answer that [`Self::ways`] gave as `infix`. False if there is none.
    pub fn remove(&mut self, infix: &str) -> bool {
        self.finds.extract_if(.., |find| find.answer == infix).count() > 0
    }

    /// Adds the answers that only `other` has.
    pub fn absorb(&mut self, other: Self) {
        for find in other.finds {
            if self.finds.iter().all(|ours| ours.answer != find.answer) {
                self.finds.push(find);
            }
        }
        self.puzzle = other.puzzle;
    }
}
