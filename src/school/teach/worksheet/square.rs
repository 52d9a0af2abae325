//! The four numbers game as a question: four corners, and the squares that nest inside them.

use std::{array, fmt, ops::RangeInclusive};

use crate::school::teach::{dice::Dice, skill::Difficulty};

/// Its corners, clockwise from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Square(pub [u32; 4]);

impl Square {
    /// A longer number does not fit in its circle.
    pub const MAX_CORNER: u32 = 999;

    /// The squares inside this one, down to the one of zeros. There is one for each step.
    pub fn inner_squares(self) -> Vec<Self> {
        let next = |square: &Self| (square.0 != [0; 4]).then(|| square.combined(u32::abs_diff));
        std::iter::successors(next(&self), next).collect()
    }

    pub fn steps(self) -> usize {
        self.inner_squares().len()
    }

    /// The most steps that a question takes. Every blank square has room for that many, so that the
    /// drawing does not give the answer away.
    pub fn max_steps(difficulty: Difficulty) -> usize {
        *Self::steps_at(difficulty).end()
    }

    fn steps_at(difficulty: Difficulty) -> RangeInclusive<usize> {
        match difficulty {
            Difficulty::Easy => 3..=4,
            Difficulty::Medium => 3..=5,
            Difficulty::Hard => 4..=6,
        }
    }

    /// The numbers that corners are drawn from, unless the teacher chooses.
    pub(super) fn usual_corners(difficulty: Difficulty) -> Vec<u32> {
        match difficulty {
            Difficulty::Easy => (0..=9).collect(),
            Difficulty::Medium => (0..=20).collect(),
            Difficulty::Hard => (0..=99).collect(),
        }
    }

    /// One try. Most games take four steps, so the length is drawn first, unless `takes_any`.
    pub(super) fn random(
        corners: &[u32],
        difficulty: Difficulty,
        takes_any: bool,
        dice: &mut Dice,
    ) -> Option<Self> {
        const TRIES_FOR_EACH_LENGTH: usize = 40;
        let wanted = *dice.pick(&Vec::from_iter(Self::steps_at(difficulty)))?;
        let allowed = if takes_any { 1..=Self::max_steps(difficulty) } else { wanted..=wanted };
        let draw = |_| Self(array::from_fn(|_| dice.pick(corners).copied().unwrap_or(0)));
        (0..TRIES_FOR_EACH_LENGTH).map(draw).find(|square| allowed.contains(&square.steps()))
    }

    /// Each corner combined with the next.
    pub(super) fn combined(self, combine: fn(u32, u32) -> u32) -> Self {
        Self(array::from_fn(|at| combine(self.0[at], self.0[(at + 1) % 4])))
    }

    /// Whether `corners` are these, read from any corner and in either direction.
    pub(super) fn is_read_as(self, corners: &[u32]) -> bool {
        let reads = |start: usize, stride: usize| {
            (0..4).map(|at| &self.0[(start + stride * at) % 4]).eq(corners)
        };
        (0..4).any(|start| reads(start, 1) || reads(start, 3))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b, c, d] = self.0;
        write!(f, "{a} {b} {c} {d}")
    }
}
