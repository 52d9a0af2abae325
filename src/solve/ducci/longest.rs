//! The longest games on a square, found by running short ones backward.
//!
//! Adding a number to every corner, turning and mirroring keep a score, and only a start whose
//! corners rise all the way round lasts more than six steps. So a long game is three gaps p, q, r
//! with p <= r, and its start is 0, p, p+q, p+q+r. Three steps earlier there is just one such start,
//! up to scale: its gaps are r, p+q+r and p+2q+2r, two places along the Tribonacci sequence that
//! begins p, q, r, and they share no new factor. Every long game therefore grows from a seed that
//! lasts seven, eight or nine steps, and only a few seeds can be the best.

use super::{error::GameError, score, tribonacci::Term};
use crate::lang::{
    budget::Budget,
    diagnostic::Diagnostic,
    number::{Natural, Number},
};

const MAX_STEPS: u32 = 100_000;

/// The most steps of a start whose corners do not rise all the way round.
const SHORT: u32 = 6;

/// Each score up to [`SHORT`] has a start with no corner above this.
const SHORT_CORNER: u32 = 3;

/// Each of the three scores has a seed whose gaps add up to 11 or less, and no gap counts more than
/// twice as much as another toward a later term.
const LARGEST_SEED: u32 = 22;

/// A start that lasts exactly `steps`, with the least largest corner that any such start has.
pub(crate) fn lasting(steps: u32) -> Result<Vec<Number>, Diagnostic> {
    if steps > MAX_STEPS {
        return Err(GameError::TooManySteps(MAX_STEPS).into());
    }
    Ok(least(steps).map(Number::rational).into())
}

/// A start with corners in `0..=largest` that no other outlasts.
pub(crate) fn longest(largest: &Natural, budget: &Budget) -> Result<Vec<Number>, Diagnostic> {
    // The second row of a game is a shorter game with no larger corner, so the scores that can be
    // reached have no gaps.
    let (mut reached, mut beyond) = (0, MAX_STEPS + 2);
    while beyond - reached > 1 {
        budget.check()?;
        let steps = reached.midpoint(beyond).min(2 * reached + 1);
        if least(steps).iter().all(|corner| corner <= largest) {
            reached = steps;
        } else {
            beyond = steps;
        }
    }
    lasting(reached)
}

fn least(steps: u32) -> [Natural; 4] {
    let Some(extra) = steps.checked_sub(SHORT + 1) else {
        return least_short(steps).map(Natural::from);
    };
    let (rounds, seed_steps) = (extra / 3, (SHORT + 1 + extra % 3) as usize);
    let largest_corner = Term::at(2 * rounds + 3);
    let seed = seeds()
        .filter(|&[p, q, r]| score([0, p, p + q, p + q + r]) == seed_steps)
        .min_by_key(|&seed| largest_corner.of(seed))
        .unwrap_or_default();
    let mut corners = [Natural::ZERO; 4];
    for (at, gap) in (1..4).zip(Term::at(2 * rounds).onward(seed)) {
        corners[at] = &corners[at - 1] + gap;
    }
    corners
}

fn seeds() -> impl Iterator<Item = [u32; 3]> {
    (0..=LARGEST_SEED).flat_map(|r| {
        (0..=r.min(LARGEST_SEED - r))
            .flat_map(move |p| (0..=LARGEST_SEED - r - p).map(move |q| [p, q, r]))
    })
}

fn least_short(steps: u32) -> [u32; 4] {
    let base = SHORT_CORNER + 1;
    (0..base.pow(4))
        .map(|code| [3, 2, 1, 0].map(|place| code / base.pow(place) % base))
        .filter(|&start| score(start) == steps as usize)
        .min_by_key(|start| start.iter().copied().max())
        .unwrap_or_default()
}
