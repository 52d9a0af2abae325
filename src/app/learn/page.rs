//! The lessons of the course, and lesson files, as the page lists and begins them.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::course;
use crate::{
    app::{
        command::Context,
        dialogue::page::{Turn, begin},
        page::{Page, PageCall, Problem},
        state::Options,
    },
    lang::syntax::Region,
    school::teach::{
        lesson::{Lesson, Progress},
        skill::Skill,
    },
};

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct LessonView {
    name: String,
    title: String,
    /// Its place in the course, if it has one.
    number: Option<usize>,
    passed: usize,
    exercises: usize,
    /// Whether the course offers to skip it.
    is_rpn: bool,
    /// The skill that it leads into.
    practice: Option<Skill>,
}

impl LessonView {
    fn new(lesson: &Lesson, number: Option<usize>, progress: &Progress) -> Self {
        let (passed, exercises) = progress.tally(lesson);
        let (name, title) =
            (lesson.name.clone(), Region::current().terms(&lesson.title).into_owned());
        Self {
            name,
            title,
            number,
            passed,
            exercises,
            is_rpn: lesson.is_on_rpn(),
            practice: lesson.practice,
        }
    }
}

/// The lessons, and how far the player is with each.
#[derive(Deserialize, TS)]
pub(crate) struct ShowCourse {}

impl PageCall for ShowCourse {
    type Reply = Vec<LessonView>;

    fn call(self, page: &mut Page) -> Result<Vec<LessonView>, Problem> {
        let lessons =
            page.with_context(&Options::default(), |context| Ok(course::all(context)?))?;
        let progress = &page.player()?.progress().load()?;
        Ok(lessons
            .iter()
            .zip(1..)
            .map(|(lesson, at)| LessonView::new(lesson, Some(at), progress))
            .collect())
    }
}

/// Checks a lesson file whole, and says how far the player is with it.
#[derive(Deserialize, TS)]
pub(crate) struct ReadLesson {
    name: String,
    text: String,
}

impl PageCall for ReadLesson {
    type Reply = LessonView;

    fn call(self, page: &mut Page) -> Result<LessonView, Problem> {
        // The help of a mistake in the file names no flag, so it is kept.
        let read =
            |context: &mut Context<'_>| Ok(course::from_file(&self.name, &self.text, context));
        let lesson = page.with_context(&Options::default(), read)??;
        Ok(LessonView::new(&lesson, None, &page.player()?.progress().load()?))
    }
}

/// Begins a lesson of the course, or the file with this `text`.
#[derive(Deserialize, TS)]
pub(crate) struct BeginLesson {
    name: String,
    text: Option<String>,
}

impl PageCall for BeginLesson {
    type Reply = Turn;

    fn call(self, page: &mut Page) -> Result<Turn, Problem> {
        let lesson = page.with_context(&Options::default(), |context| {
            let (lessons, first) = match &self.text {
                Some(text) => (vec![course::from_file(&self.name, text, context)?], 0),
                None => course::find(&self.name, context)?,
            };
            super::begin(lessons, Some(first), context)
        })?;
        Ok(begin(lesson, page))
    }
}
