//! Every verdict rests on the ends being rounded outward, so that is checked against rationals, at
//! precisions low enough for a wrong last place to show.

use proptest::prelude::*;

use super::*;
use crate::{invariants::seeded, lang::budget::Budget};

fn exact(end: &Float) -> Rational {
    Rational::from(end.significand().clone()) * Rational::from(2).pow(end.exponent())
}

fn holds(bounds: IntervalResult, value: &Rational) -> bool {
    bounds.is_ok_and(|Interval { low, high }| exact(&low) <= *value && *value <= exact(&high))
}

fn rational() -> impl Strategy<Value = Rational> {
    let part = || prop_oneof![1..20u128, 1..u128::MAX, (0..128u32).prop_map(|bit| 1 << bit)];
    (part(), part(), -200..200isize).prop_map(|(top, bottom, shift)| {
        Rational::from_parts(top.into(), bottom.into()) * Rational::from(2).pow(shift)
    })
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn arithmetic_rounds_outward(x in rational(), y in rational(), signs in 0..4, bits in 8..200usize) {
        let (x, y) = (if signs & 1 == 0 { x } else { -x }, if signs & 2 == 0 { y } else { -y });
        let budget = Budget::unlimited();
        let mut meter = Meter::new(&budget);
        let mut arithmetic = IntervalArithmetic::new(bits, &mut meter);
        let (left, right) = (arithmetic.rational(&x).unwrap(), arithmetic.rational(&y).unwrap());
        prop_assert!(holds(arithmetic.add(&left, &right), &(&x + &y)));
        prop_assert!(holds(arithmetic.mul(&left, &right), &(&x * &y)));
        prop_assert!(holds(arithmetic.div_by_count(&left, 7), &(&x / Rational::from(7))));
        let around_zero = arithmetic.add(&left, &left.neg()).unwrap();
        prop_assert!(holds(arithmetic.mul(&around_zero, &right), &Rational::ZERO));
    }

    #[test]
    fn roots_round_outward(x in rational(), degree in 2..10usize, bits in 8..200usize) {
        let budget = Budget::unlimited();
        let mut meter = Meter::new(&budget);
        let mut arithmetic = IntervalArithmetic::new(bits, &mut meter);
        let value = arithmetic.rational(&x).unwrap();
        let Interval { low, high } = arithmetic.root(degree, &value).unwrap();
        prop_assert!(exact(&low).pow(degree as isize) <= x && x <= exact(&high).pow(degree as isize));
    }

    #[test]
    fn exp_undoes_ln_narrowly(x in rational(), bits in 30..200usize) {
        let budget = Budget::unlimited();
        let mut meter = Meter::new(&budget);
        let mut arithmetic = IntervalArithmetic::new(bits, &mut meter);
        let value = arithmetic.rational(&x).unwrap();
        let logarithm = arithmetic.ln(&value).unwrap();
        let back = arithmetic.exp(&logarithm).unwrap();
        let width = (exact(&back.high) - exact(&back.low)) / &x;
        prop_assert!(width < Rational::from(2).pow(30 - bits as isize));
        prop_assert!(holds(Ok(back), &x));
    }
}
