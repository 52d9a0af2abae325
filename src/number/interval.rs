//! Intervals that surely hold a value: every lower end is rounded down, every upper end up.

use std::cmp::Ordering;

use dashu_base::{BitTest, UnsignedAbs};
use dashu_float::{
    Context, FBig, FpResult, Repr,
    round::{Round, mode},
};

use super::{Fault, Integer, Meter, Rational, meter::product_cost};

type Float = Repr<2>;

/// `exp` gives up on an argument beyond `±2^EXP_BITS`, long before exponents overflow.
const EXP_BITS: isize = isize::BITS as isize - 14;

/// The largest binary exponent of an end.
const MAX_MAGNITUDE: isize = isize::MAX >> 4;

/// Why an interval could not be computed.
#[derive(Debug)]
pub(super) enum Blur {
    /// More precision may help.
    TooWide,
    /// The value is beyond the range of the exponents.
    Overflow,
    Fault(Fault),
}

impl From<Fault> for Blur {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

pub(super) type Bounds = Result<Interval, Blur>;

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

fn end<R: Round>(result: FpResult<FBig<R, 2>>) -> Result<Float, Blur> {
    let end = result.map_err(|_| Blur::Overflow)?.value().into_repr();
    if sign(&end).is_eq() {
        return Ok(Float::zero());
    }
    if magnitude(&end).abs() < MAX_MAGNITUDE { Ok(end) } else { Err(Blur::Overflow) }
}

impl Interval {
    fn exactly(value: Float) -> Self {
        Self { low: value.clone(), high: value }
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

/// An exponent `times / (2^halvings * odd)` for which roots and squaring beat logarithms.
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
        (times != 0 && halvings <= 32 && odd <= 31).then_some(Self { times, halvings, odd })
    }
}

/// Interval arithmetic at one precision.
pub(super) struct Ruler<'m, 'b> {
    bits: usize,
    down: Context<mode::Down>,
    up: Context<mode::Up>,
    meter: &'m mut Meter<'b>,
}

impl<'m, 'b> Ruler<'m, 'b> {
    pub fn new(bits: usize, meter: &'m mut Meter<'b>) -> Self {
        Self { bits, down: Context::new(bits), up: Context::new(bits), meter }
    }

    /// Pays for this many multiplications.
    fn charge(&mut self, products: u64) -> Result<(), Fault> {
        self.meter.charge(products.saturating_mul(60 + product_cost(self.bits, self.bits)))
    }

    pub fn integer(&mut self, value: &Integer) -> Interval {
        let excess = value.bit_len().saturating_sub(self.bits);
        let end = |significand| Float::new(significand, excess as isize);
        Interval { low: end(value >> excess), high: end(-(-value >> excess)) }
    }

    pub fn rational(&mut self, value: &Rational) -> Bounds {
        let top = self.integer(value.numerator());
        if value.is_int() {
            return Ok(top);
        }
        let bottom = self.integer(value.denominator().as_ibig());
        let reciprocal = self.reciprocal(&bottom)?;
        self.mul(&top, &reciprocal)
    }

    pub fn add(&mut self, left: &Interval, right: &Interval) -> Bounds {
        self.charge(1)?;
        Ok(Interval {
            low: end(self.down.add(&left.low, &right.low))?,
            high: end(self.up.add(&left.high, &right.high))?,
        })
    }

    pub fn mul(&mut self, left: &Interval, right: &Interval) -> Bounds {
        self.charge(2)?;
        let times = |low: &Float, high: &Float, by: &Float| -> Bounds {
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
    pub fn reciprocal(&mut self, value: &Interval) -> Bounds {
        self.charge(5)?;
        let Interval { low, high } = above_zero(value)?;
        Ok(Interval {
            low: end(self.down.div(&Float::one(), high))?,
            high: end(self.up.div(&Float::one(), low))?,
        })
    }

    /// For a base above zero.
    pub fn power(&mut self, base: &Interval, exponent: PlainExponent) -> Bounds {
        let PlainExponent { times, halvings, odd } = exponent;
        let mut root = above_zero(base)?.clone();
        for degree in std::iter::repeat_n(2, halvings).chain(Some(odd).filter(|&odd| odd > 1)) {
            self.charge(3 * (degree * degree) as u64)?;
            root = Interval {
                low: end(self.down.nth_root(degree, &root.low))?,
                high: end(self.up.nth_root(degree, &root.high))?,
            };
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
    pub fn ln(&mut self, value: &Interval) -> Bounds {
        let Interval { low, high } = above_zero(value)?;
        let ln = |context: Context<mode::HalfEven>, x: &Float| context.ln(x, None);
        let below = self.around(low, ln)?;
        Ok(if low == high { below } else { below.up_to(self.around(high, ln)?) })
    }

    pub fn exp(&mut self, value: &Interval) -> Bounds {
        let is_vast = |end: &Float| magnitude(end) > EXP_BITS;
        if is_vast(&value.high) && sign(&value.high).is_gt() {
            let is_certain = is_vast(&value.low) && sign(&value.low).is_gt();
            return Err(if is_certain { Blur::Overflow } else { Blur::TooWide });
        }
        let mut exp = |x: &Float| -> Bounds {
            if is_vast(x) {
                return Ok(Interval {
                    low: Float::zero(),
                    high: Float::new(Integer::ONE, -(1 << EXP_BITS)),
                });
            }
            // The margin of `around` covers an argument too small to move the result from 1.
            let x = if magnitude(x) < -(self.bits as isize) { &Float::zero() } else { x };
            self.around(x, |context, x| context.exp(x, None))
        };
        Ok(exp(&value.low)?.up_to(exp(&value.high)?))
    }

    /// Rounds `function(x)` to nearest and adds a margin of several last places on each side.
    /// Directed rounding could search without end for the side of a result that is nearly exact.
    fn around(
        &mut self,
        x: &Float,
        function: impl Fn(Context<mode::HalfEven>, &Float) -> FpResult<FBig<mode::HalfEven, 2>>,
    ) -> Bounds {
        self.charge(40 + 2 * self.bits.isqrt() as u64)?;
        let nearest = end(function(Context::new(self.bits), x))?;
        if sign(&nearest).is_eq() {
            return Ok(Interval::exactly(nearest));
        }
        let margin = Float::new(Integer::ONE, magnitude(&nearest) + 2 - self.bits as isize);
        self.add(&Interval::exactly(nearest), &Interval { low: negated(&margin), high: margin })
    }
}

fn above_zero(value: &Interval) -> Result<&Interval, Blur> {
    if sign(&value.low).is_gt() { Ok(value) } else { Err(Blur::TooWide) }
}
