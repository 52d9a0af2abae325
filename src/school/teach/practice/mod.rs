//! Practice: made-up questions without end, in which the pupil chooses each step.
//!
//! `row` is a line of working, and `order` says which of its signs may be done next. `solving` takes
//! a pupil through one question. This module picks the questions, by what `mastery` knows of them.

mod bracketing;
mod mastery;
mod order;
mod row;
mod solving;
mod task;
#[cfg(test)]
mod tests;

pub(crate) use bracketing::Bracketing;
pub(crate) use mastery::{Mastery, SkillState};
pub(crate) use row::{PracticeRow, RowToken};
pub(crate) use solving::Solving;
pub(crate) use task::Task;
use time::Date;

use super::{
    dialogue::{Activity, Awaiting, Event, Practised, QuestionLog, Record, Reply},
    dice::Dice,
    skill::{Difficulty, Skill},
};
use crate::lang::{
    budget::Budget,
    diagnostic::{Diagnostic, Message, message},
    syntax::{Expr, Reader, misreading::Misconception},
};

/// Below this chance of knowing a skill, its questions are easy and their first step is pointed out.
const BEGINNER: f64 = 0.3;
/// Below this, its rule stands beside each question.
const UNSURE: f64 = 0.8;
/// Of so many questions, one goes back to a secure skill, or asks for brackets.
const ONE_IN: usize = 4;

/// What to practise.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    /// `None` goes through the skills in the order that they are taught.
    pub skill: Option<Skill>,
    /// `None` goes on until the pupil stops.
    pub rounds: Option<usize>,
    pub seed: u64,
    /// Whether the questions follow the pupil. If not, they depend on the seed alone.
    pub adapts: bool,
    /// Whether some questions ask for brackets to be placed, which needs a screen to tap.
    pub has_bracketing: bool,
    pub today: Date,
}

#[derive(Debug)]
pub(crate) struct Practice {
    plan: Plan,
    mastery: Mastery,
    dice: Dice,
    /// How many questions have been settled, and how many of those without help or a wrong choice.
    done: usize,
    unaided: usize,
    open: Option<Open>,
}

#[derive(Debug)]
struct Open {
    task: Task,
    skill: Skill,
    review: Option<Option<Misconception>>,
    is_settled: bool,
}

impl Activity for Practice {
    fn reply(
        &mut self,
        line: &str,
        _: &Reader<'_>,
        budget: &Budget,
    ) -> Result<Vec<Event>, Diagnostic> {
        let mut events = self.take(line, budget);
        events.extend(self.go_on());
        Ok(events)
    }

    /// A mistake in the open question is still recorded.
    fn stop(&mut self) -> Vec<Event> {
        let is_marred =
            |open: &&Open| !open.is_settled && !open.task.effort().wrong_choices.is_empty();
        let record = self.open.as_ref().filter(is_marred).map(Open::practised);
        self.open = None;
        let ended = Event::PracticeEnded { unaided: self.unaided, of: self.done };
        record.map(|it| Event::Record(Record::Practice(it))).into_iter().chain([ended]).collect()
    }

    fn awaiting(&self) -> Option<Awaiting> {
        self.open.as_ref().map(|_| Awaiting::Answer)
    }
}

impl Practice {
    /// Practice for a player who has got as far as `mastery`, and its events up to the first reply.
    pub fn start(plan: Plan, mastery: Mastery) -> (Self, Vec<Event>) {
        let dice = Dice::seeded(plan.seed);
        let mut practice = Self { plan, mastery, dice, done: 0, unaided: 0, open: None };
        let events = [Event::PracticeBegun].into_iter().chain(practice.ask()).collect();
        (practice, events)
    }

    /// The question that is open or has just been settled, its skill, and whether it is settled.
    pub fn task(&self) -> Option<(&Task, Skill, bool)> {
        self.open.as_ref().map(|open| (&open.task, open.skill, open.is_settled))
    }

    pub fn mastery(&self) -> &Mastery {
        &self.mastery
    }

    /// Picks the sign at place `at` of the line as the next to do.
    pub fn choose(&mut self, at: usize) -> Vec<Event> {
        match &mut self.open {
            Some(Open { task: Task::Steps(solving), is_settled: false, .. }) => solving.choose(at),
            _ => Vec::new(),
        }
    }

    /// Takes a typed reply. A question that it settles stays in view until [`Self::go_on`].
    pub fn take(&mut self, line: &str, budget: &Budget) -> Vec<Event> {
        match Reply::read(line, None) {
            Reply::Aside(event) => vec![event],
            Reply::Quit => self.stop(),
            Reply::Hint => self.work(Task::hint),
            Reply::Skip => self.work(Task::give_up),
            Reply::Answer(text) => self.answer(text, budget),
        }
    }

    /// As [`Self::take`], for a text that is an answer whatever its words.
    pub fn answer(&mut self, text: &str, budget: &Budget) -> Vec<Event> {
        self.work(|task| task.answer(text, budget))
    }

