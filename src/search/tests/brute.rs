//! A brute force that shares nothing with the engine: it builds real expressions, and has the
//! evaluator work each one out.

use std::collections::{BTreeMap, HashMap, HashSet};

use proptest::{prelude::*, sample, test_runner::RngSeed};

use super::{preset, solve, targets, with};
use crate::{
    budget::Budget,
    diagnostic::ErrorKind,
    eval::{evaluate, trace},
    number::{BitTest, Rational},
    operator::Operator::{self, *},
    rules::{Best, Feature, Form, Limits, RuleSet, Stock, Usage},
    search::{Options, Outcome, Solver, shape::Shape},
    syntax::{Expr, Item, Literal},
};

/// Expressions with one value and one kind are interchangeable, so only the best is kept.
type Kind = (Rational, Vec<u8>, Option<u8>, Option<Literal>);

struct Brute<'a> {
    rules: &'a RuleSet,
    /// Whether a value was left out for being irrational or large.
    is_partial: bool,
}

fn joined(parts: &[&Expr], operator: Operator) -> Expr {
    let items = parts.iter().flat_map(|part| part.items().cloned());
    Expr::from_postfix(items.chain([Item::Operator(operator)])).unwrap()
}

/// Each way to deal `pieces` into two hands that are not empty.
fn deals(pieces: &[u8]) -> HashSet<[Vec<u8>; 2]> {
    let hand = |mask: usize| {
        (0..pieces.len()).filter(|place| mask >> place & 1 == 1).map(|at| pieces[at]).collect()
    };
    (1..(1 << pieces.len()) - 1).map(|mask| [hand(mask), hand(!mask)]).collect()
}

fn orders(pieces: &[u8]) -> Vec<Vec<u8>> {
    let begin = |[first, rest]: [Vec<u8>; 2]| {
        orders(&rest).into_iter().map(move |rest| [first.clone(), rest].concat())
    };
    let longer = deals(pieces).into_iter().filter(|deal| deal[0].len() == 1).flat_map(begin);
    if pieces.len() == 1 { vec![pieces.to_vec()] } else { longer.collect() }
}

