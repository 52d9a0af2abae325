//! How near zero a number made of roots can come without being zero.
//!
//! This is the bound of Burnikel, Funke, Mehlhorn, Schirra and Schmitt. Write the number as `U/L`
//! with algebraic integers whose conjugates are at most `u` and `l` in size, in a field of degree
//! `D`. Unless `U` is zero, the product of its conjugates is a whole number and so at least 1 in
//! size. Hence `|U/L| >= 1 / (l * u^(D-1))`.

use std::collections::BTreeMap;

use dashu_base::{BitTest, Gcd};

use super::{
    Fault, Meter, Natural, Rational,
    form::{Base, Factor, Real},
};

/// The work of measuring one part.
const PART_COST: u64 = 100;

/// Covers the rounding of the floating-point sums, which is below a millionth of this.
const SAFETY: f64 = 1.001;

/// Upper bounds on the base-two logarithms of `u` and `l`. Neither is below zero.
#[derive(Clone, Copy)]
struct Height {
    top: f64,
    bottom: f64,
}

/// What the bound needs to know of a number.
#[derive(Clone, Copy)]
pub(super) struct Measure {
    height: Height,
    pub degree: f64,
}

/// The degree of the root that is taken of each base.
type Roots<'a> = BTreeMap<&'a Base, Natural>;

impl Measure {
    /// `None` unless the value is made of rationals, arithmetic and roots alone.
    pub fn of(value: &Real, meter: &mut Meter) -> Result<Option<Self>, Fault> {
        meter.charge(PART_COST * value.size().parts as u64)?;
        let mut roots = Roots::new();
        Ok(Height::of(value, &mut roots).map(|height| Self {
            height,
            degree: roots.values().map(|degree| degree.to_f64().value()).product(),
        }))
    }

    /// About how many bits it takes to write the value.
    pub fn bits(self) -> f64 {
        self.height.top.max(self.height.bottom)
    }

    /// The value is zero if it is below `2^-zero_bits` in size. May be infinite.
    pub fn zero_bits(self) -> f64 {
        (self.height.bottom + self.height.top * (self.degree - 1.0)) * SAFETY + 1.0
    }
}

impl Height {
    fn of<'a>(value: &'a Real, roots: &mut Roots<'a>) -> Option<Self> {
        let sum = match value {
            Real::Rational(value) => return Some(Self::of_rational(value)),
            Real::Sum(sum) => sum,
        };
        let mut terms = Vec::with_capacity(sum.terms.len());
        for term in &sum.terms {
            let mut height = Self::of_rational(&term.coefficient);
            for factor in &term.factors {
                let own = Self::of_factor(factor, roots)?;
                height = Self { top: height.top + own.top, bottom: height.bottom + own.bottom };
            }
            terms.push(height);
        }
        // Over a common denominator, each numerator is multiplied by the other denominators.
        let bottom: f64 = terms.iter().map(|term| term.bottom).sum();
        let largest =
            terms.iter().map(|term| term.top + (bottom - term.bottom)).fold(0.0, f64::max);
        let top = largest + (terms.len() as f64).log2();
        (top + bottom).is_finite().then_some(Self { top, bottom })
    }

    fn of_rational(value: &Rational) -> Self {
        let bottom = if value.is_int() { 0 } else { value.denominator().bit_len() };
        Self { top: (value.numerator().bit_len() + 1) as f64, bottom: bottom as f64 }
    }

    fn of_factor<'a>(factor: &'a Factor, roots: &mut Roots<'a>) -> Option<Self> {
        let Self { top, bottom } = match &factor.base {
            Base::Whole(number) => Self { top: number.bit_len() as f64, bottom: 0.0 },
            Base::Sum(sum) => Self::of(sum, roots)?,
            Base::Factorial(_) | Base::Ln(_) => return None,
        };
        let exponent = factor.exponent.as_rational()?;
        let (times, degree) = (
            i32::try_from(exponent.numerator()).ok()?,
            u32::try_from(exponent.denominator()).ok()?,
        );
        let common = roots.entry(&factor.base).or_insert(Natural::ONE);
        *common *= exponent.denominator() / (&*common).gcd(exponent.denominator());

        // The kth root of U/L is the kth root of U * L^(k-1), over L.
        let (times, degree) = (f64::from(times), f64::from(degree));
        let top = (top + (degree - 1.0) * bottom) / degree;
        let (top, bottom) = if times < 0.0 { (bottom, top) } else { (top, bottom) };
        Some(Self { top: top * times.abs(), bottom: bottom * times.abs() })
    }
}
