//! The exact form of a real number: a sum of terms, each a rational times powers of bases.
//!
//! Equal forms have equal values. Different forms may too, so the derived comparisons only sort
//! and match forms; the order of values is in `sign`.

use std::{borrow::Cow, sync::Arc};

use dashu_base::BitTest;

use super::{
    Fault, Integer, Limit, Natural, Rational,
    fault::{MAX_LEVELS, MAX_PARTS},
    primes,
};

/// A long number counts as one more part for each this many bits, so that no part takes more
/// than about 128 bytes.
const BITS_PER_PART: usize = 1024;

pub(super) type RealResult = Result<Real, Fault>;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Real {
    Rational(Rational),
    Sum(Arc<Sum>),
}

/// Sorted, unlike terms, at least one of which has a factor.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Sum {
    size: Size,
    pub terms: Vec<Term>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Term {
    /// Sorted, each with a different base. Their product is above zero.
    pub factors: Vec<Factor>,
    /// Not zero.
    pub coefficient: Rational,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Factor {
    pub base: Base,
    pub exponent: Real,
}

/// A number that is proved to be above zero, so that every law of powers holds for it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Base {
    /// A prime, or a number with no small factor (see `primes`). Those of one term share no factor.
    Whole(Natural),
    /// The factorial of a whole number, too long to write out.
    Factorial(Real),
    /// Several terms, whose coefficients are whole and share no factor.
    Sum(Real),
    /// The absolute value of the natural logarithm.
    Ln(Box<Base>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Size {
    pub levels: usize,
    /// A shared part counts once for each use, so no walk of the form takes more steps.
    pub parts: usize,
}

impl Size {
    fn flat(bits: usize) -> Self {
        Self { levels: 0, parts: bits / BITS_PER_PART }
    }

    #[inline]
    fn of_rational(value: &Rational) -> Self {
        Self::flat(value.numerator().bit_len() + value.denominator().bit_len())
    }

    fn beside(self, other: Self) -> Self {
        Self { levels: self.levels.max(other.levels), parts: self.parts + other.parts }
    }

    fn wrapped(self) -> Self {
        Self { levels: self.levels + 1, parts: self.parts + 1 }
    }
}

impl Real {
    pub const ZERO: Self = Self::Rational(Rational::ZERO);
    pub const ONE: Self = Self::Rational(Rational::ONE);

    /// `terms` are sorted and unlike.
    pub fn from_terms(mut terms: Vec<Term>) -> RealResult {
        if terms.iter().all(|term| term.factors.is_empty()) {
            return Ok(terms.pop().map_or(Self::ZERO, |term| Self::Rational(term.coefficient)));
        }
        let size = terms.iter().map(Term::size).fold(Size::default(), Size::beside).wrapped();
        if size.parts > MAX_PARTS {
            return Err(Limit::Parts.into());
        }
        if size.levels > MAX_LEVELS {
            return Err(Limit::Levels.into());
        }
        Ok(Self::Sum(Arc::new(Sum { size, terms })))
    }

    pub fn terms(&self) -> Cow<'_, [Term]> {
        match self {
            Self::Rational(value) if value.is_zero() => Cow::Borrowed(&[]),
            Self::Rational(value) => {
                vec![Term { factors: vec![], coefficient: value.clone() }].into()
            }
            Self::Sum(sum) => Cow::Borrowed(&sum.terms),
        }
    }

    /// The factors of every term.
    pub fn factors(&self) -> impl Iterator<Item = &Factor> + Clone {
        let terms = match self {
            Self::Rational(_) => &[][..],
            Self::Sum(sum) => &sum.terms,
        };
        terms.iter().flat_map(|term| &term.factors)
    }

    /// The sum of the terms that `is_chosen` picks, and the sum of the others.
    pub fn partition(&self, is_chosen: impl FnMut(&Term) -> bool) -> Result<(Self, Self), Fault> {
        let (chosen, others) = self.terms().iter().cloned().partition(is_chosen);
        Ok((Self::from_terms(chosen)?, Self::from_terms(others)?))
    }

    pub fn as_rational(&self) -> Option<&Rational> {
        match self {
            Self::Rational(value) => Some(value),
            Self::Sum(_) => None,
        }
    }

    pub fn as_integer(&self) -> Option<&Integer> {
        self.as_rational().filter(|value| value.is_int()).map(Rational::numerator)
    }

    /// The term that has no factors.
    pub fn constant(&self) -> Option<&Rational> {
        match self {
            Self::Rational(value) => Some(value),
            Self::Sum(sum) => sum
                .terms
                .first()
                .filter(|term| term.factors.is_empty())
                .map(|term| &term.coefficient),
        }
    }

    /// Whether it is written as zero. A sum may be zero too.
    pub fn is_plain_zero(&self) -> bool {
        self.as_rational().is_some_and(Rational::is_zero)
    }

    /// Whether it is made of roots of whole numbers alone, like `1 + √2`.
    pub fn is_flat(&self) -> bool {
        self.factors().all(Factor::is_radical)
    }

    #[inline]
    pub fn size(&self) -> Size {
        match self {
            Self::Rational(value) => Size::of_rational(value),
            Self::Sum(sum) => sum.size,
        }
    }
}

impl<T: Into<Rational>> From<T> for Real {
    fn from(value: T) -> Self {
        Self::Rational(value.into())
    }
}

impl Term {
    fn size(&self) -> Size {
        let own = Size { levels: 0, parts: 1 + self.factors.len() };
        self.factors
            .iter()
            .flat_map(|factor| [factor.base.size(), factor.exponent.size()])
            .fold(own.beside(Size::of_rational(&self.coefficient)), Size::beside)
    }

    /// Whether a rational multiple of it could be written with different factors.
    pub fn is_ambiguous(&self) -> bool {
        self.factors.iter().any(|factor| {
            factor.is_unexpanded()
                || matches!(&factor.base, Base::Whole(base) if !primes::is_surely_prime(base))
        })
    }
}

impl Factor {
    pub fn new(base: Base, exponent: impl Into<Real>) -> Self {
        Self { base, exponent: exponent.into() }
    }

    /// The whole part of the exponent's constant term: the power that could be multiplied out.
    pub fn whole_power(&self) -> Integer {
        self.exponent.constant().map_or(Integer::ZERO, Rational::floor)
    }

    /// Whether it hides a whole number that is too long to write out.
    pub fn is_unexpanded(&self) -> bool {
        match self.base {
            Base::Whole(_) => !self.whole_power().is_zero(),
            Base::Factorial(_) => true,
            Base::Sum(_) | Base::Ln(_) => false,
        }
    }

    pub fn is_radical(&self) -> bool {
        matches!((&self.base, &self.exponent), (Base::Whole(_), Real::Rational(_)))
            && !self.is_unexpanded()
    }

    /// How many square roots its exponent takes: 3 for `x^(5/8)`.
    pub fn square_roots(&self) -> usize {
        let bottom = self.exponent.as_rational().map(Rational::denominator);
        bottom.and_then(Natural::trailing_zeros).unwrap_or(0)
    }
}

impl Base {
    pub fn size(&self) -> Size {
        match self {
            Self::Whole(number) => Size::flat(number.bit_len()),
            Self::Factorial(inner) | Self::Sum(inner) => inner.size(),
            Self::Ln(inner) => inner.size().wrapped(),
        }
    }
}
