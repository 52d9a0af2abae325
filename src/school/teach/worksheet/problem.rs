//! A question with its entry in the key.

use super::{
    phrase::{Fragment, Phrase, Side},
    question::Question,
};
use crate::{
    lang::{
        budget::Budget,
        diagnostic::counted,
        eval,
        number::{Number, Rational},
        rules::RuleSet,
        syntax::Expr,
    },
    school::teach::explain::traps,
};

/// No pupil would arrive at a longer wrong value.
const MAX_WRONG_VALUE_LENGTH: usize = 8;
const MAX_WRONG_VALUES: usize = 2;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Problem {
    pub question: Question,
    /// One right expression, where it takes a search to find one: for `make` and `brackets`.
    pub model: Option<Expr>,
    pub answer: Phrase,
    /// More for the key to say, such as the likely wrong answers.
    pub note: Phrase,
}

impl Problem {
    pub fn new(question: Question, model: Option<Expr>, rules: &RuleSet, budget: &Budget) -> Self {
        let value = question.expr().and_then(|expr| value_of(expr, rules, budget));
        let its_value = |value| vec!["its value is ".into(), Side::Value(value).into()];
        let (answer, note): (Option<Fragment>, Option<Phrase>) = match &question {
            Question::Make(_) => (model.clone().map(|model| Side::Typeset(model).into()), None),
            Question::Evaluate(expr) => (
                value.clone().map(|value| Side::Value(value).into()),
                value.map(|value| wrong_values(expr, value, rules, budget)),
            ),
            Question::Brackets { value, .. } => {
                let sides = |model| vec![Side::InLine(model), Side::Value(value.clone())];
                (model.clone().map(sides).map(Fragment::Maths), None)
            }
            Question::FromRpn(expr) => {
                (Some(Side::InLine(expr.clone()).into()), value.map(its_value))
            }
            Question::ToRpn(expr) => {
                (Some(Fragment::Code(expr.spaced_rpn())), value.map(its_value))
            }
            Question::Ducci(square) => {
                let rows = Vec::from_iter(square.inner_squares().iter().map(ToString::to_string));
                (Some(counted(rows.len(), "step").into()), Some(vec![rows.join("; ").into()]))
            }
        };
        Self { question, model, answer: Vec::from_iter(answer), note: note.unwrap_or_default() }
    }
}

pub(super) fn value_of(expr: &Expr, rules: &RuleSet, budget: &Budget) -> Option<Rational> {
    eval::evaluate(expr, rules, budget).ok()?.value.as_rational().cloned()
}

/// "left to right gives 2; adding first gives 0".
fn wrong_values(expr: &Expr, right: Rational, rules: &RuleSet, budget: &Budget) -> Phrase {
    let (mut note, mut listed) = (Phrase::new(), Vec::new());
    let traps = traps(expr, &Number::rational(right), rules, budget);
    for (trap, wrong) in traps.iter().filter_map(|trap| Some((trap, trap.wrong_value()?))) {
        let is_short = wrong.to_string().len() <= MAX_WRONG_VALUE_LENGTH;
        if is_short && !listed.contains(&wrong) && listed.len() < MAX_WRONG_VALUES {
            let gap = if listed.is_empty() { "" } else { "; " };
            let label = trap.misreading.misconception.label();
            note.extend([format!("{gap}{label} gives ").into(), Side::Value(wrong.clone()).into()]);
            listed.push(wrong);
        }
    }
    note
}
