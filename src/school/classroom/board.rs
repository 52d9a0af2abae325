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

impl StoredFind {
    /// `None` if it is not right under `rules`, or its target is not needed.
    fn judged(
        &self,
        is_needed: impl Fn(&Rational) -> bool,
        rules: &RuleSet,
        budget: &Budget,
    ) -> Result<Option<(Rational, Find)>, Stop> {
        let Some(target) = Targets::parse_one(&self.target).ok().filter(is_needed) else {
            return Ok(None);
        };
        let judged = board::judge(&self.answer, &target, rules, budget);
        // An answer whose judging was cut short is not a wrong one.
        budget.check()?;
        Ok(judged.ok().map(|expr| (target, Find { name: self.name.clone(), expr })))
    }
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
        for stored in &self.finds {
            if let Some((target, find)) = stored.judged(|_| true, rules, budget)? {
                ways.entry(target).or_default().push(find);
            }
        }
        Ok(ways)
    }

    /// Credits each finder with a right answer. Gives what each adds, and how many targets are then
    /// made. Of the stored answers, only those that bear on this are judged, and each only once.
    pub fn enter(
        &mut self,
        new: &[(Rational, Find)],
        rules: &RuleSet,
        budget: &Budget,
    ) -> Result<Vec<(Novelty, usize)>, Diagnostic> {
        let wanted = HashSet::<&Rational>::from_iter(new.iter().map(|(target, _)| target));
        let mut ways: HashMap<Rational, HashMap<Option<Shape>, Find>> = HashMap::new();
        let mut names = HashMap::new();
        for stored in &self.finds {
            names.entry(name_key(&stored.name)).or_insert_with(|| stored.name.clone());
            let is_needed =
                |target: &Rational| wanted.contains(target) || !ways.contains_key(target);
            if let Some((target, find)) = stored.judged(is_needed, rules, budget)? {
                ways.entry(target).or_default().entry(board::shape(&find.expr)).or_insert(find);
            }
        }
        let mut news = Vec::new();
        for (target, Find { name, expr }) in new {
            let answer = expr.to_string();
            // Only what reads back may be reported as saved. The labels would point into `answer`.
            board::judge(&answer, target, rules, budget)
                .map_err(|error| Diagnostic::new(error.kind(), error.message()))?;
            let known = ways.entry(target.clone()).or_default();
            let count = known.len() + 1;
            let novelty = match known.entry(board::shape(expr)) {
                Entry::Occupied(same) => Novelty::Repeats(same.get().clone()),
                Entry::Vacant(free) => {
                    // A name keeps the capitals that it was first typed with.
                    let name =
                        names.entry(name_key(name)).or_insert_with(|| name.trim().to_owned());
                    free.insert(Find { name: name.clone(), expr: expr.clone() });
                    self.finds.push(StoredFind {
                        target: target.to_string(),
                        name: name.clone(),
                        answer,
                    });
                    self.puzzle = board::puzzle(rules);
                    if count == 1 { Novelty::First } else { Novelty::AnotherWay(count) }
                }
            };
            news.push((novelty, ways.len()));
        }
        Ok(news)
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
