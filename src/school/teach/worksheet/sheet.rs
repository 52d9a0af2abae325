//! One pupil's sheet.

use super::{
    example::Example, instructions::Instructions, kind::SheetKind, problem::Problem,
    question::Question,
};
use crate::{
    lang::{rules::RuleSet, syntax::misreading::Misconception},
    school::teach::skill::{Difficulty, Skill},
};

/// Whom a sheet is for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Recipient {
    /// Empty if the pupil fills it in.
    pub name: String,
    pub difficulty: Difficulty,
    /// How many questions; by default a pageful, or all the targets that were chosen.
    pub count: Option<usize>,
    /// For `followup`, what to work on.
    pub focus: Vec<Misconception>,
}

#[derive(Clone, Debug)]
pub(crate) struct Worksheet {
    pub kind: SheetKind,
    pub recipient: Recipient,
    pub seed: u64,
    pub instructions: Instructions,
    pub example: Option<Example>,
    /// Fewer than were asked for, if the rules give no more.
    pub problems: Vec<Problem>,
}

impl Worksheet {
    pub fn new(
        kind: SheetKind,
        rules: &RuleSet,
        mut recipient: Recipient,
        seed: u64,
        problems: Vec<Problem>,
    ) -> Self {
        let questions = problems.iter().map(|problem| &problem.question);
        // A follow-up that is printed from its stored questions shows by them what it is about.
        if kind == SheetKind::Followup && recipient.focus.is_empty() {
            let exprs = || questions.clone().filter_map(Question::expr);
            let caught = |it: &Misconception| {
                exprs().filter(|expr| it.readings(expr).next().is_some()).count()
            };
            let taught =
                Misconception::ALL.into_iter().rev().filter(|&it| Skill::against(it).is_some());
            recipient.focus.extend(taught.max_by_key(caught));
        }
        let instructions = Instructions::new(kind, rules, questions);
        Self { kind, recipient, seed, instructions, example: None, problems }
    }

    /// Leaves only the task: no rule of order, and no example.
    pub fn set_as_test(&mut self) {
        self.instructions.set_as_test(self.kind);
        self.example = None;
    }

    /// Whether its questions are of several kinds, so that each must say what to do.
    pub fn is_mixed(&self) -> bool {
        Question::are_mixed(self.questions())
    }

    pub fn questions(&self) -> impl Iterator<Item = &Question> {
        self.problems.iter().map(|problem| &problem.question)
    }
}
