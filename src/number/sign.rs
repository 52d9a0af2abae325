//! Proves the sign of a number. Every verdict of equal or not equal comes from here.

use std::{cmp::Ordering, f64::consts::LOG10_2, ops::RangeInclusive};

use dashu_base::Abs;

use super::{
    Fault, Integer, Limit, Meter, Undecided,
    enclose::{PRECISIONS, Refined},
    fault::attempt,
    form::{Base, Factor, Real, Term},
    fraction,
    interval::Interval,
    meter::product_cost,
    product::product,
    separation::Measure,
};

/// Up to this precision, intervals are cheaper than rewriting.
const CHEAP_BITS: usize = 1024;

/// A proved sign, or `None` if this way found no proof.
type Proof = Result<Option<Ordering>, Fault>;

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
    fn cheap_sign(&self, meter: &mut Meter) -> Proof {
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

    fn sign_by_rewriting(&self, overflows: bool, meter: &mut Meter) -> Proof {
        if let Some(simpler) = attempt(self.without_common_factors(meter))? {
            return simpler.cheap_sign(meter);
        }
        let terms = self.terms();
        let is_huge = overflows || self.factors().any(Factor::is_unexpanded);
        let has_irrational_power =
            self.factors().any(|factor| factor.exponent.as_rational().is_none());
        if is_huge || (terms.len() == 2 && has_irrational_power) {
            return sign_by_logarithms(&terms, meter);
        }
        self.sign_by_squaring(meter)
    }

    /// An interval proves a sign by leaving out zero, and proves zero by lying within the root
    /// separation bound.
    fn sign_by_intervals(
        &self,
        precisions: RangeInclusive<usize>,
        meter: &mut Meter,
    ) -> Result<Refined<Ordering>, Fault> {
        let zero_bits = Measure::of(self, meter)?.map_or(f64::INFINITY, Measure::zero_bits);
        let is_zero = |interval: &Interval| (interval.magnitude() as f64) < -zero_bits;
        self.refine(precisions, meter, |interval| {
            interval.sign().or_else(|| is_zero(interval).then_some(Ordering::Equal))
        })
    }

    /// A positive multiple with no factor that all terms share and no sum as a denominator, or
    /// `None` if it has neither.
    fn without_common_factors(&self, meter: &mut Meter) -> Result<Option<Self>, Fault> {
        let terms = self.terms();
        let is_common = |factor: &&Factor| terms.iter().all(|term| term.factors.contains(factor));
        let denominators = self.factors().filter(|factor| {
            matches!(factor.base, Base::Sum(_)) && factor.whole_power() < Integer::ZERO
        });
        let common = terms.iter().take(1).flat_map(|term| &term.factors).find(is_common);
        let Some(divisor) =
            common.or_else(|| denominators.min_by_key(|factor| factor.whole_power()))
        else {
            return Ok(None);
        };
        let inverse = Factor::new(divisor.base.clone(), divisor.exponent.neg(meter)?);
        let mut total = Self::ZERO;
        for Term { mut factors, coefficient } in terms.iter().cloned() {
            factors.push(inverse.clone());
            total = total.add(&product(coefficient, factors, meter)?, meter)?;
        }
        Ok(Some(total))
    }

    /// Where `a` and `b` have opposite signs, `a + b` has the sign of the one with the larger square.
    fn sign_by_squaring(&self, meter: &mut Meter) -> Proof {
        let Some((with, without)) = self.split_at_root()? else {
            return Ok(None);
        };
        let Some(sign) = with.cheap_sign(meter)? else { return Ok(None) };
        match without.cheap_sign(meter)? {
            None => Ok(None),
            Some(other) if sign.is_eq() => Ok(Some(other)),
            Some(other) if other != sign.reverse() => Ok(Some(sign)),
            Some(_) => {
                let squares = with.square(meter)?.sub(&without.square(meter)?, meter)?;
                Ok(squares.cheap_sign(meter)?.map(|larger| times(larger, sign)))
            }
        }
    }
}

/// Compares the logarithms of the terms, which are far smaller and have plainer powers. `terms`
/// have both signs.
fn sign_by_logarithms(terms: &[Term], meter: &mut Meter) -> Proof {
    let logarithms =
        terms.iter().map(|term| term.clone().ln(meter)).collect::<Result<Vec<_>, _>>()?;
    let mut largest = 0;
    for index in 1..terms.len() {
        match logarithms[index].sub(&logarithms[largest], meter)?.cheap_sign(meter)? {
            Some(Ordering::Greater) => largest = index,
            Some(Ordering::Equal) if terms.len() == 2 => return Ok(Some(Ordering::Equal)),
            Some(_) => {}
            None => return Ok(None),
        }
    }
    if terms.len() == 2 {
        return Ok(Some(terms[largest].sign()));
    }

    // Terms below e^-NEGLIGIBLE of the largest add up to less than 2^-NEGLIGIBLE of it.
    const NEGLIGIBLE: i32 = 64;
    let threshold = logarithms[largest].sub(&NEGLIGIBLE.into(), meter)?;
    let (mut large, mut small) = (Vec::new(), Vec::new());
    for (term, logarithm) in terms.iter().zip(&logarithms) {
        let is_small = logarithm.sub(&threshold, meter)?.cheap_sign(meter)? == Some(Ordering::Less);
        if is_small { &mut small } else { &mut large }.push(term.clone());
    }
    let unit =
        Term { coefficient: terms[largest].coefficient.clone().abs(), ..terms[largest].clone() };
    let large = Real::from_terms(large)?.div(&Real::from_terms(vec![unit])?, meter)?;
    match large.cheap_sign(meter)? {
        Some(Ordering::Equal) => Real::from_terms(small)?.cheap_sign(meter),
        Some(sign) if !small.is_empty() => {
            let margin = Real::from(2)
                .pow(&(-NEGLIGIBLE).into(), meter)?
                .mul(&(sign as i8).into(), meter)?;
            Ok(large.sub(&margin, meter)?.cheap_sign(meter)?.filter(|&beyond| beyond == sign))
        }
        proof => Ok(proof),
    }
}

/// The sign of a product.
fn times(left: Ordering, right: Ordering) -> Ordering {
    (left as i8 * right as i8).cmp(&0)
}

impl Term {
    fn sign(&self) -> Ordering {
        self.coefficient.numerator().cmp(&Integer::ZERO)
    }
}
