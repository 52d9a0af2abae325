//! Finding the best expression for each of some targets, under any rule set.
//!
//! `value` is a small exact number type. `engine` searches the expressions of one number of pieces
//! within one set of bounds. `plan` lists the searches that a rule set calls for, and `solver`
//! runs them and has every answer judged by the evaluator. docs/search.md explains the method.

mod bounds;
mod engine;
mod listing;
mod nearest;
mod plan;
mod report;
mod shape;
mod solver;
#[cfg(test)]
mod tests;
mod value;

pub(crate) use bounds::{Bounds, Options};
pub(crate) use listing::Listing;
pub(crate) use report::{Answer, Extent, Halt, Neighbour, Outcome, Report};
pub(crate) use solver::Solver;
