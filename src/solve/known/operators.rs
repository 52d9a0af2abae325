//! Each operator of the language, on ranges. The domains are those of the evaluator.

use std::{cmp::Ordering, sync::LazyLock};

use super::{Fraction, Interval, Known};
use crate::lang::{
    budget::Budget,
    eval,
    number::{Fault, Meter, Number},
    operator::{BodyStep, Operator},
};

/// What an operator can give.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Image {
    /// It surely has no value.
    Nothing,
    One(Known),
    /// This or its negative, as a power of a negative number may be.
    EitherSign(Known),
}

impl From<Option<Known>> for Image {
    #[inline]
    fn from(value: Option<Known>) -> Self {
        value.map_or(Self::Nothing, Self::One)
    }
}

impl Image {
    /// The value lies in one of these.
    #[inline]
    pub fn ranges(self) -> impl Iterator<Item = Known> {
        let (first, second) = match self {
            Self::Nothing => (None, None),
            Self::One(value) => (Some(value), None),
            Self::EitherSign(size) => (Some(size), Some(size.negated())),
        };
        first.into_iter().chain(second)
    }

    /// One range for all of it.
    #[inline]
    pub fn hull(self) -> Option<Known> {
        match self {
            Self::Nothing => None,
            Self::One(value) => Some(value),
            Self::EitherSign(size) => Some(size.hull(size.negated())),
        }
    }
}

/// Holds ln(2π)/2, which is 0.918938533204672741….
const HALF_LN_TAU: Interval = Interval::new(0.918_938_533_204_672, 0.918_938_533_204_673);

impl Known {
    /// `b` is unused by an operator of one operand.
    #[inline]
    pub fn apply(operator: Operator, a: Self, b: Self) -> Image {
        match operator {
            Operator::Add => Image::One(a.plus(b)),
            Operator::Subtract => Image::One(a.minus(b)),
            Operator::Multiply => Image::One(a.times(b)),
            Operator::Divide => a.over(b).into(),
            Operator::Negate => Image::One(a.negated()),
            _ => Self::apply_rarer(operator, a, b),
        }
    }

    fn apply_rarer(operator: Operator, a: Self, b: Self) -> Image {
        let logarithm = |x: Self| x.sign().is_none_or(Ordering::is_gt).then(|| x.ln());
        let log = |base: Self, x: Self| logarithm(x)?.over(logarithm(base)?);
        match operator {
            Operator::Power => return a.power(b),
            Operator::Root => return a.reciprocal().map_or(Image::Nothing, |n| b.power(n)),
            Operator::Sqrt => a.sqrt(),
            Operator::Factorial => a.factorial(),
            Operator::Gamma => a.minus(Self::ONE).factorial(),
            Operator::Percent => a.over(100.into()),
            Operator::Square => Some(a.abs().times(a.abs())),
            Operator::Floor => Some(a.floor()),
            Operator::Ceiling => Some(a.negated().floor().negated()),
            Operator::Ln => logarithm(a),
            Operator::Lg => log(10.into(), a),
            Operator::Log => log(a, b),
            Operator::Defined(defined) => apply_body(defined.body(), [a, b]),
            Operator::DoubleFactorial | Operator::Subfactorial => on_wholes(operator, a, a),
            Operator::And
            | Operator::Xor
            | Operator::Or
            | Operator::ShiftLeft
            | Operator::ShiftRight
            | Operator::Modulo
            | Operator::Choose
            | Operator::Join => on_wholes(operator, a, b),
            Operator::Add
            | Operator::Subtract
            | Operator::Multiply
            | Operator::Divide
            | Operator::Negate => return Self::apply(operator, a, b),
        }
        .into()
    }

    /// The value of a written number. `digits` is all its digits as one whole number, of which the
    /// last `decimals` stand after the point, and the last `recurring` of those repeat.
    pub fn decimal(digits: Self, decimals: usize, recurring: usize) -> Self {
        let ten_to = |places: usize| (0..places).fold(Self::ONE, |power, _| power.times(10.into()));
        let value = if recurring == 0 {
            digits.over(ten_to(decimals))
        } else {
            let nines = ten_to(decimals).minus(ten_to(decimals - recurring));
            digits.over(ten_to(recurring)).and_then(|front| digits.minus(front.floor()).over(nines))
        };
        value.unwrap_or(Self::ANYTHING)
    }

    /// The part of the range that holds its whole numbers, if it has any.
    pub fn wholes(self) -> Option<Self> {
        match self {
            Self::Exactly(value) => value.is_whole().then_some(self),
            Self::Beyond(tower) => (!tower.is_reciprocal).then_some(self),
            Self::Within(Interval { low, high }) => between_wholes(low.ceil(), high.floor()),
        }
    }

    fn floor(self) -> Self {
        match self {
            Self::Exactly(value) => Fraction::whole(value.top().div_euclid(value.bottom()))
                .map_or(Self::ANYTHING, Self::from),
            Self::Within(Interval { low, high }) => {
                between_wholes(low.floor(), high.floor()).unwrap_or(Self::ANYTHING)
            }
            Self::Beyond(tower) if tower.is_reciprocal => {
                Fraction::small(-i32::from(tower.is_negative)).into()
            }
            Self::Beyond(_) => self.plus(Self::Within(Interval::new(-1.0, 0.0))),
        }
    }

