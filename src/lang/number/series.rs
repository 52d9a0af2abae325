//! The exponential and the logarithm of an interval.
//!
//! Both are series summed in interval arithmetic, starting from an interval that holds the whole
//! tail. Those of the big-number crate cannot be interrupted, and take seconds at high precision.

use std::cmp::Ordering;

use super::interval::{Interval, IntervalArithmetic, IntervalError, IntervalResult};

/// `exp` gives up on an argument beyond `±2^MAX_ARGUMENT_BITS`, long before exponents overflow.
const MAX_ARGUMENT_BITS: isize = isize::BITS as isize - 14;

impl IntervalArithmetic<'_, '_> {
    pub fn exp(&mut self, value: &Interval) -> IntervalResult {
        let vast_sign = |end: &Interval| end.sign().filter(|_| end.magnitude() > MAX_ARGUMENT_BITS);
        let [low, high] = value.ends();
        match (vast_sign(&low), vast_sign(&high)) {
            (Some(Ordering::Greater), _) => Err(IntervalError::Overflow),
            (_, Some(Ordering::Greater)) => Err(IntervalError::TooWide),
            (_, Some(_)) => Ok(Interval::power_of_two(-(1 << MAX_ARGUMENT_BITS)).down_to_zero()),
            (Some(_), None) => Ok(self.exp(&high)?.down_to_zero()),
            (None, None) => self.exp_by_halving(value),
        }
    }

    /// `e^x = (e^(x/2))²`, and `e^x = 1 + x(1 + x/2(1 + x/3(…)))` once `x` is small.
    fn exp_by_halving(&mut self, value: &Interval) -> IntervalResult {
        let halvings = (value.magnitude() + self.small_bits()).max(0);
        let small = self.mul(value, &Interval::power_of_two(-halvings))?;
        let (one, mut total) = (Interval::power_of_two(0), tail());
        for count in (1..=self.terms_for(&small)).rev() {
            total = self.mul(&total, &small)?;
            total = self.div_by_count(&total, count)?;
            total = self.add(&total, &one)?;
        }
        (0..halvings).try_fold(total, |total, _| self.mul(&total, &total))
    }

    /// `ln x = 2 ln √x`, and `ln x = 2z(1 + z²/3 + z⁴/5 + …)` with `z = (x-1)/(x+1)` once `x` is
    /// near 1. For a value above zero.
    pub fn ln(&mut self, value: &Interval) -> IntervalResult {
        let one = Interval::power_of_two(0);
        let (mut root, mut doublings) = (value.clone(), 1);
        let mut excess = self.add(&root, &one.neg())?;
        while excess.magnitude() > -self.small_bits() / 2 {
            root = self.root(2, &root)?;
            excess = self.add(&root, &one.neg())?;
            doublings += 1;
        }
        let bottom = self.add(&root, &one)?;
        let bottom = self.reciprocal(&bottom)?;
        let z = self.mul(&excess, &bottom)?;
        let (z_squared, mut total) = (self.mul(&z, &z)?, tail());
        for index in (0..self.terms_for(&z_squared)).rev() {
            let own = self.div_by_count(&one, 2 * index + 1)?;
            total = self.mul(&total, &z_squared)?;
            total = self.add(&total, &own)?;
        }
        total = self.mul(&total, &z)?;
        self.mul(&total, &Interval::power_of_two(doublings))
    }

    /// An argument is first reduced to below `2^-small_bits`. Reducing it further would cost more
    /// than the terms of the series that it saves.
    fn small_bits(&self) -> isize {
        self.bits.isqrt().max(4) as isize
    }

    /// How many powers of a small value it takes to fall below the precision.
    fn terms_for(&self, small: &Interval) -> usize {
        self.bits.div_ceil(small.magnitude().unsigned_abs().max(1)) + 1
    }
}

/// Encloses the remainder of either series after any number of terms, if the argument is below 1/2.
fn tail() -> Interval {
    Interval::power_of_two(1).down_to_zero()
}
