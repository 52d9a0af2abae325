//! Exact real numbers.
//!
//! A [`Number`] is a rational, or a symbolic `form` that arithmetic keeps tidy (`sum`, `product`,
//! `power`, `factorial`, `logarithm`). What the form does not show, `sign` proves with intervals
//! (`interval`, `series`, `enclose`), a root separation bound (`separation`) and `rewrite`. No
//! answer is a guess: a question without a proof is [`Undecided`].
//! A [`Meter`] counts all work, so that it can be limited.
//!
//! In these files a value is *plainly* so if its form shows that with no proof, *short* or *long*
//! by its number of digits, and *unexpanded* if it is a power or factorial that is too long to work
//! out.
//!
//! Two values are compared by the sign of their difference. The first step that gives a proof decides.
//!
//! 1. Like terms are collected in an exact form, made of fractions, roots, factorials and logarithms.
//! 2. The value is enclosed in ever narrower intervals. One that leaves out zero proves "not equal".
//! 3. A number made of fractions and roots is zero if it lies closer to zero than the root separation
//!    bound of Burnikel, Funke, Mehlhorn, Schirra and Schmitt.
//! 4. The difference is rewritten, by dividing out a factor, removing a root or taking logarithms,
//!    and tried again.

mod decimal;
mod display;
mod divisibility;
mod enclose;
mod factorial;
mod fault;
mod form;
mod formula;
mod fraction;
mod interval;
mod logarithm;
mod meter;
mod power;
mod primes;
mod product;
mod rewrite;
mod separation;
mod series;
mod settle;
mod sign;
mod sum;
#[cfg(test)]
mod tests;
mod whole;

use std::{cmp::Ordering, fmt};

pub(crate) use dashu_base::{Abs, BitTest, Gcd, Signed, UnsignedAbs};
pub(crate) use dashu_int::{IBig as Integer, UBig as Natural};
pub(crate) use dashu_ratio::RBig as Rational;
pub(crate) use decimal::with_commas;
pub(crate) use display::Shown;
pub(crate) use divisibility::{gcd, is_prime, prime_factors};
pub(crate) use fault::{Domain, Fault, Limit, MAX_DIGITS, Undecided};
use form::Real;
pub(crate) use meter::Meter;

/// An exact real number.
///
/// It is displayed exactly where that is short, with its decimal: `1/4 = 0.25`,
/// `2√2 ≈ 2.828427`.
#[derive(Clone, Debug)]
pub struct Number(Real);

type NumberResult = Result<Number, Fault>;

impl From<i64> for Number {
    fn from(value: i64) -> Self {
        Self(value.into())
    }
}

/// Arithmetic. A result may be too long to write out, in case it cancels later.
impl Number {
    /// Not a `From`, which would make the big-number crates a part of the public API.
    pub(crate) fn rational(value: impl Into<Rational>) -> Self {
        Self(Real::Rational(value.into()))
    }

    #[inline]
    fn kept(value: Real, meter: &mut Meter) -> NumberResult {
        meter.keep(value.size().parts)?;
        Ok(Self(value))
    }

    /// The value of `digits`, the last `decimals` of which stand after the point, and the last
    /// `recurring` of those repeat.
    pub(crate) fn decimal(
        digits: &[u8],
        decimals: usize,
        recurring: usize,
        meter: &mut Meter,
    ) -> NumberResult {
        Self::kept(fraction::from_digits(digits, decimals, recurring, meter)?.into(), meter)
    }

    pub(crate) fn add(&self, other: &Self, meter: &mut Meter) -> NumberResult {
        Self::kept(self.0.add(&other.0, meter)?, meter)
    }

    pub(crate) fn sub(&self, other: &Self, meter: &mut Meter) -> NumberResult {
        Self::kept(self.0.sub(&other.0, meter)?, meter)
    }

