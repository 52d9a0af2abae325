//! The lessons of the course, and lesson files.

use std::path::Path;

use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::{
    dialogue::Turn,
    engine::{Engine, parse_command},
    view::{Problem, Reply, reply},
};
use crate::{
    app::output::{InputMode, Output, dialogue::DialogueOutput},
    lang::{
        rules::RuleSet,
        syntax::{Notation, Reader},
    },
    school::teach::lesson::{Lesson, Progress},
};

#[derive(Serialize, Tsify)]
pub struct Course(Vec<LessonEntry>);

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct LessonEntry {
    name: String,
    title: String,
    /// Its place in the course, if it has one.
    number: Option<usize>,
    passed: usize,
    exercises: usize,
    /// Whether the course offers to skip it.
    is_rpn: bool,
    /// The numbers of the questions that are answered in RPN.
    rpn_questions: Vec<usize>,
}

impl LessonEntry {
    fn new(lesson: &Lesson, number: Option<usize>, progress: &Progress) -> Self {
        let (passed, exercises) = progress.tally(lesson);
        let reader = Reader::new(RuleSet::unrestricted().dialect());
        let is_rpn =
            |answer| reader.expression(answer).is_ok_and(|it| it.notation == Notation::Rpn);
        let in_rpn = lesson.exercises().zip(1..).filter(|(exercise, _)| is_rpn(&exercise.answer));
        Self {
            name: lesson.name.clone(),
            title: lesson.title.clone(),
            number,
            passed,
            exercises,
            is_rpn: lesson.is_on_rpn(),
            rpn_questions: in_rpn.map(|(_, number)| number).collect(),
        }
    }
}

#[wasm_bindgen]
impl Engine {
    /// The lessons, and how far the player is with each.
    pub fn course(&mut self) -> Reply<Course> {
        let mut entries = Vec::new();
        self.command(&["learn", "--list"], &mut |output, _| {
            if let Output::Dialogue(DialogueOutput::Course { lessons, progress }) = output {
                let entry = |(lesson, number)| LessonEntry::new(lesson, Some(number), progress);
                entries.extend(lessons.iter().zip(1..).map(entry));
            }
        })?;
        reply(Course(entries))
    }

    /// Checks a lesson file whole, and says how far the player is with it.
    #[wasm_bindgen(js_name = readLesson)]
    pub fn read_lesson(&self, file_name: &str, text: &str) -> Reply<LessonEntry> {
        let name = lesson_name(file_name);
        let lesson = Lesson::read(&name, text, &self.rules(), self.loader(), &self.budget())
            .map_err(|error| Problem::quoting(&error, text))?;
        reply(LessonEntry::new(&lesson, None, &self.player()?.progress().load()?))
    }

    /// Begins a lesson of the course, or the file with this `text`. It ends any lesson or game.
    #[wasm_bindgen(js_name = beginLesson)]
    pub fn begin_lesson(&mut self, name: &str, text: Option<String>) -> Reply<Turn> {
        let mut name = name.to_owned();
        if let Some(text) = text {
            name = format!("lessons/{}", lesson_name(&name));
            self.mirror(&name, Some(text.into_bytes()));
        }
        self.begin(parse_command(&["learn", &name], InputMode::Prompt)?)
    }
}

/// What `learn` keeps the progress of this file under.
fn lesson_name(file_name: &str) -> String {
    format!("{}.toml", Path::new(file_name).file_stem().unwrap_or_default().to_string_lossy())
}
