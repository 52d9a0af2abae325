//! Finds the rational that a tangled form stands for: intervals guess it, and `sign` proves it.

use dashu_base::BitTest;

use super::{
    Fault, Limit, Meter, Natural, Rational,
    enclose::{PRECISIONS, Refined},
    fault::attempt,
    form::{Factor, Outcome, Real, Term},
    fraction::{self, MAX_BITS},
    interval::Interval,
};

/// The most bits in the denominator of a guess.
const GUESS_BITS: usize = 40;

/// The places to which a guess must match. So many more than twice `GUESS_BITS` make chance
/// matches rare.
const MATCH_BITS: usize = 2 * GUESS_BITS + 12;

/// No guess is made at a value with more bits than this before the point.
const MAX_GUESSED_BITS: usize = 4096;

impl Real {
    /// The form in which a result is shown. Fails for one that is too long to write out.
    pub fn settled(self, meter: &mut Meter) -> Outcome {
        if let Self::Rational(value) = self {
            return fraction::within_limit(value).map(Self::Rational);
        }
        let value = self.simplified(meter)?;
        if value.is_flat() {
            return Ok(value);
        }
        if attempt(value.sign_if_huge(meter))?.is_some_and(|sign| sign.is_eq()) {
            return Ok(Self::ZERO);
        }
        let fits = |interval: &Interval| match (interval.least_magnitude(), interval.magnitude()) {
            (_, most) if most < -(MAX_BITS as isize) => Some(false),
            (Some(least), _) if least >= MAX_BITS as isize => Some(false),
            (_, most) => (most <= MAX_BITS as isize + 1).then_some(true),
        };
        match value.refine(PRECISIONS, meter, fits)? {
            Refined::Found(true) if !value.factors().any(Factor::is_unexpanded) => Ok(value),
            _ => Err(Limit::Digits.into()),
        }
    }

    fn sign_if_huge(&self, meter: &mut Meter) -> Result<Option<std::cmp::Ordering>, Fault> {
        self.factors().any(Factor::is_unexpanded).then(|| self.sign(meter)).transpose()
    }

    /// The same value, as a rational if it can be proved to be one.
    pub fn simplified(&self, meter: &mut Meter) -> Outcome {
        Ok(attempt(self.to_rational(meter))?.map_or_else(|| self.clone(), Self::Rational))
    }

    /// Its value, if that is a rational that can be found. Undecided if it only looks like one.
    pub fn to_rational(&self, meter: &mut Meter) -> Result<Option<Rational>, Fault> {
        // Roots of different primes are linearly independent over the rationals.
        if self.is_flat() && !self.terms().iter().any(Term::is_ambiguous) {
            return Ok(self.as_rational().cloned());
        }
        // Without its constant and its scale, a rational is likelier to be a short one.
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
