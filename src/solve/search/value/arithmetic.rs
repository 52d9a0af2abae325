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
        let (difference, quotient) = (x.plus(-y), x.over(y));
        let inverse = quotient.and_then(Value::reciprocal).or_else(|_| y.over(x));
        [x.plus(y), difference, difference.map(|value| -value), x.times(y), quotient, inverse]
    }
}
