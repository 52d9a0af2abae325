//! Finding the best expression for each of some targets, under any rule set.
//!
//! `value` is a small exact number type. `engine` searches the expressions of one number of pieces
//! within one set of bounds. `plan` lists the stages that a rule set calls for, and `runner` runs
//! them. `solver` draws the verdicts, and has `verify` pass every answer through the evaluator.
//! `whole` and `growth` are quicker, complete searches for two kinds of rules, and `closest` gets
//! near numbers such as π.
//!
//! # Bounds
//!
//! Rules with only `+ - * /`, negation and a limited `!` are searched in full at any effort, so long as their steps fit 62 bits.
//! Under other rules each step must fit these limits, where a fraction's bits are those of both its parts.
//!
//! | effort | whole number | fraction | nested square roots | multiples of n! | pairs of values for a table |
//! |---|---|---|---|---|---|
//! | 1 | 26 bits | 20 bits | none | none | 300,000 |
//! | 2 | 62 | 40 | 3 | to 1000!, or 5040! with `--use any` | 4,000,000 |
//! | 3 | 62 | 62 | 4 | to 10000! | 12,000,000 |
//! | 4 | 62 | 124 | 4 | to 10000! | 40,000,000 |
//!
//! From five digits or tiles, the default effort tries narrow bounds first. Wider ones then look only for what is still missing,
//! and are skipped for over 1,001 small targets from a fixed stock in any order. `--effort 3` takes neither short cut. Large puzzles
//! keep their steps positive where a difference can be turned round, which can lose answers with bit operators on negatives.
//!
//! At any effort the search leaves out these, and the `bounds` of a missed target name those that apply:
//!
//! - sums of unlike roots, such as `√2+1`, and irrational exponents and logarithms;
//! - irrational roots other than square roots, most roots of primes above 19, and odd roots of negatives;
//! - numbers past 62 bits, other than multiples of one factorial;
//! - `floor`, `ceil` or a rule file's own operator on top of a very large answer;
//! - decimals in which several digits recur, some orders of six or more digits in one number, and over eight operators in a row on
//!   one value.
//!
//! It refuses rules with more than 15 operators of one value, or with more counts than fit 24 bits; `"0..3"` takes two.

mod bounds;
pub(crate) mod closest;
mod constraints;
mod engine;
mod error;
mod extent;
mod growth;
mod listing;
mod nearest;
mod options;
mod own_digits;
mod plan;
pub(crate) mod puzzles;
mod report;
mod runner;
mod shape;
mod sharing;
mod solver;
#[cfg(test)]
mod tests;
mod tidy;
mod tolerance;
mod tuning;
mod value;
mod verify;
mod whole;
mod widening;

pub(crate) use error::Halt;
pub(crate) use extent::Extent;
pub(crate) use listing::Listing;
pub(crate) use options::Options;
pub(crate) use report::{FoundAnswer, Neighbour, Outcome, Report};
pub(crate) use shape::{Ignored, Shape};
pub(crate) use solver::Solver;
