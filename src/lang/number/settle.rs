//! Finds whether a form with roots or logarithms is really a rational: intervals guess which, and
//! `sign` proves it.

use std::cmp::Ordering;

use dashu_base::BitTest;

use super::{
    Fault, Limit, MAX_DIGITS, Meter, Natural, Rational,
    decimal::Estimate,
    fault::attempt,
    form::{Factor, Real, RealResult, Term},
    fraction::{self, MAX_BITS},
};

/// The most bits in the denominator of a guess.
const GUESS_BITS: usize = 40;

/// The binary places to which a guess must match. Some fraction of `GUESS_BITS` matches any number
/// to twice as many places, so the rest are what makes a chance match rare.
const MATCH_BITS: usize = 2 * GUESS_BITS + 12;

/// No guess is made at a value with more bits than this before the point.
const MAX_GUESSED_BITS: usize = 4096;

/// A sum of roots of whole numbers with this few parts is neither too long nor too near zero to show.
const SURELY_SHOWN_PARTS: usize = 8;

impl Real {
    /// The form in which a result is shown. Fails for one that is too long to write out.
    pub fn settled(self, meter: &mut Meter) -> RealResult {
        if let Self::Rational(value) = self {
            return fraction::within_limit(value).map(Self::Rational);
        }
        let value = self.simplified(meter)?;
        if value.factors().any(Factor::is_unexpanded) {
            let is_zero = attempt(value.sign(meter).map(Some))?.is_some_and(Ordering::is_eq);
            return if is_zero { Ok(Self::ZERO) } else { Err(Limit::Digits.into()) };
        }
        if value.is_flat() && value.size().parts <= SURELY_SHOWN_PARTS {
            return Ok(value);
        }
        match Estimate::of(&value) {
            Estimate::Digits(decimal) if decimal.exponent().abs() < MAX_DIGITS as i64 => Ok(value),
            Estimate::NearZero { magnitude } if magnitude > -(MAX_BITS as isize) => Ok(value),
            Estimate::Beyond(limit) => Err(limit.into()),
            _ => Err(Limit::Digits.into()),
        }
    }

    /// The same value, as a rational if it can be proved to be one.
    pub fn simplified(&self, meter: &mut Meter) -> RealResult {
        Ok(attempt(self.to_rational(meter))?.map_or_else(|| self.clone(), Self::Rational))
    }

    /// Its value, if that is a rational that can be found. Undecided if it only looks like one.
    pub fn to_rational(&self, meter: &mut Meter) -> Result<Option<Rational>, Fault> {
        // Roots of different primes are linearly independent over the rationals.
        if self.is_flat() && !self.terms().iter().any(Term::is_ambiguous) {
            return Ok(self.as_rational().cloned());
        }
        // Only short rationals are guessed, so in `a + b*x` with long `a` or `b`, `x` is tried first.
        let (constant, rest) = self.partition(|term| term.factors.is_empty())?;
        let scale = rest.terms().first().map_or(Self::ONE, |term| term.coefficient.clone().into());
        let unit = rest.div(&scale, meter)?;
        for (part, scale, constant) in [(&unit, &scale, &constant), (self, &Self::ONE, &Self::ZERO)]
        {
            if let Some(guess) = part.likely_rational(meter)?.map(Self::Rational)
                && part.sub(&guess, meter)?.sign(meter)?.is_eq()
            {
                return Ok(guess.mul(scale, meter)?.add(constant, meter)?.as_rational().cloned());
            }
            if unit == *self {
                break;
            }
        }
        Ok(None)
    }

    /// A short rational that matches the value to many places. It is not proved equal.
    pub fn likely_rational(&self, meter: &mut Meter) -> Result<Option<Rational>, Fault> {
        let Some((low, high)) = self.fixed_point(MATCH_BITS, MAX_GUESSED_BITS, meter)? else {
            return Ok(None);
        };
        let end = |units| Rational::from_parts(units, Natural::ONE << MATCH_BITS);
        let guess = Rational::simplest_in(end(low - 1), end(high + 1));
        Ok((guess.denominator().bit_len() <= GUESS_BITS).then_some(guess))
    }
}
