//! Hints for a question of homework. Unlike those of the puzzle, they stop short of the answer.

use std::slice;

use crate::{
    lang::{
        budget::Budget,
        diagnostic::{Diagnostic, Message, math, message},
        rules::RuleSet,
        syntax::{Expr, Markup},
    },
    school::teach::{explain::Explanation, hint, worksheet::Question},
    solve::search::{Options, Solver},
};

/// The gentlest first.
pub(crate) fn hints(
    question: &Question,
    rules: &RuleSet,
    budget: &Budget,
) -> Result<Vec<Message>, Diagnostic> {
    let free = &RuleSet::unrestricted();
    let explained = |expr| Explanation::new(expr, free, Markup::Ascii, budget);
    let first_part = |expr: &Expr| {
        let steps = Explanation::new(expr, free, Markup::Ascii, budget)?.steps();
        Ok::<_, Diagnostic>(math(steps.first().map_or("", |step| step.part.of(&step.line))))
    };
    Ok(match question {
        Question::Make(target) => {
            let mut solver = Solver::new(&hint::plain_rules(rules));
            let outcomes =
                solver.solve(slice::from_ref(target), &Options::default(), budget)?.finished()?;
            let (rules, answer) =
                (rules.for_target(target)?, outcomes.iter().find_map(|it| it.answer()));
            answer
                .into_iter()
                .flat_map(|answer| hint::clues(&answer.expr, &[], &rules, budget))
                .collect()
        }
        Question::Mistake(lines) => vec![
            "Check one step at a time. Was that the right part to do next?".into(),
            message!("In the first line, the part to do first is {}.", first_part(&lines[0])?),
        ],
        Question::Operators { .. } => vec![
            "Is the value much bigger than the numbers? Then some of them are multiplied.".into(),
            "Try an operator in each circle, and remember that multiplying and dividing come first.".into(),
        ],
        Question::Needless { expr, .. } => vec![
            "Cover one pair of brackets. If the same step still comes first, they can go.".into(),
            message!("The part to do first is {}.", first_part(expr)?),
        ],
        Question::Greatest { .. } => vec![
            "Large digits do the most good where they are multiplied.".into(),
            "Take away as little as you can. Then swap two digits, and see if the value grows.".into(),
        ],
        Question::Evaluate(expr) | Question::Fraction(expr) => {
            let steps = explained(expr)?.steps();
            let hints = steps.iter().take(steps.len().max(2) - 1).enumerate().map(|(at, step)| {
                let (part, rule) = (math(step.part.of(&step.line)), step.rule.clone());
                match at {
                    0 => message!("Start with {} ({}).", part, rule),
                    _ => message!("That leaves {}. Next comes {} ({}).", math(&step.line), part, rule),
                }
            });
            hints.collect()
        }
        Question::Brackets { line, value } => {
            let stands = explained(line)?.shown(line.root()).unwrap_or_default();
            vec![
                message!("As it stands, the left side makes {}, and you need {}.", math(&stands), value),
                message!(
                    "Without brackets, {} is done first. Brackets make another part go first.",
                    first_part(line)?
                ),
            ]
        }
        Question::FromRpn(expr) => vec![
            "Read from the left. Each operator takes the values just before it.".into(),
            "Put brackets round a part if the order of operations would otherwise split it.".into(),
            message!("One part is {}.", first_part(expr)?),
        ],
        Question::ToRpn(expr) => vec![
            "Keep the numbers in order, and write each operator straight after its values.".into(),
            message!("The part to do first is {}.", first_part(expr)?),
        ],
        Question::Ducci(square) => {
            let first = square.inner_squares().into_iter().take(1);
            let rule = Message::from("For each side, take the smaller corner from the bigger one.");
            [rule]
                .into_iter()
                .chain(first.map(|inner| message!("The first step gives {inner}.")))
                .collect()
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lang::rules::Loader;

    #[test]
    fn every_kind_of_question_has_hints_and_none_is_its_answer() {
        let rules = Loader { year: 2026 }.preset("basic").unwrap();
        for (question, first, answer) in [
            ("make: 9", "It uses", "4/4+4+4"),
            ("evaluate: 4+4*4-4", "Start with 4", "= 16"),
            ("brackets: 4+4*4 = 32", "As it stands, the left side makes 20", "(4"),
            ("from RPN: 4 4 + 4 *", "Read from", "(4"),
            ("to RPN: (4+4)*4", "Keep the", "4 4 +"),
            ("ducci: 1 5 3 2", "For each side", "steps"),
        ] {
            let hints = hints(&question.parse().unwrap(), &rules, &Budget::unlimited()).unwrap();
            assert!(hints.len() > 1 && hints[0].starts_with(first), "{hints:?}");
            assert!(hints.iter().all(|hint| !hint.contains(answer)), "{hints:?}");
        }
    }
}
