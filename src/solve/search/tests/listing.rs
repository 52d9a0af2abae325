//! Which answers count as different, and that a listing has each of them once.

use std::collections::HashSet;

use super::{
    brute::{deals, joined},
    changed, parse, with,
};
use crate::{
    lang::{
        budget::Budget,
        eval::{evaluate, judge},
        number::Rational,
        operator::Operator::{Add, Divide, Multiply, Subtract},
        rules::{RuleSet, Stock, Usage},
        syntax::{Expr, Item, Literal},
    },
    solve::search::{Ignored, Listing, Options, Shape, Solver},
};

fn list(rules: &RuleSet, target: i32) -> Listing {
    list_with(rules, target, &Options::default())
}

fn list_with(rules: &RuleSet, target: i32, options: &Options) -> Listing {
    Solver::new(rules).all_answers(&target.into(), 100_000, options, &Budget::unlimited()).unwrap()
}

fn makes(expr: &Expr, rules: &RuleSet, target: i32) -> bool {
    judge(expr, rules, &Budget::unlimited())
        .is_ok_and(|made| made.value.as_rational() == Some(&Rational::from(target)))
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
    for (pieces, functions) in
        [(&[11, 37][..], 5), (&[11, 37, 101], 47), (&[11, 37, 101, 251], 733)]
    {
        let shapes: HashSet<_> =
            every_expression(pieces).iter().map(|one| Shape::of(one.items())).collect();
        assert_eq!(shapes.len(), functions);
    }
}

#[test]
fn a_choice_that_changes_nothing_makes_no_new_answer() {
    let shape = |text| Shape::of(parse(text).items());
    let alike = [
        ("(-5)^2", "5^2"),
        ("(2-7)^4", "(7-2)^4"),
        ("sq(2-7)", "sq(7-2)"),
        ("(-2)^3+9", "9-2^3"),
        ("4/1*3", "4*3*1"),
        ("6*4/(3-2)", "(3-2)*4*6"),
        ("5-0", "0+5"),
        ("3*1+4", "3+4/1"),
        ("(9+9)*1+6", "(6+9+9)*1"),
        ("(5+4-4)*7", "7*5-4+4"),
        ("5*4/4+7", "(7+5)/4*4"),
        ("(2-3)*5+9", "(9-5)/(3-2)"),
        ("1*(3-2)+5", "3-2+5*1"),
    ];
    alike.into_iter().for_each(|(one, other)| assert_eq!(shape(one), shape(other), "{one}"));
    for (one, other) in [
        ("2+2", "2*2"),
        ("2^4", "4^2"),
        ("3*1+4", "3+4+0"),
        ("2*3/3", "2+3-3"),
        ("1/3", "3*1"),
        ("4/2*2", "4*2*2"),
    ] {
        assert_ne!(shape(one), shape(other), "{one}");
    }
}

#[test]
fn lists_every_answer_once() {
    let hands = [
        ([2, 4, 6, 8], 24),
        ([4, 4, 4, 4], 0),
        ([1, 1, 2, 3], 1),
        ([3, 3, 8, 8], 24),
        ([1, 2, 3, 4], 10),
        ([1, 6, 9, 9], 24),
        ([1, 2, 3, 5], 6),
        ([2, 2, 4, 4], 4),
    ];
    let keys = ["", "order = 'kept'", "brackets = false", "[uses]\n'+' = '1..'\n'*' = '0..1'"];
    for ((pieces, target), key) in hands.into_iter().flat_map(|hand| keys.map(|key| (hand, key))) {
        let rules = with("24", Stock::Tiles(pieces.map(u64::from).to_vec()), Usage::Exactly);
        let RuleSet { order, brackets, uses, .. } = changed("basic", key);
        let rules = RuleSet { order, brackets, uses, ..rules };
        let makes_it = |expr: &&Expr| makes(expr, &rules, target);
        let shape = |expr: &Expr| Shape::under(&rules, Options::default().ignored, expr.items());
        let expected: HashSet<_> =
            every_expression(&pieces).iter().filter(makes_it).map(shape).collect();
        let listing = list(&rules, target);
        assert!(listing.is_complete, "{pieces:?} {key}");
        assert_eq!(listing.answers.len(), expected.len(), "{pieces:?} {key}");
        assert_eq!(listing.answers.iter().map(shape).collect::<HashSet<_>>(), expected);
    }
}

