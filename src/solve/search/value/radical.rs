//! The irrational part of a value.

/// The primes that may stand under a root.
pub(super) const PRIMES: [u64; 8] = [2, 3, 5, 7, 11, 13, 17, 19];

/// Exponents are counted in sixteenths, so square roots nest up to four deep.
pub(super) const SIXTEENTHS: i32 = 16;

/// A product of the small primes, each to a power from 0 to 15/16, in four bits a prime.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Radical(u32);

/// The lowest bit of each prime's four.
const ONES: u32 = 0x1111_1111;

impl Radical {
    pub const NONE: Self = Self(0);

    /// Sets the exponent of prime number `index`, which had none.
    pub fn with(self, index: usize, sixteenths: i32) -> Self {
        Self(self.0 | (sixteenths as u32) << (4 * index))
    }

    pub fn exponent(self, index: usize) -> i32 {
        (self.0 >> (4 * index) & 15) as i32
    }

    pub fn packed(self) -> u32 {
        self.0
    }

    /// The index and exponent of each prime that is present.
    pub fn factors(self) -> impl Iterator<Item = (usize, i32)> {
        let mut present = self.present();
        std::iter::from_fn(move || {
            let index = (present != 0).then(|| present.trailing_zeros() as usize / 4)?;
            present &= present - 1;
            Some((index, self.exponent(index)))
        })
    }

    fn present(self) -> u32 {
        (self.0 | self.0 >> 1 | self.0 >> 2 | self.0 >> 3) & ONES
    }

    pub fn primes(self) -> u32 {
        self.present().wrapping_mul(ONES) >> 28
    }

    pub fn depth(self) -> u32 {
        let any_prime = [16, 8, 4].into_iter().fold(self.0, |bits, shift| bits | bits >> shift);
        4 - (any_prime | 16).trailing_zeros()
    }

    /// The product, and the whole number that comes out from under the root.
    pub fn times(self, other: Self) -> (Self, i64) {
        let (mut product, mut carried) = (self.0, 1);
        for (index, exponent) in other.factors() {
            let sum = self.exponent(index) + exponent;
            product = Self(product & !(15 << (4 * index))).with(index, sum % SIXTEENTHS).0;
            carried *= if sum >= SIXTEENTHS { PRIMES[index] as i64 } else { 1 };
        }
        (Self(product), carried)
    }

    /// The reciprocal, as a radical over a whole number.
    pub fn reciprocal(self) -> (Self, u64) {
        self.factors().fold((Self::NONE, 1), |(radical, borrowed), (index, exponent)| {
            (radical.with(index, SIXTEENTHS - exponent), borrowed * PRIMES[index])
        })
    }

    pub fn approx(self) -> f64 {
        let factor = |(index, exponent): (usize, i32)| {
            (PRIMES[index] as f64).powf(f64::from(exponent) / f64::from(SIXTEENTHS))
        };
        self.factors().map(factor).product()
    }
}
