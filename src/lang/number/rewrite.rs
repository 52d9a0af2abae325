//! Where intervals cannot tell the sign of a sum, finds a simpler sum with the same sign.

use std::cmp::Ordering;

use dashu_base::Abs;

use super::{
    Fault, Integer, Meter, Rational,
    fault::attempt,
    form::{Base, Factor, Real, Term},
    product::product,
    sign::Proof,
};

impl Real {
    pub fn sign_by_rewriting(&self, overflows: bool, meter: &mut Meter) -> Proof {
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
        if let Some(sign) = attempt(self.sign_by_exponentials(meter))? {
            return Ok(Some(sign));
        }
        match self.without_odd_root(meter)? {
            Some(simpler) => simpler.cheap_sign(meter),
            None => self.sign_by_squaring(meter),
        }
    }

    /// Divides out a factor that all terms share, or else multiplies out a sum in a denominator.
    /// Factors are positive, so the sign stays. `None` if there is neither.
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

    /// `p ln a + q ln b` has the sign of `a^p b^q - 1`. That is tried on the terms that have the
    /// same other factors as the last one.
    fn sign_by_exponentials(&self, meter: &mut Meter) -> Proof {
        let terms = self.terms();
        let Some((_, others)) = terms.last().and_then(split_logarithm) else { return Ok(None) };
        let (group, rest) =
            self.partition(|term| split_logarithm(term).is_some_and(|(_, own)| own == others))?;
        let mut powers = Vec::new();
        for term in group.terms().iter() {
            let Some((base, _)) = split_logarithm(term) else { continue };
            // The factor is the logarithm's absolute value.
            let direction = base.clone().ln(meter)?.sign(meter)? as i8;
            powers.push(Factor::new(base.clone(), &term.coefficient * Rational::from(direction)));
        }
        match product(Rational::ONE, powers, meter)?.sub(&Self::ONE, meter)?.cheap_sign(meter)? {
            Some(Ordering::Equal) => rest.cheap_sign(meter),
            proof => Ok(proof.filter(|_| rest.is_plain_zero())),
        }
    }

    /// `a + b` has the sign of `a³ + b³`, and so for every odd power. That removes an outermost
    /// root that stands in one term only.
    fn without_odd_root(&self, meter: &mut Meter) -> Result<Option<Self>, Fault> {
        let Some(root) = self.factors().max_by_key(|factor| &factor.base) else { return Ok(None) };
        let degree =
            root.exponent.as_rational().map(|exponent| u8::try_from(exponent.denominator()));
        let Some(Ok(degree @ (3 | 5 | 7 | 9))) = degree else { return Ok(None) };
        let (with, without) =
            self.partition(|term| term.factors.iter().any(|factor| factor.base == root.base))?;
        if with.terms().len() > 1 {
            return Ok(None);
        }
        let mut power =
            |value: Self| (1..degree).try_fold(value.clone(), |power, _| power.mul(&value, meter));
        let (with, without) = (power(with)?, power(without)?);
        with.add(&without, meter).map(Some)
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

/// The base of a term's last factor, if that is a plain logarithm, and the other factors.
fn split_logarithm(term: &Term) -> Option<(&Base, &[Factor])> {
    match term.factors.split_last()? {
        (Factor { base: Base::Ln(base), exponent }, others) if *exponent == Real::ONE => {
            Some((base, others))
        }
        _ => None,
    }
}

/// The sign of a product.
fn times(left: Ordering, right: Ordering) -> Ordering {
    (left as i8 * right as i8).cmp(&0)
}
