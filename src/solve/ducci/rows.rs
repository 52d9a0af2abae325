//! The rows of a game, played again as they are asked for.

use std::iter::FusedIterator;

use super::{Game, binary::Binary, whole::Wholes};
use crate::lang::{
    budget::{Budget, Stop},
    number::Number,
};

/// The rows of a [`Game`], in constant memory. Skipping rows is far quicker than reading them.
#[derive(Clone, Debug)]
pub struct Rows<'a> {
    game: &'a Game,
    /// The step of the last row that was given or skipped.
    step: u64,
    /// Each stage's latest row, with its step.
    middle: Option<(u64, Wholes)>,
    ending: Option<(u64, Binary)>,
}

impl Game {
    /// The rows after the start, up to the zeros or to the first row that is a repeat.
    pub fn rows(&self) -> Rows<'_> {
        Rows::after(0, self)
    }
}

impl<'a> Rows<'a> {
    fn after(step: u64, game: &'a Game) -> Self {
        let middle = game.middle.clone().map(|row| (game.opening.len() as u64 - 1, row));
        Self { game, step, middle, ending: game.ending.clone().map(|row| (game.ending_step, row)) }
    }

    /// The row after `step` steps; 0 is the start. It is quickest to ask in order.
    pub(crate) fn row(&mut self, step: u64, budget: &Budget) -> Result<Vec<Number>, Stop> {
        budget.check()?;
        if step < self.step {
            *self = Self::after(step, self.game);
        }
        self.step = step;
        if let Some(row) = usize::try_from(step).ok().and_then(|step| self.game.opening.get(step)) {
            return Ok(row.clone());
        }
        Ok(match (&mut self.middle, &mut self.ending) {
            (Some((reached, row)), _) if step < self.game.ending_step => {
                while *reached < step {
                    *reached += row.advance(step - *reached);
                    budget.check()?;
                }
                row.numbers()
            }
            // All the rows of an endless game are in its opening.
            (_, None) => Vec::new(),
            (_, Some((reached, row))) => {
                row.advance(step - *reached);
                *reached = step;
                row.numbers()
            }
        })
    }
}

impl Iterator for Rows<'_> {
    type Item = Vec<Number>;

    fn next(&mut self) -> Option<Vec<Number>> {
        self.nth(0)
    }

    fn nth(&mut self, skipped: usize) -> Option<Vec<Number>> {
        self.step = self.step.saturating_add(skipped as u64);
        let step = self.step.checked_add(1).filter(|&step| step <= self.game.last_step())?;
        self.row(step, &Budget::unlimited()).ok()
    }
}

impl FusedIterator for Rows<'_> {}
