//! The skills that make up the order of operations, and questions that practise each.
//!
//! A question starts as a pattern such as `d/s*s`. Numbers are drawn for it until every step is
//! whole, and until the misconception that it is to catch gives a value that no other does:
//! `24/4*2` is 12, and only multiplying first gives 3.

mod pattern;
#[cfg(test)]
mod tests;

use std::fmt;

use pattern::Pattern;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::dice::Dice;
use crate::lang::syntax::{Expr, Region, misreading::Misconception};

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    clap::ValueEnum,
    Deserialize,
    Serialize,
    TS,
)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Skill {
    /// 3 + 4 × 2
    TwoOperations,
    /// 12 ÷ 2 × 3 and 9 − 4 + 3
    EqualPriority,
    /// (3 + 4) × 2
    Brackets,
    /// 2 × (15 − (3 + 4))
    NestedBrackets,
    /// 5 + 3²
    Powers,
    /// √(9 + 16)
    Roots,
    /// −3² + 20
    Negatives,
    /// 8 + 4 over 3
    FractionBars,
    /// 3 4 2 × +
    Rpn,
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    clap::ValueEnum,
    Deserialize,
    Serialize,
    TS,
)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Difficulty {
    Easy,
    #[default]
    Medium,
    Hard,
}

impl Difficulty {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// How hard a question is: in how many steps it has, and in how large its numbers are.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Level {
    pub length: Difficulty,
    pub numbers: Difficulty,
}

impl From<Difficulty> for Level {
    fn from(difficulty: Difficulty) -> Self {
        Self { length: difficulty, numbers: difficulty }
    }
}

impl Skill {
    /// In the order that they are taught.
    pub const ALL: [Self; 9] = [
        Self::TwoOperations,
        Self::EqualPriority,
        Self::Brackets,
        Self::NestedBrackets,
        Self::Powers,
        Self::Roots,
        Self::Negatives,
        Self::FractionBars,
        Self::Rpn,
    ];

    /// Its name in options, JSON and files.
    pub fn key(self) -> &'static str {
        self.words().0
    }

    pub fn title(self) -> String {
        Region::current().terms(self.words().1).into_owned()
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::TwoOperations => ("two-operations", "Two operations"),
            Self::EqualPriority => ("equal-priority", "Equal priority"),
            Self::Brackets => ("brackets", "Brackets"),
            Self::NestedBrackets => ("nested-brackets", "Nested brackets"),
            Self::Powers => ("powers", "Powers"),
            Self::Roots => ("roots", "Roots"),
            Self::Negatives => ("negatives", "Negative numbers"),
            Self::FractionBars => ("fraction-bars", "Fraction bars"),
            Self::Rpn => ("rpn", "Reverse Polish notation"),
        }
    }

    /// What a pupil who lacks it is likely to believe.
    pub fn misconceptions(self) -> &'static [Misconception] {
        use Misconception::*;
        match self {
            Self::TwoOperations => &[LeftToRight],
            Self::EqualPriority => &[MultiplyFirst, AddFirst],
            Self::Brackets | Self::NestedBrackets | Self::FractionBars => &[IgnoresBrackets],
            Self::Powers => &[PowerAsProduct],
            Self::Roots => &[RootTooShort],
            Self::Negatives => &[MinusFirst],
            Self::Rpn => &[],
        }
    }

    /// The first skill whose questions catch `misconception`.
    pub fn against(misconception: Misconception) -> Option<Self> {
        Self::ALL.into_iter().find(|skill| skill.misconceptions().contains(&misconception))
    }

    /// A question. It catches one of the skill's misconceptions, if its pattern can.
    pub fn draw(self, level: impl Into<Level>, dice: &mut Dice) -> Expr {
        let level = level.into();
        let patterns = Pattern::all(self, level.length);
        let pattern = &patterns[dice.below(patterns.len())];
        let caught = self.misconceptions().iter().copied().find(|&it| pattern.can_catch(it));
        pattern.draw(caught, level.numbers, dice)
    }

    /// A question on which `misconception` gives a wrong value that points to it alone. `None` if
    /// the skill has no such question.
    pub fn catching(
        self,
        misconception: Misconception,
        level: impl Into<Level>,
        dice: &mut Dice,
    ) -> Option<Expr> {
        let level = level.into();
        let patterns = Vec::from_iter(self.patterns_catching(misconception, level));
        Some(dice.pick(&patterns)?.draw(Some(misconception), level.numbers, dice))
    }

    /// The same, but always of one pattern, so that two check-ups differ only in their numbers.
    pub fn testing(
        self,
        misconception: Misconception,
        level: Level,
        dice: &mut Dice,
    ) -> Option<Expr> {
        let pattern = self.patterns_catching(misconception, level).next()?;
        Some(pattern.draw(Some(misconception), level.numbers, dice))
    }

    fn patterns_catching(
        self,
        misconception: Misconception,
        level: Level,
    ) -> impl Iterator<Item = &'static Pattern> {
        let is_own = self.misconceptions().contains(&misconception);
        let patterns = Pattern::all(self, level.length).iter();
        patterns.filter(move |pattern| is_own && pattern.can_catch(misconception))
    }
}

impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.key())
    }
}
