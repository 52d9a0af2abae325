//! The engine against a plain brute force, and against known figures.

mod agreement;
mod brute;
mod claims;
mod figures;
mod growth;
mod listing;
mod values;

use super::{Options, Outcome, Report, Solver};
use crate::lang::{
    budget::Budget,
    number::Rational,
    rules::{Loader, RuleSet, Stock, Targets, Usage},
    syntax::{Dialect, Expr, Reader},
};

fn preset(name: &str) -> RuleSet {
    Loader { year: 2027 }.preset(name).unwrap()
}

fn with(name: &str, stock: Stock, usage: Usage) -> RuleSet {
    RuleSet { stock, usage, ..preset(name) }
}

/// A preset with some lines of a rule file on top.
fn changed(name: &str, lines: &str) -> RuleSet {
    Loader { year: 2027 }.read("test", &format!("extends = '{name}'\n{lines}")).unwrap()
}

fn parse(text: &str) -> Expr {
    Reader::new(Dialect::default()).expression(text).unwrap().expr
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
