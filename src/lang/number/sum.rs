//! Adds and multiplies exact forms, and collects like terms.

use crate::lang::sort::{sort, sort_by};
use dashu_base::{BitTest, Gcd, UnsignedAbs};

use super::{
    Fault, Limit, Meter, Natural, Rational,
    fault::MAX_PARTS,
    form::{Base, Factor, Real, RealResult, Term},
    fraction::{self, MAX_BITS},
    meter::{gcd_cost, linear_cost},
    product::product,
};

/// The work of copying and sorting one part of a form.
const PART_COST: u64 = 80;

/// The most parts that a product may have before its like terms are collected.
const MAX_UNCOLLECTED_PARTS: usize = 100 * MAX_PARTS;

/// Coefficients this short are multiplied without checking the limit on digits.
const SHORT_BITS: usize = 4096;

impl Real {
    pub fn add(&self, other: &Self, meter: &mut Meter) -> RealResult {
        if let (Self::Rational(left), Self::Rational(right)) = (self, other) {
            return fraction::within_limit(fraction::add(left, right, meter)?).map(Self::Rational);
        }
        meter.charge(PART_COST * (self.size().parts + other.size().parts) as u64)?;
        collect([self.terms(), other.terms()].concat(), meter)
    }

    pub fn sub(&self, other: &Self, meter: &mut Meter) -> RealResult {
        self.add(&other.neg(meter)?, meter)
    }

    pub fn neg(&self, meter: &mut Meter) -> RealResult {
        if let Self::Rational(value) = self {
            meter.charge(linear_cost(fraction::bits(value)))?;
            return Ok(Self::Rational(-value));
        }
        meter.charge(PART_COST * self.size().parts as u64)?;
        let negated = |term: Term| Term { coefficient: -term.coefficient, ..term };
        Self::from_terms(self.terms().iter().cloned().map(negated).collect())
    }

    pub fn mul(&self, other: &Self, meter: &mut Meter) -> RealResult {
        if let (Self::Rational(left), Self::Rational(right)) = (self, other) {
            let value = fraction::mul(left, right, meter)?;
            let fits = fraction::fits(&value);
            return if fits { Ok(Self::Rational(value)) } else { product(value, vec![], meter) };
        }
        if let (Self::Rational(scale), sum) | (sum, Self::Rational(scale)) = (self, other)
            && let Some(scaled) = sum.scaled(scale, meter)?
        {
            return Ok(scaled);
        }
        let (lefts, rights) = (self.terms(), other.terms());
        let parts = lefts.len() * other.size().parts + rights.len() * self.size().parts;
        if parts > MAX_UNCOLLECTED_PARTS {
            return Err(Limit::Parts.into());
        }
        meter.charge(PART_COST * parts as u64)?;
        let mut terms = Vec::new();
        for left in lefts.iter() {
            for right in rights.iter() {
                let coefficient = fraction::mul(&left.coefficient, &right.coefficient, meter)?;
                let factors = [&left.factors[..], &right.factors].concat();
                let piece = product(coefficient, factors, meter)?;
                if lefts.len() * rights.len() == 1 {
                    return Ok(piece);
                }
                meter.charge(PART_COST * piece.size().parts as u64)?;
                terms.extend_from_slice(&piece.terms());
                if terms.len() > MAX_UNCOLLECTED_PARTS {
                    return Err(Limit::Parts.into());
                }
            }
        }
        collect(terms, meter)
    }

    /// The product with a rational, where that changes nothing but the coefficients.
    fn scaled(&self, scale: &Rational, meter: &mut Meter) -> Result<Option<Self>, Fault> {
        let is_short = |value: &Rational| fraction::bits(value) <= SHORT_BITS;
        let terms = self.terms();
        let is_plain = |term: &Term| is_short(&term.coefficient) && !term.is_ambiguous();
        if scale.is_zero() || !is_short(scale) || !terms.iter().all(is_plain) {
            return Ok(None);
        }
        meter.charge(PART_COST * self.size().parts as u64)?;
        let mut terms = terms.into_owned();
        for term in &mut terms {
            term.coefficient = fraction::mul(&term.coefficient, scale, meter)?;
        }
        Self::from_terms(terms).map(Some)
    }

