//! The page's levels and daily puzzles, and the stars that they earn.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    app::{
        answer::{self, Preview, PreviewAnswer},
        page::{Formula, Page, PageCall, Problem},
        rules::page::RulesView,
        storage::{Store, Stored},
    },
    lang::{
        answer::Puzzle,
        diagnostic::{Diagnostic, Message},
        rules::{RuleSet, Targets},
        syntax::Reader,
        toml_file,
    },
    school::teach::{
        challenge::{Challenge, Day, Goal, Level, Stars},
        hint::clues,
    },
};

/// It stands beside the player's progress in the lessons.
pub(crate) const FILE: &str = "stars.toml";
/// The preset that the levels lead to. Their answers go on its board.
const FULL_PUZZLE: &str = "classic";

impl Stored for Stars {
    const NOUN: &str = Self::NOUN;
    const COMMAND: Option<&str> = None;

    fn read(text: &str) -> Result<Self, Diagnostic> {
        Self::from_toml(text)
    }

    fn write(&self) -> Result<String, Diagnostic> {
        toml_file::write(self)
    }

    fn merge(&mut self, other: Self) {
        self.absorb(other);
    }
}

/// The player's stars. `today` is a date such as `2027-01-31`.
#[derive(Deserialize, TS)]
pub(crate) struct ShowStars {
    today: String,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct StarsView {
    levels: Vec<ChallengeSummary>,
    daily: ChallengeSummary,
    /// The key of the first level that is not finished.
    next_level: Option<&'static str>,
    total: usize,
    streak: usize,
    /// Whether the player has no star and no board.
    is_newcomer: bool,
}

#[derive(Serialize, TS)]
struct ChallengeSummary {
    key: String,
    title: Message,
    sign: Option<Message>,
    stars: usize,
    of: usize,
}

impl ChallengeSummary {
    fn new(challenge: Challenge, stars: &Stars) -> Self {
        let (title, sign) = match challenge {
            Challenge::Level(level) => (level.title(), Some(level.sign())),
            Challenge::Daily(_) => ("Daily puzzles".into(), None),
        };
        let (key, of) = (challenge.key(), challenge.size());
        Self { key, title, sign, stars: stars.earned_in(challenge), of }
    }
}

impl PageCall for ShowStars {
    type Reply = StarsView;

    fn call(self, page: &mut Page) -> Result<StarsView, Problem> {
        let today = Day::parse(&self.today)
            .ok_or_else(|| Problem::new("The date on this device cannot be read."))?;
        let stars = &store(page)?.load()?;
        let summary = |level| ChallengeSummary::new(Challenge::Level(level), stars);
        Ok(StarsView {
            levels: Level::ALL.map(summary).into(),
            daily: ChallengeSummary::new(Challenge::Daily(today), stars),
            next_level: stars.next_level().map(Level::key),
            total: stars.total(),
            streak: stars.streak(today),
            is_newcomer: stars.total() == 0 && page.player()?.boards()?.is_empty(),
        })
    }
}

/// A level, or the puzzles of a date.
#[derive(Deserialize, TS)]
pub(crate) struct ShowChallenge {
    key: String,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ChallengeView {
    summary: ChallengeSummary,
    /// A level's number, from 1.
    number: Option<usize>,
    example: Option<Message>,
    goals: Vec<GoalView>,
    next_level: Option<&'static str>,
}

#[derive(Serialize, TS)]
struct GoalView {
    target: String,
    rules: RulesView,
    hints: Vec<Message>,
    /// The player's own.
    answer: Option<Formula>,
}

impl PageCall for ShowChallenge {
    type Reply = ChallengeView;

    fn call(self, page: &mut Page) -> Result<ChallengeView, Problem> {
        let (challenge, goals) = open(&self.key, page)?;
        let (stars, budget) = (&store(page)?.load()?, &page.budget());
        let view = |Goal { rules, target, model }: &Goal| {
            let stored = stars.answer(challenge, target);
            let answer = stored.and_then(|text| Reader::new(rules.dialect()).expression(text).ok());
            GoalView {
                target: target.to_string(),
                rules: RulesView::new(rules),
                hints: clues(model, &[], rules, budget).into(),
                answer: answer.map(|answer| Formula::new(&answer.expr, rules)),
            }
        };
        let level = if let Challenge::Level(level) = challenge { Some(level) } else { None };
        Ok(ChallengeView {
            summary: ChallengeSummary::new(challenge, stars),
            number: level.map(|level| level as usize + 1),
            example: level.map(Level::example),
            goals: goals.iter().map(view).collect(),
            next_level: level.and_then(Level::next).map(Level::key),
        })
    }
}

/// One puzzle of a challenge, counted from 0.
#[derive(Deserialize, TS)]
struct GoalPlace {
    key: String,
    place: usize,
}

impl GoalPlace {
    fn find(&self, page: &mut Page) -> Result<(Challenge, Goal), Problem> {
        let (challenge, goals) = open(&self.key, page)?;
        Ok((challenge, goals.into_iter().nth(self.place).ok_or_else(no_such_puzzle)?))
    }
}

#[derive(Deserialize, TS)]
pub(crate) struct PreviewGoal {
    goal: GoalPlace,
    answer: PreviewAnswer,
}

impl PageCall for PreviewGoal {
    type Reply = Preview;

    fn call(self, page: &mut Page) -> Result<Preview, Problem> {
        let (_, goal) = self.goal.find(page)?;
        Ok(self.answer.under(&goal.rules, false, page))
    }
}

/// Earns the puzzle's star, or fails with what is wrong.
#[derive(Deserialize, TS)]
pub(crate) struct AnswerGoal {
    goal: GoalPlace,
    text: String,
}

impl PageCall for AnswerGoal {
    type Reply = ();

    fn call(self, page: &mut Page) -> Result<(), Problem> {
        let ((challenge, goal), budget) = (self.goal.find(page)?, &page.budget());
        // A miss must not be told that it would do for a target of the full board.
        let targets = Targets::in_ranges(vec![goal.target.clone()]);
        let rules = RuleSet { targets, ..goal.rules.clone() };
        let puzzle = Puzzle::new(&rules, budget);
        let expr = &answer::accepted(&self.text, Some(&goal.target), false, puzzle)?.0.expr;
        if let Challenge::Level(_) = challenge {
            let full = &full_puzzle(page)?;
            let board = page.player()?.board(full);
            board.update(budget, |board| board.enter(&goal.target, expr, full, budget))?;
        }
        Ok(store(page)?.update(budget, |stars| {
            stars.earn(challenge, &goal.target, expr);
            Ok(())
        })?)
    }
}

/// The challenge that was opened last, kept so that each key press does not search again.
#[derive(Default)]
pub(crate) struct Opened(Option<(Challenge, Vec<Goal>)>);

fn open(key: &str, page: &mut Page) -> Result<(Challenge, Vec<Goal>), Problem> {
    let challenge = Challenge::named(key).ok_or_else(no_such_puzzle)?;
    let opened = match page.kept.challenge.0.take() {
        Some(opened) if opened.0 == challenge => opened,
        _ => (challenge, challenge.goals(&full_puzzle(page)?, &page.budget())?),
    };
    Ok(page.kept.challenge.0.insert(opened).clone())
}

fn no_such_puzzle() -> Problem {
    Problem::new("That link does not lead to a puzzle.")
}

fn full_puzzle(page: &Page) -> Result<RuleSet, Diagnostic> {
    page.loader().preset(FULL_PUZZLE)
}

fn store(page: &Page) -> Result<Store<'_, Stars>, Problem> {
    Ok(Store::at(&page.host, page.player()?.folder().join(FILE)))
}
