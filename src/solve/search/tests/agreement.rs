//! The engine against the brute force, over random small rule sets.
//!
//! `PROPTEST_CASES=2000 cargo test --release --lib search::tests::agreement` tries many more.

use std::collections::BTreeMap;

use proptest::{option, prelude::*, sample, test_runner::RngSeed};

use super::{
    brute::{Answers, MAX_REPEATS, best_answers},
    changed, targets,
};
use crate::{
    lang::{
        budget::Budget,
        number::Rational,
        operator::Operator::{self, *},
        rules::{Best, Feature, Form, Limits, Order, RuleSet, Stock, Usage, Uses},
        syntax::Expr,
    },
    solve::search::{Neighbour, Options, Outcome, Report, Solver, value::Operation},
};

const DEFINITIONS: &str = "[define]\n'tri(n)' = 'n*(n+1)/2'\n'mean(a, b)' = '(a+b)/2'";

/// The most expressions to try for one random rule set, which keeps a debug build quick.
const BRUTE_FORCE_WORK: usize = if cfg!(debug_assertions) { 3000 } else { 20_000 };

fn extra_operators() -> Vec<Operator> {
    let built_in = Operator::ALL
        .iter()
        .copied()
        .filter(|one| ![Add, Subtract, Multiply, Divide].contains(one));
    // A minus matters in more ways than any other operator, so it is drawn more often.
    built_in.chain([Negate; 8]).chain(changed("basic", DEFINITIONS).defined.iter()).collect()
}

fn rarely<T: Clone + std::fmt::Debug + 'static>(
    of: &[T],
) -> impl Strategy<Value = Option<T>> + use<T> {
    option::weighted(0.2, sample::select(of.to_vec()))
}

prop_compose! {
    fn limits()(
        factorial in option::of(Just(5)),
        power in rarely(&[30]),
        whole_steps in prop::bool::weighted(0.15),
        percent_on_numbers_only: bool,
    ) -> Limits {
        Limits { factorial, power, whole_steps, percent_on_numbers_only }
    }
}

prop_compose! {
    /// The keys other than the pieces, the operators and the forms.
    fn keys()(
        usage in sample::select(&[Usage::AtMost, Usage::Exactly, Usage::Exactly, Usage::Any]),
        best in sample::select(
            &[Best::Shortest, Best::FewestDigits, Best::Purest, Best::InOrder, Best::Plainest],
        ),
        order in sample::select(&[Order::Any, Order::Any, Order::Kept]),
        brackets in prop::bool::weighted(0.8),
        needs_operator in prop::bool::weighted(0.1),
        zero_to_the_zero: bool,
        tolerance in rarely(&[1, 2]),
        limits in limits(),
    ) -> RuleSet {
        let others = changed("basic", DEFINITIONS);
        RuleSet { usage, best, order, brackets, needs_operator, zero_to_the_zero, tolerance, limits, ..others }
    }
}

prop_compose! {
    fn rule_sets()(
        mut pieces in prop::collection::vec(0u8..=6, 2..=6),
        are_tiles in prop::bool::weighted(0.2),
        arithmetic in sample::subsequence(&[Add, Subtract, Multiply, Divide], 1..=4),
        extras in prop::collection::vec(sample::select(extra_operators()), 0..=3),
        forms in sample::subsequence(&Form::ALL, 0..=4),
        counts in [
            rarely(&[(1, 1), (0, 1), (2, Uses::UNLIMITED)]),
            rarely(&[(1, 1), (0, 2), (1, Uses::UNLIMITED)]),
        ],
        keys in keys(),
    ) -> RuleSet {
        if keys.usage == Usage::Any {
            pieces.truncate(2);
        }
        let counted = [arithmetic.first(), extras.first()].into_iter().zip(counts);
        let uses = counted.filter_map(|(one, ends)| Some((*one?, ends?)));
        let uses = uses.map(|(one, (least, most))| (one, Uses { least, most })).collect();
        let features: BTreeMap<Feature, u8> = (arithmetic.into_iter().map(|one| (one.into(), 0)))
            .chain(extras.into_iter().map(Feature::from).zip(0..))
            .chain(forms.into_iter().map(|form| (form.into(), 0)))
            .collect();
        let stock = match are_tiles {
            true => Stock::Tiles(pieces.iter().map(|&piece| u64::from(piece) * 2 + 1).collect()),
            false => Stock::Digits(pieces),
        };
        RuleSet { stock, features, uses, ..keys }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: std::env::var("PROPTEST_CASES").map_or(24, |cases| cases.parse().unwrap()),
        rng_seed: RngSeed::Fixed(4444),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..ProptestConfig::default()
    })]

    #[test]
    fn agrees_on_what_is_made_and_at_what_cost(rules in rule_sets()) {
        // The more pieces there are, the fewer operators and forms are within the brute force's reach.
        let mut rules = rules;
        let expected = loop {
            match best_answers(&rules, BRUTE_FORCE_WORK) {
                Some(expected) => break expected,
                None => {
                    let dropped = *rules.features.keys().nth(rules.features.len() / 2).unwrap();
                    rules.features.remove(&dropped);
                    rules.uses.retain(|&operator, _| dropped != operator.into());
                }
            }
        };
        assert_agrees(&rules, &expected);
    }
}

