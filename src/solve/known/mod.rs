//! Quick arithmetic that is never wrong, because it gives a range where it cannot give a value.
//!
//! A [`Known`] is an exact `fraction`, an `interval`, or a tower of exponentials over an interval.
//! Every operation keeps one promise: if its operands lie in their ranges and its result has a
//! value, then that value lies in the range that it gives. So a range can rule a value out, but
//! never in. Even an exact result may belong to an expression with no value, as `0*(1/x)` does
//! if the range of `x` held zero, unless every step before it was exact too.

mod fraction;
mod interval;
mod operators;
#[cfg(test)]
mod tests;

use std::cmp::Ordering;

pub(crate) use fraction::Fraction;
pub(crate) use interval::Interval;
pub(crate) use operators::Image;

use crate::lang::{number::Rational, syntax::Literal};

/// What is known of a real number.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub(crate) enum Known {
    Exactly(Fraction),
    Within(Interval),
    /// Too large or too small for a double.
    Beyond(Tower),
}

/// The numbers `±exp(exp(…exp(top)))`, with `height` exponentials, or their reciprocals.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub(crate) struct Tower {
    is_negative: bool,
    is_reciprocal: bool,
    height: u8,
    /// At least [`MIN_TOP`], but for roundings.
    top: Interval,
}

const MIN_TOP: f64 = 600.0;

/// Just under `exp(MIN_TOP)`, so every tower is further from 1 than this or its reciprocal.
const MIN_TOWER: f64 = 1e260;

/// Adding towers takes time exponential in their height, so a taller one is only known to be large.
const MAX_HEIGHT: u8 = 6;

/// Adding less than this to a tower moves its top by less than a unit in the last place.
const NEGLIGIBLE: f64 = 1e200;

impl Tower {
    /// The tower, after a negligible change.
    fn nudged(self) -> Known {
        Known::Beyond(Self { top: Interval::around(self.top.low, self.top.high), ..self })
    }
}

impl From<Fraction> for Known {
    #[inline]
    fn from(value: Fraction) -> Self {
        Self::Exactly(value)
    }
}

impl From<u64> for Known {
    #[inline]
    fn from(value: u64) -> Self {
        let exact = i64::try_from(value).ok().and_then(Fraction::whole);
        exact.map_or_else(|| Self::Within(Interval::around(value as f64, value as f64)), Self::from)
    }
}

impl From<&Rational> for Known {
    fn from(value: &Rational) -> Self {
        Fraction::from_rational(value).map(Self::from).unwrap_or_else(|| {
            // The conversion rounds to the nearest double, or to infinity.
            let nearest = value.to_f64().value();
            Self::Within(Interval::around(nearest, nearest))
        })
    }
}

impl From<&Literal> for Known {
    fn from(literal: &Literal) -> Self {
        let append = |sum: Self, &digit: &u8| sum.times(10.into()).plus(u64::from(digit).into());
        let digits = literal.digits().iter().fold(Self::ZERO, append);
        Self::decimal(digits, literal.after_point().len(), literal.recurring())
    }
}

impl Known {
    pub const ZERO: Self = Self::Exactly(Fraction::ZERO);
    pub const ONE: Self = Self::Exactly(Fraction::ONE);
    pub const ANYTHING: Self = Self::Within(Interval::EVERYTHING);

    #[inline]
    pub fn exact(self) -> Option<Fraction> {
        match self {
            Self::Exactly(value) => Some(value),
            Self::Within(_) | Self::Beyond(_) => None,
        }
    }

    #[inline]
    pub fn interval(self) -> Interval {
        match self {
            Self::Exactly(value) => Interval::of(value),
            Self::Within(interval) => interval,
            Self::Beyond(Tower { is_negative, is_reciprocal, .. }) => {
                let size = if is_reciprocal {
                    Interval::new(0.0, 1.0 / MIN_TOWER)
                } else {
                    Interval::new(MIN_TOWER, f64::INFINITY)
                };
                if is_negative { size.negated() } else { size }
            }
        }
    }

    /// Its order against zero, if that is certain.
    #[inline]
    pub fn sign(self) -> Option<Ordering> {
        match self {
            Self::Exactly(value) => Some(value.top().cmp(&0)),
            Self::Within(interval) => interval.sign(),
            Self::Beyond(tower) if tower.is_negative => Some(Ordering::Less),
            Self::Beyond(_) => Some(Ordering::Greater),
        }
    }

