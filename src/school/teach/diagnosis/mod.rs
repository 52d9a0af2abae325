//! What a pupil's answers show about each misconception.
//!
//! `24/4*2` tests `multiply-first`, since that belief gives 3. The answer 3 counts for it, and the
//! right answer, 12, counts against it. Any other answer is a slip, and counts for nothing.

#[cfg(test)]
mod tests;

use std::{cmp::Reverse, fmt};

use serde::Serialize;
use ts_rs::TS;

use super::{
    explain::traps,
    worksheet::{QUESTIONS_NEEDED, Question},
};
use crate::{
    lang::{
        budget::Budget,
        eval,
        number::Rational,
        rules::RuleSet,
        sort::sort_by_key,
        syntax::{Expr, Notation, misreading::Misconception},
    },
    school::marking::{final_value, stated_values},
};

/// One wrong value may be chance, and so may one right one.
const ANSWERS_THAT_CONVINCE: usize = 2;

/// From the least worrying to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Grasp {
    /// The pupil does not have the misconception.
    Secure,
    /// Too few answers bear on it.
    NotTested,
    /// It showed once, or the questions that test it went wrong in other ways.
    Shaky,
    /// It showed at least twice, and more often than not.
    Holds,
}

impl fmt::Display for Grasp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// The answers that bear on one misconception.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Evidence {
    pub right: usize,
    /// Those with the value that it gives, and that no other misconception does.
    pub shown: usize,
    /// Those with a value that another misconception gives as well.
    pub suspected: usize,
    /// Those that are wrong in no known way.
    pub slips: usize,
}

impl Evidence {
    pub fn answers(self) -> usize {
        self.right + self.shown + self.suspected + self.slips
    }

    fn grasp(self) -> Grasp {
        if self.shown >= ANSWERS_THAT_CONVINCE && self.shown > self.right {
            Grasp::Holds
        } else if self.shown + self.suspected > 0 {
            Grasp::Shaky
        } else if self.answers() < QUESTIONS_NEEDED {
            Grasp::NotTested
        } else if self.right >= ANSWERS_THAT_CONVINCE && self.right > self.slips {
            Grasp::Secure
        } else {
            Grasp::Shaky
        }
    }
}

/// The values that a question may be given, and what each would show.
struct Probe {
    right: Rational,
    /// With `None` where the misreading has no value, or no rational one.
    wrong: Vec<(Misconception, Option<Rational>)>,
    /// Those that nobody could hold and still get it right.
    ruled_out: Vec<Misconception>,
}

impl Probe {
    fn new(expr: &Expr, budget: &Budget) -> Option<Self> {
        use Misconception::{AddFirst, MultiplyFirst, StrictOrder};
        let rules = &RuleSet::unrestricted();
        let right = eval::evaluate(expr, rules, budget).ok()?.value;
        let mut wrong = Vec::new();
        for trap in traps(expr, &right, rules, budget).iter().filter(|trap| !trap.is_lucky) {
            let causes = match trap.misreading.misconception {
                StrictOrder => vec![MultiplyFirst, AddFirst],
                one => vec![one],
            };
            wrong.extend(causes.into_iter().map(|cause| (cause, trap.wrong_value().cloned())));
        }
        let causes = wrong.iter().map(|&(cause, _)| cause);
        let ruled_out = causes.filter(|cause| cause.always_misreads(expr)).collect();
        Some(Self { right: right.as_rational()?.clone(), wrong, ruled_out })
    }
}

/// One pupil's evidence.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Profile([Evidence; Misconception::ALL.len()]);

impl Profile {
    /// Takes each question with the pupil's first answer to it. Only questions that ask for a value
    /// with no working shown are evidence.
    pub fn of<'a>(
        answers: impl IntoIterator<Item = (&'a Question, &'a str)>,
        budget: &Budget,
    ) -> Self {
        let mut profile = Self::default();
        for (question, reply) in answers {
            let (Question::Evaluate(expr) | Question::Fraction(expr)) = question else { continue };
            // Working that goes wrong has a false step, and still ends on the pupil's value.
            let given = final_value(reply, budget).unwrap_or_else(|_| {
                let last = stated_values(reply, Notation::Infix, budget).pop()?;
                let is_working = last.iter().any(|side| !side.is_number);
                last.last().filter(|side| is_working && side.is_number).map(|it| it.value.clone())
            });
            if let Some((probe, given)) = given.and_then(|it| Some((Probe::new(expr, budget)?, it)))
            {
                profile.add(&probe, &given);
            }
        }
        profile
    }

    /// For each misconception, the evidence of the last of `profiles`, and of as many earlier ones
    /// as it takes to have enough. What a pupil has since put right is not held against them.
    pub fn latest(profiles: &[Self]) -> Self {
        let mut latest = Self::default();
        for profile in profiles.iter().rev() {
            let pairs = latest.0.iter_mut().zip(profile.0);
            for (sum, more) in pairs.filter(|(sum, _)| sum.answers() < QUESTIONS_NEEDED) {
                sum.right += more.right;
                sum.shown += more.shown;
                sum.suspected += more.suspected;
                sum.slips += more.slips;
            }
        }
        latest
    }

    fn add(&mut self, probe: &Probe, given: &Rational) {
        let gives = |(_, value): &&(Misconception, Option<Rational>)| value.as_ref() == Some(given);
        let causes = Vec::from_iter(probe.wrong.iter().filter(gives).map(|&(cause, _)| cause));
        for (misconception, evidence) in Misconception::ALL.into_iter().zip(&mut self.0) {
            if !probe.ruled_out.contains(&misconception) && !causes.contains(&misconception) {
                continue;
            }
            if *given == probe.right {
                evidence.right += 1;
            } else if causes.is_empty() {
                evidence.slips += 1;
            } else if causes.iter().all(|&cause| cause == misconception) {
                evidence.shown += 1;
            } else if causes.contains(&misconception) {
                evidence.suspected += 1;
            }
        }
    }

    pub fn evidence(&self, misconception: Misconception) -> Evidence {
        let mut all = Misconception::ALL.into_iter().zip(self.0);
        all.find(|&(own, _)| own == misconception).map(|(_, it)| it).unwrap_or_default()
    }

    pub fn grasp(&self, misconception: Misconception) -> Grasp {
        let grasp = |misconception| self.evidence(misconception).grasp();
        match misconception {
            // It is the other two at once.
            Misconception::StrictOrder => {
                grasp(Misconception::MultiplyFirst).min(grasp(Misconception::AddFirst))
            }
            _ => grasp(misconception),
        }
    }

    /// The misconceptions that any answer bears on.
    pub fn tested(&self) -> impl Iterator<Item = Misconception> {
        Misconception::ALL.into_iter().filter(|&it| self.evidence(it).answers() > 0)
    }

    /// What to work on next: all that the pupil holds, or else what is shaky. The plainest first.
    pub fn to_work_on(&self) -> Vec<Misconception> {
        let worst = self.tested().map(|it| self.grasp(it)).max().filter(|&it| it >= Grasp::Shaky);
        let mut wanted = Vec::from_iter(self.tested().filter(|&it| Some(self.grasp(it)) == worst));
        sort_by_key(&mut wanted, |&it| Reverse(self.evidence(it).shown));
        wanted
    }
}
