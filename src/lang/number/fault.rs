//! The ways in which arithmetic can fail, each in words a learner can follow.

use crate::lang::budget::Stop;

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

impl Fault {
    /// Rewords a doubt about zero as the question that it stood for.
    pub(super) fn asking(self, question: fn(usize) -> Undecided) -> Self {
        match self {
            Self::Undecided(Undecided::Zero { digits }) => Self::Undecided(question(digits)),
            other => other,
        }
    }

    /// Blames `operand` for a domain error.
    pub(super) fn blaming(self, operand: usize) -> Self {
        match self {
            Self::Domain { why, .. } => why.at(operand),
            other => other,
        }
    }
}

/// Turns the failure of an optional attempt into `None`, unless the whole line has to stop.
pub(super) fn attempt<T>(outcome: Result<Option<T>, Fault>) -> Result<Option<T>, Fault> {
    match outcome {
        Err(Fault::Stopped(_) | Fault::Limit(Limit::Work)) | Ok(_) => outcome,
        Err(_) => Ok(None),
    }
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
    RemainderOfFraction,
    ChooseOfNonWhole,
    JoinOfNonWhole,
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
            Self::RemainderOfFraction => {
                ("`mod` needs whole numbers", "it gives what is left after dividing: 14 mod 4 is 2")
            }
            Self::ChooseOfNonWhole => (
                "`choose` needs whole numbers that are 0 or more",
                "it counts the ways to pick some things from many: choose(4, 2) is 6",
            ),
            Self::JoinOfNonWhole => (
                "only whole numbers that are 0 or more can be joined",
                "`||` writes one number after the other: 4!||4 is 244",
            ),
        }
    }
}

/// The most decimal digits of a number that is written out.
pub(crate) const MAX_DIGITS: usize = 100_000;

/// The most parts (roots, sums, powers) in the exact form of a number.
pub(super) const MAX_PARTS: usize = 2_000;

/// How deep those parts may stand inside each other. It bounds every recursion in this module.
pub(super) const MAX_LEVELS: usize = 50;

/// A stated limit that a computation would pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Limit {
    #[error("this needs a number of more than 100,000 digits, which is the limit")]
    Digits,
    #[error("this number is too tangled: its exact form passes the limit of 2,000 parts")]
    Parts,
    #[error("this number is too tangled: its roots and powers pass the limit of 50 levels")]
    Levels,
    #[error("this line needs more arithmetic than the limit, about half a second's worth")]
    Work,
    #[error("the steps of this line add up to more than the limit of about 140 MB of numbers")]
    Memory,
    #[error("this needs more decimal places than can be worked out within the limit on work")]
    Precision,
}

/// A question that could be neither proved nor disproved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Undecided {
    #[error("the two sides agree to {digits} decimal places, but were not proved equal")]
    Equal { digits: usize },
    #[error("a value here is zero to {digits} decimal places, but was not proved to be zero")]
    Zero { digits: usize },
    #[error("a value here is whole to {digits} decimal places, but was not proved to be whole")]
    Whole { digits: usize },
}