#[test]
fn moving_a_factor_of_one_makes_no_new_answer() {
    assert_eq!(list(&changed("24", "tiles = [1, 6, 9, 9]"), 24).answers.len(), 2);
}

#[test]
fn where_order_is_a_rule_places_matter() {
    let listing = list(&changed("basic", "order = 'kept'"), 7);
    let shapes = |expr: &Expr| expr.infix().replace(['(', ')'], "").find('/');
    assert_eq!(listing.answers.iter().map(shapes).collect::<HashSet<_>>().len(), 2);
    assert_eq!((listing.answers.len(), listing.is_complete), (2, true));
}

/// Giving each place a number of its own shows which answers are the same function of the places.
#[test]
fn in_a_kept_order_answers_differ_just_when_they_are_different_functions() {
    let rules = changed("basic", "order = 'kept'");
    let function = |expr: &Expr| {
        let mut primes = [11, 37, 101, 251].into_iter();
        let items = expr.items().map(|item| match item {
            Item::Literal(_) => Item::Literal(Literal::whole(primes.next().unwrap())),
            operator => operator.clone(),
        });
        let expr = Expr::from_postfix(items).unwrap();
        evaluate(&expr, &RuleSet::unrestricted(), &Budget::unlimited()).unwrap().value.brief()
    };
    let all = every_expression(&[4; 4]);
    for target in [2, 3, 7, 9, 12, 15, 17, 20, 24, 32, 36, 48, 68] {
        let expected: HashSet<_> =
            all.iter().filter(|expr| makes(expr, &rules, target)).map(function).collect();
        let options = Options { ignored: Ignored::Arrangement, ..Options::default() };
        let listed = list_with(&rules, target, &options).answers;
        assert_eq!(listed.len(), expected.len(), "{target}");
        assert_eq!(listed.iter().map(function).collect::<HashSet<_>>(), expected, "{target}");
    }
}

#[test]
fn every_way_is_listed_when_nothing_is_ignored() {
    let options = Options { ignored: Ignored::Nothing, ..Options::default() };
    for (tiles, target) in [([1, 6, 9, 9], 24), ([4, 4, 4, 4], 0), ([1, 2, 3, 4], 10)] {
        for key in ["", "order = 'kept'"] {
            let rules = changed("24", &format!("tiles = {tiles:?}\n{key}"));
            let all = every_expression(&tiles);
            let expected: HashSet<_> =
                all.iter().filter(|expr| makes(expr, &rules, target)).map(Expr::infix).collect();
            let listing = list_with(&rules, target, &options);
            assert_eq!((listing.answers.len(), listing.is_complete), (expected.len(), true));
            assert_eq!(listing.answers.iter().map(Expr::infix).collect::<HashSet<_>>(), expected);
        }
    }
    let signed = changed("24", "tiles = [2, 3]\noperators = ['+', '-', '*', 'neg']");
    let mut listed: Vec<_> =
        list_with(&signed, 6, &options).answers.iter().map(Expr::infix).collect();
    listed.retain(|infix| infix.find('2') < infix.find('3'));
    assert_eq!(listed.len(), 4, "{listed:?}");
}

#[test]
fn the_digits_in_order_sum_to_100_in_12_ways() {
    let rules = changed("sequential", "operators = ['+', '-', 'neg']\nbrackets = false");
    for (target, count) in [(100, 12), (9, 46), (0, 22), (211, 0)] {
        let listing = list(&rules, target);
        assert_eq!((listing.answers.len(), listing.is_complete), (count, true), "{target}");
    }
}

#[test]
fn an_operator_is_listed_where_only_the_rules_need_it() {
    let rules = changed("basic", "digits = '14'\noperators = ['+', 'sqrt']\n[uses]\nsqrt = 1");
    let listing = list(&rules, 5);
    let answers: Vec<_> = listing.answers.iter().map(|expr| Shape::of(expr.items())).collect();
    assert_eq!(answers, [Shape::of(parse("sqrt(1)+4").items())]);
}
