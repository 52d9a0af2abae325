//! The searches of docs/performance.md, each from empty tables, through the library.
#![allow(missing_docs, clippy::unwrap_used)]

use std::ops::RangeInclusive;

use fours::{Budget, RuleSet, Solver, Usage};

fn main() {
    divan::main();
}

fn preset(name: &str) -> RuleSet {
    RuleSet::preset(name).unwrap()
}

fn count_found(rules: &RuleSet, targets: RangeInclusive<i64>) -> usize {
    let outcomes = Solver::new(rules).solve(targets, &Budget::unlimited()).unwrap();
    outcomes.iter().filter(|outcome| outcome.answer().is_some()).count()
}

fn exactly(fours: usize) -> RuleSet {
    preset("classic").with_digits(&"4".repeat(fours)).unwrap().with_usage(Usage::Exactly)
}

#[divan::bench(args = ["1794#7", "1953#5", "1172#9", "2957#4", "2693#3", "3683#2"], sample_count = 10)]
fn hard_tchisla_target(puzzle: &str) {
    let (target, digit) = puzzle.split_once('#').unwrap();
    let (target, rules) = (target.parse().unwrap(), preset("tchisla").with_digits(digit).unwrap());
    assert_eq!(count_found(&rules, target..=target), 1);
}

#[divan::bench(sample_count = 3)]
fn tchisla_to_10000() -> usize {
    count_found(&preset("tchisla"), 1..=10_000)
}

#[divan::bench(sample_count = 20)]
fn four_fours_to_1000() -> usize {
    count_found(&exactly(4), 0..=1000)
}

#[divan::bench(args = [5, 6], sample_count = 5)]
fn more_fours_to_10000(fours: usize) -> usize {
    count_found(&exactly(fours), 0..=10_000)
}

#[divan::bench(args = ["123456789", "987654321"], sample_count = 10)]
fn sequential(digits: &str) -> usize {
    count_found(&preset("sequential").with_digits(digits).unwrap(), 0..=11_111)
}

#[divan::bench(sample_count = 20)]
fn school() -> usize {
    count_found(&preset("school"), 0..=100)
}

#[divan::bench]
fn countdown_draw() -> usize {
    count_found(&preset("countdown"), 100..=999)
}

#[divan::bench(args = [1, 2], sample_count = 1)]
fn wheeler_on_threads(threads: usize) -> usize {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    pool.install(|| count_found(&preset("wheeler"), 0..=40_000))
}