    pub fn square(&self, meter: &mut Meter) -> RealResult {
        self.mul(self, meter)
    }

    /// Writes a value above zero as one term, with any sum as a base.
    pub fn as_term(&self, meter: &mut Meter) -> Result<Term, Fault> {
        let terms = self.terms();
        if let [term] = &*terms {
            return Ok(term.clone());
        }
        let (mut top, mut bottom) = (Natural::ZERO, Natural::ONE);
        for Term { coefficient, .. } in terms.iter() {
            let longest = top.bit_len().max(bottom.bit_len());
            meter.charge(2 * gcd_cost(longest, fraction::bits(coefficient)))?;
            top = top.gcd(coefficient.numerator().unsigned_abs());
            bottom *= coefficient.denominator() / (&bottom).gcd(coefficient.denominator());
        }
        let coefficient = fraction::reduced(top.into(), bottom, meter)?;
        let mut terms = terms.into_owned();
        for term in &mut terms {
            let divided = fraction::div(&term.coefficient, &coefficient, meter)?;
            term.coefficient = fraction::within_limit(divided)?;
        }
        let factors = vec![Factor::new(Base::Sum(Self::from_terms(terms)?), 1)];
        Ok(Term { factors, coefficient })
    }
}

fn collect(mut terms: Vec<Term>, meter: &mut Meter) -> RealResult {
    sort_by(&mut terms, |left, right| left.factors.cmp(&right.factors));
    let mut unlike: Vec<Term> = Vec::with_capacity(terms.len());
    for term in terms {
        match unlike.last_mut() {
            Some(last) if last.factors == term.factors => {
                let total = fraction::add(&last.coefficient, &term.coefficient, meter)?;
                last.coefficient = fraction::within_limit(total)?;
            }
            _ => unlike.push(term),
        }
    }
    unlike.retain(|term| !term.coefficient.is_zero());
    if unlike.iter().any(Term::is_ambiguous) {
        unlike = collect_multiples(unlike, meter)?;
    }
    Real::from_terms(unlike)
}

/// Collects terms that are alike although their factors differ, like `(n+1)!` and `n!`.
fn collect_multiples(mut pending: Vec<Term>, meter: &mut Meter) -> Result<Vec<Term>, Fault> {
    let mut unlike: Vec<Term> = Vec::new();
    'pending: while let Some(term) = pending.pop() {
        for (index, other) in unlike.iter().enumerate() {
            if let Some(ratio) = ratio(&term, other, meter)? {
                let Term { factors, coefficient } = unlike.swap_remove(index);
                let total = fraction::mul(&coefficient, &(ratio + Rational::ONE), meter)?;
                pending.extend_from_slice(&product(total, factors, meter)?.terms());
                continue 'pending;
            }
        }
        unlike.push(term);
    }
    sort(&mut unlike);
    Ok(unlike)
}

/// `top / bottom`, if that is a rational short enough to be worth keeping in place of two terms.
fn ratio(top: &Term, bottom: &Term, meter: &mut Meter) -> Result<Option<Rational>, Fault> {
    /// The whole-number factors, which sort first, and the others.
    fn split(term: &Term) -> (&[Factor], &[Factor]) {
        let is_whole = |factor: &Factor| matches!(factor.base, Base::Whole(_) | Base::Factorial(_));
        term.factors.split_at(term.factors.partition_point(is_whole))
    }
    meter.charge(PART_COST)?;
    let ((above, top_rest), (below, bottom_rest)) = (split(top), split(bottom));
    if top_rest != bottom_rest || !(above == below || top.is_ambiguous() || bottom.is_ambiguous()) {
        return Ok(None);
    }
    let mut factors = above.to_vec();
    for factor in below {
        factors.push(Factor::new(factor.base.clone(), factor.exponent.neg(meter)?));
    }
    let quotient =
        product(fraction::div(&top.coefficient, &bottom.coefficient, meter)?, factors, meter)?;
    let is_short = |ratio: &&Rational| above == below || fraction::bits(ratio) < MAX_BITS / 2;
    Ok(quotient.as_rational().filter(is_short).cloned())
}
