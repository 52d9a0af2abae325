//! Questions about whole numbers: being one, being near one, rounding, remainders, joining and
//! the bit operators.

use std::cmp::Ordering;

use dashu_base::BitTest;

use super::{
    Domain, Fault, Integer, Limit, Meter, Natural, Rational, Undecided,
    form::{Base, Factor, Real, RealResult, Term},
    fraction,
    meter::{linear_cost, product_cost},
    primes,
};

impl Real {
    pub fn is_whole(&self, meter: &mut Meter) -> Result<bool, Fault> {
        Ok(self.to_whole(meter)?.is_some())
    }

    /// The same value if it is whole: an integer, or else a sum of plainly whole terms.
    pub fn to_whole(&self, meter: &mut Meter) -> Result<Option<Self>, Fault> {
        if let Self::Rational(value) = self {
            return Ok(value.is_int().then(|| self.clone()));
        }
        let (whole, rest) = self.split_whole_terms(meter)?;
        if rest.is_plain_zero() {
            return Ok(Some(whole));
        }
        if let [term] = &*rest.terms()
            && term.wholeness(meter)? == Some(false)
        {
            return Ok(None);
        }
        let (nearest, side) = rest.nearest_whole(meter)?;
        side.is_eq().then(|| whole.add(&nearest.into(), meter)).transpose()
    }

    pub fn floor(&self, meter: &mut Meter) -> RealResult {
        if let Self::Rational(value) = self {
            meter.charge(2 * product_cost(fraction::bits(value), value.denominator().bit_len()))?;
            return Ok(value.floor().into());
        }
        let (whole, rest) = self.split_whole_terms(meter)?;
        let (nearest, side) = rest.nearest_whole(meter)?;
        whole.add(&(nearest - u8::from(side.is_lt())).into(), meter)
    }

    pub fn near_whole(&self, decimals: u32, meter: &mut Meter) -> Result<Option<Integer>, Fault> {
        let nearest = self.round_roughly(meter)?;
        let tolerance = Self::from(10).pow(&(-i64::from(decimals)).into(), meter)?;
        Ok(self.is_within(&nearest, &tolerance, meter)?.then_some(nearest))
    }

    /// A whole number less than one away, and on which side of it the value lies.
    fn nearest_whole(&self, meter: &mut Meter) -> Result<(Integer, Ordering), Fault> {
        let nearest = self.round_roughly(meter)?;
        let side = self.sub(&nearest.clone().into(), meter)?.sign(meter);
        Ok((nearest, side.map_err(|fault| fault.asking(|digits| Undecided::Whole { digits }))?))
    }

    /// A whole number at most three quarters away.
    pub fn round_roughly(&self, meter: &mut Meter) -> Result<Integer, Fault> {
        const FRACTION_BITS: usize = 8;
        if let Self::Rational(value) = self {
            meter.charge(2 * product_cost(fraction::bits(value), value.denominator().bit_len()))?;
            return Ok(value.round());
        }
        if let Some((low, _)) = self.fixed_point(FRACTION_BITS, fraction::MAX_BITS, meter)? {
            return Ok((low + (1 << (FRACTION_BITS - 1))) >> FRACTION_BITS);
        }
        // No interval could be found. If that is because the other terms are tiny, the constant is near.
        let nearest = self.constant().map_or(Integer::ZERO, Rational::round);
        let is_near =
            self.is_within(&nearest, &Rational::from_parts(3.into(), 4u8.into()).into(), meter)?;
        if is_near { Ok(nearest) } else { Err(Limit::Digits.into()) }
    }

    fn is_within(
        &self,
        whole: &Integer,
        distance: &Self,
        meter: &mut Meter,
    ) -> Result<bool, Fault> {
        let miss = self.sub(&whole.clone().into(), meter)?;
        Ok(miss.compare(distance, meter)?.is_le()
            && miss.compare(&distance.neg(meter)?, meter)?.is_ge())
    }

    /// The terms that are plainly whole, and the others.
    fn split_whole_terms(&self, meter: &mut Meter) -> Result<(Self, Self), Fault> {
        let (mut whole, mut rest) = (Vec::new(), Vec::new());
        for term in self.terms().iter() {
            let side = if term.wholeness(meter)? == Some(true) { &mut whole } else { &mut rest };
            side.push(term.clone());
        }
        Ok((Self::from_terms(whole)?, Self::from_terms(rest)?))
    }

    fn is_plainly_whole(&self, meter: &mut Meter) -> Result<bool, Fault> {
        match self {
            Self::Rational(value) => Ok(value.is_int()),
            Self::Sum(_) => Ok(self.split_whole_terms(meter)?.1.is_plain_zero()),
        }
    }

    /// For a value that [`Self::to_whole`] gave.
    pub fn is_odd(&self, meter: &mut Meter) -> Result<bool, Fault> {
        let mut is_odd = false;
        for term in self.terms().iter() {
            let half = Term { coefficient: &term.coefficient / Rational::from(2), ..term.clone() };
            is_odd ^= !half.wholeness(meter)?.ok_or(Limit::Digits)?;
        }
        Ok(is_odd)
    }