#[test]
fn agrees_on_rules_that_random_ones_seldom_hit() {
    let minus = "operators = ['+', '-', '*', '/', 'neg', '^', '!']";
    for lines in [
        // Tables leave most negatives implied, which only exponents and negative targets show.
        &format!("digits = '233'\n{minus}\n[limits]\nfactorial = 4"),
        &format!("digits = '124'\nuse = 'at-most'\n{minus}\n[limits]\nfactorial = 4"),
        // `4.44` and `444%` are as long, but only one needs a comma after it.
        "operators = ['-', '%']\nnumbers = ['joining', 'inner-point']\n[limits]\npercent-on-numbers-only = true",
        "digits = '12345'\norder = 'kept'\noperators = ['+', '^', 'neg']\nnumbers = ['joining']",
        "digits = '254'\noperators = ['*', '+']\nnumbers = ['inner-point']\n[limits]\nwhole-steps = true",
    ] {
        let rules = changed("basic", lines);
        assert_agrees(&rules, &best_answers(&rules, usize::MAX).unwrap());
    }
}

fn solve(solver: &mut Solver, targets: &[Rational], nearest: bool) -> Report {
    let options = Options { nearest, max_pieces: Some(MAX_REPEATS), ..Options::default() };
    solver.solve(targets, &options, &Budget::unlimited()).unwrap()
}

fn assert_agrees(rules: &RuleSet, expected: &Answers) {
    let few = targets("1/7,0,1,67,-1,5,11,1/2,11/25");
    let all: Vec<Rational> = few.iter().chain(expected.accepted.keys()).cloned().collect();
    // Many targets are found forward, and one alone backward.
    let mut solver = Solver::new(rules);
    let together = solve(&mut solver, &all, false);
    for (target, outcome) in all.iter().zip(&together.results) {
        check_outcome(rules, expected, target, outcome, &together);
    }
    for (target, place) in few.chunks(1).zip(0..) {
        let alone = solve(&mut solver, target, place % 3 == 0);
        check_outcome(rules, expected, &target[0], &alone.results[0], &alone);
        if place % 3 == 0 {
            assert_eq!(
                alone,
                solve(&mut Solver::new(rules), target, true),
                "earlier searches matter"
            );
            check_nearest(expected, &target[0], &alone);
        }
    }
}

fn check_outcome(
    rules: &RuleSet,
    expected: &Answers,
    target: &Rational,
    outcome: &Outcome,
    report: &Report,
) {
    let (sought, accepted) = (expected.sought.get(target), expected.accepted.get(target));
    let has_negatives = report.bounds.values.has_negatives;
    let Outcome::Found(answer) = outcome else {
        let is_excused = |expr: &Expr| {
            !has_negatives && expr.operators().any(|one| !Operation::of(one).lets_minus_move())
        };
        assert!(sought.is_none_or(is_excused), "missed {target} = {}", sought.unwrap());
        let is_denied = matches!(outcome, Outcome::Impossible { .. }) && accepted.is_some();
        return assert!(!is_denied, "{target} = {} is not impossible", accepted.unwrap());
    };
    let ours = rules.cost(&answer.expr);
    if let Some(best) = accepted.filter(|_| answer.proved_best) {
        assert!(ours <= rules.cost(best), "{} is proved, but {best} is better", answer.expr);
    }
    match sought {
        Some(best) if has_negatives && ours > rules.cost(best) => {
            panic!("{} is worse than {best}", answer.expr)
        }
        Some(best) if ours >= rules.cost(best) => {}
        _ => assert!(expected.is_partial, "the brute force lacks {}", answer.expr),
    }
}

fn check_nearest(expected: &Answers, target: &Rational, report: &Report) {
    let (outcome, nearest) = (&report.results[0], report.results[0].nearest());
    if report.bounds.values.has_negatives {
        for Neighbour { value, .. } in nearest.iter().map(|near| &**near) {
            let (low, high) = (value.min(target), value.max(target));
            let mut between = expected.sought.keys().filter(|made| low < *made && *made < high);
            let nearer = between.find(|made| made.is_int() || !value.is_int() || !target.is_int());
            assert_eq!(nearer, None, "{value} is not the nearest to {target}");
        }
    }
    let is_finite = !expected.is_partial && report.bounds.values.is_widest();
    if !is_finite || !matches!(outcome, Outcome::Impossible { .. }) {
        return;
    }
    let mut ours: Vec<_> = nearest.iter().map(|neighbour| &neighbour.value).collect();
    ours.sort();
    let sides =
        [expected.sought.range(..target).next_back(), expected.sought.range(target..).next()];
    let theirs: Vec<_> = sides.into_iter().flatten().map(|(value, _)| value).collect();
    assert_eq!(ours, theirs, "the nearest to {target}");
}
