//! The value type, and `+ - * /` on it.

use std::ops::Neg;

use super::radical::Radical;
use crate::lang::{number::Rational, syntax::Literal};

/// Why an operation gave no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::solve::search) enum Miss {
    /// Mathematics or the rules forbid it, so nothing is lost.
    Undefined,
    /// It has a value that the search cannot hold, so answers may be lost.
    OutOfBounds,
}

pub(in crate::solve::search) type Made<T = Value> = Result<T, Miss>;

/// Numerators and denominators have at most this many bits.
pub(super) const MAX_BITS: u32 = 62;

/// The largest n whose factorial a value may hold.
pub(super) const MAX_FACTORIAL: u16 = 10_000;

/// The largest whole number without small primes whose square root a value may hold. It is below
/// 23³, so such a number has a square factor only if it is a square.
pub(super) const MAX_RADICAND: u16 = 23 * 23 * 23 - 1;

/// The bit of [`Value::unit`] that makes n! into √(n!).
pub(super) const ROOTED: u16 = 1 << 15;

/// The bits that make it √n.
pub(super) const ROOT_OF_WHOLE: u16 = ROOTED | 1 << 14;

const _: () = assert!((MAX_FACTORIAL | MAX_RADICAND) & ROOT_OF_WHOLE == 0);

/// 0! to 34!, which is the last to fit.
pub(super) const FACTORIALS: [u128; 35] = {
    let mut table = [1; 35];
    let mut n = 1;
    while n < table.len() {
        table[n] = table[n - 1] * n as u128;
        n += 1;
    }
    table
};

/// A fraction in lowest terms, times roots of small primes, times a *unit*: a factorial that is
/// too large to write out, its square root, or the square root of larger primes.
///
/// Without a factorial, equal numbers are equal structures. With one they may differ, as 25! and
/// 25·24! do, but they still have the same residue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::solve::search) struct Value {
    pub(super) top: i64,
    pub(super) bottom: u64,
    pub(super) radical: Radical,
    /// Zero for none. Otherwise the n of n!, perhaps with [`ROOTED`] or [`ROOT_OF_WHOLE`].
    pub(super) unit: u16,
}

impl Value {
    pub const ZERO: Self = Self::small(0);
    pub const ONE: Self = Self::small(1);

    pub const fn small(n: i32) -> Self {
        Self { top: n as i64, bottom: 1, radical: Radical::NONE, unit: 0 }
    }

    #[inline]
    pub fn whole(n: i128) -> Made {
        Self::ONE.with_fraction(n, 1)
    }

    pub fn fraction(top: i64, bottom: u64) -> Made {
        let common = gcd(top.unsigned_abs(), bottom);
        Self::ONE.with_fraction((top / common as i64).into(), (bottom / common).into())
    }

    pub fn of_literal(literal: &Literal) -> Made {
        let append = |sum: i64, &digit: &u8| sum.checked_mul(10)?.checked_add(digit.into());
        let read = |digits: &[u8]| digits.iter().try_fold(0, append).ok_or(Miss::OutOfBounds);
        let ten = |power: usize| 10u64.checked_pow(power as u32).ok_or(Miss::OutOfBounds);
        let (digits, decimals) = (literal.digits(), literal.after_point().len());
        match literal.recurring() {
            0 => Self::fraction(read(digits)?, ten(decimals)?),
            recurring => Self::fraction(
                read(digits)? - read(&digits[..digits.len() - recurring])?,
                ten(decimals)? - ten(decimals - recurring)?,
            ),
        }
    }

    pub fn from_rational(exact: &Rational) -> Option<Self> {
        let plain = |exact: &Rational| {
            let (top, bottom) = (exact.numerator().try_into(), exact.denominator().try_into());
            Self::ONE.with_fraction(top.ok()?, bottom.ok()?).ok()
        };
        let multiple = || {
            let divide = |rest: &mut Rational, factorial: u16| {
                *rest /= Rational::from(factorial);
                Some(plain(rest).map(|fraction| Self { unit: factorial, ..fraction }))
            };
            let multiples = (1..500).scan(exact.clone(), divide).skip(20).flatten();
            multiples.min_by_key(|multiple| multiple.bits().0 + multiple.bits().1)
        };
        plain(exact).or_else(multiple)
    }

    #[inline]
    pub fn as_fraction(self) -> Option<(i64, u64)> {
        (self.radical == Radical::NONE && self.unit == 0).then_some((self.top, self.bottom))
    }

    #[inline]
    pub fn as_whole(self) -> Option<i64> {
        self.as_fraction().filter(|&(_, bottom)| bottom == 1).map(|(top, _)| top)
    }

    /// Whether two values of the same residue are equal, as far as their structures can tell.
    pub fn might_equal(self, other: Self) -> bool {
        self == other || self.unit | other.unit != 0
    }

