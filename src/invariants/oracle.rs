//! A second opinion on values, in intervals of doubles. It shares no code with `number`.

use crate::lang::{
    diagnostic::{Diagnostic, ErrorKind},
    number::Number,
    operator::Operator,
    syntax::{Expr, Item, Literal},
};

/// Covers the rounding of one operation, also of the library's powers and logarithms.
const SLACK: f64 = 1e-14;

/// Below this, whole numbers are exact in a double.
const EXACT: f64 = (1u64 << 53) as f64;

/// The value lies in the oracle's interval, and every way of showing it works.
pub(super) fn agrees(expr: &Expr, value: &Number) {
    let (shown, approx) = (value.to_string(), value.approx());
    assert!(shown.chars().count() <= 80 && !value.brief().is_empty(), "{expr} shows as {shown}");
    let Some(range) = enclose(expr) else { return };
    let Range(low, high) = range.widened();
    for found in [value.to_f64(), approx.parse().unwrap_or(f64::NAN)] {
        assert!((low..=high).contains(&found), "{expr} is {found}, outside {low}..{high}");
    }
}

/// An expression to which the oracle can give a value has no domain error.
pub(super) fn allows(expr: &Expr, error: &Diagnostic) {
    assert!(error.kind() != ErrorKind::Domain || enclose(expr).is_none(), "{expr}: {error}");
}

/// `None` wherever doubles cannot tell, as at the edge of a domain.
fn enclose(expr: &Expr) -> Option<Range> {
    let mut stack = Vec::new();
    for item in expr.items() {
        let range = match item {
            Item::Literal(literal) => Range::of(literal)?,
            Item::Operator(operator) => {
                let operands = stack.split_off(stack.len() - operator.arity());
                apply(*operator, *operands.first()?, *operands.last()?)?
            }
        };
        stack.push(Some(range).filter(|Range(low, high)| low.is_finite() && high.is_finite())?);
    }
    stack.pop()
}

fn apply(operator: Operator, a: Range, b: Range) -> Option<Range> {
    let product = |count: i64, step| {
        let is_small = (0..=300).contains(&count);
        is_small.then(|| {
            (1..=count)
                .rev()
                .step_by(step)
                .fold(Range::point(1.0), |all, n| all.times(Range::point(n as f64)))
        })
    };
    let natural = |range: Range| range.whole().filter(|&whole| whole >= 0);
    let shift = |places: i64| (0..62).contains(&places).then_some(places);
    Some(match operator {
        Operator::Add => a.exact_corners(b, |x, y| x + y),
        Operator::Subtract => a.exact_corners(b, |x, y| x - y),
        Operator::Multiply => a.times(b),
        Operator::Divide => a.over(b)?,
        Operator::Power => a.pow(b)?,
        Operator::Negate => Range(-a.1, -a.0),
        Operator::Sqrt => a.pow(Range::point(0.5))?,
        Operator::Factorial => product(a.whole()?, 1)?,
        Operator::DoubleFactorial => product(a.whole()?, 2)?,
        Operator::Percent => a.over(Range::point(100.0))?,
        Operator::Root => b.pow(Range::point(1.0).over(a)?)?,
        Operator::Gamma => product(a.whole()? - 1, 1)?,
        Operator::Square => a.times(a),
        Operator::And => Range::rounded(a.whole()? & b.whole()?),
        Operator::Xor => Range::rounded(a.whole()? ^ b.whole()?),
        Operator::Or => Range::rounded(a.whole()? | b.whole()?),
        Operator::ShiftLeft => Range::rounded(a.whole()?.checked_mul(1 << shift(b.whole()?)?)?),
        Operator::ShiftRight => Range::rounded(a.whole()? >> shift(b.whole()?)?),
        Operator::Subfactorial => {
            let near = product(a.whole()?, 1)?.over(Range::point(std::f64::consts::E).widened())?;
            Range(near.0 - 1.0, near.1 + 1.0)
        }
        Operator::Floor => Range(a.0.floor(), a.1.floor()),
        Operator::Ceiling => Range(a.0.ceil(), a.1.ceil()),
        Operator::Log => b.ln()?.over(a.ln()?)?,
        Operator::Ln => a.ln()?,
        Operator::Lg => a.ln()?.over(Range::point(10.0).ln()?)?,
        Operator::Modulo => {
            let divisor = b.whole()?;
            Range::rounded((a.whole()?.checked_rem(divisor)? + divisor) % divisor)
        }
        Operator::Choose => match (natural(a)?, natural(b)?) {
            (all, taken) if taken > all => Range::point(0.0),
            (all, taken) => {
                product(all, 1)?.over(product(taken, 1)?.times(product(all - taken, 1)?))?
            }
        },
        Operator::Join => Range::rounded(format!("{}{}", natural(a)?, natural(b)?).parse().ok()?),
        Operator::Defined(_) => return None,
    })
}

/// A lower and an upper bound.
#[derive(Clone, Copy, Debug)]
struct Range(f64, f64);

impl Range {
    fn point(value: f64) -> Self {
        Self(value, value)
    }

    fn rounded(whole: i64) -> Self {
        let point = Self::point(whole as f64);
        if point.whole().is_some() { point } else { point.widened() }
    }

    fn of(literal: &Literal) -> Option<Self> {
        if let Some(whole) = literal.to_whole().and_then(|whole| i64::try_from(whole).ok()) {
            return Some(Self::rounded(whole));
        }
        let written = literal.to_string().replace('_', "");
        let recurring = &written[written.len() - literal.recurring()..];
        Some(Self::point((written.clone() + &recurring.repeat(20)).parse().ok()?).widened())
    }

    fn whole(self) -> Option<i64> {
        (self.0 == self.1 && self.0.fract() == 0.0 && self.0.abs() < EXACT).then_some(self.0 as i64)
    }

    fn widened(self) -> Self {
        let slack = |end: f64| end.abs() * SLACK + f64::MIN_POSITIVE;
        Self(self.0 - slack(self.0), self.1 + slack(self.1))
    }

    /// For a function that is monotone in each operand.
    fn corners(self, other: Self, function: fn(f64, f64) -> f64) -> Self {
        let values =
            [self.0, self.1].map(|x| [function(x, other.0), function(x, other.1)]).concat();
        let end = |pick: fn(f64, f64) -> f64, start| values.iter().copied().fold(start, pick);
        Self(end(f64::min, f64::INFINITY), end(f64::max, f64::NEG_INFINITY))
    }

    /// For a function that is exact on whole numbers, unless the result is large.
    fn exact_corners(self, other: Self, function: fn(f64, f64) -> f64) -> Self {
        let result = self.corners(other, function);
        if [self, other, result].iter().all(|range| range.whole().is_some()) {
            result
        } else {
            result.widened()
        }
    }

    fn times(self, other: Self) -> Self {
        self.exact_corners(other, |x, y| x * y)
    }

    fn over(self, other: Self) -> Option<Self> {
        (other.0 > 0.0 || other.1 < 0.0).then(|| self.corners(other, |x, y| x / y).widened())
    }

    fn pow(self, exponent: Self) -> Option<Self> {
        let is_defined = self.0 > 0.0 || (self.1 < 0.0 && exponent.whole().is_some());
        is_defined.then(|| self.corners(exponent, f64::powf).widened())
    }

    fn ln(self) -> Option<Self> {
        (self.0 > 0.0).then(|| Self(self.0.ln(), self.1.ln()).widened())
    }
}
