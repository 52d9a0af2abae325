//! How well a player knows each skill, and which old mistakes are due to come back.
//!
//! A skill is tracked by Bayesian knowledge tracing (Corbett and Anderson, 1995): each question
//! updates the chance that the pupil knows it. A mistake comes back as in Leitner's boxes: the next
//! day, and then after longer gaps for as long as it is got right.
//!
//! A question counts as right if it had no wrong choice, wrong value or hint. A skill is secure once
//! the chance reaches 95%, which takes five right answers in a row. The four parameters were chosen
//! to give that pace, and are not fitted to any pupils.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use time::{Date, Duration, Month};
use toml::value::Datetime;

use crate::{
    lang::{diagnostic::Diagnostic, syntax::misreading::Misconception, toml_file},
    school::teach::{dialogue::Practised, skill::Skill},
};

const FORMAT: u32 = 1;

// The four parameters of knowledge tracing. They are chosen so that five right answers in a row
// make a new skill secure, and are not fitted to any pupils.
/// The chance that a skill is known before it is practised.
const KNOWN_AT_FIRST: f64 = 0.1;
/// The chance that one question teaches it.
const LEARNT: f64 = 0.1;
/// The chance of a right answer without the skill.
const GUESSED: f64 = 0.32;
/// The chance of a wrong answer with it.
const SLIPPED: f64 = 0.1;

/// The usual mark of mastery in knowledge tracing.
const SECURE: f64 = 0.95;
/// Without a ceiling, a long run of right answers would hide any later mistakes.
const CEILING: f64 = 0.995;

/// The days until a mistake comes back, by how often it has been got right since.
const GAPS: [i64; 3] = [1, 3, 7];

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Mastery {
    format: u32,
    #[serde(default)]
    skills: BTreeMap<Skill, SkillRecord>,
    #[serde(default, rename = "review", skip_serializing_if = "Vec::is_empty")]
    reviews: Vec<Review>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct SkillRecord {
    /// The chance that the player knows it.
    pub known: f64,
    pub questions: u32,
    pub wrong_choices: u32,
    pub arithmetic_slips: u32,
}

/// A mistake that is to come back.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Review {
    skill: Skill,
    /// Absent for a wrong choice that has no name.
    misconception: Option<String>,
    due: Datetime,
    /// How often it has been got right since.
    passed: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SkillState {
    New,
    Learning,
    Secure,
}

impl SkillState {
    pub fn key(self) -> &'static str {
        match self {
            Self::New => "new",
            Self::Learning => "learning",
            Self::Secure => "secure",
        }
    }
}

impl SkillRecord {
    pub fn state(&self) -> SkillState {
        match self.questions {
            0 => SkillState::New,
            _ if self.known >= SECURE => SkillState::Secure,
            _ => SkillState::Learning,
        }
    }

    /// How far the player is towards secure, from 0 to 1.
    pub fn progress(&self) -> f64 {
        ((self.known - KNOWN_AT_FIRST) / (SECURE - KNOWN_AT_FIRST)).clamp(0.0, 1.0)
    }

    fn observe(&mut self, is_right: bool) {
        let (with, without) =
            if is_right { (1.0 - SLIPPED, GUESSED) } else { (SLIPPED, 1.0 - GUESSED) };
        let known = self.known * with / (self.known * with + (1.0 - self.known) * without);
        self.known = ((known + (1.0 - known) * LEARNT).min(CEILING) * 1e4).round() / 1e4;
    }
}

impl Default for Mastery {
    fn default() -> Self {
        Self { format: FORMAT, skills: BTreeMap::new(), reviews: Vec::new() }
    }
}

impl Mastery {
    pub fn from_toml(text: &str) -> Result<Self, Diagnostic> {
        let mastery: Self = toml_file::read_any_size(text, "practice file", FORMAT)?;
        match mastery.skills.iter().find(|(_, record)| !(0.0..=1.0).contains(&record.known)) {
            Some((skill, _)) => {
                Err(Diagnostic::usage(format!("`known` must be from 0 to 1 for {}", skill.key())))
            }
            None => Ok(mastery),
        }
    }

    pub fn to_toml(&self) -> Result<String, Diagnostic> {
        toml_file::write(self)
    }

    pub fn of(&self, skill: Skill) -> SkillRecord {
        let new = SkillRecord {
            known: KNOWN_AT_FIRST,
            questions: 0,
            wrong_choices: 0,
            arithmetic_slips: 0,
        };
        self.skills.get(&skill).copied().unwrap_or(new)
    }

    /// The mistakes that are to come back by `today`, the oldest first.
    pub fn due(&self, today: Date) -> impl Iterator<Item = (Skill, Option<Misconception>)> {
        let due = self
            .reviews
            .iter()
            .filter(move |review| date(review.due).is_none_or(|due| due <= today));
        due.map(|review| (review.skill, review.named()))
    }

    /// Takes one question into account. A slip in arithmetic is counted, but says nothing of the skill.
    pub fn record(&mut self, practised: &Practised, today: Date) {
        let Practised { skill, effort, review } = practised;
        let mut record = self.of(*skill);
        record.observe(effort.is_unaided());
        record.questions = record.questions.saturating_add(1);
        record.wrong_choices =
            record.wrong_choices.saturating_add(effort.wrong_choices.len() as u32);
        record.arithmetic_slips = record.arithmetic_slips.saturating_add(effort.slips as u32);
        self.skills.insert(*skill, record);
        if let Some(&mistake) = review.as_ref() {
            let passed = self.take_review(*skill, mistake).map_or(0, |it| it.passed);
            self.schedule(
                *skill,
                mistake,
                if effort.is_unaided() { passed.saturating_add(1) } else { 0 },
                today,
            );
        }
        for &mistake in &effort.wrong_choices {
            self.take_review(*skill, mistake);
            self.schedule(*skill, mistake, 0, today);
        }
    }

    /// Adds all that `other` holds. For each skill, the record of more questions is kept.
    pub fn absorb(&mut self, other: Self) {
        for (skill, theirs) in other.skills {
            if theirs.questions >= self.of(skill).questions {
                self.skills.insert(skill, theirs);
            }
        }
        for review in other.reviews {
            let is_alike = |it: &Review| {
                (it.skill, &it.misconception) == (review.skill, &review.misconception)
            };
            if !self.reviews.iter().any(is_alike) {
                self.reviews.push(review);
            }
        }
    }

    fn take_review(&mut self, skill: Skill, mistake: Option<Misconception>) -> Option<Review> {
        let at = self.reviews.iter().position(|it| (it.skill, it.named()) == (skill, mistake))?;
        Some(self.reviews.remove(at))
    }

    /// A mistake that has been got right after every gap does not come back.
    fn schedule(
        &mut self,
        skill: Skill,
        mistake: Option<Misconception>,
        passed: usize,
        today: Date,
    ) {
        let due = GAPS.get(passed).and_then(|&gap| today.checked_add(Duration::days(gap)));
        if let Some(due) = due.and_then(|due| due.to_string().parse().ok()) {
            self.reviews.push(Review {
                skill,
                misconception: mistake.map(|it| it.key().to_owned()),
                due,
                passed,
            });
        }
    }
}

impl Review {
    fn named(&self) -> Option<Misconception> {
        Misconception::ALL.into_iter().find(|it| self.misconception.as_deref() == Some(it.key()))
    }
}

fn date(stored: Datetime) -> Option<Date> {
    let date = stored.date?;
    Date::from_calendar_date(date.year.into(), Month::try_from(date.month).ok()?, date.day).ok()
}
