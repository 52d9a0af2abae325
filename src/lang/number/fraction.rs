//! Arithmetic on rationals that counts its work and knows the limit on digits.

use std::sync::LazyLock;

use dashu_base::{BitTest, EstimatedLog2, Inverse, Sign, UnsignedAbs};

use super::{
    Fault, Integer, Limit, MAX_DIGITS, Meter, Natural, Rational,
    meter::{gcd_cost, linear_cost, product_cost},
};

/// The length in bits of `10^MAX_DIGITS`, the first number that is too long.
pub(super) const MAX_BITS: usize = (MAX_DIGITS as f64 * std::f64::consts::LOG2_10) as usize + 1;

/// The work of an operation on numbers that fit a machine word.
const SHORT_COST: u64 = 40;

pub(super) fn power_of_ten(exponent: usize) -> Natural {
    let word = u32::try_from(exponent).ok().and_then(|exponent| 10u64.checked_pow(exponent));
    word.map_or_else(|| Natural::from(10u8).pow(exponent), Natural::from)
}

/// The length in bits of the longer of numerator and denominator.
pub(super) fn bits(value: &Rational) -> usize {
    value.numerator().bit_len().max(value.denominator().bit_len())
}

/// Whether numerator and denominator are both within the limit on digits.
pub(super) fn fits(value: &Rational) -> bool {
    static TOO_LONG: LazyLock<Natural> = LazyLock::new(|| power_of_ten(MAX_DIGITS));
    bits(value) < MAX_BITS
        || (value.numerator().unsigned_abs() < *TOO_LONG && *value.denominator() < *TOO_LONG)
}

pub(super) fn within_limit(value: Rational) -> Result<Rational, Fault> {
    if fits(&value) { Ok(value) } else { Err(Limit::Digits.into()) }
}

pub(super) fn is_negative(value: &Rational) -> bool {
    value.sign() == Sign::Negative
}

/// A lower bound on the length in bits of `base^exponent`.
pub(super) fn power_bits(base: &Natural, exponent: &Integer) -> f64 {
    f64::from(base.log2_bounds().0) * exponent.to_f64().value().abs()
}

/// Numerator and denominator, if they are so short that sums of their products fit a machine word.
fn short(value: &Rational) -> Option<(i64, i64)> {
    let top = i32::try_from(value.numerator()).ok()?;
    let bottom = i32::try_from(value.denominator()).ok()?;
    Some((top.into(), bottom.into()))
}

/// `bottom` is above zero.
fn from_words(top: i64, bottom: i64, meter: &mut Meter) -> Result<Rational, Fault> {
    meter.charge(SHORT_COST)?;
    Ok(match bottom {
        1 => top.into(),
        _ if top % bottom == 0 => (top / bottom).into(),
        _ => Rational::from_parts(top.into(), bottom.unsigned_abs().into()),
    })
}

pub(super) fn add(left: &Rational, right: &Rational, meter: &mut Meter) -> Result<Rational, Fault> {
    if let (Some((a, b)), Some((c, d))) = (short(left), short(right)) {
        return from_words(a * d + c * b, b * d, meter);
    }
    if left.is_int() && right.is_int() {
        meter.charge(linear_cost(bits(left).max(bits(right))))?;
        return Ok((left.numerator() + right.numerator()).into());
    }
    let bottoms = gcd_cost(left.denominator().bit_len(), right.denominator().bit_len());
    meter.charge(2 * bottoms + 3 * product_cost(bits(left), bits(right)))?;
    Ok(left + right)
}

pub(super) fn mul(left: &Rational, right: &Rational, meter: &mut Meter) -> Result<Rational, Fault> {
    if let (Some((a, b)), Some((c, d))) = (short(left), short(right)) {
        return from_words(a * c, b * d, meter);
    }
    meter.charge(product_cost(bits(left), bits(right)))?;
    if left.is_int() && right.is_int() {
        return Ok((left.numerator() * right.numerator()).into());
    }
    let across = |top: &Rational, bottom: &Rational| {
        gcd_cost(top.numerator().bit_len(), bottom.denominator().bit_len())
    };
    meter.charge(across(left, right) + across(right, left))?;
    Ok(left * right)
}

