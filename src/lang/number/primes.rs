//! Splits a whole number into the bases that the exact form uses.
//!
//! A base is a prime, or a *rough* number: one with no small prime factor, left as it is because
//! factoring it could take for ever.

use dashu_base::BitTest;

use super::{
    Fault, Meter, Natural,
    fraction::exact_root,
    meter::{linear_cost, product_cost},
};

/// Every prime below this is divided out.
const SMALL: u32 = 1024;

/// Longer rough numbers are tested only for being squares, cubes and fifth powers.
const FULLY_TESTED_BITS: usize = 4096;

pub(super) const SMALL_PRIMES: [u32; 172] = {
    let mut primes = [0; 172];
    let (mut found, mut candidate) = (0, 2);
    while candidate < SMALL {
        let mut index = 0;
        while index < found && candidate % primes[index] != 0 {
            index += 1;
        }
        if index == found {
            primes[found] = candidate;
            found += 1;
        }
        candidate += 1;
    }
    primes
};

/// Whether a base could share a factor with a different one.
pub(super) fn is_rough(base: &Natural) -> bool {
    *base >= Natural::from(SMALL)
}

/// Whether a base is short enough to be prime for lack of small factors.
pub(super) fn is_surely_prime(base: &Natural) -> bool {
    *base < Natural::from(SMALL * SMALL)
}

/// Bases that share no factor, with the powers in which they divide `number`, which is not zero.
pub(super) fn split(
    mut number: Natural,
    meter: &mut Meter,
) -> Result<Vec<(Natural, usize)>, Fault> {
    let mut powers = Vec::new();
    for prime in SMALL_PRIMES {
        if number < Natural::from(prime * prime) {
            break;
        }
        meter.charge(linear_cost(number.bit_len()))?;
        if &number % prime == 0 {
            let prime = Natural::from(prime);
            let count = divide_out(&mut number, &prime, meter)?;
            powers.push((prime, count));
        }
    }
    if !number.is_one() {
        powers.push(as_power(number, meter)?);
    }
    Ok(powers)
}

/// Divides `number` by `base` as often as that is exact, and says how often.
pub(super) fn divide_out(
    number: &mut Natural,
    base: &Natural,
    meter: &mut Meter,
) -> Result<usize, Fault> {
    let before = number.bit_len();
    let count = number.remove(base).unwrap_or(0);
    // The cost depends on how much came out, so this is the one job that is counted afterwards.
    meter.charge(8 * product_cost(before, before - number.bit_len() + base.bit_len()))?;
    Ok(count)
}

/// Writes a prime or a rough number as a power of as small a base as can be found.
pub(super) fn as_power(mut base: Natural, meter: &mut Meter) -> Result<(Natural, usize), Fault> {
    let mut exponent = 1;
    for degree in SMALL_PRIMES.map(|prime| prime as usize) {
        let too_short = base.bit_len() <= degree * SMALL.ilog2() as usize;
        if too_short || (degree > 5 && base.bit_len() > FULLY_TESTED_BITS) {
            break;
        }
        while let Some(root) = exact_root(&base, degree, meter)? {
            base = root;
            exponent *= degree;
        }
    }
    Ok((base, exponent))
}
