//! Short sets of puzzles for a beginner: levels that each bring in one sign, and five for each day.

mod day;
mod level;
mod stars;
#[cfg(test)]
mod tests;

pub(crate) use day::Day;
pub(crate) use level::Level;
pub(crate) use stars::Stars;

use super::dice::Dice;
use crate::{
    lang::{
        budget::Budget,
        diagnostic::Diagnostic,
        number::Rational,
        rules::{RuleSet, Stock},
        sort::sort_by_key,
        syntax::Expr,
    },
    solve::search::{Options, Solver},
};

/// The signs of each of a day's puzzles, from easy to hard.
const DAILY: [Level; 5] =
    [Level::FourSigns, Level::Brackets, Level::Joining, Level::Point, Level::Factorial];
/// A daily target is drawn from this many of the easiest.
const DAILY_CHOICE: usize = 12;
const TARGETS_IN_LEVEL: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Challenge {
    Level(Level),
    Daily(Day),
}

/// One puzzle of a challenge.
#[derive(Clone, Debug)]
pub(crate) struct Goal {
    pub rules: RuleSet,
    pub target: Rational,
    /// The plainest answer, which the hints lead to.
    pub model: Expr,
}

impl Challenge {
    /// `key` is a level's, or a date such as `2027-01-31`.
    pub fn named(key: &str) -> Option<Self> {
        let level = Level::ALL.into_iter().find(|level| level.key() == key);
        level.map(Self::Level).or_else(|| Day::parse(key).map(Self::Daily))
    }

    pub fn key(self) -> String {
        match self {
            Self::Level(level) => level.key().to_owned(),
            Self::Daily(day) => day.to_string(),
        }
    }

    /// How many puzzles it has, and so how many stars it can earn.
    pub fn size(self) -> usize {
        match self {
            Self::Level(_) => TARGETS_IN_LEVEL,
            Self::Daily(_) => DAILY.len(),
        }
    }

    /// Its puzzles, cut down from the `full` puzzle that the levels lead to.
    pub fn goals(self, full: &RuleSet, budget: &Budget) -> Result<Vec<Goal>, Diagnostic> {
        match self {
            Self::Level(level) => {
                let mut goals = goals_needing(level, full, budget)?;
                goals.truncate(TARGETS_IN_LEVEL);
                Ok(goals)
            }
            Self::Daily(day) => daily(day, full, budget),
        }
    }
}

/// Each day has a digit of its own, since four 4s have too few easy targets to last.
fn daily(day: Day, full: &RuleSet, budget: &Budget) -> Result<Vec<Goal>, Diagnostic> {
    let dice = &mut Dice::seeded(day.number().unsigned_abs().into());
    let digit = 2 + dice.below(8);
    let full = &full.clone().with_stock(Stock::of_digits(&digit.to_string().repeat(4))?);
    let mut goals = Vec::new();
    for level in DAILY {
        let choice = goals_needing(level, full, budget)?;
        goals.extend(dice.pick(&choice[..choice.len().min(DAILY_CHOICE)]).cloned());
    }
    Ok(goals)
}

/// The targets that the search makes at `level` and not at the one before, easiest first.
fn goals_needing(level: Level, full: &RuleSet, budget: &Budget) -> Result<Vec<Goal>, Diagnostic> {
    let solve = |rules: &RuleSet, targets: &[Rational]| {
        Solver::new(rules).solve(targets, &Options::default(), budget)?.finished()
    };
    // A beginner expects to work up to a number, so 0 and 1 are left for the full board.
    let mut targets: Vec<Rational> = (2..=100).map(Rational::from).collect();
    if let Some(before) = level.previous() {
        let mut outcomes = solve(&before.rules(full), &targets)?.into_iter();
        targets.retain(|_| outcomes.next().is_some_and(|outcome| outcome.answer().is_none()));
    }
    let rules = level.rules(full);
    let mut goals = Vec::new();
    for (target, outcome) in targets.iter().zip(solve(&rules, &targets)?) {
        // A target that is typed as it stands, such as 44, is no puzzle.
        if let Some(answer) = outcome.answer().filter(|answer| answer.expr.root() > 0) {
            let (rules, target, model) = (rules.clone(), target.clone(), answer.expr.clone());
            goals.push(Goal { rules, target, model });
        }
    }
    sort_by_key(&mut goals, |goal| goal.model.nodes().len());
    Ok(goals)
}
