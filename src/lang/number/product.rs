//! Brings a product of powers into the exact form: equal bases join, and whole powers are
//! multiplied out wherever the result is within the limits.

use crate::lang::sort::sort_by;
use dashu_base::{BitTest, EstimatedLog2, Gcd, UnsignedAbs};

use super::{
    Fault, Integer, Meter, Natural, Rational, factorial,
    form::{Base, Factor, Real, RealResult, Term},
    fraction::{self, MAX_BITS},
    meter::{gcd_cost, product_cost},
    primes,
};

/// The work of sorting and joining one factor.
const FACTOR_COST: u64 = 200;

pub(super) fn product(
    mut coefficient: Rational,
    factors: Vec<Factor>,
    meter: &mut Meter,
) -> RealResult {
    if coefficient.is_zero() {
        return Ok(Real::ZERO);
    }
    let mut factors = join(factors, meter)?;
    while factorial::cancel(&mut coefficient, &mut factors, meter)? {
        factors = join(factors, meter)?;
    }
    if !expand_wholes(&mut coefficient, &mut factors, meter)? {
        // A power too long to expand may cancel against the coefficient, so that is factored too.
        let sign = coefficient.signum();
        factors = Term { factors, coefficient }.into_factors(meter)?;
        coefficient = sign;
        expand_wholes(&mut coefficient, &mut factors, meter)?;
    }
    let sums = expand_sums(&mut factors, meter)?;
    factors.retain(|factor| !factor.exponent.is_plain_zero());
    let rest = Real::from_terms(vec![Term { factors, coefficient }])?;
    sums.iter().try_fold(rest, |total, sum| total.mul(sum, meter))
}

impl Term {
    /// Factors whose product is its absolute value.
    pub fn into_factors(self, meter: &mut Meter) -> Result<Vec<Factor>, Fault> {
        let Self { mut factors, coefficient } = self;
        let (top, bottom) = coefficient.into_parts();
        for (number, direction) in [(top.unsigned_abs(), 1), (bottom, -1)] {
            for (base, count) in primes::split(number, meter)? {
                factors.push(Factor::new(Base::Whole(base), Integer::from(count) * direction));
            }
        }
        join(factors, meter)
    }
}

/// Sorts the factors, and joins those whose bases are equal or share a divisor.
fn join(mut factors: Vec<Factor>, meter: &mut Meter) -> Result<Vec<Factor>, Fault> {
    loop {
        meter.charge(FACTOR_COST * factors.len() as u64)?;
        sort_by(&mut factors, |left, right| left.base.cmp(&right.base));
        let mut joined: Vec<Factor> = Vec::with_capacity(factors.len());
        for factor in factors {
            match joined.last_mut() {
                Some(last) if last.base == factor.base => {
                    last.exponent = last.exponent.add(&factor.exponent, meter)?;
                }
                _ => joined.push(factor),
            }
        }
        joined.retain(|factor| !factor.exponent.is_plain_zero());
        match shared_divisor(&joined, meter)? {
            Some(divisor) => factors = split_off(&divisor, joined, meter)?,
            None => return Ok(joined),
        }
    }
}

fn rough_base(factor: &Factor) -> Option<&Natural> {
    match &factor.base {
        Base::Whole(base) if primes::is_rough(base) => Some(base),
        _ => None,
    }
}

fn shared_divisor(factors: &[Factor], meter: &mut Meter) -> Result<Option<Natural>, Fault> {
    let mut bases = factors.iter().filter_map(rough_base);
    while let Some(base) = bases.next() {
        for other in bases.clone() {
            meter.charge(gcd_cost(base.bit_len(), other.bit_len()))?;
            let divisor = base.gcd(other);
            if !divisor.is_one() {
                return Ok(Some(divisor));
            }
        }
    }
    Ok(None)
}

/// Makes `divisor` a base of its own, apart from each base that it divides.
fn split_off(
    divisor: &Natural,
    factors: Vec<Factor>,
    meter: &mut Meter,
) -> Result<Vec<Factor>, Fault> {
    let mut pieces = Vec::new();
    for factor in factors {
        let Some(mut rest) = rough_base(&factor).cloned() else {
            pieces.push(factor);
            continue;
        };
        let count = primes::divide_out(&mut rest, divisor, meter)?;
        for (piece, count) in [(divisor.clone(), count), (rest, 1)] {
            if count > 0 && !piece.is_one() {
                let (base, times) = primes::as_power(piece, meter)?;
                let exponent = factor.exponent.mul(&(count * times).into(), meter)?;
                pieces.push(Factor::new(Base::Whole(base), exponent));
            }
        }
    }
    Ok(pieces)
}

/// Moves the whole powers of whole numbers into the coefficient. False, with nothing changed, if
/// that would be too long.
fn expand_wholes(
    coefficient: &mut Rational,
    factors: &mut [Factor],
    meter: &mut Meter,
) -> Result<bool, Fault> {
    let mut powers = Vec::new();
    let mut lengths =
        [coefficient.numerator().log2_bounds(), coefficient.denominator().log2_bounds()]
            .map(|(least, _)| f64::from(least));
    let side = |power: &Integer| usize::from(*power < Integer::ZERO);
    for Factor { base, exponent } in factors {
        let power = exponent.constant().map_or(Integer::ZERO, Rational::floor);
        if let (Base::Whole(base), false) = (base, power.is_zero()) {
            lengths[side(&power)] += fraction::power_bits(base, &power);
            powers.push((base, power, exponent));
        }
    }
    if powers.is_empty() {
        return Ok(fraction::fits(coefficient));
    }
    if lengths.iter().any(|&length| length > MAX_BITS as f64) {
        return Ok(false);
    }
    let mut sides = [Natural::ONE, Natural::ONE];
    for (base, power, _) in &powers {
        let Ok(times) = usize::try_from(power.unsigned_abs()) else { return Ok(false) };
        meter.charge(2 * product_cost(lengths[side(power)] as usize, base.bit_len() * times))?;
        sides[side(power)] *= base.pow(times);
    }
    let [top, bottom] = sides;
    let expanded =
        fraction::mul(coefficient, &fraction::reduced(top.into(), bottom, meter)?, meter)?;
    if !fraction::fits(&expanded) {
        return Ok(false);
    }
    *coefficient = expanded;
    for (_, power, exponent) in powers {
        *exponent = exponent.sub(&power.into(), meter)?;
    }
    Ok(true)
}

/// Takes out the whole powers of sums that can be multiplied out, and returns them so.
fn expand_sums(factors: &mut [Factor], meter: &mut Meter) -> Result<Vec<Real>, Fault> {
    let mut sums = Vec::new();
    for factor in factors {
        let Base::Sum(sum) = &factor.base else { continue };
        let power = factor.whole_power();
        if let Some(expanded) = sum.expanded_power(&power, meter)? {
            sums.push(expanded);
            factor.exponent = factor.exponent.sub(&power.into(), meter)?;
        }
    }
    Ok(sums)
}
