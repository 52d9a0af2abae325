//! The class board: the answers that a class has found to one puzzle, and who found each.
//!
//! Like a player's board it stores text and no verdicts, and judges each answer again when it is shown.

use std::collections::{BTreeMap, HashMap, HashSet, hash_map::Entry};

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
    solve::search::Shape,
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
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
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
            let judged = board::stored_answer(answer, &target, rules, budget);
            // An answer whose judging was cut short is not a wrong one.
            budget.check()?;
            if let Ok(expr) = judged {
                ways.entry(target).or_default().push(Find { name: name.clone(), expr });
            }
        }
        Ok(ways)
    }

    /// Takes down the answer that [`Self::ways`] gave as `infix`. False if there is none.
    pub fn remove(&mut self, infix: &str) -> bool {
        self.finds.extract_if(.., |find| find.answer == infix).count() > 0
    }

    /// Adds the answers that only `other` has.
    pub fn absorb(&mut self, other: Self) {
        let mut known = HashSet::<String>::from_iter(self.finds.iter().map(|it| it.answer.clone()));
        self.finds.extend(other.finds.into_iter().filter(|find| known.insert(find.answer.clone())));
        self.puzzle = other.puzzle;
    }
}

/// A board that answers are being added to. It is judged once, and a new answer is added to the end
/// of its text, so the thousandth costs no more than the first.
pub(crate) struct OpenClassBoard {
    rules: RuleSet,
    text: String,
    ways: HashMap<Rational, HashMap<Option<Shape>, Find>>,
    /// Each finder's name as it was first typed, by its key.
    names: HashMap<String, String>,
}

impl OpenClassBoard {
    pub fn new(stored: ClassBoard, rules: &RuleSet, budget: &Budget) -> Result<Self, Stop> {
        let by_shape = |finds: Vec<Find>| {
            finds.into_iter().rev().map(|it| (board::shape(&it.expr), it)).collect()
        };
        let ways = stored
            .ways(rules, budget)?
            .into_iter()
            .map(|(target, finds)| (target, by_shape(finds)));
        let names =
            stored.finds.iter().rev().map(|it| (name_key(&it.name), it.name.clone())).collect();
        let text = ClassBoard { puzzle: board::puzzle(rules), ..stored }.to_toml();
        Ok(Self { rules: rules.clone(), text, ways: ways.collect(), names })
    }

    /// The board as TOML.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether it is what `stored` holds, judged under `rules`.
    pub fn is(&self, stored: &[u8], rules: &RuleSet) -> bool {
        self.text.as_bytes() == stored && self.rules == *rules
    }

    /// How many targets have been made.
    pub fn solved(&self) -> usize {
        self.ways.len()
    }

    /// Credits a finder with a right answer.
    pub fn enter(
        &mut self,
        target: &Rational,
        find: &Find,
        budget: &Budget,
    ) -> Result<Novelty, Diagnostic> {
        let (Find { name, expr }, answer) = (find, find.expr.to_string());
        // Only what reads back may be reported as saved. The labels would point into `answer`.
        board::stored_answer(&answer, target, &self.rules, budget)
            .map_err(|error| Diagnostic::new(error.kind(), error.message()))?;
        let known = self.ways.entry(target.clone()).or_default();
        let count = known.len() + 1;
        let free = match known.entry(board::shape(expr)) {
            Entry::Occupied(same) => return Ok(Novelty::Repeats(same.get().clone())),
            Entry::Vacant(free) => free,
        };
        let name = self.names.entry(name_key(name)).or_insert_with(|| name.clone()).clone();
        free.insert(Find { name: name.clone(), expr: expr.clone() });
        let table = toml::to_string(&StoredFind { target: target.to_string(), name, answer });
        self.text.extend(["\n[[found]]\n", &table.expect("it holds only text")]);
        Ok(if count == 1 { Novelty::First } else { Novelty::AnotherWay(count) })
    }
}
