//! The six ways to combine two values by `+ - * /`.

use super::exact::{Made, Value};

/// One of the six ways to combine `x` and `y` by `+ - * /`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::solve::search) enum Arithmetic {
    Sum,
    XMinusY,
    YMinusX,
    Product,
    XOverY,
    YOverX,
}

pub(in crate::solve::search) const ARITHMETIC: [Arithmetic; 6] = {
    use Arithmetic::{Product, Sum, XMinusY, XOverY, YMinusX, YOverX};
    [Sum, XMinusY, YMinusX, Product, XOverY, YOverX]
};

impl Arithmetic {
    /// The way that gives `x` back from the result and `y`.
    pub fn inverse(self) -> Self {
        match self {
            Self::Sum => Self::XMinusY,
            Self::XMinusY => Self::Sum,
            Self::Product => Self::XOverY,
            Self::XOverY => Self::Product,
            Self::YMinusX | Self::YOverX => self,
        }
    }

    pub fn apply(self, x: Value, y: Value) -> Made {
        match self {
            Self::Sum => x.plus(y),
            Self::XMinusY => x.plus(-y),
            Self::YMinusX => y.plus(-x),
            Self::Product => x.times(y),
            Self::XOverY => x.over(y),
            Self::YOverX => y.over(x),
        }
    }

    /// The results of all six, in the order of [`ARITHMETIC`], for the work of four.
    #[inline]
    pub fn apply_all(x: Value, y: Value) -> [Made; 6] {
        if let Some((a, b)) = x.as_whole().zip(y.as_whole()).filter(|&(_, b)| b != 0) {
            return Self::apply_all_to_wholes(a, b);
        }
        let (difference, quotient) = (x.plus(-y), x.over(y));
        let inverse = quotient.and_then(Value::reciprocal).or_else(|_| y.over(x));
        [x.plus(y), difference, difference.map(|value| -value), x.times(y), quotient, inverse]
    }

    /// Most pairs are whole numbers, and need only one greatest common divisor. `y` is not zero.
    #[inline]
    fn apply_all_to_wholes(x: i64, y: i64) -> [Made; 6] {
        let quotient = Value::fraction(x * y.signum(), y.unsigned_abs());
        let (x, y) = (i128::from(x), i128::from(y));
        let [sum, difference, opposite, product] = [x + y, x - y, y - x, x * y].map(Value::whole);
        [sum, difference, opposite, product, quotient, quotient.and_then(Value::reciprocal)]
    }
}
