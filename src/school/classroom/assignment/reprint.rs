//! From a stored sheet back to a worksheet.

use super::PupilSheet;
use crate::{
    lang::{
        budget::Budget,
        rules::RuleSet,
        syntax::{Notation, Reader},
    },
    school::teach::worksheet::{Problem, Question, Recipient, SheetKind, Worksheet},
};

impl PupilSheet {
    /// The sheet as it was set, to print again.
    pub fn worksheet(&self, kind: SheetKind, rules: &RuleSet, budget: &Budget) -> Worksheet {
        let reader = Reader { notation: Notation::Infix, ..Reader::new(rules.dialect()) };
        let problem = |(at, question): (usize, &Question)| {
            let model = self.key.get(at).and_then(|infix| reader.expression(infix).ok());
            Problem::new(question.clone(), model.map(|reading| reading.expr), rules, budget)
        };
        let problems = self.questions.iter().enumerate().map(problem).collect();
        let (name, difficulty) = (self.pupil.name.clone(), self.difficulty);
        let recipient = Recipient { name, difficulty, count: Some(self.questions.len()) };
        Worksheet::new(kind, rules, recipient, self.seed, problems)
    }
}