    pub fn is_negative(self) -> bool {
        self.top < 0
    }

    pub fn has_denominator(self) -> bool {
        self.bottom != 1
    }

    /// Whether it is a multiple of an unexpanded factorial, or of the square root of one.
    pub fn has_factorial(self) -> bool {
        self.unit != 0 && self.radicand().is_none()
    }

    /// Whether its unit is a square root. Residues follow the sums and multiples of those, but not
    /// their products.
    pub fn has_rooted_unit(self) -> bool {
        self.unit & ROOTED != 0
    }

    /// The n of a unit √n.
    #[inline]
    pub(super) fn radicand(self) -> Option<u16> {
        (self.unit >= ROOT_OF_WHOLE).then_some(self.unit & !ROOT_OF_WHOLE)
    }

    /// How deeply square roots are nested in it: 0 for a rational.
    #[inline]
    pub fn root_depth(self) -> u32 {
        self.radical.depth()
    }

    /// The bits that its numerator and its denominator take.
    #[inline]
    pub fn bits(self) -> (u32, u32) {
        let bits = |n: u64| u64::BITS - n.leading_zeros();
        (bits(self.top.unsigned_abs()), bits(self.bottom - 1))
    }

    /// Infinite for a multiple of an unexpanded factorial.
    pub fn approx(self) -> f64 {
        let scale = match self.radicand() {
            Some(radicand) => f64::from(radicand).sqrt(),
            None if self.unit == 0 => 1.0,
            None => f64::INFINITY,
        };
        self.top as f64 / self.bottom as f64 * self.radical.approx() * scale
    }

    /// A hash that is good in all its bits.
    #[inline]
    pub fn quick_hash(self) -> u64 {
        let rest = u64::from(self.radical.packed()) << 16 | u64::from(self.unit);
        let mix = |a: u64, b: u64| {
            let wide =
                u128::from(a ^ 0x243f_6a88_85a3_08d3) * u128::from(b ^ 0x9e37_79b9_7f4a_7c15);
            (wide >> 64) as u64 ^ wide as u64
        };
        mix(mix(self.top as u64, self.bottom), rest)
    }

    /// The same root and unit, times another fraction in lowest terms.
    #[inline]
    pub(super) fn with_fraction(self, top: i128, bottom: u128) -> Made {
        match top {
            _ if (top.unsigned_abs() | bottom) >> MAX_BITS != 0 => Err(Miss::OutOfBounds),
            0 => Ok(Self::ZERO),
            _ => Ok(Self { top: top as i64, bottom: bottom as u64, ..self }),
        }
    }

    /// Multiplies by a fraction in lowest terms.
    #[inline]
    pub(super) fn scaled(self, top: i64, bottom: u64) -> Made {
        let (top, own_bottom) = cancel(top, self.bottom);
        let (own_top, bottom) = cancel(self.top, bottom);
        self.with_fraction(
            i128::from(own_top) * i128::from(top),
            u128::from(own_bottom) * u128::from(bottom),
        )
    }

    #[inline]
    pub fn plus(self, other: Self) -> Made {
        match (self.top, other.top) {
            (0, _) => return Ok(other),
            (_, 0) => return Ok(self),
            _ if self.radical != other.radical => return Err(Miss::OutOfBounds),
            _ if self.unit != other.unit => {
                let (low, high) = (self.unit, other.unit);
                let unit = if low == 0 || high == 0 { low | high } else { low.min(high) };
                return self.in_units_of(unit)?.plus(other.in_units_of(unit)?);
            }
            _ => {}
        }
        // Knuth's sum: only a factor that the denominators share can cancel.
        let shared = gcd(self.bottom, other.bottom);
        let (own, others) = (divided(self.bottom, shared), divided(other.bottom, shared));
        let mut top =
            i128::from(self.top) * i128::from(others) + i128::from(other.top) * i128::from(own);
        let mut bottom = other.bottom;
        if shared != 1 {
            let common = gcd((top.unsigned_abs() % u128::from(shared)) as u64, shared);
            top /= i128::from(common);
            bottom /= common;
        }
        self.with_fraction(top, u128::from(own) * u128::from(bottom)).map(Self::expanded)
    }

    #[inline]
    pub fn times(self, other: Self) -> Made {
        if self.unit != 0 && other.unit != 0 {
            return self.times_like_root(other);
        }
        let (radical, carried) = self.radical.times(other.radical);
        let combined = Self { radical, unit: self.unit | other.unit, ..self };
        let product = combined.scaled(other.top, other.bottom)?;
        if carried == 1 { Ok(product) } else { product.scaled(carried, 1) }.map(Self::expanded)
    }

