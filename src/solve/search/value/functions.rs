//! Roots, powers, logarithms and rounding of one value.

use super::{
    exact::{Made, Miss, ROOTED, Value},
    limits::SizeLimits,
    power::{self, Power, Ratio, exact_sqrt},
};

impl Value {
    /// Gives up early, without factoring, on a root that is plainly past `limits`.
    pub fn sqrt(self, limits: &SizeLimits) -> Made {
        if self.is_negative() {
            return Err(Miss::Undefined);
        }
        if let Some((top, bottom)) = self.as_fraction() {
            if let Some(top) = exact_sqrt(top as u64)
                && let Some(bottom) = exact_sqrt(bottom)
            {
                return self.with_fraction(top.into(), bottom.into());
            }
            if (top.ilog2() + bottom.ilog2()) / 2 > limits.root_bits {
                return Err(Miss::OutOfBounds);
            }
        } else if self.root_depth() >= limits.root_depth {
            return Err(Miss::OutOfBounds);
        } else if limits.has_large_roots && (1..ROOTED).contains(&self.unit) {
            let multiplier = Self { unit: 0, ..self }.sqrt(limits)?;
            return Ok(Self { unit: self.unit | ROOTED, ..multiplier });
        }
        power::sqrt(self, limits).ok_or(Miss::OutOfBounds)
    }

    /// Itself as a power, ready to be raised as far as any value can hold.
    pub fn factored(self) -> Option<Power> {
        Power::of(self, &SizeLimits::WIDEST)
    }

    /// For an operator that takes only whole numbers.
    pub(super) fn require_whole(self) -> Made<i64> {
        self.as_whole().ok_or(if self.unit == 0 { Miss::Undefined } else { Miss::OutOfBounds })
    }

    pub(super) fn pow(self, exponent: Self) -> Made {
        match (self.as_whole(), exponent.as_whole()) {
            (Some(0), _) if exponent.top <= 0 => return Err(Miss::Undefined),
            (Some(0 | 1), _) => return Ok(self),
            (_, Some(0)) => return Ok(Self::ONE),
            (Some(-1), Some(n)) => return Ok(if n % 2 == 0 { Self::ONE } else { self }),
            _ => {}
        }
        let (base, exponent) = self.factored().zip(Ratio::of(exponent)).ok_or(Miss::OutOfBounds)?;
        let (_, size) = base.raised(exponent, 0).next().ok_or(Miss::OutOfBounds)?;
        let is_negative = self.is_negative() && exponent.keeps_sign().ok_or(Miss::OutOfBounds)?;
        Ok(if is_negative { -size } else { size })
    }

    pub(super) fn log(self, base: Self) -> Made {
        if self.top <= 0 || base.top <= 0 || base == Self::ONE {
            return Err(Miss::Undefined);
        }
        if self == Self::ONE {
            return Ok(Self::ZERO);
        }
        let (power, base) = self.factored().zip(base.factored()).ok_or(Miss::OutOfBounds)?;
        power.log(&base)
    }

    pub(super) fn floor(self) -> Made {
        if let Some((top, bottom)) = self.as_fraction() {
            return Self::whole(top.div_euclid(bottom as i64).into());
        }
        // A float decides only where its error, under 10^-6 here, cannot cross a whole number.
        let approx = self.approx();
        let is_clear = approx.abs() < 1e8 && (approx - approx.round()).abs() > 1e-5;
        if is_clear { Self::whole(approx.floor() as i128) } else { Err(Miss::OutOfBounds) }
    }
}
