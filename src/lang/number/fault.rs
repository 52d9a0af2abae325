//! The ways in which arithmetic can fail, as data. `eval::fault` puts them into words.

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
}

/// The most decimal digits of a number that is written out.
pub(crate) const MAX_DIGITS: usize = 100_000;

/// The most parts (roots, sums, powers) in the exact form of a number.
pub(super) const MAX_PARTS: usize = 2_000;

/// How deep those parts may stand inside each other. It bounds every recursion in this module.
pub(super) const MAX_LEVELS: usize = 50;

/// A stated limit that a computation would pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Limit {
    Digits,
    Parts,
    Levels,
    Work,
    Memory,
    Precision,
}

/// A question that could be neither proved nor disproved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Undecided {
    Equal { digits: usize },
    Zero { digits: usize },
    Whole { digits: usize },
}
