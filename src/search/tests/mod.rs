//! The engine against a plain brute force, and against known figures.

mod brute;
mod figures;
mod values;

use super::{Options, Outcome, Report, Solver};
use crate::{
    budget::Budget,
    number::Rational,
    rules::{Loader, RuleSet, Stock, Targets, Usage},
};

fn preset(name: &str) -> RuleSet {
    Loader { year: 2027 }.preset(name).unwrap()
}

fn with(name: &str, stock: Stock, usage: Usage) -> RuleSet {
    RuleSet { stock, usage, ..preset(name) }
}

fn targets(text: &str) -> Vec<Rational> {
    text.parse::<Targets>().unwrap().to_vec()
}

fn solve(rules: &RuleSet, targets: &[Rational]) -> Report {
    let options = Options::default();
    Solver::new(rules).solve(targets, &options, &Budget::unlimited()).unwrap()
}

fn count_found(report: &Report) -> usize {
    report.results.iter().filter_map(Outcome::answer).count()
}
