//! Proves the sign of a number. Every verdict of equal or not equal comes from here.

use std::{cmp::Ordering, f64::consts::LOG10_2, ops::RangeInclusive};

use super::{
    Fault, Integer, Limit, Meter, Undecided,
    enclose::{PRECISIONS, Refined},
    fault::attempt,
    form::{Real, Term},
    fraction,
    interval::Interval,
    meter::product_cost,
    separation::Measure,
};

/// Up to this precision, intervals are cheaper than rewriting.
const CHEAP_BITS: usize = 1024;

/// A separation bound within this precision is reached without trying to rewrite first.
const NEAR_BOUND_BITS: f64 = 16_384.0;

/// A proved sign, or `None` if this way found no proof.
pub(super) type Proof = Result<Option<Ordering>, Fault>;

impl Real {
    pub fn compare(&self, other: &Self, meter: &mut Meter) -> Result<Ordering, Fault> {
        if let (Self::Rational(left), Self::Rational(right)) = (self, other) {
            meter.charge(product_cost(fraction::bits(left), fraction::bits(right)))?;
            return Ok(left.cmp(right));
        }
        let sign = self.sub(other, meter)?.sign(meter);
        sign.map_err(|fault| fault.asking(|digits| Undecided::Equal { digits }))
    }

    pub fn sign(&self, meter: &mut Meter) -> Result<Ordering, Fault> {
        if let Some(sign) = self.cheap_sign(meter)? {
            return Ok(sign);
        }
        match self.sign_by_intervals(CHEAP_BITS..=*PRECISIONS.end(), meter)? {
            Refined::Found(sign) => Ok(sign),
            Refined::Open(Some(interval)) if interval.magnitude() < 0 => {
                let digits = (interval.magnitude().unsigned_abs() as f64 * LOG10_2) as usize;
                Err(Fault::Undecided(Undecided::Zero { digits }))
            }
            Refined::Open(_) => Err(Limit::Precision.into()),
            Refined::Overflow => Err(Limit::Digits.into()),
        }
    }

    /// Tries the signs of the terms, then cheap intervals, then rewriting.
    pub fn cheap_sign(&self, meter: &mut Meter) -> Proof {
        let terms = match self {
            Self::Rational(value) => return Ok(Some(value.numerator().cmp(&Integer::ZERO))),
            Self::Sum(sum) => &sum.terms,
        };
        if terms.windows(2).all(|pair| pair[0].sign() == pair[1].sign()) {
            return Ok(terms.first().map(Term::sign));
        }
        let overflows = match self.sign_by_intervals(*PRECISIONS.start()..=CHEAP_BITS, meter)? {
            Refined::Found(sign) => return Ok(Some(sign)),
            Refined::Open(_) => false,
            Refined::Overflow => true,
        };
        attempt(meter.nested(|meter| self.sign_by_rewriting(overflows, meter)))
    }

    /// An interval proves a sign by leaving out zero, and proves zero by lying within the root
    /// separation bound.
    fn sign_by_intervals(
        &self,
        precisions: RangeInclusive<usize>,
        meter: &mut Meter,
    ) -> Result<Refined<Ordering>, Fault> {
        let zero_bits = Measure::of(self, meter)?.map_or(f64::INFINITY, Measure::zero_bits);
        let (first, mut last) = precisions.into_inner();
        if zero_bits <= NEAR_BOUND_BITS {
            last = last.max(4 * zero_bits as usize);
        }
        let is_zero = |interval: &Interval| (interval.magnitude() as f64) < -zero_bits;
        self.refine(first..=last, meter, |interval| {
            interval.sign().or_else(|| is_zero(interval).then_some(Ordering::Equal))
        })
    }
}

impl Term {
    pub fn sign(&self) -> Ordering {
        self.coefficient.numerator().cmp(&Integer::ZERO)
    }
}
