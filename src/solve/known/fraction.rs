//! Fractions of machine words. An operation gives `None` if its result would not fit.

use std::cmp::Ordering;

use crate::lang::number::{Natural, Rational};

/// In lowest terms, with `bottom` above zero and a `top` that can be negated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Fraction {
    top: i64,
    bottom: i64,
}

impl Fraction {
    pub const ZERO: Self = Self::small(0);
    pub const ONE: Self = Self::small(1);
    pub const HALF: Self = Self { top: 1, bottom: 2 };

    pub const fn small(value: i32) -> Self {
        Self { top: value as i64, bottom: 1 }
    }

    #[inline]
    pub fn whole(value: i64) -> Option<Self> {
        Self::in_lowest_terms(value, 1)
    }

    #[inline]
    fn in_lowest_terms(top: i64, bottom: i64) -> Option<Self> {
        (top != i64::MIN).then_some(Self { top, bottom })
    }

    #[inline]
    fn reduced(top: i64, bottom: i64) -> Option<Self> {
        match gcd(top.unsigned_abs(), bottom.unsigned_abs()) as i64 {
            1 => Self::in_lowest_terms(top, bottom),
            common => Self::in_lowest_terms(top / common, bottom / common),
        }
    }

    pub fn from_rational(value: &Rational) -> Option<Self> {
        let (top, bottom) = (value.numerator().try_into(), value.denominator().try_into());
        Self::in_lowest_terms(top.ok()?, bottom.ok()?)
    }

    pub fn to_rational(self) -> Rational {
        Rational::from_parts(self.top.into(), Natural::from(self.bottom.unsigned_abs()))
    }

    pub fn top(self) -> i64 {
        self.top
    }

    pub fn bottom(self) -> i64 {
        self.bottom
    }

    pub fn is_whole(self) -> bool {
        self.bottom == 1
    }

    #[inline]
    pub fn negated(self) -> Self {
        Self { top: -self.top, ..self }
    }

    #[inline]
    pub fn reciprocal(self) -> Option<Self> {
        let Self { top, bottom } = self;
        (top != 0).then(|| Self { top: bottom * top.signum(), bottom: top.abs() })
    }

    #[inline]
    pub fn plus(self, other: Self) -> Option<Self> {
        let left = self.top.checked_mul(other.bottom)?;
        let top = left.checked_add(other.top.checked_mul(self.bottom)?)?;
        let bottom = self.bottom.checked_mul(other.bottom)?;
        if self.is_whole() || other.is_whole() {
            Self::in_lowest_terms(top, bottom)
        } else {
            Self::reduced(top, bottom)
        }
    }

    #[inline]
    pub fn times(self, other: Self) -> Option<Self> {
        let top = self.top.checked_mul(other.top)?;
        match self.bottom.checked_mul(other.bottom)? {
            1 => Self::whole(top),
            bottom => Self::reduced(top, bottom),
        }
    }

    /// Also `None` if the power is irrational or has no value. `self` is not zero.
    #[inline]
    pub fn power(self, exponent: Self) -> Option<Self> {
        let base = if exponent.top < 0 { self.reciprocal()? } else { self };
        let times = u32::try_from(exponent.top.unsigned_abs()).ok()?;
        let degree = u32::try_from(exponent.bottom).ok()?;
        let raise = |part: i64| exact_root(part, degree)?.checked_pow(times);
        Self::in_lowest_terms(raise(base.top)?, raise(base.bottom)?)
    }
}

impl Ord for Fraction {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let across = |one: &Self, other: &Self| i128::from(one.top) * i128::from(other.bottom);
        across(self, other).cmp(&across(other, self))
    }
}

impl PartialOrd for Fraction {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Floating point only suggests the root, which whole numbers then confirm.
#[inline]
fn exact_root(value: i64, degree: u32) -> Option<i64> {
    let size = match degree {
        1 => return Some(value),
        2 => (value.abs() as f64).sqrt(),
        _ => (value.abs() as f64).powf(1.0 / f64::from(degree)),
    };
    let root = (size + 0.5) as i64 * value.signum();
    (root.checked_pow(degree)? == value).then_some(root)
}

/// Stein's method. `right` is not zero.
#[inline]
fn gcd(mut left: u64, mut right: u64) -> u64 {
    let twos = (left | right).trailing_zeros();
    right >>= right.trailing_zeros();
    while left != 0 {
        left >>= left.trailing_zeros();
        (left, right) = (left.abs_diff(right), left.min(right));
    }
    right << twos
}
