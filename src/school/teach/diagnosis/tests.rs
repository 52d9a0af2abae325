use super::{Grasp::*, *};
use crate::{
    lang::syntax::misreading::Misconception::*,
    school::teach::{
        dice::Dice,
        skill::Skill,
        worksheet::{Recipient, SheetKind, SheetOptions},
    },
};

fn profile(answers: &[(&str, &str)]) -> Profile {
    let questions = Vec::from_iter(answers.iter().map(|(it, _)| it.parse::<Question>().unwrap()));
    Profile::of(questions.iter().zip(answers.iter().map(|(_, reply)| *reply)), &Budget::unlimited())
}

#[test]
fn nobody_is_secure_for_want_of_a_question() {
    let questions = ["24/4*2", "36/3*2", "40/5*2"];
    for (replies, expected) in [
        (&["12", "24", "16"][..], Secure),
        (&["12", "24", "17"], Secure),
        (&["12", "24"], NotTested),
        (&["12", "24", "no idea"], NotTested),
        (&["12", "24", "4"], Shaky),
        (&["12", "25", "17"], Shaky),
        (&["3", "36/3*2 = 36/6 = 6", "16"], Holds),
    ] {
        let profile = profile(&Vec::from_iter(questions.into_iter().zip(replies.iter().copied())));
        assert_eq!(profile.grasp(MultiplyFirst), expected, "{replies:?}");
        assert_eq!([profile.grasp(AddFirst), profile.grasp(LeftToRight)], [NotTested; 2]);
    }
}

#[test]
fn a_value_with_two_causes_proves_neither() {
    // From left to right this is 1 × 7, and with no brackets it is 4 − 3 + 6.
    let profile = profile(&[("4-3*(1+6)", "7"); 3]);
    assert_eq!([profile.grasp(LeftToRight), profile.grasp(IgnoresBrackets)], [Shaky; 2]);
}

/// A simulated pupil, who works on the printed text and shares no code with the misreadings.
fn work_out(text: &str, belief: Option<Misconception>) -> f64 {
    let text =
        if belief == Some(IgnoresBrackets) { text.replace(['(', ')'], "") } else { text.into() };
    if let Some((inside, after)) = text.split_once(')') {
        let (before, inside) = inside.rsplit_once('(').unwrap();
        return work_out(&format!("{before}{}{after}", work_out(inside, belief)), belief);
    }
    // From the signs that are done last to those that are done first.
    let levels: &[&str] = match belief {
        Some(LeftToRight) => &["+-*/", "^"],
        Some(MultiplyFirst) => &["+-", "/", "*", "^"],
        Some(AddFirst) => &["-", "+", "*/", "^"],
        _ => &["+-", "*/", "^"],
    };
    let Some(at) = levels.iter().find_map(|signs| text.rfind(|c| signs.contains(c))) else {
        return text.parse().unwrap();
    };
    let [left, right] = [&text[..at], &text[at + 1..]].map(|part| work_out(part, belief));
    match &text[at..=at] {
        "+" => left + right,
        "-" => left - right,
        "/" => left / right,
        "^" if belief != Some(PowerAsProduct) => left.powf(right),
        _ => left * right,
    }
}

/// Of 1,000 pupils with one of `beliefs` or none, how many are named rightly, and how many are
/// blamed for something that they do not believe. They slip on `slips` questions in a hundred.
fn simulate(skills: &[Skill], beliefs: &[Misconception], slips: usize) -> (usize, usize) {
    const PAPERS: usize = 25;
    let (budget, dice) = (&Budget::unlimited(), &mut Dice::seeded(25));
    let options =
        SheetOptions { kind: SheetKind::Checkup, skills: skills.into(), ..SheetOptions::default() };
    let papers =
        options.generate(&RuleSet::unrestricted(), &vec![Recipient::default(); PAPERS], budget);
    let (mut named, mut blamed) = (0, 0);
    for paper in papers.unwrap().sheets {
        let exprs = Vec::from_iter(paper.questions().filter_map(Question::expr));
        let probes = Vec::from_iter(exprs.iter().map(|expr| Probe::new(expr, budget).unwrap()));
        for _ in 0..1000 / PAPERS {
            let (belief, mut profile) =
                (beliefs.get(dice.below(beliefs.len() + 1)).copied(), Profile::default());
            for (expr, probe) in exprs.iter().zip(&probes) {
                let slip = if dice.below(100) < slips {
                    *dice.pick(&[-10, -2, -1, 1, 2, 10]).unwrap()
                } else {
                    0
                };
                let value = work_out(&expr.infix(), belief).round() as i64 + slip;
                profile.add(probe, &value.into());
            }
            let held = Vec::from_iter(
                Misconception::ALL.into_iter().filter(|&it| profile.grasp(it) == Holds),
            );
            named += usize::from(held == Vec::from_iter(belief));
            blamed += usize::from(held.iter().any(|&it| Some(it) != belief));
        }
    }
    (named, blamed)
}

#[test]
fn a_check_up_names_the_misconception_of_a_thousand_simulated_pupils() {
    let beliefs = [LeftToRight, MultiplyFirst, AddFirst, IgnoresBrackets, PowerAsProduct];
    let with_powers = [Skill::TwoOperations, Skill::EqualPriority, Skill::Brackets, Skill::Powers];
    for (skills, beliefs) in [(&[][..], &beliefs[..4]), (&with_powers, &beliefs)] {
        assert_eq!(simulate(skills, beliefs, 0), (1000, 0));
        let (named, blamed) = simulate(skills, beliefs, 10);
        assert!(named >= 950 && blamed <= 20, "{named} named, {blamed} blamed");
    }
}
