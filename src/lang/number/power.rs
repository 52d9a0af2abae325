//! Powers, roots and division, with their special cases for zero and negatives.

use std::cmp::Ordering;

use dashu_base::{BitTest, Inverse};

use super::{
    Domain, Fault, Integer, Limit, Meter, Rational,
    fault::attempt,
    form::{Base, Factor, Real, RealResult, Term},
    fraction::{self, MAX_BITS},
    product::product,
    separation::Measure,
};

/// A power of a sum is multiplied out when it has at most this many terms.
const MAX_EXPANDED_TERMS: f64 = 100.0;

/// The most square roots that are cleared from one denominator. Each can double the terms.
const MAX_CLEARED_ROOTS: usize = 5;

impl Real {
    pub fn div(&self, divisor: &Self, meter: &mut Meter) -> RealResult {
        let sign = divisor.sign(meter)?;
        if sign.is_eq() {
            return Err(Domain::DivisionByZero.at(1));
        }
        if let Self::Rational(divisor) = divisor {
            return self.mul(&Self::Rational(divisor.clone().inv()), meter);
        }
        if let Some(quotient) = attempt(self.termwise_quotient(divisor, meter))? {
            return Ok(quotient);
        }
        self.mul(&divisor.signed_power(sign, &(-1).into(), true, meter)?, meter)
    }

    /// `self / divisor`, if `self` is the sum `divisor` times a single term.
    fn termwise_quotient(&self, divisor: &Self, meter: &mut Meter) -> Result<Option<Self>, Fault> {
        let (above, below) = (self.terms(), divisor.terms());
        let [first, _, ..] = &*below else { return Ok(None) };
        if above.len() != below.len() {
            return Ok(None);
        }
        let first = Self::from_terms(vec![first.clone()])?;
        // Multiplying by one term seldom reorders a sorted sum, so `first` is looked for only in the
        // first two terms. A miss only leaves the quotient in a longer form.
        for term in above.iter().take(2) {
            let quotient = Self::from_terms(vec![term.clone()])?.div(&first, meter)?;
            if quotient.mul(divisor, meter)?.sub(self, meter)?.is_plain_zero() {
                return Ok(Some(quotient));
            }
        }
        Ok(None)
    }

    pub fn pow(&self, exponent: &Self, meter: &mut Meter) -> RealResult {
        let sign = self.sign(meter)?;
        if sign.is_eq() {
            return match exponent.sign(meter)? {
                Ordering::Less => Err(Domain::ZeroToANegativePower.at(0)),
                Ordering::Equal => Err(Domain::ZeroToTheZero.at(0)),
                Ordering::Greater => Ok(Self::ZERO),
            };
        }
        if sign.is_gt() {
            return match exponent {
                Self::Rational(_) => self.positive_power(exponent, meter),
                Self::Sum(_) => self.irrational_power(&exponent.simplified(meter)?, meter),
            };
        }
        let exponent =
            exponent.to_rational(meter)?.map_or_else(|| exponent.clone(), Self::Rational);
        let is_odd = exponent.has_odd_numerator(meter)?;
        self.signed_power(sign, &exponent, is_odd, meter)
    }

    /// A logarithm in the exponent may undo the power, as in `2^log(2, 3)`.
    fn irrational_power(&self, exponent: &Self, meter: &mut Meter) -> RealResult {
        let power = self.positive_power(exponent, meter)?;
        let has_logarithm = exponent.factors().any(|factor| matches!(factor.base, Base::Ln(_)));
        if has_logarithm { power.simplified(meter) } else { Ok(power) }
    }

    /// Whether a negative base to this power is negative. It fails if that power is not real.
    fn has_odd_numerator(&self, meter: &mut Meter) -> Result<bool, Fault> {
        match self {
            Self::Rational(value) if value.denominator().bit(0) => Ok(value.numerator().bit(0)),
            Self::Rational(value) if value.numerator().is_one() => {
                Err(Domain::RootOfNegative.at(0))
            }
            Self::Sum(_)
                if self.factors().any(Factor::is_unexpanded) || self.is_whole(meter)? =>
            {
                self.to_whole(meter)?.ok_or(Limit::Digits)?.is_odd(meter)
            }
            _ => Err(Domain::PowerOfNegative.at(0)),
        }
    }

