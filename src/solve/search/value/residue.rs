//! Fingerprints of values, on which `+ - * /` take a nanosecond or two.

use std::{
    ops::{Add, Mul, Neg, Sub},
    sync::LazyLock,
};

use super::{
    exact::{MAX_FACTORIAL, ROOTED, Value},
    radical::{PRIMES, SIXTEENTHS},
};

/// A prime above every numerator and denominator. It is 3 modulo 4 and every small prime is a
/// square modulo it, so each has sixteenth roots. 2^64 over it is near the golden ratio squared,
/// which scatters small whole numbers well.
const MODULUS: u64 = 0x61c8_8646_80b5_64c7;

/// The inverse of the modulus modulo 2^64, by Newton's method.
const INVERSE: u64 = {
    let mut inverse = MODULUS;
    while MODULUS.wrapping_mul(inverse) != 1 {
        inverse = inverse.wrapping_mul(2u64.wrapping_sub(MODULUS.wrapping_mul(inverse)));
    }
    inverse
};

const RADIX: u128 = (1 << 64) % MODULUS as u128;
const RADIX_SQUARED: Residue = Residue((RADIX * RADIX % MODULUS as u128) as u64);

/// Half of all numbers have no square root modulo the prime. Where a root is only added, scaled and
/// cancelled, any residue of its own serves: that of its square, plus this.
const ROOT_OFFSET: Residue = Residue(0x243f_6a88_85a3_08d3);

static FACTORIALS: LazyLock<Vec<Residue>> = LazyLock::new(|| {
    let times = |product: &mut Residue, n: u16| {
        *product = *product * Residue::whole(n.max(1).into());
        Some(*product)
    };
    (0..=MAX_FACTORIAL).scan(Residue::ONE, times).collect()
});

/// Each small prime to each power from 0 to 15/16.
static ROOTS: LazyLock<[[Residue; SIXTEENTHS as usize]; PRIMES.len()]> = LazyLock::new(|| {
    PRIMES.map(|prime| {
        let sqrt = |square: Residue, _| square.pow(MODULUS.div_ceil(4));
        let root = (0..SIXTEENTHS.ilog2()).fold(Residue::whole(prime), sqrt);
        std::array::from_fn(|exponent| root.pow(exponent as u64))
    })
});

/// A value modulo a 63-bit prime, in Montgomery's form.
///
/// The residue of a sum, product or quotient follows from those of its operands. So values whose
/// residues do not fit an equation surely fail it, and only the rest need exact arithmetic.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::solve::search) struct Residue(u64);

impl Residue {
    const ONE: Self = Self(RADIX as u64);

    pub fn bits(self) -> u64 {
        self.0
    }

    fn whole(n: u64) -> Self {
        Self(n) * RADIX_SQUARED
    }

    #[inline]
    pub fn of(value: Value) -> Self {
        match value.bottom {
            1 => Self::numerator(value),
            bottom => Self::numerator(value) * Self::whole(inverse(bottom)),
        }
    }

    /// Fills `pairs` with the residues of each value and of its reciprocal (zero for zero),
    /// sharing one inversion among them all.
    pub fn of_each(values: impl Iterator<Item = Value>, pairs: &mut [[Self; 2]]) {
        let mut products = Vec::with_capacity(pairs.len());
        let mut product = Self::ONE;
        for (value, pair) in values.zip(&mut *pairs) {
            *pair = [Self::numerator(value), Self::whole(value.bottom)];
            products.push(product);
            if value.top != 0 {
                product = product * (pair[0] * pair[1]);
            }
        }
        let mut undone = product.pow(MODULUS - 2);
        for (pair, before) in pairs.iter_mut().zip(products).rev() {
            let [top, bottom] = *pair;
            if top == Self(0) {
                *pair = [top; 2];
                continue;
            }
            let over_both = undone * before;
            undone = undone * (top * bottom);
            *pair = [top * top * over_both, bottom * bottom * over_both];
        }
    }

    /// The residue of all of `value` but its denominator.
    #[inline]
    fn numerator(value: Value) -> Self {
        let mut residue = Self::whole(value.top.unsigned_abs());
        for (index, exponent) in value.radical.factors() {
            residue = residue * ROOTS[index][exponent as usize];
        }
        if value.unit != 0 {
            let inner = match value.radicand() {
                Some(radicand) => Self::whole(radicand.into()),
                None => FACTORIALS[usize::from(value.unit & !ROOTED)],
            };
            residue = residue * if value.has_rooted_unit() { inner + ROOT_OFFSET } else { inner };
        }
        if value.top < 0 { -residue } else { residue }
    }

    fn pow(self, exponent: u64) -> Self {
        (0..u64::BITS - exponent.leading_zeros()).rev().fold(Self::ONE, |power, bit| {
            if exponent >> bit & 1 == 1 { power * power * self } else { power * power }
        })
    }
}

/// Euclid's method, which is quick for the small numbers that denominators mostly are.
fn inverse(n: u64) -> u64 {
    let (mut large, mut small) = ((MODULUS, 0i64), (n, 1i64));
    while small.0 != 1 {
        let quotient = large.0 / small.0;
        (large, small) = (small, (large.0 % small.0, large.1 - quotient as i64 * small.1));
    }
    small.1.rem_euclid(MODULUS as i64) as u64
}

impl Add for Residue {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let sum = self.0 + other.0;
        Self(sum.min(sum.wrapping_sub(MODULUS)))
    }
}

impl Sub for Residue {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        let difference = self.0.wrapping_sub(other.0);
        Self(difference.min(difference.wrapping_add(MODULUS)))
    }
}

impl Neg for Residue {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(0) - self
    }
}

impl Mul for Residue {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        let product = u128::from(self.0) * u128::from(other.0);
        let multiple = u128::from((product as u64).wrapping_mul(INVERSE)) * u128::from(MODULUS);
        Self((product >> 64) as u64) - Self((multiple >> 64) as u64)
    }
}
