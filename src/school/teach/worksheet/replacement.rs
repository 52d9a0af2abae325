//! A teacher's changes to the questions that were drawn.

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{
    class_set::SheetOptions,
    error::SheetError,
    instructions::Instructions,
    problem::Problem,
    sheet::{Recipient, Worksheet},
};
use crate::lang::{budget::Budget, diagnostic::Diagnostic, rules::RuleSet};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields = nullable)]
pub(crate) struct Replacement {
    /// Counted from 1.
    pub number: usize,
    /// The teacher's own question. Without one, another like the old one is drawn.
    pub question: Option<String>,
}

impl FromStr for Replacement {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (number, question) = text.split_once('=').unwrap_or((text, ""));
        let number =
            number.trim().parse().map_err(|_| "write a question's number, as in 3 or 3=20-8/4")?;
        Ok(Self { number, question: Some(question.trim().to_owned()).filter(|it| !it.is_empty()) })
    }
}

impl Worksheet {
    /// Makes each change in turn, to a sheet that `options` gave.
    pub fn replace(
        &mut self,
        replacements: &[Replacement],
        options: &SheetOptions,
        rules: &RuleSet,
        budget: &Budget,
    ) -> Result<(), Diagnostic> {
        for (Replacement { number, question }, turn) in replacements.iter().zip(1_u64..) {
            let count = self.problems.len();
            let index = number
                .checked_sub(1)
                .filter(|&index| index < count)
                .ok_or(SheetError::NoSuchQuestion { number: *number, count })?;
            self.problems[index] = match question {
                Some(text) => self.own_problem(index, text, rules, budget)?,
                // Far from the seeds of the rest of the class.
                None => self.another_problem(
                    index,
                    self.seed.wrapping_add(turn << 32),
                    options,
                    rules,
                    budget,
                )?,
            };
            self.instructions = Instructions::new(self.kind, rules, self.questions());
        }
        let example = self.example.take();
        self.example = example.filter(|example| !self.questions().any(|it| example.gives_away(it)));
        Ok(())
    }

    fn own_problem(
        &self,
        index: usize,
        text: &str,
        rules: &RuleSet,
        budget: &Budget,
    ) -> Result<Problem, Diagnostic> {
        let (new, old) = (Problem::typed(text, rules, budget)?, &self.problems[index].question);
        let kind = new.question.kind();
        if kind != old.kind() && !(kind.can_mix() && old.kind().can_mix()) {
            return Err(SheetError::OtherKind { typed: text, old }.into());
        } else if new.question != *old && self.questions().any(|other| *other == new.question) {
            return Err(SheetError::Repeated { typed: text }.into());
        }
        Ok(new)
    }

    fn another_problem(
        &self,
        index: usize,
        seed: u64,
        options: &SheetOptions,
        rules: &RuleSet,
        budget: &Budget,
    ) -> Result<Problem, Diagnostic> {
        const SHEETS: usize = 4;
        let recipient = Recipient { count: Some(self.problems.len()), ..self.recipient.clone() };
        let options = SheetOptions { has_example: false, seed, ..options.clone() };
        let others = options.generate(rules, &vec![recipient; SHEETS], budget)?.sheets;
        // The same place has the same skill and level. Targets are only in order of size.
        let in_place = others.iter().filter_map(|other| other.problems.get(index));
        let anywhere = others.iter().flat_map(|other| &other.problems);
        let is_new = |problem: &&Problem| self.questions().all(|old| *old != problem.question);
        Ok(in_place.chain(anywhere).find(is_new).ok_or(SheetError::NoOtherQuestion)?.clone())
    }
}
