//! The two kinds of question that practice asks.

use super::{Bracketing, Solving};
use crate::{
    lang::{
        budget::Budget,
        diagnostic::{Message, message},
    },
    school::teach::dialogue::{Event, Praise, QuestionLog, Solution},
};

/// The question that is open.
#[derive(Clone, Debug)]
pub(crate) enum Task {
    Steps(Solving),
    Brackets(Bracketing, QuestionLog),
}

impl Task {
    pub(super) fn effort(&self) -> &QuestionLog {
        match self {
            Self::Steps(solving) => &solving.effort,
            Self::Brackets(_, effort) => effort,
        }
    }

    pub(super) fn question(&self) -> Message {
        match self {
            Self::Steps(it) if it.row().is_rpn => {
                message!("Work out this RPN: {}", it.row().message())
            }
            Self::Steps(it) => message!("Work out {}", it.row().message()),
            Self::Brackets(bracketing, _) => bracketing.question(),
        }
    }

    pub(super) fn first_step(&self) -> Option<Message> {
        let Self::Steps(solving) = self else { return None };
        let row = Some(solving.row()).filter(|row| row.signs().count() > 1)?;
        Some(row.part(row.step(row.next_sign()?).ok()?).message())
    }

    pub(super) fn answer(&mut self, text: &str, budget: &Budget) -> Vec<Event> {
        match self {
            Self::Steps(solving) => solving.reply(text, budget),
            Self::Brackets(bracketing, effort) => {
                let checked = bracketing.check(text, budget).inspect_err(|_| effort.misses += 1);
                vec![checked.map_or_else(Event::Wrong, |()| Event::Right(Praise::Right))]
            }
        }
    }

    pub(super) fn hint(&mut self) -> Vec<Event> {
        match self {
            Self::Steps(solving) => solving.hint(),
            Self::Brackets(Bracketing { answer, .. }, effort) => {
                effort.hints += 1;
                let step = answer.next_sign().and_then(|at| answer.step(at).ok());
                Vec::from_iter(step.map(|it| {
                    Event::Hint(message!("The first step must be {}.", answer.part(it).message()))
                }))
            }
        }
    }

    pub(super) fn give_up(&mut self) -> Vec<Event> {
        let (mut events, answer) = match self {
            Self::Steps(solving) => (solving.finish(), solving.value().into()),
            Self::Brackets(bracketing, effort) => {
                effort.is_given_up = true;
                (Vec::new(), bracketing.answer.message())
            }
        };
        events.pop();
        events.push(Event::Solution(Solution::OfExercise { answer, has_others: false }));
        events
    }
}
