use proptest::{prelude::*, test_runner::RngSeed};

use super::{Fraction, Interval, Known};
use crate::lang::{
    budget::Budget,
    eval,
    number::{Fault, Meter, Number, Rational},
    operator::Operator,
    rules::RuleSet,
    syntax::{Expr, Item, Literal, Reader},
};

fn range_of(expr: &Expr) -> Option<Known> {
    let mut stack: Vec<Known> = Vec::new();
    for item in expr.items() {
        let operands = stack.split_off(stack.len() - item.arity());
        stack.push(match item {
            Item::Literal(literal) => literal.into(),
            Item::Operator(operator) => {
                Known::apply(*operator, operands[0], operands[operands.len() - 1]).hull()?
            }
        });
    }
    stack.pop()
}

fn range(text: &str) -> Option<Known> {
    range_of(&Reader::new(RuleSet::unrestricted().dialect()).expression(text).unwrap().expr)
}

fn exactly(double: f64) -> Number {
    Number::rational(Rational::try_from(double).unwrap())
}

/// Asks the exact arithmetic, which takes the logarithms of a tower one at a time.
fn holds(range: Known, value: &Number, meter: &mut Meter<'_>) -> Result<bool, Fault> {
    match range {
        Known::Exactly(exact) => {
            Ok(value.compare(&Number::rational(exact.to_rational()), meter)?.is_eq())
        }
        Known::Within(Interval { low, high }) => Ok((low.is_infinite()
            || value.compare(&exactly(low), meter)?.is_ge())
            && (high.is_infinite() || value.compare(&exactly(high), meter)?.is_le())),
        Known::Beyond(tower) => {
            let size = if tower.is_negative { value.neg(meter)? } else { value.clone() };
            Ok(size.compare(&0.into(), meter)?.is_gt()
                && holds(range.abs().ln(), &size.ln(meter)?, meter)?)
        }
    }
}

fn expression() -> impl Strategy<Value = Vec<Item>> {
    let literals = [("0", 0, 0), ("1", 0, 0), ("2", 0, 0), ("3", 0, 0), ("4", 0, 0), ("4", 1, 0)];
    let longer = [("4", 1, 1), ("44", 0, 0), ("12", 2, 2), ("45", 1, 1), ("444", 0, 0)];
    let leaf = prop::sample::select([&literals[..], &longer].concat()).prop_map(|(text, d, r)| {
        let digits: Vec<u8> = text.bytes().map(|digit| digit - b'0').collect();
        vec![Item::Literal(Literal::new(&digits, d, r))]
    });
    use Operator::*;
    let common = [Add, Subtract, Multiply, Divide, Power, Power, Negate, Sqrt, Factorial];
    let operators = [&common.repeat(5), Operator::ALL].concat();
    leaf.prop_recursive(3, 10, 2, move |inner| {
        (prop::sample::select(operators.clone()), inner.clone(), inner).prop_map(|(sign, a, b)| {
            let b = if sign.arity() == 2 { b } else { Vec::new() };
            [a, b, vec![Item::Operator(sign)]].concat()
        })
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), ..ProptestConfig::default() })]

    #[test]
    fn a_range_holds_the_evaluators_value(items in expression()) {
        let (expr, budget) = (Expr::from_postfix(items).unwrap(), Budget::unlimited());
        if let (values, None) = eval::trace(&expr, &RuleSet::unrestricted(), &budget) {
            let range = range_of(&expr);
            prop_assert!(range.is_some(), "{expr} has a value");
            let verdict = holds(range.unwrap(), &values[expr.root()], &mut Meter::new(&budget));
            prop_assert!(verdict != Ok(false), "{expr} is not in {range:?}");
        }
    }

    #[test]
    fn the_series_hold_the_exact_logarithm(exponent in -700.0..700.0_f64, is_near_one: bool) {
        let budget = Budget::unlimited();
        let meter = &mut Meter::new(&budget);
        let exponent = if is_near_one { exponent / 1000.0 } else { exponent };
        let power = Interval::new(exponent, exponent).exp();
        let [below, above] = [power.low, power.high].map(|end| exactly(end).ln(meter).unwrap());
        prop_assert!(below.compare(&exactly(exponent), meter).unwrap().is_lt());
        prop_assert!(above.compare(&exactly(exponent), meter).unwrap().is_gt());
        let logarithm = Known::Within(Interval::new(power.low, power.low).ln());
        prop_assert_eq!(holds(logarithm, &below, meter), Ok(true));
    }
}

#[test]
fn towers_are_told_apart() {
    let rising = ["4!", "(4!)!", "444!", "4^4^4^4", "(444!)!", "((444!)!)!", "4^4^((444!)!)"];
    for pair in rising.windows(2) {
        let [small, large] = [pair[0], pair[1]].map(|text| range(text).unwrap());
        assert_eq!(small.compare(large), Some(std::cmp::Ordering::Less), "{pair:?}");
        assert!(small.over(large).unwrap().interval().high < 1e-20, "{pair:?}");
    }
}

#[test]
fn a_quotient_of_huge_numbers_comes_back_into_range() {
    let Interval { low, high } = range("444!/443!").unwrap().interval();
    assert!(443.99 < low && low < 444.0 && 444.0 < high && high < 444.01);
}

#[test]
fn what_has_no_value_has_no_range() {
    for text in ["1/0", "0^0", "sqrt(2)!", "(-4)^.5", "(.4^444!)!", "ln(-4)", "4 mod 0", "log(1,4)"]
    {
        assert_eq!(range(text), None, "{text}");
    }
    assert_eq!(range("(-8)^(2/3)"), Some(Fraction::small(4).into()));
}
