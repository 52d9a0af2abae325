//! `learn`.

mod course;
mod tutor;

use super::{Context, Flow, Perform, dialogue::ending, reset::Resetting};
use crate::console::Failure;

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

impl Perform for Learn {
    fn run(self, context: &mut Context<'_>) -> Result<Flow, Failure> {
        let store = context.player()?.progress();
        match self {
            _ if self.resetting.is_asked() => self.resetting.run(&store, context)?,
            Self { list: true, .. } => {
                context.print_table(&course::overview(&course::all(context)?, &store.load()?))?;
            }
            Self { answers: true, lesson: Some(name), .. } => {
                let (lessons, place) = course::find(&name, context)?;
                context.print_table(&course::answers(&lessons[place]))?;
            }
            Self { lesson, .. } => {
                context.wants_json()?;
                return ending(tutor::Tutor::new(store, context)?.teach(lesson.as_deref()));
            }
        }
        Ok(Flow::DONE)
    }
}
