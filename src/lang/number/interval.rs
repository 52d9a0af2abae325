//! Intervals that surely hold a value: every lower end is rounded down, every upper end up.

use std::{cmp::Ordering, collections::BTreeMap};

use dashu_base::{BitTest, UnsignedAbs};
use dashu_float::{
    Context, FBig, FpResult, Repr,
    round::{Round, mode},
};

use super::{
    Fault, Integer, Meter, Rational,
    form::Base,
    meter::{linear_cost, product_cost},
};

type Float = Repr<2>;

/// The work of an operation on two ends, beside its arithmetic.
const OVERHEAD: u64 = 80;

/// The largest binary exponent of an end.
const MAX_MAGNITUDE: isize = isize::MAX >> 4;

/// Why an interval could not be computed.
#[derive(Debug)]
pub(super) enum IntervalError {
    /// More precision may help.
    TooWide,
    /// The value is beyond the range of the exponents.
    Overflow,
    Fault(Fault),
}

impl From<Fault> for IntervalError {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

pub(super) type IntervalResult = Result<Interval, IntervalError>;

#[derive(Clone, Debug)]
pub(super) struct Interval {
    low: Float,
    high: Float,
}

fn sign(end: &Float) -> Ordering {
    end.significand().cmp(&Integer::ZERO)
}

/// The least `m` with `|end| < 2^m`.
fn magnitude(end: &Float) -> isize {
    match sign(end) {
        Ordering::Equal => -MAX_MAGNITUDE,
        _ => end.exponent() + end.significand().unsigned_abs().bit_len() as isize,
    }
}

fn negated(end: &Float) -> Float {
    Float::new(-end.significand(), end.exponent())
}

/// The floor of `end * 2^bits`.
fn scaled_floor(end: &Float, bits: isize) -> Integer {
    match end.exponent().saturating_add(bits) {
        _ if sign(end).is_eq() => Integer::ZERO,
        shift @ 0.. => end.significand() << shift.unsigned_abs(),
        shift => end.significand() >> shift.unsigned_abs(),
    }
}

fn end<R: Round>(result: FpResult<FBig<R, 2>>) -> Result<Float, IntervalError> {
    let end = result.map_err(|_| IntervalError::Overflow)?.value().into_repr();
    if sign(&end).is_eq() {
        return Ok(Float::zero());
    }
    if magnitude(&end).abs() < MAX_MAGNITUDE { Ok(end) } else { Err(IntervalError::Overflow) }
}

impl Interval {
    /// Just `2^exponent`.
    pub fn power_of_two(exponent: isize) -> Self {
        let value = Float::new(Integer::ONE, exponent);
        Self { low: value.clone(), high: value }
    }

    /// From zero to the upper end.
    pub fn down_to_zero(self) -> Self {
        Self { low: Float::zero(), high: self.high }
    }

    /// Its lower and its upper end, each as an interval.
    pub fn ends(&self) -> [Self; 2] {
        [&self.low, &self.high].map(|end| Self { low: end.clone(), high: end.clone() })
    }

    /// The sign that all of it has.
    pub fn sign(&self) -> Option<Ordering> {
        Some(sign(&self.low)).filter(|&low| low == sign(&self.high))
    }

    /// An `m` with `|x| < 2^m` for all of it.
    pub fn magnitude(&self) -> isize {
        magnitude(&self.low).max(magnitude(&self.high))
    }

    /// An `m` with `|x| >= 2^m` for all of it, unless it holds zero.
    pub fn least_magnitude(&self) -> Option<isize> {
        self.sign().filter(|sign| sign.is_ne())?;
        Some(magnitude(&self.low).min(magnitude(&self.high)) - 1)
    }

    /// Whole numbers below and above it, in units of `2^-bits`, if they are at most 2 apart.
    /// The caller checks the magnitude first.
    pub fn fixed_point(&self, bits: isize) -> Option<(Integer, Integer)> {
        let (low, high) =
            (scaled_floor(&self.low, bits), -scaled_floor(&negated(&self.high), bits));
        (&high - &low <= Integer::from(2)).then_some((low, high))
    }

    /// From the lower end of this to the upper end of that.
    pub fn up_to(self, other: Self) -> Self {
        Self { low: self.low, high: other.high }
    }

    pub fn neg(&self) -> Self {
        Self { low: negated(&self.high), high: negated(&self.low) }
    }

