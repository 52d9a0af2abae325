//! Sequences in which each term is the sum of the three before it.

use crate::lang::number::{Natural, Number};

/// What one term of any such sequence is, as multiples of its first three.
#[derive(Clone, Debug)]
pub(super) struct Term([Natural; 3]);

impl Term {
    /// These are the coefficients of x^index modulo x^3 - x^2 - x - 1, so squaring finds them.
    pub fn at(index: u32) -> Self {
        let first = Self([Natural::ONE, Natural::ZERO, Natural::ZERO]);
        (0..u32::BITS - index.leading_zeros()).rev().fold(first, |half, bit| {
            let even = half.squared();
            if index >> bit & 1 == 1 { even.next() } else { even }
        })
    }

    pub fn next(&self) -> Self {
        let [a, b, c] = &self.0;
        Self([c.clone(), a + c, b + c])
    }

    /// Its value in the sequence that begins with `seed`.
    pub fn of(&self, seed: [u32; 3]) -> Natural {
        self.0.iter().zip(seed).map(|(multiple, value)| multiple * value).sum()
    }

    /// The values of this term and of those after it.
    pub fn onward(self, seed: [u32; 3]) -> impl Iterator<Item = Natural> {
        std::iter::successors(Some(self), |term| Some(term.next())).map(move |term| term.of(seed))
    }

    fn squared(&self) -> Self {
        let (once, twice) = (self.next(), self.next().next());
        let [a, b, c] = &self.0;
        Self(std::array::from_fn(|at| a * &self.0[at] + b * &once.0[at] + c * &twice.0[at]))
    }
}

/// Four successive terms of 0, 0, 1, 1, 2, 4, 7, 13 ..., whose first is term 0.
pub(crate) fn tribonacci_start(index: u32) -> Vec<Number> {
    Term::at(index).onward([0, 0, 1]).take(4).map(Number::rational).collect()
}
