//! What a round earns.

use super::Round;
use crate::lang::{
    number::{Abs, Rational},
    syntax::Expr,
};

const MADE: usize = 10;
/// For an answer that is as good as the search's.
const BONUS: usize = 2;
const HINT_PRICE: usize = 2;
/// Where the nearest value counts: how far off, and its points, as in Countdown.
const NEAR: [(u8, usize); 2] = [(5, 7), (10, 5)];

pub(crate) const FULL_MARKS: usize = MADE + BONUS;

/// What the player has done in one round. A wrong try costs nothing.
#[derive(Debug, Default)]
pub(crate) struct Effort {
    pub hints: usize,
    least_miss: Option<Rational>,
}

impl Effort {
    /// Notes a try that kept to the rules, but made `value`.
    pub fn miss(&mut self, value: &Rational, round: &Round) {
        let miss = round.rules.nearest.then(|| (value - &round.target).abs());
        self.least_miss = self.least_miss.take().into_iter().chain(miss).min();
    }

    /// The points for ending the round with a right answer, or else with the nearest so far.
    pub fn points(&self, answer: Option<&Expr>, round: &Round) -> usize {
        let is_within = |most: u8| self.least_miss.as_ref().is_some_and(|it| *it <= most.into());
        let earned = match answer {
            Some(answer) if round.is_matched_by(answer) => FULL_MARKS,
            Some(_) => MADE,
            None => NEAR.into_iter().find(|near| is_within(near.0)).map_or(0, |near| near.1),
        };
        earned.saturating_sub(self.hints * HINT_PRICE)
    }

    /// How points are won, for the start of a game.
    pub fn in_words() -> String {
        format!(
            "A right answer scores {MADE}, and {BONUS} more if it is as good as mine. \
             Each hint costs {HINT_PRICE}, and wrong tries are free."
        )
    }
}
