//! How many games on a square have each score.
//!
//! A score depends only on the three gaps between the sorted corners, and on which corner faces the
//! smallest. So about N^3/4 games stand for all (N+1)^4.

use std::sync::atomic::{AtomicU64, Ordering};

use super::{error::GameError, score};
use crate::{
    lang::{
        budget::{Budget, Stop},
        diagnostic::Diagnostic,
    },
    solve::parallel,
};

const LARGEST_CORNER: u32 = 5000;

/// More than any start within that limit scores.
const SCORES: usize = 32;

/// The three ways to put four numbers round a square, up to turning and mirroring.
const ARRANGEMENTS: u64 = 3;

/// For each score from 0, the number of starts with corners in `0..=largest`.
pub(crate) fn survey(largest: u32, budget: &Budget) -> Result<Vec<u64>, Diagnostic> {
    if largest > LARGEST_CORNER {
        return Err(GameError::SurveyTooLarge(LARGEST_CORNER).into());
    }
    let work = |range: u32| u64::from(range).pow(2);
    let (done, total) = (AtomicU64::new(0), (1..=largest).map(work).sum());
    let of_each_range = parallel::try_map(1..=largest, 1, |range| {
        budget.check()?;
        let shifts = u64::from(largest - range + 1);
        let counts = count_in_thirds(range).map(|count| count * shifts);
        budget.report("counting games", done.fetch_add(work(range), Ordering::Relaxed), total);
        Ok::<_, Stop>(counts)
    })?;
    let thirds: [u64; SCORES] =
        std::array::from_fn(|steps| of_each_range.iter().map(|counts| counts[steps]).sum());

    let mut counts = thirds.map(|count| count / ARRANGEMENTS).to_vec();
    // The starts whose corners are all equal.
    counts[0] += 1;
    counts[1] += u64::from(largest);
    while counts.pop_if(|count| *count == 0).is_some() {}
    Ok(counts)
}

/// Three times the number of starts of each score whose corners run from 0 to `range`.
fn count_in_thirds(range: u32) -> [u64; SCORES] {
    let mut counts = [0; SCORES];
    for low in 0..=range / 2 {
        for high in low..=range - low {
            // Taking each corner from `range` keeps the score, and swaps the outer gaps.
            let reflections = if low + high == range { 1 } else { 2 };
            let orders = match (low == 0, low == high, high == range) {
                (false, false, false) => 24,
                (true, true, _) | (_, true, true) => 4,
                (true, false, true) => 6,
                _ => 12,
            };
            for start in [[0, low, high, range], [0, low, range, high], [0, high, low, range]] {
                counts[score(start)] += orders * reflections;
            }
        }
    }
    counts
}
