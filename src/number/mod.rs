//! Exact real numbers.

mod fault;
mod meter;

use std::{cmp::Ordering, fmt};

pub(crate) use dashu_base::{Abs, BitTest, Gcd, Signed, SquareRoot, UnsignedAbs};
pub(crate) use dashu_int::{IBig as Integer, UBig as Natural};
pub(crate) use dashu_ratio::RBig as Rational;
pub(crate) use fault::{Domain, Fault, Limit, MAX_DIGITS, Undecided};
pub(crate) use meter::Meter;

/// An exact real number.
#[derive(Clone, Debug)]
pub struct Number(Rational);

type Outcome = Result<Number, Fault>;
const UNKNOWN: Fault = Fault::Undecided(Undecided::Equal { digits: 0 });

impl From<i64> for Number {
    fn from(n: i64) -> Self {
        Self(n.into())
    }
}
impl From<Integer> for Number {
    fn from(n: Integer) -> Self {
        Self(n.into())
    }
}
impl From<Rational> for Number {
    fn from(n: Rational) -> Self {
        Self(n)
    }
}

impl Number {
    pub(crate) fn decimal(
        digits: &[u8],
        decimals: usize,
        recurring: usize,
        meter: &mut Meter,
    ) -> Outcome {
        meter.charge((digits.len() as u64).pow(2))?;
        let read = |digits: &[u8]| digits.iter().fold(Integer::ZERO, |n, &d| n * 10 + d);
        let ten = |n| Natural::from(10u8).pow(n);
        Ok(Self(match recurring {
            0 => Rational::from_parts(read(digits), ten(decimals)),
            _ => Rational::from_parts(
                read(digits) - read(&digits[..digits.len() - recurring]),
                ten(decimals) - ten(decimals - recurring),
            ),
        }))
    }
    fn whole(&self, fault: Fault) -> Result<&Integer, Fault> {
        if self.0.is_int() { Ok(self.0.numerator()) } else { Err(fault) }
    }
    fn count(&self) -> Result<usize, Fault> {
        let n = self.whole(Domain::FactorialOfFraction.at(0))?;
        if *n < Integer::ZERO {
            return Err(Domain::FactorialOfNegative.at(0));
        }
        usize::try_from(n).ok().filter(|&n| n < 20_000).ok_or(Limit::Digits.into())
    }
    pub(crate) fn add(&self, other: &Self, _meter: &mut Meter) -> Outcome {
        Ok(Self(&self.0 + &other.0))
    }

    pub(crate) fn sub(&self, other: &Self, _meter: &mut Meter) -> Outcome {
        Ok(Self(&self.0 - &other.0))
    }

    pub(crate) fn mul(&self, other: &Self, _meter: &mut Meter) -> Outcome {
        Ok(Self(&self.0 * &other.0))
    }

    pub(crate) fn div(&self, other: &Self, _meter: &mut Meter) -> Outcome {
        if other.0.is_zero() {
            return Err(Domain::DivisionByZero.at(1));
        }
        Ok(Self(&self.0 / &other.0))
    }

    pub(crate) fn pow(&self, other: &Self, _meter: &mut Meter) -> Outcome {
        if self.0.is_zero() {
            return match other.0.cmp(&Rational::ZERO) {
                Ordering::Less => Err(Domain::ZeroToANegativePower.at(0)),
                Ordering::Equal => Err(Domain::ZeroToTheZero.at(0)),
                Ordering::Greater => Ok(0.into()),
            };
        }
        let (Ok(top), Ok(degree)) =
            (i32::try_from(other.0.numerator()), u16::try_from(other.0.denominator()))
        else {
            return Err(Limit::Digits.into());
        };
        if self.0 < Rational::ZERO && degree % 2 == 0 {
            return Err(Domain::RootOfNegative.at(0));
        }
        let root = Rational::from_parts(
            self.0.numerator().nth_root(degree.into()),
            self.0.denominator().nth_root(degree.into()),
        );
        if root.pow(degree as isize) != self.0 {
            return Err(UNKNOWN);
        }
        if (root.numerator().bit_len() + root.denominator().bit_len()) * top.unsigned_abs() as usize
            > 3 * MAX_DIGITS
        {
            return Err(Limit::Digits.into());
        }
        Ok(Self(root.pow(top as isize)))
    }

    pub(crate) fn root(&self, other: &Self, meter: &mut Meter) -> Outcome {
        other.pow(&Self::from(1).div(self, meter)?, meter)
    }

    pub(crate) fn log(&self, _other: &Self, _meter: &mut Meter) -> Outcome {
        Err(UNKNOWN)
    }

