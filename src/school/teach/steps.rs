//! An answer that is built up in steps, on one line or over several replies.

use std::iter;

use super::{
    event::{Event, Goal},
    feedback,
};
use crate::{
    lang::{
        answer::{Puzzle, Working},
        budget::Budget,
        diagnostic::Diagnostic,
        rules::RuleSet,
        syntax::Reader,
    },
    school::marking::{Mark, Verdict},
};

/// The true steps that a pupil has typed for one question.
pub(super) type Steps = Working;

/// A reply, with the steps that it builds on put in.
#[derive(Debug)]
pub(super) struct Attempt {
    text: String,
    pub mark: Mark,
    /// What to say in place of feedback, if the reply is a step on the way.
    step: Option<Event>,
}

impl Attempt {
    /// Marks `reply`, and adds its true steps to `steps`.
    pub fn new(
        reply: &str,
        steps: &mut Steps,
        goal: &Goal,
        reader: &Reader<'_>,
        budget: &Budget,
    ) -> Self {
        let puzzle = Puzzle { rules: &goal.rules, reader: *reader, budget };
        let answer = match steps.read(reply, Some(&goal.target), puzzle) {
            Ok(answer) => answer,
            Err(error) => {
                return Self {
                    text: reply.to_owned(),
                    mark: Mark::unread(error, reply),
                    step: None,
                };
            }
        };
        let mut mark = Mark::of(&answer, &goal.target, puzzle);
        if let Some(error) = answer.false_step().filter(|_| mark.verdict() == Verdict::Correct) {
            mark = Mark::from_check(Err(error));
        }
        let made = steps.keep(&answer, puzzle).filter(|made| *made != goal.target);
        let step = made.map(|made| Event::StepAccepted(Some((answer.expr.clone(), made))));
        Self { text: answer.joined.unwrap_or_else(|| reply.to_owned()), mark, step }
    }

    /// How the reply was read, which a step on the way says for itself.
    pub fn remarks(&self) -> impl Iterator<Item = Event> {
        let notes = self.mark.notes().iter().filter(|_| self.step.is_none());
        notes.map(|note| Event::Advice(feedback::sentence(note)))
    }

    /// What to say and store, if it does not make the target.
    pub fn feedback(&self, rules: &RuleSet, budget: &Budget) -> Result<Vec<Event>, Diagnostic> {
        Ok(match self.step.clone() {
            Some(step) => iter::once(step).chain(feedback::record(&self.mark, rules)).collect(),
            None => self
                .remarks()
                .chain(feedback::correct(&self.text, &self.mark, rules, budget)?)
                .collect(),
        })
    }
}
