//! Which exercises a player has got right.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{COURSE, Exercise, Lesson};
use crate::lang::{diagnostic::Diagnostic, toml_file};

const FORMAT: u32 = 1;

/// An exercise is known by its question, so a lesson can be added to and put in another order.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Progress {
    format: u32,
    passed: BTreeMap<String, BTreeSet<String>>,
}

impl Default for Progress {
    fn default() -> Self {
        Self { format: FORMAT, passed: BTreeMap::new() }
    }
}

impl Progress {
    pub fn from_toml(text: &str) -> Result<Self, Diagnostic> {
        toml_file::read_any_size(text, "progress file", FORMAT)
    }

    pub fn to_toml(&self) -> Result<String, Diagnostic> {
        toml::to_string_pretty(self).map_err(|error| Diagnostic::file(error.to_string()))
    }

    pub fn has_passed(&self, lesson: &Lesson, exercise: &Exercise) -> bool {
        // The course's lessons share their passes, so that a question can move from one to another.
        let is_in_course = |name: &str| COURSE.iter().any(|lesson| lesson.0 == name);
        let counts =
            |name: &str| name == lesson.name || is_in_course(name) && is_in_course(&lesson.name);
        self.passed
            .iter()
            .any(|(name, passed)| passed.contains(exercise.question.as_str()) && counts(name))
    }

    /// How many of the lesson's exercises are passed, and how many it has.
    pub fn tally(&self, lesson: &Lesson) -> (usize, usize) {
        let passed = lesson.exercises().filter(|exercise| self.has_passed(lesson, exercise));
        (passed.count(), lesson.exercises().count())
    }

    pub fn has_finished(&self, lesson: &Lesson) -> bool {
        lesson.exercises().all(|exercise| self.has_passed(lesson, exercise))
    }

    /// Notes that `question` was answered rightly, in the lesson called `lesson`.
    pub fn record(&mut self, lesson: &str, question: &str) {
        self.passed.entry(lesson.to_owned()).or_default().insert(question.to_owned());
    }

    /// Adds all that `other` holds.
    pub fn absorb(&mut self, other: Self) {
        for (lesson, questions) in other.passed {
            self.passed.entry(lesson).or_default().extend(questions);
        }
    }
}
