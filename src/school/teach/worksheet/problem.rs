//! A question with its entry in the key.

use super::{
    holes, mistake,
    phrase::{Fragment, Phrase, Side},
    question::Question,
    targets::TargetPool,
};
use crate::{
    lang::{
        budget::Budget,
        diagnostic::{Diagnostic, counted, excerpt},
        eval,
        number::{Number, Rational},
        rules::RuleSet,
        syntax::Expr,
    },
    school::teach::explain::traps,
};

/// A pupil who arrived at a longer wrong value would hardly believe it.
const MAX_WRONG_VALUE_LENGTH: usize = 4;
const MAX_WRONG_VALUES: usize = 2;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Problem {
    pub question: Question,
    /// One right expression, for `make`, where it takes a search to find one.
    pub model: Option<Expr>,
    pub answer: Phrase,
    /// More for the key to say, such as the likely wrong answers.
    pub note: Phrase,
}

impl Problem {
    pub fn new(question: Question, model: Option<Expr>, rules: &RuleSet, budget: &Budget) -> Self {
        let value = question.expr().and_then(|expr| free_value(expr, budget));
        let filled = || model.clone().or_else(|| holes::ways(&question, budget).into_iter().next());
        let equation = |expr: Expr| {
            let value = Side::Value(free_value(&expr, budget)?);
            Some(Fragment::Maths(vec![Side::InLine(expr), value]))
        };
        let its_value = |value| vec!["its value is ".into(), Side::Value(value).into()];
        let (answer, note): (Option<Fragment>, Option<Phrase>) = match &question {
            Question::Make(_) => (model.clone().map(|model| Side::Typeset(model).into()), None),
            Question::Evaluate(expr) | Question::Fraction(expr) => (
                value.clone().map(|value| Side::Value(value).into()),
                value.map(|value| wrong_values(expr, value, rules, budget)),
            ),
            Question::Mistake(lines) => (
                value.map(|value| Side::Value(value).into()),
                mistake::wrong_step(lines, budget)
                    .map(|step| vec![format!("step {step} is wrong").into()]),
            ),
            Question::Brackets { .. }
            | Question::Operators { .. }
            | Question::Needless { .. }
            | Question::Greatest { .. } => (filled().and_then(equation), None),
            Question::FromRpn(expr) => {
                (Some(Side::InLine(expr.clone()).into()), value.map(its_value))
            }
            Question::ToRpn(expr) => (Some(Fragment::Rpn(expr.clone())), value.map(its_value)),
            Question::Ducci(square) => {
                let rows = Vec::from_iter(square.inner_squares().iter().map(ToString::to_string));
                (Some(counted(rows.len(), "step").into()), Some(vec![rows.join("; ").into()]))
            }
        };
        Self { question, model, answer: Vec::from_iter(answer), note: note.unwrap_or_default() }
    }

    /// A question that the teacher wrote, in its stored form or as it stands on a sheet.
    pub fn typed(text: &str, rules: &RuleSet, budget: &Budget) -> Result<Self, Diagnostic> {
        let (question, mut model) = (text.parse::<Question>()?, None);
        if let Question::Make(target) = &question {
            let mut pool = TargetPool::among(std::slice::from_ref(target), rules, budget)?;
            pool.use_plainest_answers(&(0..pool.entries().len()).collect(), rules, budget)?;
            model = pool.entries().first().map(|(_, answer)| answer.clone());
        }
        let has_mistake = |lines| mistake::wrong_step(lines, budget).is_some();
        let is_sound = !matches!(&question, Question::Mistake(lines) if !has_mistake(lines));
        let problem = Self::new(question.clone(), model, rules, budget);
        budget.check()?;
        if problem.answer.is_empty() || !is_sound {
            return Err(Diagnostic::usage(format!(
                "no answer was found to `{}`",
                excerpt(text.trim())
            ))
            .with_help("a question needs an answer that is a whole number or a fraction"));
        }
        Ok(problem)
    }
}

/// The value under no puzzle's rules, since only a target is made from the puzzle's pieces.
pub(super) fn free_value(expr: &Expr, budget: &Budget) -> Option<Rational> {
    eval::evaluate(expr, &RuleSet::unrestricted(), budget).ok()?.value.as_rational().cloned()
}

/// "left to right gives 2; adding first gives 0".
fn wrong_values(expr: &Expr, right: Rational, rules: &RuleSet, budget: &Budget) -> Phrase {
    let (mut note, mut listed) = (Phrase::new(), Vec::new());
    let traps = traps(expr, &Number::rational(right), rules, budget);
    for (trap, wrong) in traps.iter().filter_map(|trap| Some((trap, trap.wrong_value()?))) {
        let is_short = wrong.to_string().len() <= MAX_WRONG_VALUE_LENGTH;
        let label = trap.misreading.misconception.label();
        let is_new = listed.iter().all(|&(cause, value)| cause != label && value != wrong);
        if is_short && is_new && listed.len() < MAX_WRONG_VALUES {
            let gap = if listed.is_empty() { "" } else { "; " };
            note.extend([format!("{gap}{label} gives ").into(), Side::Value(wrong.clone()).into()]);
            listed.push((label, wrong));
        }
    }
    note
}
