//! The leading decimal digits of a number.

use std::f64::consts::LOG10_2;

use dashu_base::{BitTest, DivRem, UnsignedAbs};

use super::{
    Fault, Limit, Meter, Natural, Rational,
    enclose::{PRECISIONS, Refined},
    form::{Base, Factor, Real, Term},
    fraction::{is_negative, power_of_ten},
    interval::Interval,
};

/// Bits to which an irrational is computed: well beyond the 15 digits that are ever shown.
const SHOWN_BITS: isize = 72;

/// The precision that is tried first, with room for what rounding loses.
const FIRST_BITS: usize = 110;

/// Beyond `2^±NEAR_BITS`, a power of ten is divided out before the digits are found.
const NEAR_BITS: isize = 1 << 12;

/// A value that is not zero, as `rational * 10^scale`.
pub(super) struct Decimal {
    rational: Rational,
    scale: i64,
    /// Whether that is the value itself.
    is_exact: bool,
}

/// A number rounded to some digits.
pub(super) struct Digits {
    pub is_negative: bool,
    digits: String,
    /// The power of ten that the first digit counts.
    pub exponent: i64,
    /// Whether nothing was rounded away. Then no zeros trail.
    pub is_exact: bool,
}

/// What could be found out about a value's digits, within the small allowance of work for showing it.
pub(super) enum Estimate {
    Digits(Decimal),
    /// Zero, or below `2^magnitude` and not told apart from zero.
    NearZero {
        magnitude: isize,
    },
    Beyond(Limit),
}

impl Estimate {
    pub fn of(value: &Real) -> Self {
        Meter::for_display(|meter| Self::metered(value, meter))
            .unwrap_or(Self::Beyond(Limit::Precision))
    }

    fn metered(value: &Real, meter: &mut Meter) -> Result<Self, Fault> {
        if let Real::Rational(value) = value {
            let decimal = Decimal { rational: value.clone(), scale: 0, is_exact: true };
            return Ok(if value.is_zero() {
                Self::NearZero { magnitude: 0 }
            } else {
                Self::Digits(decimal)
            });
        }
        let read = |interval: &Interval| {
            let magnitude = interval.magnitude();
            if interval.least_magnitude().is_none() {
                // No precision lifts the lower end of a value that has underflowed.
                return (magnitude < -2 * *PRECISIONS.end() as isize).then_some(Err(magnitude));
            }
            let shift = SHOWN_BITS - magnitude;
            Some(Ok((interval.fixed_point(shift)?.0, shift)))
        };
        let (units, shift) = match value.refine(FIRST_BITS..=*PRECISIONS.end(), meter, read)? {
            Refined::Found(Ok(digits)) => digits,
            Refined::Found(Err(magnitude)) => return Ok(Self::NearZero { magnitude }),
            Refined::Open(Some(interval)) if interval.magnitude() < -SHOWN_BITS => {
                return Ok(Self::NearZero { magnitude: interval.magnitude() });
            }
            Refined::Open(_) => return Ok(Self::Beyond(Limit::Precision)),
            Refined::Overflow => return Ok(Self::Beyond(Limit::Digits)),
        };
        if shift.abs() > NEAR_BITS {
            let scale = (-shift as f64 * LOG10_2) as i64;
            // These powers are left unexpanded, so that only intervals ever work them out.
            let power = |prime: u8, exponent: i64| Factor::new(Base::Whole(prime.into()), exponent);
            let factors = vec![power(2, -(shift as i64) - scale), power(5, -scale)];
            let scaled = Real::from_terms(vec![Term { factors, coefficient: units.into() }])?;
            return Ok(match Self::metered(&scaled, meter)? {
                Self::Digits(near) => Self::Digits(Decimal { scale: near.scale + scale, ..near }),
                _ => Self::Beyond(Limit::Precision),
            });
        }
        let (up, down) = ((-shift).max(0).unsigned_abs(), shift.max(0).unsigned_abs());
        let rational = Rational::from_parts(units << up, Natural::ONE << down);
        Ok(Self::Digits(Decimal { rational, scale: 0, is_exact: false }))
    }
}

impl Decimal {
    /// The power of ten that the first digit counts.
    pub fn exponent(&self) -> i64 {
        let bits = self.rational.numerator().bit_len() as f64
            - self.rational.denominator().bit_len() as f64;
        let too_high = ((bits + 2.0) * LOG10_2).floor() as i64;
        let has_digit = |&exponent: &i64| {
            let (top, bottom) = self.shifted(-exponent);
            top >= bottom
        };
        self.scale + (too_high - 1..=too_high).rev().find(has_digit).unwrap_or(too_high - 2)
    }

    /// The numerator and denominator of `|rational| * 10^places`.
    fn shifted(&self, places: i64) -> (Natural, Natural) {
        let ten_to = |places: i64| power_of_ten(places.max(0) as usize);
        (
            self.rational.numerator().unsigned_abs() * ten_to(places),
            self.rational.denominator() * ten_to(-places),
        )
    }

    /// All of its digits, if it is exact and has at most `count`.
    pub fn ending_within(&self, count: usize) -> Option<Digits> {
        self.is_exact.then(|| self.rounded(count)).filter(|digits| digits.is_exact)
    }

    /// Rounds to `count` significant digits, a half away from zero.
    pub fn rounded(&self, count: usize) -> Digits {
        let exponent = self.exponent();
        let (top, bottom) = self.shifted(count as i64 - 1 - (exponent - self.scale));
        let (units, rest) = top.div_rem(&bottom);
        let is_exact = self.is_exact && rest.is_zero();
        let mut digits = (units + u8::from(rest << 1 >= bottom)).to_string();
        let carry = digits.len() - count;
        digits.truncate(count);
        let digits = Digits {
            is_negative: is_negative(&self.rational),
            digits,
            exponent: exponent + carry as i64,
            is_exact,
        };
        if is_exact { digits.trimmed() } else { digits }
    }
}

impl Digits {
    pub fn trimmed(mut self) -> Self {
        self.digits.truncate(self.digits.trim_end_matches('0').len());
        self
    }

    /// Whether no digit after the point is other than zero.
    pub fn looks_whole(&self) -> bool {
        usize::try_from(self.exponent + 1)
            .is_ok_and(|whole| self.digits.bytes().skip(whole).all(|digit| digit == b'0'))
    }

    /// Like `0.0125` or `1200`.
    pub fn plain(&self) -> String {
        self.with_point(self.exponent)
    }

    /// Like `1.25e-2`, with `times_ten` for the `e`.
    pub fn scientific(&self, times_ten: &str) -> String {
        format!("{}{times_ten}{}", self.with_point(0), self.exponent)
    }

    fn with_point(&self, exponent: i64) -> String {
        let (sign, digits) = (if self.is_negative { "-" } else { "" }, &self.digits);
        let whole = exponent.unsigned_abs() as usize + 1;
        match digits.split_at_checked(whole) {
            _ if exponent < 0 => format!("{sign}0.{}{digits}", "0".repeat(whole - 2)),
            Some((before, after)) if !after.is_empty() => format!("{sign}{before}.{after}"),
            _ => format!("{sign}{digits:0<whole$}"),
        }
    }
}

/// Like `2,568`.
pub(crate) fn with_commas(count: impl Into<i128>) -> String {
    match count.into() {
        count @ 1000.. => format!("{},{:03}", with_commas(count / 1000), count % 1000),
        count => count.to_string(),
    }
}
