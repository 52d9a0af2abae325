//! That a verdict says no more than is true, and that the rules of order, counts and plainness hold.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use super::{changed, parse, preset, solve, targets};
use crate::{
    lang::{
        budget::{Budget, Stop},
        diagnostic::ErrorKind,
        rules::{Best, RuleSet, Stock},
    },
    solve::search::{
        Halt, Options, Outcome, Solver,
        value::{Operation, Value},
        verify::confirm,
    },
};

fn outcome(rules: &RuleSet, target: &str) -> Outcome {
    let options = Options { nearest: true, ..Options::default() };
    let report = Solver::new(rules).solve(&targets(target), &options, &Budget::unlimited());
    report.unwrap().results.remove(0)
}

fn answer(rules: &RuleSet, target: &str) -> String {
    outcome(rules, target).answer().unwrap().expr.infix()
}

fn nearest(rules: &RuleSet, target: &str) -> Vec<String> {
    outcome(rules, target).nearest().iter().map(|one| one.value.to_string()).collect()
}

#[test]
fn of_two_parts_as_long_the_one_that_needs_no_comma_is_kept() {
    let lines = "allow = ['%', 'joining', 'inner-point']\n[limits]\npercent-on-numbers-only = true";
    assert_eq!(answer(&changed("basic", lines), "11/25"), "444%-4");
}

#[test]
fn a_target_within_the_tolerance_of_a_value_is_not_impossible() {
    let rules = changed("24", "tiles = [1, 30, 7]\ntolerance = 1");
    assert!(matches!(outcome(&rules, "7"), Outcome::NotFound { .. }));
    assert_eq!(nearest(&rules, "7"), ["209/30", "211/30"]);
    assert!(matches!(outcome(&rules, "100"), Outcome::Impossible { .. }));
    assert!(solve(&rules, &targets("7")).bounds.to_string().contains("tolerance"));
}

#[test]
fn a_fixed_order_takes_negative_steps() {
    assert_eq!(answer(&changed("year-game", "digits = '12345'"), "67"), "-1+23+45");
}

#[test]
fn the_nearest_values_may_be_fractions() {
    assert_eq!(nearest(&preset("basic"), "1/7"), ["1/8", "1/5"]);
}

#[test]
fn a_value_is_called_nearest_only_if_nothing_between_was_passed_over() {
    let ones = changed("tchisla", "digits = '1'\noperators = ['+', '*']\nnumbers = []");
    let options = Options { nearest: true, max_pieces: Some(6), ..Options::default() };
    let report = Solver::new(&ones).solve(&targets("3,9..11,1439"), &options, &Budget::unlimited());
    let nearest =
        |outcome: &Outcome| outcome.nearest().iter().map(|one| one.value.to_string()).collect();
    let nearest: Vec<Vec<String>> = report.unwrap().results.iter().map(nearest).collect();
    assert_eq!(nearest, [vec![], vec![], vec!["9"], vec!["9"], vec![]]);
    assert!(outcome(&preset("classic"), "100003/7").nearest().is_empty());
}

#[test]
fn a_verdict_does_not_depend_on_earlier_searches() {
    let rules = changed("24", "tiles = [1, 0]\noperators = ['+', '/', 'neg']");
    let (mut solver, options, budget) =
        (Solver::new(&rules), Options::default(), Budget::unlimited());
    let mut search = |target| solver.solve(&targets(target), &options, &budget).unwrap();
    let first = search("1/2");
    search("-100..100");
    assert_eq!(search("1/2"), first);
    assert!(matches!(first.results[0], Outcome::Impossible { .. }));
}

#[test]
fn the_bounds_name_only_what_the_rules_have() {
    let bounds = |name| {
        solve(&RuleSet { stock: Stock::Digits(vec![1, 2]), ..preset(name) }, &[]).bounds.to_string()
    };
    let (classic, sequential) = (bounds("classic"), bounds("sequential"));
    for word in ["root", "factorial", "recurring"] {
        assert!(classic.contains(word) && !sequential.contains(word), "{word}");
    }
    assert_eq!(bounds("countdown"), "steps up to 2^62");
}

#[test]
fn no_work_on_many_bags_goes_on_after_a_stop() {
    let tiles = Stock::Tiles((1..=64).collect());
    let rules = RuleSet { stock: tiles, limits: preset("24").limits, ..preset("countdown") };
    let polls = Arc::new(AtomicUsize::new(0));
    let counted = Arc::clone(&polls);
    let budget =
        Budget::stop_when(move || (counted.fetch_add(1, Relaxed) > 9000).then_some(Stop::TimedOut));
    let report =
        Solver::new(&rules).solve(&targets("999983"), &Options::default(), &budget).unwrap();
    assert_eq!(report.stopped, Some(Halt::Stopped(Stop::TimedOut)));
    assert!(polls.load(Relaxed) < 9500);
}