    fn sqrt(self) -> Option<Self> {
        Some(match self {
            _ if self.sign() == Some(Ordering::Less) => return None,
            Self::Exactly(value) if let Some(root) = value.power(Fraction::HALF) => root.into(),
            Self::Beyond(_) => self.ln().times(Fraction::HALF.into()).exp(),
            _ => Self::Within(self.interval().sqrt()),
        })
    }

    /// A base that is only perhaps zero is given 0^0 = 1, in case the rules define that.
    fn power(self, exponent: Self) -> Image {
        match (self, exponent) {
            (Self::Exactly(Fraction::ZERO), _) => {
                return match exponent.sign() {
                    Some(Ordering::Greater) => Image::One(Self::ZERO),
                    Some(_) => Image::Nothing,
                    None => Image::One(Self::ZERO.hull(Self::ONE)),
                };
            }
            (Self::Exactly(Fraction::ONE), _) | (_, Self::Exactly(Fraction::ZERO)) => {
                return Image::One(Self::ONE);
            }
            (Self::Exactly(base), Self::Exactly(exponent))
                if let Some(power) = base.power(exponent) =>
            {
                return Image::One(power.into());
            }
            _ => {}
        }
        let is_negative = self.sign() == Some(Ordering::Less);
        let is_even_root = exponent.exact().is_some_and(|exact| exact.bottom() % 2 == 0);
        if is_negative && is_even_root {
            return Image::Nothing;
        }
        let size = exponent.times(self.abs().ln()).exp();
        // A tower leaves zero out, which a power of a base that may be zero must not.
        let size = if self.sign().is_none() { Self::Within(size.interval()) } else { size };
        match exponent.exact() {
            _ if is_even_root || self.interval().low >= 0.0 => Image::One(size),
            Some(exact) if exact.top() % 2 == 0 => Image::One(size),
            Some(_) if is_negative => Image::One(size.negated()),
            _ => Image::EitherSign(size),
        }
    }

    fn factorial(self) -> Option<Self> {
        /// As far as a double can hold them.
        static FIRST: LazyLock<Vec<Known>> = LazyLock::new(|| {
            let products = (0..=140).scan(Known::ONE, |product, n: u64| {
                *product = product.times(n.max(1).into());
                Some(*product)
            });
            products.collect()
        });
        let count = self.wholes().filter(|count| count.sign() != Some(Ordering::Less))?;
        let Interval { low, high } = count.interval();
        Some(match (FIRST.get(low as usize), FIRST.get(high as usize)) {
            (Some(&only), Some(_)) if low.max(0.0) == high => only,
            (Some(&least), Some(&most)) => least.hull(most),
            (Some(&least), None) => {
                Self::Within(Interval { high: f64::INFINITY, ..least.interval() })
            }
            (None, _) => count.ln_factorial()?.exp(),
        })
    }

    /// Stirling's formula, whose remainder lies between 1/(12n+1) and 1/(12n) (Robbins, 1955).
    fn ln_factorial(self) -> Option<Self> {
        let (ln, twelve_n) = (self.ln(), self.times(12.into()));
        let remainder = twelve_n.reciprocal()?.hull(twelve_n.plus(Self::ONE).reciprocal()?);
        let lesser =
            ln.times(Fraction::HALF.into()).plus(Self::Within(HALF_LN_TAU).plus(remainder));
        Some(self.times(ln.minus(Self::ONE)).plus(lesser))
    }
}

/// The range from one whole number to another, if it is not empty.
fn between_wholes(low: f64, high: f64) -> Option<Known> {
    if low == high && low.abs() < i64::MAX as f64 {
        return Fraction::whole(low as i64).map(Known::from);
    }
    (low <= high).then_some(Known::Within(Interval::new(low, high)))
}

/// An operator that takes only whole numbers. The evaluator does those that are known exactly.
fn on_wholes(operator: Operator, a: Known, b: Known) -> Option<Known> {
    let (a, b) = (a.wholes()?, b.wholes()?);
    let Some((a, b)) = a.exact().zip(b.exact()) else { return Some(Known::ANYTHING) };
    let [a, b] = [a, b].map(|value| Number::rational(value.to_rational()));
    match eval::apply(operator, &a, &b, &mut Meter::new(&Budget::unlimited())) {
        Ok(value) => Some(value.as_rational().map_or(Known::ANYTHING, Known::from)),
        Err(Fault::Domain { .. }) => None,
        Err(_) => Some(Known::ANYTHING),
    }
}

fn apply_body(body: &[BodyStep], operands: [Known; 2]) -> Option<Known> {
    let (mut stack, mut is_exact) = (Vec::new(), true);
    for step in body {
        let value = match step {
            BodyStep::Constant(value) => value.into(),
            BodyStep::Operand(position) => operands[*position],
            BodyStep::Apply(operator) => {
                let taken = stack.split_off(stack.len() - operator.arity());
                Known::apply(*operator, taken[0], taken[taken.len() - 1]).hull()?
            }
        };
        is_exact &= value.exact().is_some();
        stack.push(value);
    }
    // Callers take an exact result of exact operands as proof that it has a value.
    stack.pop().map(|value| if is_exact { value } else { Known::Within(value.interval()) })
}
