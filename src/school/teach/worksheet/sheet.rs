//! One pupil's sheet.

use super::{
    example::Example,
    instructions::Instructions,
    kind::{Difficulty, SheetKind},
    problem::Problem,
    question::Question,
};
use crate::lang::rules::RuleSet;

/// Whom a sheet is for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Recipient {
    /// Empty if the pupil fills it in.
    pub name: String,
    pub difficulty: Difficulty,
    /// How many questions; by default a pageful, or all the targets that were chosen.
    pub count: Option<usize>,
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
        recipient: Recipient,
        seed: u64,
        problems: Vec<Problem>,
    ) -> Self {
        let questions = problems.iter().map(|problem| &problem.question);
        let instructions = Instructions::new(kind, rules, questions);
        Self { kind, recipient, seed, instructions, example: None, problems }
    }

    pub fn questions(&self) -> impl Iterator<Item = &Question> {
        self.problems.iter().map(|problem| &problem.question)
    }
}
