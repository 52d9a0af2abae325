//! The four numbers game, on any polygon: each step replaces the corners by the differences of
//! neighbours.
//!
//! A [`Game`] has three stages, each cheaper than the one before: `real` while a corner is negative
//! or irrational, `whole` until all corners but the zeros are equal, and `binary` from there on.
//! Only the first can go on for ever, which `endless` proves. `longest` and `survey` explore the games on a square.

mod binary;
mod corners;
mod endless;
mod error;
mod excerpt;
mod game;
mod longest;
mod real;
mod rows;
mod survey;
#[cfg(test)]
mod tests;
mod tribonacci;
mod whole;

pub(crate) use corners::{Corners, check_count};
pub(crate) use endless::{ENDLESS_SQUARE, tribonacci_names};
pub(crate) use excerpt::{KEPT_AT_EACH_END, excerpts};
pub use game::{End, Game};
pub(crate) use longest::{lasting, longest};
pub(crate) use real::unchecked_rows;
pub use rows::Rows;
pub(crate) use survey::survey;
pub(crate) use tribonacci::tribonacci_start;

/// Takes one step in place: each corner is combined with the next one round the shape.
fn step_with<T: Clone>(row: &mut [T], difference: impl Fn(&T, &T) -> T) {
    let Some(first) = row.first().cloned() else { return };
    let last = row.len() - 1;
    for index in 0..last {
        row[index] = difference(&row[index], &row[index + 1]);
    }
    row[last] = difference(&row[last], &first);
}

/// The score of a square of small numbers.
fn score(mut row: [u32; 4]) -> usize {
    let mut steps = 0;
    while row != [0; 4] {
        step_with(&mut row, |a, b| a.abs_diff(*b));
        steps += 1;
    }
    steps
}
