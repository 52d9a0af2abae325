//! A game that has been played to its end.

use super::{
    binary::Binary,
    check_count,
    endless::Likeness,
    real::{self, Handover},
    whole::Wholes,
};
use crate::lang::{budget::Budget, diagnostic::Diagnostic, number::Number};

/// How a game ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum End {
    /// Every corner is zero.
    Zero,
    /// The same rows come round for ever.
    Cycle,
    /// The same shapes come round for ever, and shrink. It takes an irrational corner.
    Endless,
}

/// A finished four numbers game (a Ducci sequence), with any number of corners.
///
/// Each step turns `a b c d` into `|b-a| |c-b| |d-c| |a-d|`, exactly.
///
/// ```
/// use fours::{Budget, End, Game, Number};
///
/// let square = Game::play([5, 9, 13, 7].map(Number::from), &Budget::unlimited())?;
/// assert_eq!((square.steps(), square.end()), (4, End::Zero));
/// let first: Vec<String> = square.rows().take(1).flatten().map(|n| n.to_string()).collect();
/// assert_eq!(first, ["4", "4", "6", "2"]);
///
/// let triangle = Game::play([7, 10, 22].map(Number::from), &Budget::unlimited())?;
/// assert_eq!((triangle.steps(), triangle.period()), (5, Some(3)));
/// # Ok::<(), fours::Diagnostic>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    /// The start, and the other rows of the first stage. Later rows are worked out on demand.
    pub(super) opening: Vec<Vec<Number>>,
    /// The last row of the opening, if the second stage went on from there.
    pub(super) middle: Option<Wholes>,
    /// `None` for an endless game.
    pub(super) ending: Option<Binary>,
    /// The step that `ending` is the row of.
    pub(super) ending_step: u64,
    steps: u64,
    period: Option<u64>,
    factor: Option<Number>,
}

impl Game {
    /// Plays from `corners`, given in order round the shape.
    ///
    /// # Errors
    ///
    /// If there are fewer than 3 corners or more than 10,000; if `budget` stops the game; or if it
    /// passes a limit: 100,000,000 steps, a few seconds of work, 1,000 steps with an irrational
    /// corner and no shape that recurs, or a period that does not fit in 64 bits.
    pub fn play(
        corners: impl IntoIterator<Item = Number>,
        budget: &Budget,
    ) -> Result<Self, Diagnostic> {
        let start: Vec<Number> = corners.into_iter().take(super::corners::MAX + 1).collect();
        check_count(start.len())?;
        let (opening, handover) = real::play(start, budget)?;
        let mut step = opening.len() as u64 - 1;
        let (middle, ending) = match handover {
            Handover::Endless(Likeness { step: first, factor }) => {
                let (steps, period) = (first as u64, Some(step - first as u64));
                let (middle, ending, factor) = (None, None, Some(factor));
                return Ok(Self {
                    opening,
                    middle,
                    ending,
                    ending_step: step,
                    steps,
                    period,
                    factor,
                });
            }
            Handover::Binary(ending) => (None, ending),
            Handover::Whole(middle) => {
                let ending = middle.clone().play(&mut step, budget)?;
                (Some(middle), ending)
            }
        };
        let (lead, period) = ending.fate(budget)?;
        let (ending, steps) = (Some(ending), step + lead);
        Ok(Self { opening, middle, ending, ending_step: step, steps, period, factor: None })
    }

    /// The corners that the game began with.
    pub fn start(&self) -> &[Number] {
        &self.opening[0]
    }

    /// The score: the number of steps to all zeros, or to the first row that comes round again.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// How the game ends.
    pub fn end(&self) -> End {
        match (self.period, &self.factor) {
            (None, _) => End::Zero,
            (Some(_), None) => End::Cycle,
            (Some(_), Some(_)) => End::Endless,
        }
    }

    /// The number of rows that come round again, for a game that never reaches zero.
    pub fn period(&self) -> Option<u64> {
        self.period
    }

    /// What each period multiplies the corners of an endless game by. It may also turn them.
    pub fn factor(&self) -> Option<&Number> {
        self.factor.as_ref()
    }

    /// The step of the last of [`Self::rows`].
    pub(crate) fn last_step(&self) -> u64 {
        self.steps.saturating_add(self.period.unwrap_or(0))
    }
}
