//! A starter: one expression for the whole class, with four values to choose from.

use std::cmp::Reverse;

use super::{error::ClassroomError, plan::Plan, pupil::Pupil};
use crate::{
    lang::{
        budget::Budget,
        diagnostic::Diagnostic,
        eval::evaluate,
        number::Rational,
        rules::RuleSet,
        syntax::{Expr, misreading::Misconception},
    },
    school::teach::{dice::Dice, explain::traps, worksheet::Question},
};

const CHOICES: usize = 4;
/// How many questions are drawn, to find one that many misconceptions get wrong.
const DRAWN: usize = 24;

pub(crate) struct Starter {
    pub expr: Expr,
    pub value: Rational,
    /// In the order that they are shown. One of them is `value`.
    pub choices: Vec<StarterChoice>,
}

pub(crate) struct StarterChoice {
    pub value: Rational,
    /// `None` for the right value, and for a near miss that makes up the four.
    pub misconception: Option<Misconception>,
}

impl Starter {
    /// It is drawn from the questions that `plan` would set.
    pub fn draw(
        plan: &Plan,
        seed: u64,
        rules: &RuleSet,
        budget: &Budget,
    ) -> Result<Self, Diagnostic> {
        let plan = Plan { count: Some(DRAWN), ..plan.clone() };
        let set = plan.sheets(&[&Pupil::default()], 0..1, seed, false, rules, budget)?;
        let mut questions = Vec::from_iter(set.sheets.iter().flat_map(|sheet| sheet.questions()));
        let mut dice = Dice::seeded(seed);
        dice.shuffle(&mut questions);
        let starters = questions.into_iter().filter_map(|question| Self::on(question, budget));
        let mut starter = starters
            .min_by_key(|starter| Reverse(starter.choices.len()))
            .ok_or(ClassroomError::NoStarter)?;
        let near = [1, -1, 2, -2, 10].map(|by: i64| &starter.value + Rational::from(by));
        near.into_iter().for_each(|value| starter.offer(value, None));
        dice.shuffle(&mut starter.choices);
        Ok(starter)
    }

    /// With the right value, and the whole numbers that misconceptions give.
    fn on(question: &Question, budget: &Budget) -> Option<Self> {
        let (Question::Evaluate(expr), free) = (question, &RuleSet::unrestricted()) else {
            return None;
        };
        let right = evaluate(expr, free, budget).ok()?.value;
        let value = right.as_rational()?.clone();
        let mut starter = Self { expr: expr.clone(), value: value.clone(), choices: Vec::new() };
        starter.offer(value, None);
        for trap in traps(expr, &right, free, budget) {
            if let Some(wrong) = trap.wrong_value().filter(|wrong| is_likely(wrong)) {
                starter.offer(wrong.clone(), Some(trap.misreading.misconception));
            }
        }
        Some(starter)
    }

    fn offer(&mut self, value: Rational, misconception: Option<Misconception>) {
        if self.choices.len() < CHOICES && self.choices.iter().all(|choice| choice.value != value) {
            self.choices.push(StarterChoice { value, misconception });
        }
    }
}

/// No pupil would choose a fraction or a long number.
fn is_likely(wrong: &Rational) -> bool {
    wrong.is_int() && wrong.to_string().trim_start_matches('-').len() <= 3
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::school::teach::worksheet::SheetKind;

    #[test]
    fn a_starter_has_four_values_of_which_one_is_right_and_most_come_from_misconceptions() {
        let (plan, rules, budget) =
            (Plan::of_kind(SheetKind::Evaluate), RuleSet::unrestricted(), Budget::unlimited());
        for seed in 0..10 {
            let Starter { expr, choices, .. } =
                Starter::draw(&plan, seed, &rules, &budget).unwrap();
            let slip = |it: &StarterChoice| {
                Question::Evaluate(expr.clone()).mark(&it.value.to_string(), &rules, &budget)
            };
            assert_eq!(BTreeSet::from_iter(choices.iter().map(|it| &it.value)).len(), 4);
            assert_eq!(
                choices.iter().filter(|it| slip(it).diagnostic().is_none()).count(),
                1,
                "{expr}"
            );
            assert!(choices.iter().filter(|it| it.misconception.is_some()).count() >= 2, "{expr}");
        }
    }
}
