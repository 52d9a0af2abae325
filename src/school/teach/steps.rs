//! An answer that is built up in steps, on one line or over several replies.

use std::{cmp, iter};

use super::{
    event::{Event, Goal},
    feedback,
    play::mark_reply,
};
use crate::{
    lang::{
        budget::Budget,
        diagnostic::Diagnostic,
        rules::{RuleSet, Targets, Usage},
        syntax::Reader,
    },
    school::marking::{Mark, Verdict, join_steps},
};

/// The most earlier lines that an answer can build on.
const MAX_LINES: usize = 8;

/// The true equations that a pupil has typed for one question.
#[derive(Clone, Debug, Default)]
pub(super) struct Steps {
    lines: Vec<String>,
}

/// A reply, with the steps that it builds on put in.
#[derive(Debug)]
pub(super) struct Attempt {
    text: String,
    pub mark: Mark,
    /// How the steps were joined.
    notes: Vec<String>,
    /// What to say in place of feedback, if the reply is a step on the way.
    step: Option<Event>,
}

impl Attempt {
    /// A reply that is taken as one expression.
    pub fn new(reply: &str, goal: &Goal, reader: &Reader<'_>, budget: &Budget) -> Self {
        let mark = mark_reply(reply, &goal.target, &goal.rules, reader, budget);
        Self { text: reply.to_owned(), mark, notes: Vec::new(), step: None }
    }

    /// How the steps were taken, which a step on the way says for itself.
    pub fn remarks(&self) -> impl Iterator<Item = Event> {
        self.notes
            .iter()
            .filter(|_| self.step.is_none())
            .map(|note| Event::Advice(feedback::sentence(note)))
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

impl Steps {
    pub fn attempt(
        &mut self,
        reply: &str,
        goal: &Goal,
        reader: &Reader<'_>,
        budget: &Budget,
    ) -> Attempt {
        let Goal { target, rules } = goal;
        // Each bit of `chosen` stands for one of the earlier lines.
        let building_on = |chosen: usize| {
            let earlier = self.lines.iter().enumerate().filter(|(at, _)| (chosen >> at) & 1 == 1);
            let lines: Vec<&str> = earlier.map(|(_, line)| line.as_str()).chain([reply]).collect();
            let text = Some(lines.join("\n")).filter(|text| text.contains('='))?;
            let joined = join_steps(&text, Some(target), rules, reader, budget)?;
            Some(Attempt {
                notes: joined.notes,
                ..Attempt::new(&joined.expression, goal, reader, budget)
            })
        };
        let mut attempt =
            building_on(0).unwrap_or_else(|| Attempt::new(reply, goal, reader, budget));
        // Any line may belong to a start that was given up, so each choice is tried, newest first.
        let built = (1..1 << self.lines.len()).rev().filter_map(building_on);
        for other in built {
            attempt = cmp::min_by_key(attempt, other, |it| fault(&it.mark));
        }
        attempt.step = self.accept(reply, &attempt.mark, goal);
        attempt
    }

    /// Remembers a true equation within the rules. It is a step if it leaves something to spend.
    fn accept(&mut self, reply: &str, mark: &Mark, Goal { target, rules }: &Goal) -> Option<Event> {
        let stated = Targets::parse_one(reply.rsplit_once('=')?.1).ok()?;
        let expr = mark.expr().filter(|expr| rules.check_part(expr).is_ok())?;
        if stated == *target || mark.value()?.as_rational() != Some(&stated) {
            return None;
        }
        self.lines.retain(|line| line != reply);
        self.lines.push(reply.to_owned());
        self.lines.drain(..self.lines.len().saturating_sub(MAX_LINES));
        let has_more =
            rules.usage == Usage::Any || rules.stock.spent_by(expr) < rules.stock.pieces().len();
        has_more.then(|| Event::StepAccepted(Some((expr.clone(), stated))))
    }
}

/// How far from right a way of taking the reply is. The kindest way is the one that was meant.
fn fault(mark: &Mark) -> u8 {
    match (mark.verdict(), mark.slip()) {
        (Verdict::Correct, _) => 0,
        (Verdict::WrongValue | Verdict::Undecided, _) => 1,
        // It only spends too much or too little.
        (Verdict::BreaksRules, Some(_)) => 2,
        (Verdict::BreaksRules, None) => 3,
        (Verdict::Unreadable, _) => 4,
    }
}
