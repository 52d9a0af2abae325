//! How many targets each allowed length reaches, and how long it takes to find that out.
//!
//! A length counts characters of compact RPN. Each is one search for all targets at the default
//! effort, begun with empty tables and timed by the clock. The possible strings are the characters
//! that the rules have a use for, to the power of the length.

use std::{collections::BTreeSet, time::Duration};

use crate::{
    lang::{
        budget::Budget,
        diagnostic::Diagnostic,
        number::{Natural, Rational},
        rules::{Best, Form, RuleSet},
    },
    solve::search::{Halt, Options, Solver},
};

/// One allowed length, in characters of compact RPN.
#[derive(Clone, Debug)]
pub(crate) struct Point {
    pub length: usize,
    /// The targets with an answer of at most this length.
    pub solved: usize,
    /// Of a search for every target, begun afresh.
    pub time: Duration,
    /// How many strings of this length a search that tried them all would face.
    pub strings: Natural,
}

#[derive(Clone, Debug)]
pub(crate) struct Curve {
    pub name: String,
    pub targets: usize,
    pub points: Vec<Point>,
    /// If this is set, the points end with the last length that was searched in full.
    pub stopped: Option<Halt>,
}

impl Curve {
    pub fn measure(
        rules: &RuleSet,
        targets: &[Rational],
        longest: usize,
        budget: &Budget,
    ) -> Result<Self, Diagnostic> {
        let rules = RuleSet { best: Best::Shortest, ..rules.clone() };
        let (name, characters) = (rules.name.clone(), Natural::from(alphabet(&rules)));
        let mut curve = Self { name, targets: targets.len(), points: Vec::new(), stopped: None };
        for length in 1..=longest {
            let options = Options { max_length: Some(length), ..Options::default() };
            let start = budget.clock();
            let report = Solver::new(&rules).solve(targets, &options, budget)?;
            let time = budget.clock() - start;
            curve.stopped = report.stopped;
            if curve.stopped.is_some() {
                break;
            }
            let solved = report.results.iter().filter(|outcome| outcome.answer().is_some()).count();
            curve.points.push(Point { length, solved, time, strings: characters.pow(length) });
        }
        Ok(curve)
    }
}

/// How many characters of compact RPN `rules` have a use for.
fn alphabet(rules: &RuleSet) -> usize {
    let pieces: String = rules.stock.pieces().iter().map(u64::to_string).collect();
    let marks = [(Form::LeadingPoint, '.'), (Form::InnerPoint, 'P'), (Form::Recurring, '_')];
    let marks = marks.into_iter().filter(|&(form, _)| rules.allows(form)).map(|(_, mark)| mark);
    let operators = rules.operators().map(|operator| operator.row().compact);
    pieces.chars().chain([',']).chain(marks).chain(operators).collect::<BTreeSet<char>>().len()
}
