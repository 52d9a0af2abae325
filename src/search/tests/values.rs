//! The search's small arithmetic against the evaluator's.

use std::collections::HashMap;

use crate::{
    budget::Budget,
    diagnostic::ErrorKind,
    eval::evaluate,
    operator::Operator,
    rules::RuleSet,
    search::value::{ARITHMETIC, Made, Miss, Residue, Value},
    syntax::{Expr, Item, Literal},
};

/// Fractions, negatives, roots and multiples of large factorials, each with its postfix form.
fn samples() -> Vec<(Value, Vec<Item>)> {
    let whole = |n: u8| (Value::small(n.into()), vec![Item::Literal(Literal::whole(n.into()))]);
    let mut all: Vec<_> = [0, 1, 2, 3, 8, 24, 26].map(whole).into();
    let steps = [
        (Operator::Divide, [2, 3]),
        (Operator::Subtract, [2, 4]),
        (Operator::Sqrt, [2, 0]),
        (Operator::Sqrt, [4, 0]),
        (Operator::Sqrt, [7, 0]),
        (Operator::Sqrt, [10, 0]),
        (Operator::Factorial, [5, 0]),
        (Operator::Factorial, [6, 0]),
        (Operator::Divide, [13, 4]),
    ];
    for (operator, places) in steps {
        let (made, items) = apply(operator, places.map(|place| &all[place]));
        all.push((made.unwrap(), items));
    }
    all
}

fn apply(operator: Operator, [left, right]: [&(Value, Vec<Item>); 2]) -> (Made, Vec<Item>) {
    let last = [Item::Operator(operator)];
    match operator.arity() {
        1 => (left.0.unary(operator), [&left.1[..], &last].concat()),
        _ => (left.0.binary(operator, right.0), [&left.1[..], &right.1, &last].concat()),
    }
}

#[test]
fn every_operator_agrees_with_the_evaluator() {
    let (samples, rules) = (samples(), RuleSet::unrestricted());
    let mut sizes = HashMap::new();
    for &operator in Operator::ALL {
        let rights = &samples[..if operator.arity() == 1 { 1 } else { samples.len() }];
        for pair in samples.iter().flat_map(|left| rights.iter().map(move |right| [left, right])) {
            let (made, items) = apply(operator, pair);
            if made == Err(Miss::Beyond) {
                continue;
            }
            let expr = Expr::from_postfix(items).unwrap();
            match (made, evaluate(&expr, &rules, &Budget::unlimited())) {
                (Ok(value), Ok(exact)) => {
                    let size = exact.value.to_f64();
                    let is_close = |other: f64| (other - size).abs() <= 1e-12 * size.abs();
                    assert!(value.factorial_part().is_some() || is_close(value.approx()), "{expr}");
                    assert!(
                        is_close(*sizes.entry(Residue::of(value).bits()).or_insert(size)),
                        "{expr}"
                    );
                }
                (Ok(_), Err(error)) => assert_eq!(error.kind(), ErrorKind::Limit, "{expr}"),
                (Err(_), exact) => assert!(exact.is_err(), "{expr}"),
            }
        }
    }
    assert!(sizes.len() > 200);
}

#[test]
fn residues_follow_arithmetic() {
    let values: Vec<Value> = samples().into_iter().map(|(value, _)| value).collect();
    let mut prints = vec![[Residue::default(); 2]; values.len()];
    Residue::of_each(values.iter().copied(), &mut prints);
    for (&left, &[x, over_x]) in values.iter().zip(&prints) {
        for (&right, &[y, over_y]) in values.iter().zip(&prints) {
            let expected = [x + y, x - y, y - x, x * y, x * over_y, y * over_x];
            for (way, residue) in ARITHMETIC.into_iter().zip(expected) {
                let Ok(value) = way.apply(left, right) else { continue };
                assert_eq!(Residue::of(value), residue, "{left:?} {way:?} {right:?}");
            }
        }
    }
}

#[test]
fn unary_operators_can_be_undone() {
    let more = [4, 5, 6, 7, 12, 19, 20, 21, 100].map(Value::small);
    for value in samples().into_iter().map(|(value, _)| value).chain(more) {
        for &operator in Operator::ALL.iter().filter(|operator| operator.arity() == 1) {
            if let Ok(operands) = value.unary(operator).and_then(|made| made.undo_unary(operator)) {
                assert!(operands.contains(&value), "{operator:?} {value:?}");
            }
        }
    }
}
