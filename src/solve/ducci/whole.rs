//! The second stage: whole multiples of one fraction, in machine integers once they fit.
//!
//! A largest corner can last only while a run of corners, each that or zero, shrinks by one a step.
//! So the largest keeps falling until the whole row is such a run, and no earlier row can recur.
//! Looking for that row finds the cycle with no memory of the rows before.

use super::{binary::Binary, error::GameError, step_with};
use crate::lang::{
    budget::Budget,
    diagnostic::Diagnostic,
    number::{BitTest, Gcd, Natural, Number, Rational, UnsignedAbs},
};

const MAX_STEPS: u64 = 100_000_000;

/// Work is counted in subtractions of one machine word.
const MAX_WORK: u64 = 4_000_000_000;
const WORK_BETWEEN_POLLS: u64 = 1 << 20;

/// What a big number costs beside its words, chiefly to allocate it.
const BIG_NUMBER_OVERHEAD: usize = 60;

/// About ten million digits.
const MAX_ROW_BITS: usize = 1 << 25;

#[derive(Clone, Debug)]
pub(super) struct Wholes {
    unit: Rational,
    multiples: Multiples,
}

#[derive(Clone, Debug)]
enum Multiples {
    Big(Vec<Natural>),
    /// No step makes the largest corner larger, so these never overflow.
    Small(Vec<u64>),
}

impl Wholes {
    /// No corner is negative.
    pub fn new(corners: &[&Rational], budget: &Budget) -> Result<Self, Diagnostic> {
        let longest = corners.iter().map(|corner| corner.numerator().bit_len()).max().unwrap_or(0);
        let (mut top, mut bottom) = (Natural::ZERO, Natural::ONE);
        for corner in corners.iter().filter(|corner| !corner.is_zero()) {
            budget.check()?;
            top = top.gcd(corner.numerator().unsigned_abs());
            bottom *= corner.denominator() / (&bottom).gcd(corner.denominator());
            if (longest + bottom.bit_len()).saturating_mul(corners.len()) > MAX_ROW_BITS {
                return Err(GameError::RowTooLarge.into());
            }
        }
        let top = top.max(Natural::ONE);
        let multiple = |corner: &&Rational| {
            corner.numerator().unsigned_abs() / &top * (&bottom / corner.denominator())
        };
        let mut multiples = Multiples::Big(corners.iter().map(multiple).collect());
        multiples.narrow();
        Ok(Self { unit: Rational::from_parts(top.into(), bottom), multiples })
    }

    /// Plays on to the first binary row, and counts in `step`.
    pub fn play(mut self, step: &mut u64, budget: &Budget) -> Result<Binary, Diagnostic> {
        let mut work = 0;
        while !self.multiples.is_binary() {
            if *step == MAX_STEPS || work > MAX_WORK {
                return Err(GameError::RationalUnfinished(*step).into());
            }
            budget.check()?;
            budget.report("playing", *step, 0);
            *step += self.advance(MAX_STEPS - *step);
            work += WORK_BETWEEN_POLLS;
        }
        Ok(self.into_binary())
    }

    /// Takes up to `most` steps and says how many. It stops at a binary row, or when it is time to
    /// ask the budget.
    pub fn advance(&mut self, most: u64) -> u64 {
        let most = WORK_BETWEEN_POLLS.div_ceil(self.multiples.work_of_a_step()).min(most);
        let taken = match &mut self.multiples {
            Multiples::Small(row) => advance(row, most, |a, b| a.abs_diff(*b)),
            Multiples::Big(row) => advance(row, most, |a, b| if a < b { b - a } else { a - b }),
        };
        self.multiples.narrow();
        taken
    }

    pub fn numbers(&self) -> Vec<Number> {
        self.multiples
            .widened()
            .into_iter()
            .map(|times| Number::rational(&self.unit * times))
            .collect()
    }

    fn into_binary(self) -> Binary {
        let row = self.multiples.widened();
        let bits = row.iter().map(|times| !times.is_zero()).collect();
        Binary {
            bits,
            unit: Number::rational(self.unit * row.into_iter().max().unwrap_or_default()),
        }
    }
}

impl Multiples {
    fn narrow(&mut self) {
        if let Self::Big(row) = self
            && let Ok(small) = row.iter().map(u64::try_from).collect()
        {
            *self = Self::Small(small);
        }
    }

    fn widened(&self) -> Vec<Natural> {
        match self {
            Self::Big(row) => row.clone(),
            Self::Small(row) => row.iter().copied().map(Natural::from).collect(),
        }
    }

    fn is_binary(&self) -> bool {
        match self {
            Self::Big(row) => is_binary(row),
            Self::Small(row) => is_binary(row),
        }
    }

    fn work_of_a_step(&self) -> u64 {
        let work = match self {
            Self::Big(row) => row.iter().map(|one| BIG_NUMBER_OVERHEAD + one.bit_len() / 64).sum(),
            Self::Small(row) => row.len(),
        };
        work as u64
    }
}

/// Takes one step, and more up to `most` while the row is not binary.
fn advance<T: Clone + Default + Eq>(
    row: &mut [T],
    most: u64,
    difference: impl Fn(&T, &T) -> T,
) -> u64 {
    for taken in 1..=most {
        step_with(row, &difference);
        if is_binary(row) {
            return taken;
        }
    }
    most
}

fn is_binary<T: Default + Eq>(row: &[T]) -> bool {
    let mut others = row.iter().filter(|&corner| *corner != T::default());
    others.next().is_none_or(|first| others.all(|other| other == first))
}
