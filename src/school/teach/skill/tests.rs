use super::*;
use crate::{
    lang::{budget::Budget, eval, operator::Operator, rules::RuleSet},
    school::teach::explain::traps,
};

/// `draw` tries until it succeeds, so this is what keeps it from hanging.
#[test]
fn every_pattern_is_soon_filled_for_all_that_it_may_be_asked_to_catch() {
    const TRIES: usize = 30_000;
    let (dice, mut unfilled) = (&mut Dice::seeded(4), Vec::new());
    for (skill, length) in
        Skill::ALL.into_iter().flat_map(|it| Difficulty::ALL.map(|length| (it, length)))
    {
        let patterns = Pattern::all(skill, length);
        for &misconception in skill.misconceptions() {
            assert!(patterns.iter().any(|it| it.can_catch(misconception)), "{skill} {length}");
        }
        for (index, pattern) in patterns.iter().enumerate() {
            let caught = skill.misconceptions().iter().copied().filter(|&it| pattern.can_catch(it));
            for (caught, numbers) in caught
                .map(Some)
                .chain([None])
                .flat_map(|it| Difficulty::ALL.map(|numbers| (it, numbers)))
            {
                let filled = (0..TRIES).filter_map(|_| pattern.try_numbers(caught, numbers, dice));
                if filled.take(4).count() < 4 {
                    unfilled.push(format!(
                        "{skill} {length} #{index}: {caught:?} with {numbers} numbers"
                    ));
                }
            }
        }
    }
    assert!(unfilled.is_empty(), "{unfilled:#?}");
}

#[test]
fn steps_are_whole_and_only_the_skill_brings_in_powers_roots_or_negatives() {
    let (rules, budget) = (&RuleSet::unrestricted(), &Budget::unlimited());
    for (skill, seed) in Skill::ALL.into_iter().flat_map(|it| (0..12).map(move |seed| (it, seed))) {
        let expr = skill.draw(Difficulty::ALL[seed % 3], &mut Dice::seeded(seed as u64));
        let is_asked = |operator| match operator {
            Operator::Add | Operator::Subtract | Operator::Multiply | Operator::Divide => true,
            Operator::Power => matches!(skill, Skill::Powers | Skill::Negatives),
            Operator::Sqrt => skill == Skill::Roots,
            _ => operator == Operator::Negate && skill == Skill::Negatives,
        };
        assert!(expr.operators().all(is_asked), "{expr}");
        let least = if skill == Skill::Negatives { -300 } else { 1 };
        let values = eval::trace(&expr, rules, budget).0;
        assert_eq!(values.len(), expr.nodes().len());
        assert!(
            values.iter().all(|it| it.to_i64().is_some_and(|it| (least..=300).contains(&it))),
            "{expr}"
        );
    }
}

#[test]
fn by_the_exact_evaluator_a_wrong_value_points_to_one_misconception() {
    let (rules, budget, dice) =
        (&RuleSet::unrestricted(), &Budget::unlimited(), &mut Dice::seeded(4));
    for skill in Skill::ALL {
        for (&misconception, turn) in skill.misconceptions().iter().cycle().zip(0..12) {
            let expr = skill.catching(misconception, Difficulty::ALL[turn % 3], dice).unwrap();
            let traps =
                traps(&expr, &eval::evaluate(&expr, rules, budget).unwrap().value, rules, budget);
            let (own, others): (Vec<_>, Vec<_>) =
                traps.iter().partition(|trap| trap.misreading.misconception == misconception);
            let wrong = own[0].wrong_value().unwrap();
            assert!(others.iter().all(|trap| trap.wrong_value() != Some(wrong)), "{expr}");
        }
    }
}