    /// The order of the two, if that is certain.
    #[inline]
    pub fn compare(self, other: Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Exactly(left), Self::Exactly(right)) => Some(left.cmp(&right)),
            _ => self.minus(other).sign(),
        }
    }

    #[inline]
    pub fn may_equal(self, other: Self) -> bool {
        match (self, other) {
            (Self::Exactly(left), Self::Exactly(right)) => left == right,
            _ => self.compare(other).is_none(),
        }
    }

    fn is_below(self, size: f64) -> bool {
        self.interval().abs().high < size
    }

    pub fn hull(self, other: Self) -> Self {
        Self::Within(self.interval().hull(other.interval()))
    }

    #[inline]
    pub fn negated(self) -> Self {
        match self {
            Self::Exactly(value) => value.negated().into(),
            Self::Within(interval) => Self::Within(interval.negated()),
            Self::Beyond(tower) => Self::Beyond(Tower { is_negative: !tower.is_negative, ..tower }),
        }
    }

    pub fn abs(self) -> Self {
        match self {
            Self::Within(interval) => Self::Within(interval.abs()),
            _ if self.sign() == Some(Ordering::Less) => self.negated(),
            _ => self,
        }
    }

    /// `None` for zero.
    #[inline]
    pub fn reciprocal(self) -> Option<Self> {
        Some(match self {
            Self::Exactly(value) => value.reciprocal()?.into(),
            Self::Within(interval) => Self::Within(interval.reciprocal()),
            Self::Beyond(tower) => {
                Self::Beyond(Tower { is_reciprocal: !tower.is_reciprocal, ..tower })
            }
        })
    }

    #[inline]
    pub fn plus(self, other: Self) -> Self {
        match (self, other) {
            (Self::Exactly(left), Self::Exactly(right)) if let Some(sum) = left.plus(right) => {
                sum.into()
            }
            (Self::Beyond(_), _) | (_, Self::Beyond(_)) => self.plus_with_tower(other),
            _ => Self::Within(self.interval().plus(other.interval())),
        }
    }

    /// `a + b` is `a(1 + b/a)`, which keeps the size of `a` unless `b` is larger or cancels it.
    fn plus_with_tower(self, other: Self) -> Self {
        for (one, other) in [(self, other), (other, self)] {
            match one {
                _ if other == Self::ZERO => return one,
                Self::Beyond(tower) if !tower.is_reciprocal && other.is_below(NEGLIGIBLE) => {
                    return tower.nudged();
                }
                _ => {}
            }
        }
        let scaled = |larger: Self, smaller: Self| {
            let Self::Beyond(_) = larger else { return None };
            let factor = Interval::new(1.0, 1.0).plus(smaller.over(larger)?.interval());
            let is_useful = factor.sign().is_some() && factor.abs().high < MIN_TOWER;
            is_useful.then(|| larger.times(Self::Within(factor)))
        };
        let plainly = || Self::Within(self.interval().plus(other.interval()));
        scaled(self, other).or_else(|| scaled(other, self)).unwrap_or_else(plainly)
    }

    #[inline]
    pub fn minus(self, other: Self) -> Self {
        self.plus(other.negated())
    }

    #[inline]
    pub fn times(self, other: Self) -> Self {
        match (self, other) {
            (Self::Exactly(a), Self::Exactly(b)) if let Some(product) = a.times(b) => {
                product.into()
            }
            _ => self.times_inexactly(other),
        }
    }

    fn times_inexactly(self, other: Self) -> Self {
        if self == Self::ZERO || other == Self::ZERO {
            return Self::ZERO;
        }
        // A factor that a double holds adds a negligible amount to the logarithm of a tall tower.
        for (one, other) in [(self, other), (other, self)] {
            if let Self::Beyond(tower @ Tower { height: 2.., .. }) = one
                && let Some(sign) = other.interval().sign()
                && other.is_below(f64::MAX)
            {
                return Tower { is_negative: tower.is_negative != sign.is_lt(), ..tower }.nudged();
            }
        }
        let product = self.interval().times(other.interval());
        let size = product.abs();
        let is_ordinary = size.low > 1.0 / MIN_TOWER && size.high < MIN_TOWER;
        match (self.sign(), other.sign()) {
            (Some(left), Some(right)) if !is_ordinary => {
                let size = self.abs().ln().plus(other.abs().ln()).exp();
                if left == right { size } else { size.negated() }
            }
            _ => Self::Within(product),
        }
    }

    /// `None` for a division by zero.
    #[inline]
    pub fn over(self, divisor: Self) -> Option<Self> {
        Some(self.times(divisor.reciprocal()?))
    }

    /// The logarithm of a number that is above zero.
    pub fn ln(self) -> Self {
        match self {
            Self::Exactly(Fraction::ONE) => Self::ZERO,
            Self::Exactly(_) | Self::Within(_) => Self::Within(self.interval().ln()),
            Self::Beyond(Tower { is_reciprocal, height: 1, top, .. }) => {
                Self::Within(if is_reciprocal { top.negated() } else { top })
            }
            Self::Beyond(Tower { is_reciprocal, height, top, .. }) => Self::Beyond(Tower {
                is_negative: is_reciprocal,
                is_reciprocal: false,
                height: height - 1,
                top,
            }),
        }
    }

    pub fn exp(self) -> Self {
        let (is_reciprocal, interval) = (self.sign() == Some(Ordering::Less), self.interval());
        let (height, top) = match self {
            Self::Exactly(Fraction::ZERO) => return Self::ONE,
            Self::Beyond(tower) if !tower.is_reciprocal && tower.height < MAX_HEIGHT => {
                (tower.height + 1, tower.top)
            }
            _ if interval.abs().low >= MIN_TOP => (1, interval.abs()),
            _ => return Self::Within(interval.exp()),
        };
        Self::Beyond(Tower { is_negative: false, is_reciprocal, height, top })
    }
}
