//! One try at making a target, and what a pupil is told of it while the question is still open.

use super::{Event, Goal, Record};
use crate::{
    lang::{
        answer::{Puzzle, Working},
        budget::Budget,
        diagnostic::{Diagnostic, ErrorKind},
        number::Rational,
        rules::RuleSet,
        syntax::Reader,
    },
    school::{marking::Mark, teach::worked},
};

/// A reply, with the steps that it builds on put in.
#[derive(Debug)]
pub(crate) struct Attempt {
    reply: String,
    pub mark: Mark,
    /// What it makes, if it is a true step on the way.
    step: Option<Rational>,
}

impl Attempt {
    /// Marks `reply`, and adds its true steps to the `working` of earlier replies.
    pub fn new(
        reply: &str,
        working: &mut Working,
        goal: &Goal,
        reader: &Reader<'_>,
        budget: &Budget,
    ) -> Self {
        let puzzle = Puzzle { rules: &goal.rules, reader: *reader, budget };
        let (mark, step) = match working.read(reply, Some(&goal.target), puzzle) {
            Ok(answer) => {
                let mark = Mark::of(&answer, &goal.target, puzzle).for_another_try();
                (mark, working.keep(&answer, puzzle).filter(|made| *made != goal.target))
            }
            Err(error) => (Mark::unread(error, reply), None),
        };
        Self { reply: reply.to_owned(), mark, step }
    }

    /// How the reply was read.
    pub fn remarks(&self) -> impl Iterator<Item = Event> {
        self.mark.notes().iter().map(|note| Event::Advice(note.clone().sentence()))
    }

    /// What to say and store, if it does not make the target. It names the slip and keeps back the
    /// corrected answer. It suggests no other rules, since a pupil cannot change them.
    pub fn feedback(&self, rules: &RuleSet, budget: &Budget) -> Result<Vec<Event>, Diagnostic> {
        let mark = &self.mark;
        // A valid reply that makes another target still goes on the board.
        let record = (mark.valid_miss()).map(|(value, expr)| {
            Event::Record(Record::Answer(Goal::new(value, rules), expr.clone()))
        });
        if let Some(step) = mark.expr().cloned().zip(self.step.clone()) {
            return Ok([Event::StepAccepted(Some(step))].into_iter().chain(record).collect());
        }
        let Some(error) = mark.diagnostic() else { return Ok(Vec::new()) };
        let mut events = vec![Event::Rejected { reply: self.reply.clone(), error: error.clone() }];
        match error.kind() {
            ErrorKind::Interrupted => return Err(error.clone()),
            ErrorKind::Syntax if !self.reply.contains(char::is_numeric) => {
                return Ok(vec![
                    Event::Wrong("That is not an answer that I can read.".into()),
                    Event::Choices,
                ]);
            }
            ErrorKind::Syntax => return Ok(events),
            _ => {}
        }
        if let Some(expr) = mark.expr().filter(|_| error.kind() == ErrorKind::Claim) {
            // Too long an answer goes without its working, and so does a single step.
            let steps = worked::steps(expr, rules, budget).ok().filter(|steps| steps.len() > 2);
            events.extend(steps.map(Event::Working));
        }
        events.extend(self.remarks());
        events.extend(mark.advice().map(|advice| Event::Advice(advice.sentence())));
        events.extend(
            (error.kind() == ErrorKind::Rule && mark.slip().is_none())
                .then_some(Event::RulesOffered),
        );
        events.extend(record);
        Ok(events)
    }
}