impl Brute<'_> {
    fn offer(&mut self, expr: Expr, made: &mut HashMap<Kind, Expr>) -> Option<Expr> {
        self.rules.check_part(&expr).ok()?;
        let value = match evaluate(&expr, self.rules, &Budget::unlimited()) {
            Ok(evaluation) => evaluation.value.as_rational().cloned(),
            Err(error) if error.kind() == ErrorKind::Limit => None,
            Err(_) => return None,
        };
        let is_small =
            |value: &Rational| value.numerator().bit_len() + value.denominator().bit_len() <= 14;
        let Some(value) = value.filter(|value| is_small(value) && !self.is_root_of_negative(&expr))
        else {
            self.is_partial = true;
            return None;
        };
        let spent = expr.literals().flat_map(|(literal, _)| literal.digits().to_vec());
        let order = spent.filter(|_| self.rules.best == Best::InOrder).collect();
        let bare =
            expr.literals().next().filter(|_| expr.nodes().len() == 1).map(|one| one.0.clone());
        let kind = (value, order, self.rules.level(&expr), bare);
        let is_better =
            made.get(&kind).is_none_or(|old| self.rules.cost(&expr) < self.rules.cost(old));
        is_better.then(|| made.insert(kind, expr.clone())).map(|_| expr)
    }

    /// The search leaves out such as `root(3,-8)`, on which calculators disagree.
    fn is_root_of_negative(&self, expr: &Expr) -> bool {
        let (values, _) = trace(expr, self.rules, &Budget::unlimited());
        let operands: Vec<f64> =
            expr.operands(expr.root()).iter().map(|&at| values[at].to_f64()).collect();
        match (expr.items().next_back(), operands.as_slice()) {
            (Some(Item::Operator(Power)), &[base, exponent]) => {
                base < 0.0 && exponent.fract() != 0.0
            }
            (Some(Item::Operator(Root)), &[degree, base]) => {
                base < 0.0 && degree.recip().fract() != 0.0
            }
            _ => false,
        }
    }

    /// What exactly `pieces` make.
    fn make(&mut self, pieces: &[u8]) -> HashMap<Kind, Expr> {
        let (mut fresh, mut made) = (Vec::new(), HashMap::new());
        for row in orders(pieces) {
            for (decimals, recurring) in (0..=row.len()).flat_map(|n| [(n, 0), (n, 1)]) {
                let literal = Item::Literal(Literal::new(&row, decimals, recurring));
                fresh.push(Expr::from_postfix([literal]).unwrap());
            }
        }
        let operators = |arity| self.rules.operators().filter(move |one| one.arity() == arity);
        let (unary, binary): (Vec<_>, Vec<_>) = (operators(1).collect(), operators(2).collect());
        for [left, right] in deals(pieces) {
            let (lefts, rights) = (self.make(&left), self.make(&right));
            for (left, right) in lefts.values().flat_map(|a| rights.values().map(move |b| (a, b))) {
                fresh.extend(binary.iter().map(|&operator| joined(&[left, right], operator)));
            }
        }
        while !fresh.is_empty() {
            let kept: Vec<_> =
                fresh.drain(..).filter_map(|expr| self.offer(expr, &mut made)).collect();
            fresh.extend(
                kept.iter().flat_map(|expr| unary.iter().map(move |&one| joined(&[expr], one))),
            );
        }
        made
    }

    fn best_answers(&mut self, digits: &[u8]) -> HashMap<Rational, Expr> {
        let mut hands = HashSet::from([digits.to_vec()]);
        if self.rules.usage == Usage::AtMost {
            hands.extend(deals(digits).into_iter().flatten());
        }
        let mut answers: Vec<_> = hands.iter().flat_map(|hand| self.make(hand)).collect();
        answers.sort_by_cached_key(|(_, expr)| std::cmp::Reverse(self.rules.cost(expr)));
        answers.into_iter().map(|(kind, expr)| (kind.0, expr)).collect()
    }
}

