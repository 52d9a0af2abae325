//! The ways in which arithmetic can fail, each in words a learner can follow.

use crate::budget::Stop;

/// Why an operation gave no value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    /// The operation has no real value. `operand` is to blame: 0 is `self`, 1 the other one.
    Domain {
        operand: usize,
        why: Domain,
    },
    Limit(Limit),
    Undecided(Undecided),
    Stopped(Stop),
}

impl From<Limit> for Fault {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

/// What is wrong with an operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Domain {
    DivisionByZero,
    ZeroToTheZero,
    ZeroToANegativePower,
    RootOfNegative,
    PowerOfNegative,
    ZerothRoot,
    FactorialOfNegative,
    FactorialOfFraction,
    GammaOfNonCounting,
    BitsOfFraction,
    NegativeShift,
    LogOfNonPositive,
    LogBase,
}

impl Domain {
    pub(super) fn at(self, operand: usize) -> Fault {
        Fault::Domain { operand, why: self }
    }

    pub fn message(self) -> &'static str {
        self.words().0
    }

    pub fn help(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::DivisionByZero => (
                "you cannot divide by zero",
                "dividing undoes multiplying, and multiplying by 0 cannot be undone",
            ),
            Self::ZeroToTheZero => (
                "zero to the power of zero has no agreed value",
                "0^4 is 0 but 4^0 is 1, and 0^0 cannot be both",
            ),
            Self::ZeroToANegativePower => (
                "zero cannot have a negative power",
                "a negative power divides: 0^-2 is 1/0^2, a division by zero",
            ),
            Self::RootOfNegative => (
                "a negative number has no square root, or any even root",
                "a number times itself is never negative: even -2 * -2 is 4",
            ),
            Self::PowerOfNegative => (
                "a negative number cannot have this power",
                "the power must be whole, or a fraction with an odd bottom like 1/3",
            ),
            Self::ZerothRoot => {
                ("there is no zeroth root", "root(n, x) is x^(1/n), and you cannot divide by zero")
            }
            Self::FactorialOfNegative => (
                "a negative number has no factorial",
                "a factorial counts down to 1, as in 4! = 4*3*2*1",
            ),
            Self::FactorialOfFraction => (
                "only a whole number has a factorial",
                "a factorial counts down in whole steps, as in 4! = 4*3*2*1",
            ),
            Self::GammaOfNonCounting => (
                "gamma needs a whole number that is 1 or more",
                "gamma(n) is (n-1)!, so gamma(4) = 3*2*1",
            ),
            Self::BitsOfFraction => (
                "bit operators and shifts need whole numbers",
                "they work on the binary digits of a whole number: 4 is 100",
            ),
            Self::NegativeShift => (
                "you cannot shift by a negative number of places",
                "shift the other way instead: << doubles and >> halves",
            ),
            Self::LogOfNonPositive => (
                "only a number above zero has a logarithm",
                "a logarithm undoes a power, and powers of 10 are all above zero",
            ),
            Self::LogBase => (
                "the base of a logarithm must be above zero, and not 1",
                "log(2, 8) is 3 because 2^3 is 8; every power of 1 is just 1",
            ),
        }
    }
}

/// The most decimal digits of a number that is written out.
pub(crate) const MAX_DIGITS: usize = 100_000;

/// The most parts (roots, sums, powers) in the exact form of a number.
pub(super) const MAX_PARTS: usize = 2_000;

/// A stated limit that a computation would pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Limit {
    #[error("this needs a number of more than 100,000 digits, which is the limit")]
    Digits,
    #[error("this number is too tangled: its exact form passes the limit of 2,000 parts")]
    Parts,
    #[error("this line needs more arithmetic than the limit, about half a second's worth")]
    Work,
}

/// A question that could be neither proved nor disproved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Undecided {
    #[error("the two sides agree to {digits} digits, but no proof that they are equal was found")]
    Equal { digits: usize },
}
