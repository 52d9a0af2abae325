//! Primes, prime factors and common divisors of whole numbers.

use crate::lang::sort::sort;
use dashu_base::{BitTest, Gcd, UnsignedAbs};
use dashu_int::fast_div::ConstDivisor;

use super::{
    Fault, Integer, Meter, Natural,
    meter::{gcd_cost, product_cost},
    primes::{self, SMALL_PRIMES},
};

/// No composite number below this passes the strong test to the first 13 primes as bases
/// (Sorenson and Webster, 2017).
const PROVED_BELOW: u128 = 3_317_044_064_679_887_385_961_981;
const BASES: usize = 13;

pub(crate) fn gcd(left: &Integer, right: &Integer, meter: &mut Meter) -> Result<Natural, Fault> {
    meter.charge(gcd_cost(left.bit_len(), right.bit_len()))?;
    Ok(if left.is_zero() { right.unsigned_abs() } else { left.gcd(right) })
}

/// `None` for a number that passes every test, but is too large for that to prove it prime.
pub(crate) fn is_prime(number: &Natural, meter: &mut Meter) -> Result<Option<bool>, Fault> {
    for prime in SMALL_PRIMES {
        if *number < Natural::from(prime * prime) {
            return Ok(Some(*number > Natural::ONE));
        } else if number % prime == 0 {
            return Ok(Some(false));
        }
    }
    // Miller and Rabin's test: modulo a prime, only 1 and -1 are square roots of 1.
    let (ring, below) = (ConstDivisor::new(number.clone()), number - 1u8);
    let twos = below.trailing_zeros().unwrap_or(0);
    let (odd, bits) = (&below >> twos, number.bit_len());
    for base in &SMALL_PRIMES[..BASES] {
        meter.charge(3 * bits as u64 * product_cost(bits, bits))?;
        let mut power = ring.reduce(*base).pow(&odd);
        let mut passes = power.residue().is_one();
        for _ in 0..twos {
            passes |= power.residue() == below;
            power = power.sqr();
        }
        if !passes {
            return Ok(Some(false));
        }
    }
    Ok((*number < Natural::from(PROVED_BELOW)).then_some(true))
}

/// From the smallest, with repeats, for a `number` above zero. `None` as for [`is_prime`].
pub(crate) fn prime_factors(
    number: Natural,
    meter: &mut Meter,
) -> Result<Option<Vec<Natural>>, Fault> {
    let (mut unsplit, mut factors) = (primes::split(number, meter)?, Vec::new());
    while let Some((base, count)) = unsplit.pop() {
        match is_prime(&base, meter)? {
            None => return Ok(None),
            Some(true) => factors.extend(std::iter::repeat_n(base, count)),
            Some(false) => {
                let divisor = some_divisor(&base, meter)?;
                unsplit.extend([(base / &divisor, count), (divisor, count)]);
            }
        }
    }
    sort(&mut factors);
    Ok(Some(factors))
}

/// A divisor of a composite number, other than 1 and itself, by Pollard's rho method.
fn some_divisor(number: &Natural, meter: &mut Meter) -> Result<Natural, Fault> {
    let (ring, bits) = (ConstDivisor::new(number.clone()), number.bit_len());
    let mut shift = ring.reduce(0u8);
    loop {
        shift += ring.reduce(1u8);
        let (mut slow, mut fast) = (ring.reduce(2u8), ring.reduce(2u8));
        let divisor = loop {
            meter.charge(gcd_cost(bits, bits))?;
            slow = slow.sqr() + &shift;
            fast = (fast.sqr() + &shift).sqr() + &shift;
            let divisor = number.gcd((&fast - &slow).residue());
            if !divisor.is_one() {
                break divisor;
            }
        };
        if divisor != *number {
            return Ok(divisor);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lang::budget::Budget;

    fn factors(number: u128) -> Option<Vec<u128>> {
        let found = prime_factors(number.into(), &mut Meter::new(&Budget::unlimited())).unwrap();
        Some(found?.iter().map(|factor| factor.try_into().unwrap()).collect())
    }

    #[test]
    fn primes_are_those_of_trial_division() {
        let budget = Budget::unlimited();
        for number in (0..200u32).chain(1_048_000..1_049_000).chain([1031 * 1031, 1031 * 1033]) {
            let expected = number > 1 && (2..=number.isqrt()).all(|divisor| number % divisor != 0);
            assert_eq!(is_prime(&number.into(), &mut Meter::new(&budget)), Ok(Some(expected)));
        }
    }

    #[test]
    fn strong_pseudoprimes_are_split_and_nothing_unproved_is_called_prime() {
        assert_eq!(factors(3_825_123_056_546_413_051).unwrap(), [149_491, 747_451, 34_233_211]);
        assert_eq!(factors(4 * 1031 * 1031 * 1033).unwrap(), [2, 2, 1031, 1031, 1033]);
        assert_eq!(factors(1).unwrap(), [0; 0]);
        assert_eq!(factors(PROVED_BELOW), None);
    }
}