    pub(crate) fn mul(&self, other: &Self, meter: &mut Meter) -> NumberResult {
        Self::kept(self.0.mul(&other.0, meter)?, meter)
    }

    pub(crate) fn div(&self, other: &Self, meter: &mut Meter) -> NumberResult {
        Self::kept(self.0.div(&other.0, meter)?, meter)
    }

    /// A negative base needs an exponent whose lowest terms have an odd denominator.
    pub(crate) fn pow(&self, exponent: &Self, meter: &mut Meter) -> NumberResult {
        Self::kept(self.0.pow(&exponent.0, meter)?, meter)
    }

    /// `radicand^(1/self)`.
    pub(crate) fn root(&self, radicand: &Self, meter: &mut Meter) -> NumberResult {
        if self.0.sign(meter)?.is_eq() {
            return Err(Domain::ZerothRoot.at(0));
        }
        radicand.pow(&Self::from(1).div(self, meter)?, meter).map_err(|fault| fault.blaming(1))
    }

    /// The logarithm of `value`, with `self` as the base.
    pub(crate) fn log(&self, value: &Self, meter: &mut Meter) -> NumberResult {
        Self::kept(self.0.log(&value.0, meter)?, meter)
    }

    pub(crate) fn bit_and(&self, other: &Self, meter: &mut Meter) -> NumberResult {
        Self::kept(self.0.bitwise(&other.0, |left, right| left & right, meter)?, meter)
    }

    pub(crate) fn bit_or(&self, other: &Self, meter: &mut Meter) -> NumberResult {
        Self::kept(self.0.bitwise(&other.0, |left, right| left | right, meter)?, meter)
    }

    pub(crate) fn bit_xor(&self, other: &Self, meter: &mut Meter) -> NumberResult {
        Self::kept(self.0.bitwise(&other.0, |left, right| left ^ right, meter)?, meter)
    }

    pub(crate) fn shl(&self, places: &Self, meter: &mut Meter) -> NumberResult {
        Self::kept(self.0.shift_left(&places.0, meter)?, meter)
    }

    /// Rounds down, also below zero.
    pub(crate) fn shr(&self, places: &Self, meter: &mut Meter) -> NumberResult {
        Self::kept(self.0.shift_right(&places.0, meter)?, meter)
    }

    /// The remainder, with the sign of `divisor`.
    pub(crate) fn modulo(&self, divisor: &Self, meter: &mut Meter) -> NumberResult {
        Self::kept(self.0.modulo(&divisor.0, meter)?, meter)
    }

    /// The number of ways to choose `count` things from this many.
    pub(crate) fn choose(&self, count: &Self, meter: &mut Meter) -> NumberResult {
        Self::kept(self.0.choose(&count.0, meter)?, meter)
    }

    /// The digits of this number, followed by those of `other`.
    pub(crate) fn join(&self, other: &Self, meter: &mut Meter) -> NumberResult {
        Self::kept(self.0.join(&other.0, meter)?, meter)
    }

    pub(crate) fn neg(&self, meter: &mut Meter) -> NumberResult {
        Self::kept(self.0.neg(meter)?, meter)
    }

    pub(crate) fn sqrt(&self, meter: &mut Meter) -> NumberResult {
        const HALF: Rational = Rational::from_parts_const(dashu_base::Sign::Positive, 1, 2);
        self.pow(&Self::rational(HALF), meter)
    }

    pub(crate) fn square(&self, meter: &mut Meter) -> NumberResult {
        self.mul(self, meter)
    }

    pub(crate) fn percent(&self, meter: &mut Meter) -> NumberResult {
        self.div(&100.into(), meter)
    }

    pub(crate) fn factorial(&self, meter: &mut Meter) -> NumberResult {
        Self::kept(self.0.factorial(meter)?, meter)
    }

    pub(crate) fn double_factorial(&self, meter: &mut Meter) -> NumberResult {
        Self::kept(self.0.double_factorial(meter)?, meter)
    }

