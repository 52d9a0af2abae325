//! What the library promises, beyond its doc tests.
#![allow(clippy::unwrap_used)]

use std::fmt::Debug;

use fours::*;

#[test]
fn every_type_can_cross_threads() {
    fn can<T: Send + Sync + Debug>() {}
    can::<(RuleSet, Usage, Best, Expression, Notation, Number, Solver, Outcome)>();
    can::<(Interpreter, Event, SourceLine, Tally)>();
    can::<(Mark, Verdict, Slip, Game, End, Rows<'_>, Budget, Stop, Diagnostic, ErrorKind)>();
}

#[test]
fn changes_to_the_rules_can_come_in_any_order() {
    let free = || RuleSet::preset("free").unwrap();
    assert_eq!(
        free().with_usage(Usage::Exactly).with_digits("44").unwrap(),
        free().with_digits("44").unwrap().with_usage(Usage::Exactly)
    );
}

#[test]
fn a_notation_can_be_forced() {
    let rules = RuleSet::preset("classic").unwrap();
    let reads = |text, notation| Expression::parse_as(text, notation, &rules).is_ok();
    assert!(reads("4+4", Notation::Infix) && !reads("4+4", Notation::Rpn));
    assert!(reads("4 4 +", Notation::Rpn) && !reads("4 4 +", Notation::Infix));
}

#[test]
fn endless_targets_are_refused() {
    let mut solver = Solver::new(&RuleSet::preset("basic").unwrap());
    assert_eq!(solver.solve(0.., &Budget::unlimited()).unwrap_err().kind(), ErrorKind::Limit);
}
