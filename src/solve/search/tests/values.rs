//! The search's small arithmetic against the evaluator's.

use std::collections::HashMap;

use crate::{
    lang::{
        budget::Budget,
        diagnostic::ErrorKind,
        eval::evaluate,
        operator::Operator,
        rules::RuleSet,
        syntax::{Expr, Item, Literal},
    },
    solve::search::value::{
        ARITHMETIC, Arithmetic, Made, Miss, Operation, Residue, SizeLimits, Value, WholeOperation,
    },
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
        (Operator::Sqrt, [13, 0]),
        (Operator::Subtract, [5, 1]),
        (Operator::Sqrt, [17, 0]),
        (Operator::Divide, [18, 3]),
        (Operator::Divide, [2, 17]),
        (Operator::Sqrt, [20, 0]),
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
        1 => (Operation::of(operator).apply(left.0, left.0), [&left.1[..], &last].concat()),
        _ => (
            Operation::of(operator).apply(left.0, right.0),
            [&left.1[..], &right.1, &last].concat(),
        ),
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
            if made == Err(Miss::OutOfBounds) {
                continue;
            }
            let expr = Expr::from_postfix(items).unwrap();
            match (made, evaluate(&expr, &rules, &Budget::unlimited())) {
                (Ok(value), Ok(exact)) => {
                    let size = exact.value.to_f64();
                    let is_close = |other: f64| (other - size).abs() <= 1e-12 * size.abs();
                    assert!(value.has_factorial() || is_close(value.approx()), "{expr}");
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
    let is_product_of_roots = |way, left: Value, right: Value| {
        way == Arithmetic::Product && left.has_rooted_unit() && right.has_rooted_unit()
    };
    let mut fingerprints = vec![[Residue::default(); 2]; values.len()];
    Residue::of_each(values.iter().copied(), &mut fingerprints);
    for (&left, &[x, over_x]) in values.iter().zip(&fingerprints) {
        for (&right, &[y, over_y]) in values.iter().zip(&fingerprints) {
            let expected = [x + y, x - y, y - x, x * y, x * over_y, y * over_x];
            for (way, residue) in ARITHMETIC.into_iter().zip(expected) {
                let Ok(value) = way.apply(left, right) else { continue };
                let follows =
                    Residue::of(value) == residue || is_product_of_roots(way, left, right);
                assert!(follows, "{left:?} {way:?} {right:?}");
            }
        }
    }
}

#[test]
fn unary_operators_can_be_undone() {
    let more = [4, 5, 6, 7, 12, 19, 20, 21, 100].map(Value::small);
    for value in samples().into_iter().map(|(value, _)| value).chain(more) {
        for &operator in Operator::ALL {
            let Operation::Unary(unary) = Operation::of(operator) else { continue };
            let made =
                unary.apply(value, &SizeLimits::WIDEST).ok().filter(|_| unary.is_invertible());
            if let Some(operands) = made.and_then(|made| unary.undo(made).ok()) {
                assert!(operands.contains(&value), "{operator:?} {value:?}");
            }
        }
    }
}

#[test]
fn operations_on_whole_numbers_can_be_undone() {
    let samples = [-3, 0, 1, 7, 10, 12, 100, 305];
    for operation in [WholeOperation::Xor, WholeOperation::Join] {
        for (left, right) in samples.into_iter().flat_map(|left| samples.map(|right| (left, right)))
        {
            let Ok(made) = operation.apply(left, right) else { continue };
            let result = made.as_whole().unwrap();
            assert_eq!(operation.undo(result, left, true), Some(right), "{left} {right}");
            assert_eq!(operation.undo(result, right, false), Some(left), "{left} {right}");
        }
    }
}
