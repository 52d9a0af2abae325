//! Lessons: data files of text, worked examples and exercises.

mod draft;
mod exercise;
mod file;
mod progress;
mod tutor;

use exercise::Assessment;
pub(crate) use exercise::Exercise;
pub(crate) use progress::Progress;
pub(crate) use tutor::Tutor;

use super::{
    skill::Skill,
    worked::{Counters, Worked},
};

macro_rules! course {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("course/", $name, ".toml")))),*]
    };
}

/// The name and text of each built-in lesson, in order.
pub(crate) const COURSE: [(&str, &str); 11] = course![
    "order",
    "brackets",
    "grouping",
    "powers",
    "factorials",
    "decimals",
    "stack",
    "rpn",
    "puzzle",
    "ducci",
    "towers"
];

/// The lessons of [`COURSE`] that a pupil may skip. They stand together.
const RPN_LESSONS: [&str; 2] = ["stack", "rpn"];

#[derive(Debug)]
pub(crate) struct Lesson {
    /// What its progress is kept under.
    pub name: String,
    pub title: String,
    /// The skill that it leads into. Without one, it leads into practice of them all.
    pub practice: Option<Skill>,
    pub steps: Vec<LessonStep>,
}

/// Any of its parts may be absent. They are presented in this order.
#[derive(Debug)]
pub(crate) struct LessonStep {
    pub counters: Option<Counters>,
    pub text: String,
    pub example: Worked,
    pub exercise: Option<Exercise>,
}

impl Lesson {
    /// Whether the course offers to skip it.
    pub fn is_on_rpn(&self) -> bool {
        RPN_LESSONS.contains(&self.name.as_str())
    }

    pub fn exercises(&self) -> impl Iterator<Item = &Exercise> {
        self.steps.iter().filter_map(|step| step.exercise.as_ref())
    }
}
