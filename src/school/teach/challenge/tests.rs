use std::collections::BTreeMap;

use super::*;
use crate::lang::{eval::evaluate, rules::Loader};

fn classic() -> RuleSet {
    Loader { year: 2027 }.preset("classic").unwrap()
}

fn day(text: &str) -> Day {
    Day::parse(text).unwrap()
}

#[test]
fn each_level_has_targets_whose_answers_need_its_sign() {
    let (full, budget) = (&classic(), &Budget::unlimited());
    for level in Level::ALL {
        let goals = Challenge::Level(level).goals(full, budget).unwrap();
        assert_eq!(goals.len(), TARGETS_IN_LEVEL, "{level:?}");
        for Goal { rules, target, model } in goals {
            assert_eq!(evaluate(&model, &rules, budget).unwrap().made(), Some(target));
            assert!(rules.check_part(&model).is_ok() && full.check_part(&model).is_ok());
            let before = level.previous().map(|before| before.rules(full));
            assert!(before.is_none_or(|rules| rules.check_part(&model).is_err()), "{model}");
        }
    }
}

#[test]
fn every_digit_gives_a_day_five_different_targets() {
    let (full, budget) = (&classic(), &Budget::unlimited());
    let mut days = BTreeMap::new();
    for day in std::iter::successors(Some(day("2027-03-01")), |day| day.previous()).take(100) {
        days.insert(Dice::seeded(day.number().unsigned_abs().into()).below(8), day);
    }
    assert_eq!(days.len(), 8);
    for day in days.into_values() {
        let goals = Challenge::Daily(day).goals(full, budget).unwrap();
        let mut targets: Vec<_> = goals.iter().map(|goal| &goal.target).collect();
        targets.sort();
        targets.dedup();
        assert_eq!(targets.len(), DAILY.len(), "{day}");
        assert!(goals.is_sorted_by_key(|goal| goal.rules.features.len()));
    }
}

#[test]
fn stored_stars_open_whole_and_a_streak_runs_over_the_new_year() {
    let sample = include_str!("../../../../tests/compat/stars-v1/stars.toml");
    let stars = Stars::from_toml(sample).unwrap();
    assert_eq!((stars.total(), stars.next_level()), (6, Some(Level::Brackets)));
    assert_eq!(toml::to_string(&stars).unwrap(), sample);
    let streaks = ["2026-12-30", "2026-12-31", "2027-01-01", "2027-01-02"].map(day);
    assert_eq!(streaks.map(|today| stars.streak(today)), [1, 2, 2, 0]);
}

#[test]
fn only_a_level_or_a_real_date_names_a_challenge() {
    assert_eq!(Challenge::named("2027-1-5").unwrap().key(), "2027-01-05");
    assert_eq!(Challenge::named("root"), Some(Challenge::Level(Level::Root)));
    assert_eq!([Challenge::named("2027-02-29"), Challenge::named("")], [None, None]);
}