#[test]
fn an_answer_that_the_evaluator_refuses_is_reported_as_a_bug() {
    let rules = preset("basic");
    assert_eq!(confirm(&rules, &parse("4+4+4+4"), &16.into()), Ok(true));
    for wrong in ["4+4+4-4", "4*4", "4*4/(4-4)"] {
        let error = confirm(&rules, &parse(wrong), &16.into()).unwrap_err();
        assert!(error.message().starts_with("a bug in fours"), "{wrong}");
    }
}

#[test]
fn rules_past_the_capacity_of_an_entry_are_refused() {
    let unary = "operators = ['neg', 'sqrt', '!', '!!', '%', 'gamma', 'sq', 'subfact', 'floor', 'ceil', 'ln', 'lg']
        [define]\n'f(n)' = 'n+1'\n'g(n)' = 'n+2'\n'h(n)' = 'n+3'\n'k(n)' = 'n+4'";
    let counts = "[uses]\n'+' = '0..999'\n'-' = '0..999'\n'*' = '0..999'";
    for lines in [unary, counts] {
        let solved = Solver::new(&changed("basic", lines)).solve(
            &[],
            &Options::default(),
            &Budget::unlimited(),
        );
        assert_eq!(solved.unwrap_err().kind(), ErrorKind::Limit);
    }
}

#[test]
fn plain_answers_are_those_that_a_teacher_would_write() {
    let rules = RuleSet { best: Best::Plainest, ..preset("classic") };
    assert_eq!(["43", "3"].map(|target| answer(&rules, target)), ["44-4/4", "4-4/4"]);
    let written = ["19", "44", "22", "9"].map(|target| answer(&preset("school"), target));
    assert_eq!(written, ["4!-4-4/4", "44+4-4", "44*sqrt(4)/4", "4+4+4/4"]);
    let countdown = changed("countdown", "tiles = [100, 2, 1]\nbest = 'plainest'");
    assert_eq!(answer(&countdown, "97"), "100-2-1");
    let in_order =
        changed("school", "digits = '2126'\norder = 'kept'\noperators = ['+', '-', 'neg']");
    assert_eq!(answer(&in_order, "23"), "-2-1+26");
    let school = solve(&preset("school"), &targets("0..100"));
    let answers = school.results.iter().map(|outcome| &outcome.answer().unwrap().expr);
    let recurring = answers.filter(|expr| expr.literals().any(|(one, _)| one.recurring() > 0));
    assert!(recurring.count() <= 5);
}

#[test]
fn the_new_operators_and_those_of_a_rule_file_are_used_like_any_other() {
    let only =
        |operators: &str| changed("24", &format!("tiles = [17, 5]\noperators = [{operators}]"));
    assert_eq!(answer(&only("'mod'"), "2"), "17 mod 5");
    assert_eq!(answer(&only("'choose'"), "6188"), "choose(17,5)");
    assert_eq!(answer(&only("'||'"), "517"), "5||17");
    let own =
        changed("basic", "digits = '45'\noperators = ['+']\n[define]\n'tri(n)' = 'n*(n+1)/2'");
    assert_eq!(answer(&own, "45"), "tri(5+4)");
    // Where no full table holds all whole answers, `tri` is undone.
    let Some(Operation::Unary(tri)) = own.defined.iter().map(Operation::of).next() else {
        panic!()
    };
    assert_eq!(tri.undo(Value::small(45)).unwrap()[..], [-10, 9].map(Value::small));
}

#[test]
fn roots_of_large_factorials_and_of_large_primes_cancel() {
    let options = Options { effort: 4, ..Options::default() };
    // (√(28! + 24!) + √(24!)) / √(24!) and (√103 - √103/7)².
    for (tiles, operators, target) in [
        ("28, 24, 24, 24", "'+', '/', '!', 'sqrt'", "702"),
        ("103, 103, 7, 2", "'-', '/', '^', 'sqrt'", "3708/49"),
    ] {
        let rules = changed("24", &format!("tiles = [{tiles}]\noperators = [{operators}]"));
        let report = Solver::new(&rules).solve(&targets(target), &options, &Budget::unlimited());
        assert!(report.unwrap().results[0].answer().is_some(), "{target}");
    }
}
