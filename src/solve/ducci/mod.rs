//! The four numbers game, on any polygon: each step replaces the corners by the differences of
//! neighbours.
//!
//! A [`Game`] has three stages, each cheaper than the one before: `real` while a corner is negative
//! or irrational, `whole` until all corners but the zeros are equal, and `binary` from there on.
//! Only the first can go on for ever, which `endless` proves. `longest` and `survey` explore the games on a square.

mod binary;
mod corners;
mod endless;
#[cfg(feature = "session")]
mod excerpt;
mod game;
#[cfg(feature = "session")]
mod longest;
mod real;
mod rows;
#[cfg(feature = "session")]
mod survey;
#[cfg(test)]
mod tests;
#[cfg(feature = "session")]
mod tribonacci;
mod whole;

pub(crate) use corners::check_count;
pub use game::{End, Game};
pub use rows::Rows;

#[cfg(feature = "session")]
pub(crate) use self::{
    corners::Corners,
    endless::endless_square,
    excerpt::{KEPT_AT_EACH_END, excerpts},
    longest::{lasting, longest},
    real::unchecked_rows,
    survey::survey,
    tribonacci::tribonacci_start,
};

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
#[cfg_attr(not(feature = "session"), expect(dead_code))]
fn score(mut row: [u32; 4]) -> usize {
    let mut steps = 0;
    while row != [0; 4] {
        step_with(&mut row, |a, b| a.abs_diff(*b));
        steps += 1;
    }
    steps
}