    /// Of two units, only a square root times itself has a value.
    #[cold]
    fn times_like_root(self, other: Self) -> Made {
        if self.unit != other.unit || !self.has_rooted_unit() {
            return Err(Miss::OutOfBounds);
        }
        let square = match self.radicand() {
            Some(radicand) => Self::small(radicand.into()),
            None => Self { unit: self.unit ^ ROOTED, ..Self::ONE },
        };
        Self { unit: 0, ..self }.times(Self { unit: 0, ..other })?.times(square)
    }

    pub fn squared(self) -> Made {
        self.times(self)
    }

    #[inline]
    pub fn over(self, other: Self) -> Made {
        if other.unit == 0 || self.top == 0 {
            return self.times(Self { unit: 0, ..other }.reciprocal()?);
        }
        let multiple = self.in_units_of(other.unit)?;
        Self { unit: 0, ..multiple }.over(Self { unit: 0, ..other })
    }

    #[inline]
    pub fn reciprocal(self) -> Made {
        if self.top == 0 {
            return Err(Miss::Undefined);
        }
        if self.unit != 0 {
            return Err(Miss::OutOfBounds);
        }
        let (radical, borrowed) = self.radical.reciprocal();
        let top = self.bottom as i64 * self.top.signum();
        let flipped = Self { top, bottom: self.top.unsigned_abs(), radical, unit: 0 };
        if borrowed == 1 { Ok(flipped) } else { flipped.scaled(1, borrowed) }
    }

    pub fn factorial(n: u64) -> Made {
        let factorial = u16::try_from(n).ok().filter(|&n| n <= MAX_FACTORIAL);
        Ok(Self { unit: factorial.ok_or(Miss::OutOfBounds)?, ..Self::ONE }.expanded())
    }

    /// The n for which this is n!, if that is too large to write out.
    pub fn undo_factorial(self) -> Option<u16> {
        let near = Some(self.unit).filter(|n| (1..ROOTED).contains(n))?;
        let is_factorial = |&n: &u16| self.in_units_of(n) == Ok(Self { unit: n, ..Self::ONE });
        (near - 2..=near + 2).find(is_factorial)
    }

    /// Writes the factorial out, if it fits.
    #[inline]
    pub(super) fn expanded(self) -> Self {
        if self.unit == 0 { self } else { self.in_units_of(0).unwrap_or(self) }
    }

    /// The same number, as a multiple of `n`!.
    fn in_units_of(self, n: u16) -> Made {
        if (self.unit | n) & ROOTED != 0 {
            return if self.unit == n { Ok(self) } else { Err(Miss::OutOfBounds) };
        }
        let (low, high) = (self.unit.min(n), self.unit.max(n));
        let ratio = match low {
            0 => FACTORIALS.get(usize::from(high)).copied(),
            _ => (low + 1..=high).try_fold(1u128, |ratio, n| ratio.checked_mul(n.into())),
        };
        let ratio = ratio.ok_or(Miss::OutOfBounds)?;
        let magnitude = self.top.unsigned_abs();
        let grows = n < self.unit;
        let (growing, shrinking) =
            if grows { (magnitude, self.bottom) } else { (self.bottom, magnitude) };
        if ratio >> MAX_BITS > shrinking.into() {
            return Err(Miss::OutOfBounds);
        }
        let common = gcd((ratio % u128::from(shrinking)) as u64, shrinking);
        let grown =
            (ratio / u128::from(common)).checked_mul(growing.into()).ok_or(Miss::OutOfBounds)?;
        let shrunk = u128::from(shrinking / common);
        let (top, bottom) = if grows { (grown, shrunk) } else { (shrunk, grown) };
        let top =
            i128::try_from(top).map_err(|_| Miss::OutOfBounds)? * i128::from(self.top.signum());
        Self { unit: n, ..self }.with_fraction(top, bottom)
    }
}

impl Neg for Value {
    type Output = Self;

    fn neg(self) -> Self {
        Self { top: -self.top, ..self }
    }
}

/// Skips the division, which is slow, in the common case.
fn divided(n: u64, divisor: u64) -> u64 {
    if divisor == 1 { n } else { n / divisor }
}

#[inline]
fn cancel(top: i64, bottom: u64) -> (i64, u64) {
    match gcd(top.unsigned_abs(), bottom) {
        1 => (top, bottom),
        common => (top / common as i64, bottom / common),
    }
}

#[inline]
pub(super) fn gcd(a: u64, b: u64) -> u64 {
    let (mut small, large) = (a.min(b), a.max(b));
    if small <= 1 {
        return if small == 0 { large } else { 1 };
    }
    // One division evens out the sizes, and Stein's method does the rest.
    let mut rest = large % small;
    if rest == 0 {
        return small;
    }
    let twos = (small | rest).trailing_zeros();
    small >>= small.trailing_zeros();
    while rest != 0 {
        rest >>= rest.trailing_zeros();
        (small, rest) = (small.min(rest), small.abs_diff(rest));
    }
    small << twos
}
