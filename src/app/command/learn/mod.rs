//! `learn`.

mod course;

use super::{Context, Flow, Perform, dialogue::Activity, reset::Resetting};
use crate::{
    app::output::{Failure, Output, dialogue::DialogueOutput},
    school::teach::lesson::Tutor,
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

impl Perform for Learn {
    fn run(self, context: &mut Context<'_>) -> Result<Flow, Failure> {
        let store = context.player()?.progress();
        match self {
            _ if self.resetting.is_asked() => self.resetting.run(&store, context)?,
            Self { list: true, .. } => {
                let (lessons, progress) = (&course::all(context)?, &store.load()?);
                context.show(Output::Dialogue(DialogueOutput::Course { lessons, progress }))?;
            }
            Self { answers: true, lesson: Some(name), .. } => {
                let (lessons, place) = course::find(&name, context)?;
                context.show(Output::Dialogue(DialogueOutput::AnswerKey(&lessons[place])))?;
            }
            Self { lesson, .. } => {
                context.require_text_or_json()?;
                let progress = store.load()?;
                let (lessons, first) = match lesson {
                    Some(name) => {
                        course::find(&name, context).map(|(all, first)| (all, Some(first)))?
                    }
                    None => (course::all(context)?, None),
                };
                let (tutor, events) = Tutor::start(lessons, first, progress);
                return Box::new(Activity::Course(tutor)).go_on(events, context);
            }
        }
        Ok(Flow::DONE)
    }
}