    /// Does something to the open question, and records it if that settles it.
    fn work(&mut self, work: impl FnOnce(&mut Task) -> Vec<Event>) -> Vec<Event> {
        let Some(open) = self.open.as_mut().filter(|open| !open.is_settled) else {
            return Vec::new();
        };
        let mut events = work(&mut open.task);
        open.is_settled =
            events.iter().any(|it| matches!(it, Event::Right(_) | Event::Solution(_)));
        if open.is_settled {
            let (practised, before) = (open.practised(), self.mastery.of(open.skill).state());
            self.mastery.record(&practised, self.plan.today);
            (self.done, self.unaided) =
                (self.done + 1, self.unaided + usize::from(practised.effort.is_unaided()));
            let is_newly_secure = before != SkillState::Secure
                && self.mastery.of(open.skill).state() == SkillState::Secure;
            events.push(Event::Record(Record::Practice(practised)));
            events.push(Event::PracticeScore { unaided: self.unaided, of: self.done });
            events.extend(is_newly_secure.then_some(Event::SkillSecured(open.skill)));
        }
        events
    }

    /// Once a question is settled, asks the next or ends.
    pub fn go_on(&mut self) -> Vec<Event> {
        match &self.open {
            Some(open) if open.is_settled && self.plan.rounds == Some(self.done) => self.stop(),
            Some(open) if open.is_settled => self.ask(),
            _ => Vec::new(),
        }
    }

    fn ask(&mut self) -> Vec<Event> {
        let is_wanted = |(skill, _): &(Skill, _)| self.plan.skill.is_none_or(|it| it == *skill);
        let review = self.mastery.due(self.plan.today).find(is_wanted).filter(|_| self.plan.adapts);
        let skill = review.map_or_else(|| self.next_skill(), |review| review.0);
        let known = self.mastery.of(skill).known;
        let difficulty = match if self.plan.adapts { known } else { self.done as f64 / 10.0 } {
            ..BEGINNER => Difficulty::Easy,
            ..UNSURE => Difficulty::Medium,
            _ => Difficulty::Hard,
        };
        let caught =
            review.and_then(|(_, mistake)| skill.catching(mistake?, difficulty, &mut self.dice));
        let expr = caught.unwrap_or_else(|| skill.draw(difficulty, &mut self.dice));
        let wants_brackets = self.plan.has_bracketing
            && review.is_none()
            && matches!(skill, Skill::Brackets | Skill::NestedBrackets)
            && self.done % ONE_IN == 2;
        let bracketing = Bracketing::new(&expr).filter(|_| wants_brackets);
        let task = bracketing.map(|it| Task::Brackets(it, QuestionLog::default()));
        let Some(task) = task.or_else(|| Solving::of_skill(&expr, skill).map(Task::Steps)) else {
            return self.stop();
        };
        let (number, of, text) = (self.done + 1, self.plan.rounds, task.question());
        let mut events = vec![Event::PracticeQuestion { number, of, text, skill, expr }];
        events.extend(
            review.map(|_| Event::Reminder("This is like one that caught you out before.".into())),
        );
        events.extend((known < UNSURE).then(|| Event::Reminder(Message::from(rule(skill)))));
        events.extend(
            task.first_step()
                .filter(|_| known < BEGINNER)
                .map(|it| Event::Reminder(message!("Start with {}.", it))),
        );
        self.open =
            Some(Open { task, skill, review: review.map(|review| review.1), is_settled: false });
        events
    }

    /// The first skill that is not secure, and now and then one that is. RPN is only by request.
    fn next_skill(&mut self) -> Skill {
        let taught = Vec::from_iter(Skill::ALL.into_iter().filter(|&skill| skill != Skill::Rpn));
        let is_secure = |skill: &Skill| self.mastery.of(*skill).state() == SkillState::Secure;
        let (secure, open): (Vec<Skill>, Vec<Skill>) = taught.iter().copied().partition(is_secure);
        match (self.plan.skill, open.first()) {
            (Some(skill), _) => skill,
            _ if !self.plan.adapts => taught[self.done % taught.len()],
            (_, Some(&next)) if secure.is_empty() || self.done % ONE_IN != ONE_IN - 1 => next,
            _ => self.dice.pick(&secure).copied().unwrap_or(taught[0]),
        }
    }
}

impl Open {
    fn practised(&self) -> Practised {
        Practised { skill: self.skill, effort: self.task.effort().clone(), review: self.review }
    }
}

impl Solving {
    /// A question of `skill`, written as that skill's questions are.
    pub fn of_skill(expr: &Expr, skill: Skill) -> Option<Self> {
        Self::new(expr, skill == Skill::Rpn, skill == Skill::FractionBars)
    }
}

/// The rule that a skill's questions turn on.
fn rule(skill: Skill) -> &'static str {
    match skill {
        Skill::TwoOperations => "Multiply and divide before you add and subtract.",
        Skill::EqualPriority => {
            "+ and - are equals, and so are * and /. Equals go from left to right."
        }
        Skill::Brackets => "Work out what is in brackets first.",
        Skill::NestedBrackets => "Start with the brackets that are furthest in.",
        Skill::Powers => "Powers come after brackets, and before everything else.",
        Skill::Roots => "Work out all that is under a root, and then take the root.",
        Skill::Negatives => {
            "The order is the same with negative numbers. A power comes before a minus in front."
        }
        Skill::FractionBars => "Work out the top and the bottom of a fraction, and then divide.",
        Skill::Rpn => "Each sign works on the two numbers just before it.",
    }
}