    pub(crate) fn subfactorial(&self, meter: &mut Meter) -> NumberResult {
        Self::kept(self.0.subfactorial(meter)?, meter)
    }

    pub(crate) fn gamma(&self, meter: &mut Meter) -> NumberResult {
        Self::kept(self.0.gamma(meter)?, meter)
    }

    pub(crate) fn floor(&self, meter: &mut Meter) -> NumberResult {
        Self::kept(self.0.floor(meter)?, meter)
    }

    pub(crate) fn ceil(&self, meter: &mut Meter) -> NumberResult {
        self.neg(meter)?.floor(meter)?.neg(meter)
    }

    pub(crate) fn ln(&self, meter: &mut Meter) -> NumberResult {
        Self::kept(self.0.ln(meter)?, meter)
    }

    pub(crate) fn lg(&self, meter: &mut Meter) -> NumberResult {
        Self::from(10).log(self, meter).map_err(|fault| fault.blaming(0))
    }
}

/// Comparing and showing.
impl Number {
    /// Its value, if it is written as a rational. [`Self::settled`] first, for a final result.
    pub(crate) fn as_rational(&self) -> Option<&Rational> {
        self.0.as_rational()
    }

    /// About how much memory it takes.
    pub(crate) fn bytes(&self) -> usize {
        const BYTES_PER_PART: usize = 128;
        match self.as_rational() {
            Some(exact) => (exact.numerator().bit_len() + exact.denominator().bit_len()) / 8,
            None => self.0.size().parts * BYTES_PER_PART,
        }
    }

    /// Its value, if that is a whole number that fits.
    pub fn to_i64(&self) -> Option<i64> {
        self.0.as_integer()?.try_into().ok()
    }

    /// The same value, as a rational if it is provably one. Fails if it is too long to write out.
    pub(crate) fn settled(self, meter: &mut Meter) -> NumberResult {
        self.0.settled(meter).map(Self)
    }

    /// The proved order of the two. Neither needs to be settled, or short enough to be.
    pub(crate) fn compare(&self, other: &Self, meter: &mut Meter) -> Result<Ordering, Fault> {
        self.0.compare(&other.0, meter)
    }

    pub(crate) fn is_whole(&self, meter: &mut Meter) -> Result<bool, Fault> {
        self.0.is_whole(meter)
    }

    /// The whole number that lies within `10^-decimals` of this one, if there is one.
    pub(crate) fn near_whole(
        &self,
        decimals: u32,
        meter: &mut Meter,
    ) -> Result<Option<Integer>, Fault> {
        self.0.near_whole(decimals, meter)
    }

    /// A settled value as a plain or scientific decimal of up to 15 digits, or an `i64` in full.
    pub(crate) fn approx(&self) -> String {
        self.0.approx()
    }

    /// An approximation, which is never what a verdict rests on.
    pub fn to_f64(&self) -> f64 {
        self.0.to_f64()
    }

    /// Exact infix, with every digit of a rational. `None` for a form too large to write.
    pub(crate) fn formula(&self) -> Option<String> {
        match self.as_rational() {
            Some(value) => Some(value.to_string()),
            None => formula::formula(&self.0),
        }
    }

    /// A short form for a sentence: `4/9`, `2√2` or `≈ 1.340781×10^154`.
    pub(crate) fn brief(&self) -> String {
        self.shown_briefly().to_string()
    }

    /// [`Self::brief`], with its `≈` as data.
    pub(crate) fn shown_briefly(&self) -> Shown {
        self.0.brief()
    }

    /// What is displayed, with a leading `≈` as data.
    pub(crate) fn shown(&self) -> Shown {
        match self.to_i64() {
            Some(whole) => Shown { text: whole.to_string(), is_rounded: false },
            None => self.0.show(),
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.to_i64() {
            Some(whole) => whole.fmt(f),
            None => self.0.show().fmt(f),
        }
    }
}
