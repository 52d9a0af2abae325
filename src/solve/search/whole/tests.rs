use std::collections::BTreeMap;

use proptest::prelude::*;

use super::*;
use crate::lang::{
    budget::Budget,
    eval::judge,
    operator::Operator,
    rules::{Loader, Stock},
    syntax::{Item, Literal},
};

fn countdown(tiles: &[u64]) -> RuleSet {
    Loader { year: 2027 }.preset("countdown").unwrap().with_stock(Stock::Tiles(tiles.to_vec()))
}

fn outcomes(rules: &RuleSet, targets: &[Rational]) -> Vec<Outcome> {
    let options = Options { nearest: true, ..Options::default() };
    solve_draw(rules, targets, &options).unwrap().unwrap().results
}

fn made(rules: &RuleSet, [low, high]: [u32; 2]) -> Vec<bool> {
    let (mut tables, draw) = (ReachTables::default(), Draw::of(rules).unwrap());
    tables.prepare(&[&draw], high, usize::MAX);
    let made = tables.made(&draw, [low, high], rules.usage == Usage::AtMost);
    (low..=high).map(|number| made.contains(number)).collect()
}

/// Every expression that spends just the tiles in `mask`, with its value.
fn every_expression(tiles: &[u64], mask: usize) -> Vec<(u64, Vec<Item>)> {
    if mask.is_power_of_two() {
        let tile = tiles[mask.ilog2() as usize];
        return vec![(tile, vec![Item::Literal(Literal::whole(tile))])];
    }
    let mut all = Vec::new();
    for part in (1..mask).filter(|part| part & !mask == 0) {
        let rights = every_expression(tiles, mask ^ part);
        for (a, left) in every_expression(tiles, part) {
            for (b, right) in &rights {
                let results = [
                    (Operator::Add, a + b),
                    (Operator::Subtract, a.saturating_sub(*b)),
                    (Operator::Multiply, a * b),
                    (Operator::Divide, if a % b == 0 { a / b } else { 0 }),
                ];
                for (operator, value) in results.into_iter().filter(|(_, value)| *value > 0) {
                    all.push((value, [&left[..], right, &[Item::Operator(operator)]].concat()));
                }
            }
        }
    }
    all
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(40))]

    #[test]
    fn agrees_with_trying_every_expression(
        tiles in prop::collection::vec(prop::sample::select(&[1u64, 2, 3, 7, 10, 25, 100]), 1..=4),
        usage in prop::sample::select(&[Usage::AtMost, Usage::Exactly]),
        best in prop::sample::select(&[Best::Shortest, Best::FewestDigits, Best::Purest, Best::Plainest]),
    ) {
        let rules = RuleSet { usage, best, ..countdown(&tiles) };
        let (all, mut costs) = ((1 << tiles.len()) - 1, BTreeMap::new());
        for mask in (1..=all).filter(|&mask| usage == Usage::AtMost || mask == all) {
            for (value, items) in every_expression(&tiles, mask) {
                let cost = rules.cost(&Expr::from_postfix(items).unwrap());
                costs.entry(value).and_modify(|known| *known = cost.min(*known)).or_insert(cost);
            }
        }
        let targets: Vec<Rational> = (20..=120).map(Rational::from).collect();
        let (outcomes, made) = (outcomes(&rules, &targets), made(&rules, [20, 120]));
        for ((target, outcome), is_made) in (20u64..).zip(outcomes).zip(made) {
            prop_assert_eq!(is_made, costs.contains_key(&target));
            prop_assert_eq!(outcome.answer().map(|answer| rules.cost(&answer.expr)), costs.get(&target).copied());
            if let Some(answer) = outcome.answer() {
                let value = judge(&answer.expr, &rules, &Budget::unlimited()).unwrap().made();
                prop_assert_eq!(value, Some(target.into()));
                continue;
            }
            let sides = costs.range(..target).next_back().into_iter().chain(costs.range(target..).next());
            let mut expected: Vec<u64> = sides.map(|(value, _)| *value).collect();
            expected.sort_by_key(|value| value.abs_diff(target));
            let nearest = outcome.nearest().iter().map(|near| near.value.clone());
            prop_assert!(nearest.eq(expected.into_iter().map(Rational::from)));
        }
    }
}

#[test]
fn the_famous_draw_makes_832_targets() {
    let made = made(&countdown(&[25, 50, 75, 100, 3, 6]), [100, 999]);
    assert_eq!(made.iter().filter(|&&is_made| is_made).count(), 832);
}

#[test]
fn targets_that_no_step_can_be_have_neighbours() {
    let targets: Vec<Rational> =
        ["-3", "0", "9/2", "99999999999999999999"].map(|text| text.parse().unwrap()).into();
    let nearest =
        |outcome: &Outcome| outcome.nearest().iter().map(|near| near.value.to_string()).collect();
    let nearest: Vec<Vec<String>> =
        outcomes(&countdown(&[2, 5]), &targets).iter().map(nearest).collect();
    assert_eq!(nearest, [vec!["2"], vec!["2"], vec!["5", "3"], vec!["10"]]);
}

#[test]
fn draws_that_could_overflow_are_left_to_the_general_search() {
    for tiles in [&[65536, 65536][..], &[u64::MAX, 2], &[0, 1], &[1; 7]] {
        let rules = countdown(tiles);
        assert_eq!(Draw::of(&rules), None);
    }
}
