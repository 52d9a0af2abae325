//! Intervals of doubles, rounded outwards.
//!
//! IEEE 754 fixes the results of `+ - * /` and the square root to within half a unit in the last
//! place, so one step outwards from each is a true bound. It promises nothing for `exp` and `ln`,
//! and neither does Rust. Those two are therefore summed here from their series, with the fixed
//! operations alone, and no bound rests on the platform's maths library.

use std::{
    cmp::Ordering,
    f64::consts::{LN_2, LOG2_E, SQRT_2},
    hash::{Hash, Hasher},
};

use super::Fraction;

/// The real numbers from `low` to `high`. An end is infinite where there is no bound, and is
/// never NaN.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Interval {
    pub low: f64,
    pub high: f64,
}

/// `exp` takes nothing further from zero, so that its result is a normal double.
const MAX_EXPONENT: f64 = 700.0;

/// 2^-47, or 64 roundings: over twice the relative error that either series can gather.
const SERIES_ERROR: f64 = 32.0 * f64::EPSILON;

impl Interval {
    pub const EVERYTHING: Self = Self::new(f64::NEG_INFINITY, f64::INFINITY);

    pub const fn new(low: f64, high: f64) -> Self {
        Self { low, high }
    }

    /// Holds the true values of two results that were each rounded once.
    #[inline]
    pub fn around(low: f64, high: f64) -> Self {
        Self::new(low.next_down(), high.next_up())
    }

    #[inline]
    pub fn of(value: Fraction) -> Self {
        const EXACTLY_HELD: u64 = 1 << f64::MANTISSA_DIGITS;
        let top = value.top() as f64;
        if value.is_whole() && value.top().unsigned_abs() < EXACTLY_HELD {
            return Self::new(top, top);
        }
        // Two conversions and a division round three times.
        Self::within(top / value.bottom() as f64, 4.0 * f64::EPSILON)
    }

    #[inline]
    fn within(middle: f64, relative_error: f64) -> Self {
        let error = middle.abs() * relative_error;
        Self::around(middle - error, middle + error)
    }

    /// Whether all of it is above zero, or below.
    #[inline]
    pub fn sign(self) -> Option<Ordering> {
        if self.low > 0.0 {
            Some(Ordering::Greater)
        } else {
            (self.high < 0.0).then_some(Ordering::Less)
        }
    }

    pub fn hull(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    #[inline]
    pub fn negated(self) -> Self {
        Self::new(-self.high, -self.low)
    }

    #[inline]
    pub fn abs(self) -> Self {
        Self::new(self.low.max(-self.high).max(0.0), self.high.max(-self.low))
    }

    #[inline]
    pub fn plus(self, other: Self) -> Self {
        Self::around(self.low + other.low, self.high + other.high)
    }

    #[inline]
    pub fn times(self, other: Self) -> Self {
        if self.low > 0.0 && other.low > 0.0 {
            return Self::around(self.low * other.low, self.high * other.high);
        }
        // An infinite end stands for finite numbers, so zero times it is zero.
        let product = |a: f64, b: f64| if a == 0.0 || b == 0.0 { 0.0 } else { a * b };
        let [a, b] = [self.low, self.high].map(|end| product(end, other.low));
        let [c, d] = [self.low, self.high].map(|end| product(end, other.high));
        Self::around(a.min(b).min(c.min(d)), a.max(b).max(c.max(d)))
    }

    /// Of all its numbers but zero.
    #[inline]
    pub fn reciprocal(self) -> Self {
        match self.sign() {
            Some(_) => Self::around(1.0 / self.high, 1.0 / self.low),
            None if self.low == 0.0 => Self::around(1.0 / self.high.abs(), f64::INFINITY),
            None if self.high == 0.0 => Self::around(f64::NEG_INFINITY, 1.0 / self.low),
            None => Self::EVERYTHING,
        }
    }

    /// Of those of its numbers that are not negative.
    pub fn sqrt(self) -> Self {
        let root = Self::around(self.low.max(0.0).sqrt(), self.high.max(0.0).sqrt());
        Self { low: root.low.max(0.0), ..root }
    }

    pub fn exp(self) -> Self {
        let bounds = |x: f64| {
            let x = x.clamp(-MAX_EXPONENT, MAX_EXPONENT);
            // Taking multiples of ln 2 from x loses under 2|x| roundings.
            Self::within(exp(x), SERIES_ERROR * (1.0 + x.abs() / 8.0))
        };
        Self::new(
            if self.low < -MAX_EXPONENT { 0.0 } else { bounds(self.low).low },
            if self.high > MAX_EXPONENT { f64::INFINITY } else { bounds(self.high).high },
        )
    }

    /// Of those of its numbers that are above zero.
    pub fn ln(self) -> Self {
        let bounds = |x: f64| Self::within(ln(x.max(f64::MIN_POSITIVE)), SERIES_ERROR);
        Self::new(
            if self.low < f64::MIN_POSITIVE { f64::NEG_INFINITY } else { bounds(self.low).low },
            if self.high == f64::INFINITY { f64::INFINITY } else { bounds(self.high).high },
        )
    }
}

impl Hash for Interval {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.low.to_bits(), self.high.to_bits()).hash(state);
    }
}

const FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;
const EXPONENT_BIAS: i64 = f64::MAX_EXP as i64 - 1;

/// `2^k e^r`, with `|r| < 0.35`. The terms after `r^13/13!` come to less than 10^-17.
fn exp(x: f64) -> f64 {
    const COEFFICIENTS: [f64; 14] = {
        let (mut coefficients, mut factorial, mut n) = ([1.0; 14], 1.0, 1);
        while n < coefficients.len() {
            factorial *= n as f64;
            coefficients[n] = 1.0 / factorial;
            n += 1;
        }
        coefficients
    };
    let twos = (x * LOG2_E + 0.5_f64.copysign(x)) as i64;
    let rest = x - twos as f64 * LN_2;
    let series = COEFFICIENTS.iter().rfold(0.0, |sum, coefficient| sum * rest + coefficient);
    series * f64::from_bits(((twos + EXPONENT_BIAS) as u64) << FRACTION_BITS)
}

/// `k ln 2 + 2 artanh z`, with `|z| < 0.172`, for a normal `x` above zero. The terms after
/// `z^21/21` come to less than 10^-18 of the sum.
fn ln(x: f64) -> f64 {
    const ODD_NUMBERS: [f64; 11] = [1.0, 3.0, 5.0, 7.0, 9.0, 11.0, 13.0, 15.0, 17.0, 19.0, 21.0];
    let mut twos = (x.to_bits() >> FRACTION_BITS) as i64 - EXPONENT_BIAS;
    let mut rest = f64::from_bits(x.to_bits() & ((1 << FRACTION_BITS) - 1) | 1.0_f64.to_bits());
    if rest > SQRT_2 {
        (twos, rest) = (twos + 1, rest / 2.0);
    }
    let z = (rest - 1.0) / (rest + 1.0);
    let series = ODD_NUMBERS.iter().rfold(0.0, |sum, odd| sum * (z * z) + 1.0 / odd);
    twos as f64 * LN_2 + 2.0 * z * series
}
