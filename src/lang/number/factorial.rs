//! Factorials and their relatives. One that is too long stays unexpanded, in case it cancels.

use std::f64::consts::{LOG2_E, TAU};

use dashu_base::{BitTest, UnsignedAbs};

use super::{
    Domain, Fault, Integer, Limit, Meter, Natural, Rational,
    form::{Base, Factor, Real, RealResult, Term},
    fraction::{self, MAX_BITS},
    meter::{linear_cost, product_cost},
};

/// The largest number whose factorial fits in 64 bits.
const SMALL: u64 = 20;

/// The longest product that `choose` works out. Its result can be a tenth as long.
const MAX_PRODUCT_BITS: usize = 10 * MAX_BITS;

impl Real {
    pub fn factorial(&self, meter: &mut Meter) -> RealResult {
        self.to_count(meter)?.factorial_of_count(meter)
    }

    fn factorial_of_count(self, meter: &mut Meter) -> RealResult {
        match self.to_u32() {
            Some(count) if u64::from(count) <= SMALL => {
                Ok((1..=u64::from(count)).product::<u64>().into())
            }
            Some(count) if factorial_bits(count) < MAX_BITS as f64 => {
                Ok(progression(&Integer::ONE, 1, count, meter)?.into())
            }
            // An unexpanded factorial must be above 1, and a long sum may turn out to be 0 or 1.
            _ if self.compare(&SMALL.into(), meter)?.is_le() => Err(Limit::Digits.into()),
            _ => Base::Factorial(self).into_real(meter),
        }
    }

    pub fn double_factorial(&self, meter: &mut Meter) -> RealResult {
        let count = self.to_count(meter)?;
        if let Some(count) =
            count.to_u32().filter(|&count| factorial_bits(count) < 2.0 * MAX_BITS as f64)
        {
            let value = progression(&(2 - count % 2).into(), 2, count.div_ceil(2), meter)?.into();
            if fraction::fits(&value) {
                return Ok(Self::Rational(value));
            }
        }
        // (2k)!! is 2^k k!, and (2k+1)!! is what that leaves of (2k+1)!.
        let is_odd = count.is_odd(meter)?;
        let half = count.sub(&u8::from(is_odd).into(), meter)?.div(&2.into(), meter)?;
        let evens =
            Self::from(2).pow(&half, meter)?.mul(&half.factorial_of_count(meter)?, meter)?;
        if is_odd { count.factorial_of_count(meter)?.div(&evens, meter) } else { Ok(evens) }
    }

    pub fn subfactorial(&self, meter: &mut Meter) -> RealResult {
        let count = self.to_count(meter)?.to_u32();
        let count =
            count.filter(|&count| factorial_bits(count) < MAX_BITS as f64).ok_or(Limit::Digits)?;
        let mut value = Integer::ONE;
        for n in 1..=count {
            meter.charge(linear_cost(value.bit_len() / 4))?;
            value = value * n + if n % 2 == 0 { 1 } else { -1 };
        }
        Ok(value.into())
    }

    pub fn gamma(&self, meter: &mut Meter) -> RealResult {
        match self.to_whole(meter)? {
            Some(whole) if whole.sign(meter)?.is_gt() => {
                whole.sub(&Self::ONE, meter)?.factorial_of_count(meter)
            }
            _ => Err(Domain::GammaOfNonCounting.at(0)),
        }
    }

    pub fn choose(&self, count: &Self, meter: &mut Meter) -> RealResult {
        let all = self.to_natural(meter)?.ok_or(Domain::ChooseOfNonWhole.at(0))?;
        let taken = count.to_natural(meter)?.ok_or(Domain::ChooseOfNonWhole.at(1))?;
        let left = all.sub(&taken, meter)?;
        if left.sign(meter)?.is_lt() {
            return Ok(0.into());
        }
        let (few, many) =
            if taken.compare(&left, meter)?.is_le() { (taken, left) } else { (left, taken) };
        // Most of `all!` cancels, which leaves `few` factors above the line and `few` below.
        if let (Some(few), Some(many)) = (few.to_u32(), many.as_integer())
            && (many.bit_len() + 1).saturating_mul(few as usize) <= MAX_PRODUCT_BITS
        {
            let top = progression(&(many + 1), 1, few, meter)?;
            let bottom = progression(&Integer::ONE, 1, few, meter)?;
            meter.charge(4 * product_cost(top.bit_len(), bottom.bit_len()))?;
            return fraction::within_limit((top / bottom).into()).map(Self::Rational);
        }
        let ways = few.factorial_of_count(meter)?.mul(&many.factorial_of_count(meter)?, meter)?;
        all.factorial_of_count(meter)?.div(&ways, meter)
    }

