//! Logarithms, as sums of the logarithms of bases, so that their laws hold in the exact form.

use std::cmp::Ordering;

use super::{
    Domain, Fault, Meter, Rational,
    fault::attempt,
    form::{Base, Factor, Real, RealResult, Term},
    product::product,
};

impl Real {
    pub fn ln(&self, meter: &mut Meter) -> RealResult {
        if self.sign(meter)?.is_le() {
            return Err(Domain::LogOfNonPositive.at(0));
        }
        self.simplified(meter)?.as_term(meter)?.ln(meter)
    }

    /// The logarithm of `value`, with `self` as the base.
    pub fn log(&self, value: &Self, meter: &mut Meter) -> RealResult {
        if self.sign(meter)?.is_le() || self.sub(&Self::ONE, meter)?.sign(meter)?.is_eq() {
            return Err(Domain::LogBase.at(0));
        }
        let ln_value = value.ln(meter).map_err(|fault| fault.blaming(1))?;
        let quotient = ln_value.div(&self.ln(meter)?, meter)?;
        let exact = attempt(self.rational_log(value, &quotient, meter))?;
        Ok(exact.map_or(quotient, Self::Rational))
    }

    /// Guesses that `quotient`, the logarithm, is a rational, and proves it by raising the base to
    /// that power. So the logarithm of `3 + 2√2` to the base `1 + √2` is found to be 2.
    fn rational_log(
        &self,
        value: &Self,
        quotient: &Self,
        meter: &mut Meter,
    ) -> Result<Option<Rational>, Fault> {
        if quotient.as_rational().is_some() {
            return Ok(None);
        }
        let Some(guess) = quotient.likely_rational(meter)? else { return Ok(None) };
        let power = self.positive_power(&guess.clone().into(), meter)?;
        Ok(power.sub(value, meter)?.sign(meter)?.is_eq().then_some(guess))
    }
}

impl Term {
    /// The logarithm of its absolute value.
    pub fn ln(self, meter: &mut Meter) -> RealResult {
        let mut total = Real::ZERO;
        for Factor { base, exponent } in self.into_factors(meter)? {
            total = total.add(&base.ln(meter)?.mul(&exponent, meter)?, meter)?;
        }
        Ok(total)
    }
}

impl Base {
    pub fn into_real(self, meter: &mut Meter) -> RealResult {
        product(Rational::ONE, vec![Factor::new(self, 1)], meter)
    }

    pub fn ln(self, meter: &mut Meter) -> RealResult {
        let sign = match self {
            Self::Whole(_) | Self::Factorial(_) => Ordering::Greater,
            Self::Ln(ref inner) if matches!(**inner, Self::Factorial(_)) => Ordering::Greater,
            _ => self.clone().into_real(meter)?.sub(&Real::ONE, meter)?.sign(meter)?,
        };
        product((sign as i8).into(), vec![Factor::new(Self::Ln(Box::new(self)), 1)], meter)
    }
}