/// `right` is not zero.
pub(super) fn div(left: &Rational, right: &Rational, meter: &mut Meter) -> Result<Rational, Fault> {
    mul(left, &right.clone().inv(), meter)
}

/// `top / bottom` in lowest terms. `bottom` is not zero.
pub(super) fn reduced(top: Integer, bottom: Natural, meter: &mut Meter) -> Result<Rational, Fault> {
    meter.charge(gcd_cost(top.bit_len(), bottom.bit_len()))?;
    Ok(Rational::from_parts(top, bottom))
}

/// `base^exponent` for a base that is not zero, if that is a rational within the limit.
pub(super) fn power(
    base: &Rational,
    exponent: &Rational,
    meter: &mut Meter,
) -> Result<Option<Rational>, Fault> {
    let (Ok(times), Ok(degree)) =
        (i32::try_from(exponent.numerator()), usize::try_from(exponent.denominator()))
    else {
        return Ok(None);
    };
    if let (Some((top @ 0.., bottom)), 1, 2) = (short(base), times, degree) {
        let (top_root, bottom_root) = (top.isqrt(), bottom.isqrt());
        let is_exact = (top_root * top_root, bottom_root * bottom_root) == (top, bottom);
        return is_exact.then(|| from_words(top_root, bottom_root, meter)).transpose();
    }
    let root = match degree {
        1 => base,
        _ if is_negative(base) => return Ok(None),
        _ => {
            let Some(top) = exact_root(&base.numerator().unsigned_abs(), degree, meter)? else {
                return Ok(None);
            };
            let Some(bottom) = exact_root(base.denominator(), degree, meter)? else {
                return Ok(None);
            };
            &reduced(top.into(), bottom, meter)?
        }
    };
    let least_bits = (bits(root) - 1).saturating_mul(times.unsigned_abs() as usize);
    if least_bits > MAX_BITS {
        return Ok(None);
    }
    meter.charge(product_cost(least_bits, least_bits))?;
    Ok(Some(root.pow(times as isize)).filter(fits))
}

/// The whole number whose `degree`th power is `value`, if there is one.
pub(super) fn exact_root(
    value: &Natural,
    degree: usize,
    meter: &mut Meter,
) -> Result<Option<Natural>, Fault> {
    if value.bit_len() <= degree {
        return Ok(value.is_one().then_some(Natural::ONE));
    }
    meter.charge(4 * product_cost(value.bit_len(), value.bit_len()))?;
    let root = value.nth_root(degree);
    Ok((root.pow(degree) == *value).then_some(root))
}

/// The value of a literal: see [`Number::decimal`](super::Number::decimal).
pub(super) fn from_digits(
    digits: &[u8],
    decimals: usize,
    recurring: usize,
    meter: &mut Meter,
) -> Result<Rational, Fault> {
    if digits.len() > MAX_DIGITS {
        return Err(Limit::Digits.into());
    }
    meter.charge(product_cost(4 * digits.len(), 4 * digits.len()))?;
    let all = Integer::from(read(digits));
    match (decimals, recurring) {
        (0, _) => Ok(all.into()),
        (_, 0) => reduced(all, power_of_ten(decimals), meter),
        _ => reduced(
            all - read(&digits[..digits.len() - recurring]),
            power_of_ten(decimals) - power_of_ten(decimals - recurring),
            meter,
        ),
    }
}

fn read(digits: &[u8]) -> Natural {
    if digits.len() <= u64::MAX.ilog10() as usize {
        return digits.iter().fold(0, |sum, &digit| sum * 10 + u64::from(digit)).into();
    }
    let (high, low) = digits.split_at(digits.len() / 2);
    read(high) * power_of_ten(low.len()) + read(low)
}
