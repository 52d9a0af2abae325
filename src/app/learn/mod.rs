//! `learn`: the course, and a teacher's own lessons.

mod course;
#[cfg(any(test, feature = "web"))]
pub(crate) mod page;

use crate::{
    app::{
        command::{Command, Context, reset::Resetting},
        dialogue::{Conversation, Opening},
        output::{Cell, Failure, Table},
    },
    school::teach::lesson::{Lesson, Progress, Tutor},
};

/// Take a short course, from the order of operations to the puzzle itself
///
/// With no lesson named, it goes on from where you stopped. Progress is kept for each player.
#[derive(Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("action").conflicts_with("lesson"), after_help = "Examples:
  fours learn
  fours learn 3 --player Ann
  fours learn --list
  fours learn fractions.toml --answers")]
pub(crate) struct Learn {
    /// A lesson's number or name, or a lesson file
    lesson: Option<String>,
    /// Only list the lesson's questions, each with an answer
    #[arg(long, requires = "lesson")]
    answers: bool,
    /// List the lessons, and how far you are with each
    #[arg(long, group = "action")]
    list: bool,
    #[command(flatten)]
    resetting: Resetting,
}

impl Command for Learn {
    type Response = Opening;

    fn run(self, context: &mut Context<'_>) -> Result<Opening, Failure> {
        let store = context.player()?.progress();
        if self.resetting.is_asked() {
            return self.resetting.run(&store, context).map(|()| Opening::Nothing);
        }
        if self.list {
            return Ok(Opening::Table(listing(&course::all(context)?, &store.load()?)));
        }
        let (lessons, first) = match &self.lesson {
            Some(name) => course::find(name, context).map(|(all, first)| (all, Some(first)))?,
            None => (course::all(context)?, None),
        };
        if let Some(first) = first.filter(|_| self.answers) {
            return Ok(Opening::Table(answer_key(&lessons[first])));
        }
        context.require_text_or_json()?;
        Ok(Opening::Activity(Box::new(begin(lessons, first, context)?)))
    }
}

/// Begins at the lesson `first`, or else where the player stopped.
fn begin(
    lessons: Vec<Lesson>,
    first: Option<usize>,
    context: &Context<'_>,
) -> Result<Conversation, Failure> {
    let (tutor, events) = Tutor::start(lessons, first, context.player()?.progress().load()?);
    Ok(Conversation::new(tutor, events, context))
}

fn listing(lessons: &[Lesson], progress: &Progress) -> Table {
    let mut table = Table::new("Lessons", ["lesson", "name", "title", "right", "exercises"]);
    for (lesson, number) in lessons.iter().zip(1..) {
        let (passed, all) = progress.tally(lesson);
        table.push([
            Cell::Count(number),
            Cell::Text(lesson.name.clone()),
            Cell::Text(lesson.title.clone()),
            Cell::Count(passed),
            Cell::Count(all),
        ]);
    }
    table
}

fn answer_key(lesson: &Lesson) -> Table {
    let mut table = Table::new(&lesson.title, ["question", "answer"]);
    for exercise in lesson.exercises() {
        table
            .push([Cell::Text(exercise.question.to_string()), Cell::Code(exercise.answer.clone())]);
    }
    table
}