    fn to_count(&self, meter: &mut Meter) -> RealResult {
        if self.sign(meter)?.is_lt() {
            return Err(Domain::FactorialOfNegative.at(0));
        }
        self.to_whole(meter)?.ok_or(Domain::FactorialOfFraction.at(0))
    }

    fn to_u32(&self) -> Option<u32> {
        self.as_integer()?.try_into().ok()
    }
}

/// The base-two logarithm of `count!`, by Stirling's formula.
fn factorial_bits(count: u32) -> f64 {
    let n = f64::from(count.max(1));
    n * (n.log2() - LOG2_E) + (TAU * n).log2() / 2.0
}

/// The product of `count` numbers from `first` on, `step` apart, taken in balanced halves.
fn progression(
    first: &Integer,
    step: u32,
    count: u32,
    meter: &mut Meter,
) -> Result<Natural, Fault> {
    if count <= 16 {
        meter.charge(u64::from(count) * product_cost(first.bit_len(), 8 * first.bit_len()))?;
        return Ok((0..count).map(|index| (first + index * step).unsigned_abs()).product());
    }
    let half = count / 2;
    let low = progression(first, step, half, meter)?;
    let high = progression(&(first + half * step), step, count - half, meter)?;
    meter.charge(product_cost(low.bit_len(), high.bit_len()))?;
    Ok(low * high)
}

/// Rewrites one unexpanded factorial among sorted `factors` so that it cancels, and says whether
/// it found one. The factors then need joining again.
pub(super) fn cancel(
    coefficient: &mut Rational,
    factors: &mut Vec<Factor>,
    meter: &mut Meter,
) -> Result<bool, Fault> {
    let mut previous: Option<&Real> = None;
    for (index, Factor { base, exponent }) in factors.iter().enumerate() {
        let Base::Factorial(count) = base else { continue };
        if let Some(smaller) = previous.replace(count)
            && let Some(ratio) = quotient(count, smaller, meter)?
        {
            let (exponent, smaller) = (exponent.clone(), Base::Factorial(smaller.clone()));
            factors[index].base = smaller;
            for Factor { base, exponent: times } in ratio.into_factors(meter)? {
                factors.push(Factor::new(base, times.mul(&exponent, meter)?));
            }
            return Ok(true);
        }
        if let Some(shortened) = against_coefficient(count, exponent, coefficient, meter)? {
            *coefficient = shortened;
            factors.remove(index);
            return Ok(true);
        }
    }
    Ok(false)
}

/// `larger! / smaller!`, if the two are near enough for that to be written out.
fn quotient(larger: &Real, smaller: &Real, meter: &mut Meter) -> Result<Option<Term>, Fault> {
    let Some(gap) = larger.sub(smaller, meter)?.to_u32() else { return Ok(None) };
    if let Some(smaller) = smaller.as_integer() {
        if smaller.bit_len().saturating_mul(gap as usize) > MAX_BITS {
            return Ok(None);
        }
        let coefficient = progression(&(smaller + 1), 1, gap, meter)?.into();
        return Ok(Some(Term { factors: vec![], coefficient }));
    }
    (gap == 1).then(|| larger.as_term(meter)).transpose()
}

/// The coefficient times `count!^exponent`, if a long coefficient brings that within the limit.
fn against_coefficient(
    count: &Real,
    exponent: &Real,
    coefficient: &Rational,
    meter: &mut Meter,
) -> Result<Option<Rational>, Fault> {
    let (Some(count), Some(exponent)) = (count.to_u32(), exponent.as_integer()) else {
        return Ok(None);
    };
    let opposite = match i8::try_from(exponent) {
        Ok(1) => coefficient.denominator().bit_len(),
        Ok(-1) => coefficient.numerator().bit_len(),
        _ => return Ok(None),
    };
    if factorial_bits(count) + 1.0 > (MAX_BITS + opposite.min(MAX_BITS)) as f64 {
        return Ok(None);
    }
    let expanded = Rational::from(progression(&Integer::ONE, 1, count, meter)?);
    let combine = if exponent.is_one() { fraction::mul } else { fraction::div };
    Ok(Some(combine(coefficient, &expanded, meter)?).filter(fraction::fits))
}