    pub fn modulo(&self, divisor: &Self, meter: &mut Meter) -> RealResult {
        let dividend = self.to_whole(meter)?.ok_or(Domain::RemainderOfFraction.at(0))?;
        let divisor = divisor.to_whole(meter)?.ok_or(Domain::RemainderOfFraction.at(1))?;
        let times = dividend.div(&divisor, meter)?.floor(meter)?;
        dividend.sub(&divisor.mul(&times, meter)?, meter)
    }

    pub fn join(&self, other: &Self, meter: &mut Meter) -> RealResult {
        let front = self.to_natural(meter)?.ok_or(Domain::JoinOfNonWhole.at(0))?;
        let back = other.to_natural(meter)?.ok_or(Domain::JoinOfNonWhole.at(1))?;
        let written = back.as_integer().ok_or(Limit::Digits)?;
        meter.charge(2 * product_cost(written.bit_len(), written.bit_len()))?;
        let digits = if written.is_zero() { 1 } else { written.ilog(&Natural::from(10u8)) + 1 };
        front.mul(&fraction::power_of_ten(digits).into(), meter)?.add(&back, meter)
    }

    /// The same value if it is whole, and 0 or more.
    pub fn to_natural(&self, meter: &mut Meter) -> Result<Option<Self>, Fault> {
        if self.sign(meter)?.is_lt() { Ok(None) } else { self.to_whole(meter) }
    }

    /// Combines two whole numbers bit by bit, with negative ones in two's complement.
    pub fn bitwise(
        &self,
        other: &Self,
        combine: fn(&Integer, &Integer) -> Integer,
        meter: &mut Meter,
    ) -> RealResult {
        let (left, right) = (self.to_bits(0, meter)?, other.to_bits(1, meter)?);
        let (left, right) = left.as_integer().zip(right.as_integer()).ok_or(Limit::Digits)?;
        meter.charge(linear_cost(left.bit_len().max(right.bit_len())))?;
        fraction::within_limit(combine(left, right).into()).map(Self::Rational)
    }

    pub fn shift_left(&self, places: &Self, meter: &mut Meter) -> RealResult {
        self.to_bits(0, meter)?.mul(&places.shift_scale(meter)?, meter)
    }

    pub fn shift_right(&self, places: &Self, meter: &mut Meter) -> RealResult {
        self.to_bits(0, meter)?.div(&places.shift_scale(meter)?, meter)?.floor(meter)
    }

    fn shift_scale(&self, meter: &mut Meter) -> RealResult {
        let places = self.to_bits(1, meter)?;
        if places.sign(meter)?.is_lt() {
            return Err(Domain::NegativeShift.at(1));
        }
        Self::from(2).positive_power(&places, meter)
    }

    fn to_bits(&self, operand: usize, meter: &mut Meter) -> RealResult {
        self.to_whole(meter)?.ok_or(Domain::BitsOfFraction.at(operand))
    }
}

impl Term {
    /// Whether it is whole, where its factors alone show that.
    fn wholeness(&self, meter: &mut Meter) -> Result<Option<bool>, Fault> {
        if self.factors.is_empty() {
            return Ok(Some(self.coefficient.is_int()));
        }
        let factors = self.clone().into_factors(meter)?;
        // Whole bases share no divisor. So if there are no other bases, nothing can cancel a negative
        // power or a root of a prime, and the term is not whole.
        let mut only_wholes = true;
        let (mut divisors, mut roots) = (Vec::new(), Vec::new());
        let mut factorial = None;
        for factor @ Factor { base, exponent } in &factors {
            let is_whole_power = exponent.is_plainly_whole(meter)?;
            if !is_whole_power && exponent.as_rational().is_none() {
                return Ok(None);
            }
            match (base, is_whole_power, exponent.sign(meter)?.is_lt()) {
                (Base::Whole(_), true, false) => continue,
                (Base::Whole(base), false, _) => roots.push(base),
                (Base::Whole(_), true, true) => divisors.push(factor),
                (Base::Factorial(count), true, false) if exponent.sign(meter)?.is_gt() => {
                    factorial = Some(count)
                }
                (Base::Sum(sum), true, false) if sum.is_plainly_whole(meter)? => {}
                _ => return Ok(None),
            }
            only_wholes &= matches!(base, Base::Whole(_));
        }
        if only_wholes
            && (!divisors.is_empty() || roots.iter().copied().any(primes::is_surely_prime))
        {
            return Ok(Some(false));
        }
        for divisor in divisors {
            if !divides_factorial(divisor, factorial, meter)? {
                return Ok(None);
            }
        }
        Ok(roots.is_empty().then_some(true))
    }
}

/// Whether `count!` surely cancels `b^-k`: it does if `b, 2b, … kb` are all among its factors.
fn divides_factorial(
    divisor: &Factor,
    count: Option<&Real>,
    meter: &mut Meter,
) -> Result<bool, Fault> {
    let (Base::Whole(base), Some(count)) = (&divisor.base, count) else { return Ok(false) };
    let needed = divisor.exponent.mul(&Natural::clone(base).into(), meter)?;
    Ok(count.add(&needed, meter)?.sign(meter)?.is_ge())
}