    pub fn abs(self) -> Self {
        match self.sign() {
            Some(Ordering::Less) => self.neg(),
            Some(_) => self,
            None => Self { low: Float::zero(), high: negated(&self.low).max(self.high) },
        }
    }
}

/// An exponent `times / (2^halvings * odd)` whose power is quicker by roots and squaring than
/// by logarithms.
#[derive(Clone, Copy)]
pub(super) struct PlainExponent {
    times: i32,
    halvings: usize,
    odd: usize,
}

impl PlainExponent {
    pub fn new(exponent: &Rational) -> Option<Self> {
        let halvings = exponent.denominator().trailing_zeros()?;
        let odd = (exponent.denominator() >> halvings).try_into().ok()?;
        let times = exponent.numerator().try_into().ok()?;
        (times != 0 && halvings <= 32 && odd <= 9).then_some(Self { times, halvings, odd })
    }
}

/// Interval arithmetic at one precision.
pub(super) struct IntervalArithmetic<'m, 'b> {
    pub bits: usize,
    down: Context<mode::Down>,
    up: Context<mode::Up>,
    meter: &'m mut Meter<'b>,
    /// A cache: logarithms are slow, and the same few bases come up in many terms.
    pub logarithms: BTreeMap<Base, Interval>,
}

impl<'m, 'b> IntervalArithmetic<'m, 'b> {
    pub fn new(bits: usize, meter: &'m mut Meter<'b>) -> Self {
        Self {
            bits,
            down: Context::new(bits),
            up: Context::new(bits),
            meter,
            logarithms: BTreeMap::new(),
        }
    }

    /// Counts the work of this many multiplications.
    fn charge(&mut self, products: u64) -> Result<(), Fault> {
        self.meter.charge(products.saturating_mul(OVERHEAD + product_cost(self.bits, self.bits)))
    }

    pub fn integer(&mut self, value: &Integer) -> Interval {
        let excess = value.bit_len().saturating_sub(self.bits);
        let end = |significand| Float::new(significand, excess as isize);
        Interval { low: end(value >> excess), high: end(-(-value >> excess)) }
    }

    pub fn rational(&mut self, value: &Rational) -> IntervalResult {
        let top = self.integer(value.numerator());
        if value.is_int() {
            return Ok(top);
        }
        let bottom = self.integer(value.denominator().as_ibig());
        let reciprocal = self.reciprocal(&bottom)?;
        self.mul(&top, &reciprocal)
    }

    pub fn add(&mut self, left: &Interval, right: &Interval) -> IntervalResult {
        self.meter.charge(2 * linear_cost(self.bits) + OVERHEAD)?;
        Ok(Interval {
            low: end(self.down.add(&left.low, &right.low))?,
            high: end(self.up.add(&left.high, &right.high))?,
        })
    }

    pub fn mul(&mut self, left: &Interval, right: &Interval) -> IntervalResult {
        self.charge(2)?;
        let times = |low: &Float, high: &Float, by: &Float| -> IntervalResult {
            let (low, high) = if sign(by).is_lt() { (high, low) } else { (low, high) };
            Ok(Interval { low: end(self.down.mul(low, by))?, high: end(self.up.mul(high, by))? })
        };
        if sign(&left.low).is_ge() && sign(&right.low).is_ge() {
            return Ok(Interval {
                low: end(self.down.mul(&left.low, &right.low))?,
                high: end(self.up.mul(&left.high, &right.high))?,
            });
        }
        let (one, other) =
            (times(&left.low, &left.high, &right.low)?, times(&left.low, &left.high, &right.high)?);
        self.charge(2)?;
        Ok(Interval { low: one.low.min(other.low), high: one.high.max(other.high) })
    }

    /// For a value above zero.
    pub fn reciprocal(&mut self, value: &Interval) -> IntervalResult {
        self.charge(5)?;
        let Interval { low, high } = above_zero(value)?;
        Ok(Interval {
            low: end(self.down.div(&Float::one(), high))?,
            high: end(self.up.div(&Float::one(), low))?,
        })
    }

    /// For a base above zero.
    pub fn power(&mut self, base: &Interval, exponent: PlainExponent) -> IntervalResult {
        let PlainExponent { times, halvings, odd } = exponent;
        let mut root = above_zero(base)?.clone();
        for degree in std::iter::repeat_n(2, halvings).chain(Some(odd).filter(|&odd| odd > 1)) {
            root = self.root(degree, &root)?;
        }
        let mut power = root.clone();
        for bit in (0..times.unsigned_abs().ilog2()).rev() {
            power = self.mul(&power, &power)?;
            if times.unsigned_abs() >> bit & 1 == 1 {
                power = self.mul(&power, &root)?;
            }
        }
        if times < 0 { self.reciprocal(&power) } else { Ok(power) }
    }

    /// For a value above zero.
    pub fn root(&mut self, degree: usize, value: &Interval) -> IntervalResult {
        let widened = self.bits * degree;
        self.meter.charge(4 * OVERHEAD + product_cost(widened, widened) * degree as u64)?;
        let Interval { low, high } = above_zero(value)?;
        Ok(Interval {
            low: end(self.down.nth_root(degree, low))?,
            high: end(self.up.nth_root(degree, high))?,
        })
    }

    pub fn div_by_count(&mut self, value: &Interval, count: usize) -> IntervalResult {
        self.meter.charge(4 * linear_cost(self.bits) + OVERHEAD)?;
        let count = Float::new(count.into(), 0);
        Ok(Interval {
            low: end(self.down.div(&value.low, &count))?,
            high: end(self.up.div(&value.high, &count))?,
        })
    }
}

fn above_zero(value: &Interval) -> Result<&Interval, IntervalError> {
    if sign(&value.low).is_gt() { Ok(value) } else { Err(IntervalError::TooWide) }
}

#[cfg(test)]
mod tests;
