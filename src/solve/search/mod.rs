//! Finding the best expression for each of some targets, under any rule set.
//!
//! `value` is a small exact number type. `engine` searches the expressions of one number of pieces
//! within one set of bounds. `plan` lists the stages that a rule set calls for, and `runner` runs
//! them. `solver` draws the verdicts, and has `verify` pass every answer through the evaluator.
//! `whole` and `growth` are quicker, complete searches for two kinds of rules, and `closest` gets
//! near numbers such as π. docs/search.md explains the method.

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
pub(crate) use report::{Answer, Neighbour, Outcome, Report};
pub(crate) use shape::{Ignored, Shape};
pub(crate) use solver::Solver;