    pub(crate) fn bit_and(&self, other: &Self, _meter: &mut Meter) -> Outcome {
        Ok((self.whole(Domain::BitsOfFraction.at(0))?
            & other.whole(Domain::BitsOfFraction.at(1))?)
        .into())
    }

    pub(crate) fn bit_or(&self, other: &Self, _meter: &mut Meter) -> Outcome {
        Ok((self.whole(Domain::BitsOfFraction.at(0))?
            | other.whole(Domain::BitsOfFraction.at(1))?)
        .into())
    }

    pub(crate) fn bit_xor(&self, other: &Self, _meter: &mut Meter) -> Outcome {
        Ok((self.whole(Domain::BitsOfFraction.at(0))?
            ^ other.whole(Domain::BitsOfFraction.at(1))?)
        .into())
    }

    pub(crate) fn shl(&self, other: &Self, _meter: &mut Meter) -> Outcome {
        Ok((self.whole(Domain::BitsOfFraction.at(0))? << other.count()?).into())
    }

    pub(crate) fn shr(&self, other: &Self, _meter: &mut Meter) -> Outcome {
        Ok((self.whole(Domain::BitsOfFraction.at(0))? >> other.count()?).into())
    }

    pub(crate) fn neg(&self, _meter: &mut Meter) -> Outcome {
        Ok(Self(-&self.0))
    }

    pub(crate) fn sqrt(&self, meter: &mut Meter) -> Outcome {
        Self::from(2).root(self, meter)
    }

    pub(crate) fn square(&self, meter: &mut Meter) -> Outcome {
        self.mul(self, meter)
    }

    pub(crate) fn percent(&self, meter: &mut Meter) -> Outcome {
        self.div(&100.into(), meter)
    }

    pub(crate) fn factorial(&self, _meter: &mut Meter) -> Outcome {
        Ok((1..=self.count()?).map(Integer::from).product::<Integer>().into())
    }

    pub(crate) fn double_factorial(&self, _meter: &mut Meter) -> Outcome {
        Ok((1..=self.count()?).rev().step_by(2).map(Integer::from).product::<Integer>().into())
    }

    pub(crate) fn subfactorial(&self, _meter: &mut Meter) -> Outcome {
        Ok((1..=self.count()?)
            .fold(Integer::ONE, |d, n| d * n + if n % 2 == 0 { 1 } else { -1 })
            .into())
    }

    pub(crate) fn gamma(&self, meter: &mut Meter) -> Outcome {
        self.sub(&1.into(), meter)?.factorial(meter)
    }

    pub(crate) fn floor(&self, _meter: &mut Meter) -> Outcome {
        Ok(self.0.floor().into())
    }

    pub(crate) fn ceil(&self, _meter: &mut Meter) -> Outcome {
        Ok(self.0.ceil().into())
    }

    pub(crate) fn ln(&self, _meter: &mut Meter) -> Outcome {
        Err(UNKNOWN)
    }

    pub(crate) fn lg(&self, _meter: &mut Meter) -> Outcome {
        Err(UNKNOWN)
    }

    pub(crate) fn as_rational(&self) -> Option<&Rational> {
        Some(&self.0)
    }
    pub(crate) fn to_i64(&self) -> Option<i64> {
        self.whole(UNKNOWN).ok()?.try_into().ok()
    }
    pub(crate) fn settled(self, _meter: &mut Meter) -> Outcome {
        Ok(self)
    }
    pub(crate) fn compare(&self, other: &Self, _meter: &mut Meter) -> Result<Ordering, Fault> {
        Ok(self.0.cmp(&other.0))
    }
    pub(crate) fn is_whole(&self, _meter: &mut Meter) -> Result<bool, Fault> {
        Ok(self.0.is_int())
    }
    /// The whole number that lies within `10^-decimals` of this one, if there is one.
    pub(crate) fn near_whole(
        &self,
        decimals: u32,
        _meter: &mut Meter,
    ) -> Result<Option<Integer>, Fault> {
        let nearest = self.0.round();
        let miss = (&self.0 - &nearest).abs() * Natural::from(10u8).pow(decimals as usize);
        Ok((miss <= Rational::ONE).then_some(nearest))
    }
    pub(crate) fn approx(&self) -> String {
        self.to_f64().to_string()
    }
    pub(crate) fn to_f64(&self) -> f64 {
        self.0.to_f64().value()
    }
    pub(crate) fn brief(&self) -> String {
        self.0.to_string()
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_int() {
            self.0.fmt(f)
        } else {
            write!(f, "{} ≈ {:.6}", self.0, self.to_f64())
        }
    }
}
