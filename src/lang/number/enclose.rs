//! Encloses an exact form in intervals of growing precision.

use std::ops::RangeInclusive;

use super::{
    Fault, Integer, Limit, Meter, Rational,
    form::{Base, Factor, Real},
    fraction::power_of_ten,
    interval::{Interval, IntervalArithmetic, IntervalError, IntervalResult, PlainExponent},
};

/// The first and the last precision that is tried, in bits.
pub(super) const PRECISIONS: RangeInclusive<usize> = 60..=1 << 21;

/// Twice the precision costs about four times the work, and one round may use a quarter of what
/// the line has left.
const RESERVE: u64 = 4 * 4;

/// `ln √(2π)`, rounded down, and the number of its decimal places.
const STIRLING: (u128, usize) = (91_893_853_320_467_274_178_032_973_640_561_763_986, 38);

/// How a search through the precisions ended.
pub(super) enum Refined<T> {
    Found(T),
    /// The narrowest interval, if any could be computed.
    Open(Option<Interval>),
    Overflow,
}

impl Real {
    /// Doubles the precision until `read` can tell something from the interval.
    pub fn refine<T>(
        &self,
        precisions: RangeInclusive<usize>,
        meter: &mut Meter,
        mut read: impl FnMut(&Interval) -> Option<T>,
    ) -> Result<Refined<T>, Fault> {
        let mut narrowest = None;
        let mut bits = *precisions.start();
        while bits <= *precisions.end() {
            let before = meter.remaining();
            match IntervalArithmetic::new(bits, meter).enclose(self) {
                Ok(interval) => match read(&interval) {
                    Some(found) => return Ok(Refined::Found(found)),
                    None => narrowest = Some(interval),
                },
                Err(IntervalError::TooWide) => {}
                Err(IntervalError::Overflow) => return Ok(Refined::Overflow),
                Err(IntervalError::Fault(fault)) => return Err(fault),
            }
            if (before - meter.remaining()) * RESERVE > meter.remaining() {
                break;
            }
            bits *= 2;
        }
        Ok(Refined::Open(narrowest))
    }

    /// Whole numbers at most 2 apart that enclose the value in units of `2^-bits`; `None` for a
    /// value of more than `max_bits` before the point.
    pub fn fixed_point(
        &self,
        bits: usize,
        max_bits: usize,
        meter: &mut Meter,
    ) -> Result<Option<(Integer, Integer)>, Fault> {
        let max_bits = max_bits as isize;
        let read = |interval: &Interval| match interval.least_magnitude() {
            Some(least) if least >= max_bits => Some(None),
            _ if interval.magnitude() > max_bits + 1 => None,
            _ => interval.fixed_point(bits as isize).map(Some),
        };
        match self.refine(bits + PRECISIONS.start() / 2..=*PRECISIONS.end(), meter, read)? {
            Refined::Found(ends) => Ok(ends),
            Refined::Overflow => Ok(None),
            Refined::Open(_) => Err(Limit::Precision.into()),
        }
    }
}

impl IntervalArithmetic<'_, '_> {
    fn enclose(&mut self, value: &Real) -> IntervalResult {
        let sum = match value {
            Real::Rational(value) => return self.rational(value),
            Real::Sum(sum) => sum,
        };
        let mut total = self.integer(&Integer::ZERO);
        for term in &sum.terms {
            let mut product = self.rational(&term.coefficient)?;
            // Powers are multiplied as logarithms, so that a huge one and a tiny one can cancel.
            let mut logarithm = None;
            for factor in &term.factors {
                match self.direct_power(factor)? {
                    Some(power) => product = self.mul(&product, &power)?,
                    None => {
                        let (ln, exponent) =
                            (self.ln_of_base(&factor.base)?, self.enclose(&factor.exponent)?);
                        let own = self.mul(&ln, &exponent)?;
                        logarithm = Some(match logarithm {
                            Some(earlier) => self.add(&earlier, &own)?,
                            None => own,
                        });
                    }
                }
            }
            if let Some(logarithm) = logarithm {
                let power = self.exp(&logarithm)?;
                product = self.mul(&product, &power)?;
            }
            total = self.add(&total, &product)?;
        }
        Ok(total)
    }

    fn direct_power(&mut self, factor: &Factor) -> Result<Option<Interval>, IntervalError> {
        let exponent = factor.exponent.as_rational().and_then(PlainExponent::new);
        let Some(exponent) = exponent.filter(|_| !matches!(factor.base, Base::Factorial(_))) else {
            return Ok(None);
        };
        let base = self.base(&factor.base)?;
        self.power(&base, exponent).map(Some)
    }

    fn base(&mut self, base: &Base) -> IntervalResult {
        match base {
            Base::Whole(number) => Ok(self.integer(number.as_ibig())),
            Base::Sum(sum) => self.enclose(sum),
            Base::Ln(inner) => Ok(self.ln_of_base(inner)?.abs()),
            Base::Factorial(_) => {
                let logarithm = self.ln_of_base(base)?;
                self.exp(&logarithm)
            }
        }
    }

    fn ln_of_base(&mut self, base: &Base) -> IntervalResult {
        if let Some(known) = self.logarithms.get(base) {
            return Ok(known.clone());
        }
        let logarithm = match base {
            Base::Factorial(count) => self.ln_of_factorial(count),
            _ => self.base(base).and_then(|base| self.ln(&base)),
        }?;
        self.logarithms.insert(base.clone(), logarithm.clone());
        Ok(logarithm)
    }

    /// Stirling's series, `ln n! = (n + ½) ln n - n + ln √(2π) + 1/12n - 1/360n³ + 1/1260n⁵ - …`,
    /// whose remainder lies between zero and the first term that is left out.
    fn ln_of_factorial(&mut self, count: &Real) -> IntervalResult {
        let n = self.enclose(count)?;
        let ln_n = self.ln(&n)?;
        let half = self.one_over(2)?;
        let shifted = self.add(&n, &half)?;
        let leading = self.mul(&shifted, &ln_n)?;

        let (digits, places) = STIRLING;
        let constant = |digits: u128| Rational::from_parts(digits.into(), power_of_ten(places));
        let constant =
            self.rational(&constant(digits))?.up_to(self.rational(&constant(digits + 1))?);

        let inverse = self.reciprocal(&n)?;
        let step = self.mul(&inverse, &inverse)?;
        let mut series = self.one_over(-1680)?.up_to(self.integer(&Integer::ZERO));
        for bottom in [1260, -360, 12] {
            let (later, own) = (self.mul(&series, &step)?, self.one_over(bottom)?);
            series = self.add(&later, &own)?;
        }
        let series = self.mul(&series, &inverse)?;

        [n.neg(), constant, series].iter().try_fold(leading, |sum, part| self.add(&sum, part))
    }

    fn one_over(&mut self, bottom: i32) -> IntervalResult {
        self.rational(&(Rational::ONE / Rational::from(bottom)))
    }
}
