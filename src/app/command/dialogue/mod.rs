//! Running a lesson or a game: showing its events, and storing its records.

use super::{Context, Dialogue, Flow, Input, Status, board};
use crate::{
    app::output::{Failure, InputMode, Output, dialogue::DialogueOutput},
    lang::diagnostic::{Diagnostic, ErrorKind},
    school::teach::{
        board::Entry,
        event::{Awaiting, Event, Goal, Record},
        lesson::Tutor,
        play::ScoredGame,
    },
};

pub(super) enum Activity {
    Course(Tutor),
    /// With its seed, if that gives the same game again.
    Game(ScoredGame, Option<u64>),
}

impl Activity {
    /// Deals with `events`, and then asks for a reply or ends.
    pub fn go_on(
        self: Box<Self>,
        events: Vec<Event>,
        context: &mut Context<'_>,
    ) -> Result<Flow, Failure> {
        for event in events {
            context.show(Output::Dialogue(DialogueOutput::Event(&event)))?;
            if let Event::Record(record) = event {
                store(record, context)?;
            }
        }
        match (self.prompt(), &*self) {
            (Some(prompt), _) => return Ok(Flow::ask(prompt, self, context)),
            (None, Self::Game(_, Some(seed))) => {
                context.show(Output::Dialogue(DialogueOutput::Seed(*seed)))?;
            }
            (None, _) => {}
        }
        Ok(Flow::DONE)
    }

    fn prompt(&self) -> Option<&'static str> {
        let awaiting = match self {
            Self::Course(tutor) => tutor.awaiting(),
            Self::Game(game, _) => game.awaiting(),
        };
        awaiting.map(|awaiting| if awaiting == Awaiting::Answer { "answer> " } else { "> " })
    }

    fn reply(&mut self, line: &str, context: &Context<'_>) -> Result<Vec<Event>, Diagnostic> {
        match self {
            Self::Course(tutor) => tutor.reply(line, &context.budget),
            Self::Game(game, _) => game.reply(line, &context.reader(), &context.budget),
        }
    }

    fn stop(&mut self) -> Vec<Event> {
        match self {
            Self::Course(tutor) => tutor.stop(),
            Self::Game(game, _) => vec![game.stop()],
        }
    }
}

impl Dialogue for Activity {
    fn resume(
        mut self: Box<Self>,
        input: Input<'_>,
        context: &mut Context<'_>,
    ) -> Result<Flow, Failure> {
        if let (Input::Line(reply), Some(prompt)) = (input, self.prompt()) {
            if !context.host.is_interactive() {
                context.show(Output::Dialogue(DialogueOutput::Echo { prompt, reply }))?;
            }
            match self.reply(reply, context) {
                Ok(events) => return self.go_on(events, context),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error.into()),
            }
        }
        // Ctrl-C is one of the ways to leave, and no error.
        let events = self.stop();
        self.go_on(events, context)?;
        Ok(Flow::Ended(if input == Input::End { Status::Fine } else { Status::Interrupted }))
    }
}

/// The lesson or game goes on if this cannot be saved.
fn store(record: Record, context: &mut Context<'_>) -> Result<(), Failure> {
    let rules = context.rules();
    let is_for_board = |goal: &Goal| {
        context.mode != InputMode::Script
            && rules.for_target(&goal.target).is_ok_and(|own| *own == goal.rules)
            && rules.targets.contains(&goal.target)
    };
    match record {
        Record::Pass { lesson, question } => {
            let saved = context.player()?.progress().update(&context.budget, |progress| {
                progress.record(&lesson, &question);
                Ok(())
            });
            match saved {
                Err(error) if error.kind() != ErrorKind::Interrupted => {
                    context.note(&format!("your progress is not saved: {error}"))
                }
                _ => Ok(saved?),
            }
        }
        Record::Shown(goal, expr) if is_for_board(&goal) => board::keep(context, |board, _| {
            board.give(&goal.target, &expr, rules);
            Ok(())
        })
        .map(drop),
        Record::Answer(goal, expr) if is_for_board(&goal) => {
            let target = &goal.target;
            let entered =
                board::keep(context, |board, budget| board.enter(target, &expr, rules, budget))?;
            match &entered.filter(|entered| !matches!(entered.entry, Entry::NoBetter { .. })) {
                Some(entered) => {
                    context.show(Output::Dialogue(DialogueOutput::Entered { target, entered }))
                }
                None => Ok(()),
            }
        }
        Record::Shown(..) | Record::Answer(..) => Ok(()),
    }
}

#[cfg(test)]
mod tests;
