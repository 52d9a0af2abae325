//! Seeded chance, which is the same on every platform.

use rand_pcg::{
    Pcg64Mcg,
    rand_core::{Rng, SeedableRng},
};

/// Only 64-bit draws are made, so the width of `usize` changes nothing.
#[derive(Clone, Debug)]
pub(crate) struct Dice(Pcg64Mcg);

impl Dice {
    pub fn seeded(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed))
    }

    /// A number from 0 up to `bound`, which is left out; 0 if `bound` is.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> u64::BITS) as usize
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The page and the terminal must deal the same game from one seed.
    #[test]
    fn a_seed_always_gives_the_same_order() {
        let mut items = [0, 1, 2, 3, 4, 5, 6, 7];
        Dice::seeded(4).shuffle(&mut items);
        assert_eq!(items, [6, 0, 2, 5, 1, 3, 4, 7]);
    }
}