    fn signed_power(
        &self,
        sign: Ordering,
        exponent: &Self,
        is_odd: bool,
        meter: &mut Meter,
    ) -> RealResult {
        if sign.is_gt() {
            return self.positive_power(exponent, meter);
        }
        let power = self.neg(meter)?.positive_power(exponent, meter)?;
        if is_odd { power.neg(meter) } else { Ok(power) }
    }

    /// A power of a value that is proved to be above zero.
    pub fn positive_power(&self, exponent: &Self, meter: &mut Meter) -> RealResult {
        if let (Self::Rational(base), Self::Rational(exponent)) = (self, exponent)
            && let Some(power) = fraction::power(base, exponent, meter)?
        {
            return Ok(Self::Rational(power));
        }
        let mut factors = self.as_term(meter)?.into_factors(meter)?;
        for factor in &mut factors {
            factor.exponent = factor.exponent.mul(exponent, meter)?;
        }
        product(Rational::ONE, factors, meter)
    }

    /// A whole power of a sum, multiplied out; `None` where it is better left as a power.
    pub fn expanded_power(
        &self,
        power: &Integer,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Fault> {
        match i32::try_from(power) {
            Ok(0) | Err(_) => Ok(None),
            Ok(times @ 1..) => attempt(self.repeated_product(times.unsigned_abs(), meter)),
            Ok(times) => match attempt(self.reciprocal_without_roots(meter))? {
                Some(reciprocal) => {
                    attempt(reciprocal.repeated_product(times.unsigned_abs(), meter))
                }
                None => Ok(None),
            },
        }
    }

    fn repeated_product(&self, times: u32, meter: &mut Meter) -> Result<Option<Self>, Fault> {
        if times > 1 && !self.has_short_power(f64::from(times), meter)? {
            return Ok(None);
        }
        let mut power = self.clone();
        for bit in (0..times.ilog2()).rev() {
            power = power.square(meter)?;
            if times >> bit & 1 == 1 {
                power = power.mul(self, meter)?;
            }
        }
        Ok(Some(power))
    }

    fn has_short_power(&self, times: f64, meter: &mut Meter) -> Result<bool, Fault> {
        let terms = self.terms();
        let choices: f64 = (1..terms.len()).map(|k| (times + k as f64) / k as f64).product();
        let (most_terms, bits) = match Measure::of(self, meter)? {
            Some(measure) if self.is_flat() => (choices.min(measure.degree), measure.bits()),
            _ => (choices, terms.iter().map(|term| fraction::bits(&term.coefficient) as f64).sum()),
        };
        Ok(most_terms <= MAX_EXPANDED_TERMS && bits * times < MAX_BITS as f64)
    }

    /// `1/self` with the square roots cleared from the denominator, one at a time, by
    /// `(a + b)(a - b) = a² - b²`.
    fn reciprocal_without_roots(&self, meter: &mut Meter) -> Result<Option<Self>, Fault> {
        let is_clearable = |measure: Measure| {
            (measure.degree as u32).is_power_of_two()
                && measure.degree <= f64::from(1 << MAX_CLEARED_ROOTS)
        };
        if !self.is_flat() || !Measure::of(self, meter)?.is_some_and(is_clearable) {
            return Ok(None);
        }
        let (mut top, mut bottom) = (Self::ONE, self.clone());
        for _ in 0..MAX_CLEARED_ROOTS {
            let Some((with, without)) = bottom.split_at_root()? else { break };
            let conjugate = without.sub(&with, meter)?;
            top = top.mul(&conjugate, meter)?;
            bottom = bottom.mul(&conjugate, meter)?;
        }
        bottom.as_rational().map(|_| top.div(&bottom, meter)).transpose()
    }

    /// The terms that hold the outermost square root, and the other terms.
    /// The difference of the squares of the two is free of that root.
    pub fn split_at_root(&self) -> Result<Option<(Self, Self)>, Fault> {
        let roots = self.factors().filter(|factor| factor.square_roots() > 0);
        let Some(root) = roots.max_by_key(|factor| (&factor.base, factor.square_roots())) else {
            return Ok(None);
        };
        let is_root = |factor: &Factor| {
            factor.base == root.base && factor.square_roots() == root.square_roots()
        };
        self.partition(|term: &Term| term.factors.iter().any(is_root)).map(Some)
    }
}