prop_compose! {
    fn rule_sets()(
        digits in prop::collection::vec(1u8..=6, 2..=4),
        arithmetic in sample::subsequence(&[Add, Subtract, Multiply, Divide], 1..=4),
        extras in sample::subsequence(
            &[Negate, Sqrt, Factorial, Power, Square, Gamma, Percent, Root, Xor, And, ShiftRight, Floor],
            0..=2,
        ),
        forms in sample::subsequence(&Form::ALL[..4], 0..=2),
        usage in sample::select(&[Usage::AtMost, Usage::Exactly]),
        best in sample::select(&[Best::Shortest, Best::FewestDigits, Best::Purest, Best::InOrder]),
        whole_steps in prop::bool::weighted(0.15),
    ) -> RuleSet {
        // Four digits are within the brute force's reach only with little else.
        let is_plain = digits.len() == 4;
        let extras = extras.into_iter().filter(|&one| !is_plain || one == Negate);
        let features = (arithmetic.into_iter().map(|one| (Feature::from(one), 0)))
            .chain(extras.map(Feature::from).zip(0..))
            .chain(forms.into_iter().filter(|_| !is_plain).map(|form| (form.into(), 0)));
        let limits = Limits { factorial: Some(6), whole_steps, percent_on_numbers_only: true, power: None };
        let stock = Stock::Digits(digits);
        RuleSet { stock, usage, best, limits, features: features.collect(), ..preset("basic") }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: std::env::var("PROPTEST_CASES").map_or(40, |cases| cases.parse().unwrap()),
        rng_seed: RngSeed::Fixed(4444),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn agrees_on_what_is_made_and_at_what_cost(rules in rule_sets()) {
        assert_agrees(&rules);
    }
}

/// Tables leave most negatives implied, which only exponents and negative targets could show.
#[test]
fn agrees_where_a_minus_can_move() {
    let operators = [Add, Subtract, Multiply, Divide, Negate, Power, Factorial];
    let features: BTreeMap<Feature, u8> = operators.map(|one| (one.into(), 0)).into();
    let limits = Limits { factorial: Some(4), ..preset("basic").limits };
    for (digits, usage) in [([2, 3, 3], Usage::Exactly), ([1, 2, 4], Usage::AtMost)] {
        let (stock, features) = (Stock::Digits(digits.into()), features.clone());
        assert_agrees(&RuleSet { stock, usage, limits, features, ..preset("basic") });
    }
}

fn assert_agrees(rules: &RuleSet) {
    let Stock::Digits(digits) = &rules.stock else { unreachable!() };
    let mut brute = Brute { rules, is_partial: false };
    let expected = brute.best_answers(digits);
    let mut all = targets("-9..30,1/2,-7/3");
    let few = all.len();
    all.extend(expected.keys().cloned());
    // Many targets are found forward, and one alone backward.
    let singly = all[..few].iter().flat_map(|one| solve(rules, std::slice::from_ref(one)).results);
    let outcomes = solve(rules, &all).results.into_iter().chain(singly);
    for (target, outcome) in all.iter().cycle().zip(outcomes) {
        match (expected.get(target), outcome) {
            (Some(best), Outcome::Found(answer)) => {
                let (ours, theirs) = (rules.cost(&answer.expr), rules.cost(best));
                let is_right = ours == theirs || ours < theirs && brute.is_partial;
                assert!(is_right, "{} against {best}", answer.expr);
            }
            (Some(best), _) => panic!("missed {target} = {best}"),
            (None, Outcome::Found(answer)) => assert!(brute.is_partial, "{}", answer.expr),
            (None, _) => {}
        }
    }
}

/// Every expression of `pieces` with `+ - * /`.
fn every_expression(pieces: &[u8]) -> Vec<Expr> {
    let mut all = Vec::new();
    if let [piece] = pieces {
        all.extend(Expr::from_postfix([Item::Literal(Literal::whole((*piece).into()))]));
    }
    for [left, right] in deals(pieces) {
        let rights = every_expression(&right);
        for left in every_expression(&left) {
            let each =
                |right| [Add, Subtract, Multiply, Divide].map(|one| joined(&[&left, right], one));
            all.extend(rights.iter().flat_map(each));
        }
    }
    all
}

#[test]
fn shapes_tell_apart_just_the_expressions_that_differ_as_functions() {
    // Rational functions of 2, 3 and 4 variables, each used once, without regard to sign.
    for (pieces, functions) in [(&[1, 2][..], 5), (&[1, 2, 3], 47), (&[1, 2, 3, 4], 733)] {
        let shapes: HashSet<_> =
            every_expression(pieces).iter().map(|one| Shape::of(one.items())).collect();
        assert_eq!(shapes.len(), functions);
    }
}

#[test]
fn lists_every_answer_once() {
    for (pieces, target) in
        [([2, 4, 6, 8], 24), ([4, 4, 4, 4], 0), ([1, 1, 2, 3], 1), ([3, 3, 8, 8], 24)]
    {
        let rules = with("24", Stock::Tiles(pieces.map(u64::from).to_vec()), Usage::Exactly);
        let (target, budget) = (Rational::from(target), Budget::unlimited());
        let makes_it = |expr: &Expr| {
            evaluate(expr, &rules, &budget)
                .is_ok_and(|made| made.value.as_rational() == Some(&target))
        };
        let shape = |expr: &Expr| Shape::of(expr.items());
        let expected: HashSet<_> =
            every_expression(&pieces).iter().filter(|one| makes_it(one)).map(shape).collect();
        let listing =
            Solver::new(&rules).all_answers(&target, 1000, &Options::default(), &budget).unwrap();
        assert!(listing.is_complete);
        assert_eq!(listing.answers.len(), expected.len(), "{pieces:?}");
        assert_eq!(listing.answers.iter().map(shape).collect::<HashSet<_>>(), expected);
    }
}
