//! The parts of a long game that are worth showing.

use std::ops::RangeInclusive;

use super::Game;

/// A stretch of more steps than this is shown by its two ends.
const LONG: u64 = 40;
pub(crate) const KEPT_AT_EACH_END: u64 = 8;

/// The steps worth showing: the ends of the way to the cycle, and those of the cycle.
pub(crate) fn excerpts(game: &Game) -> Vec<RangeInclusive<u64>> {
    let mut runs = Vec::new();
    let mut from = 0;
    for (first, last) in [(0, game.steps()), (game.steps(), game.last_step())] {
        if last - first > LONG {
            runs.push(from..=first + KEPT_AT_EACH_END - 1);
            from = last - KEPT_AT_EACH_END + 1;
        }
    }
    runs.push(from..=game.last_step());
    runs
}
