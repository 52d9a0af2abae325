//! The Solve screen.
//!
//! Stop ends the worker, so a search sends each [`Finding`] to the page as soon as it has it. The
//! page keeps them, and hands them back to have them typeset or exported. An answer is marked on the
//! board as shown by the call that typesets it, and so only if it comes on screen.

mod closest;
mod findings;
mod one_target;
mod solve;
#[cfg(test)]
mod tests;

pub(crate) use closest::FindClosest;
pub(crate) use findings::{ExportFindings, ShowFindings};
pub(crate) use one_target::{ListAllAnswers, ShowOneTarget};
pub(crate) use solve::{CountReach, SolveTargets};

use crate::solve::search::Options;

/// A browser gives a worker less memory than a terminal has.
fn options() -> Options {
    Options { memory_limit: 1000 << 20, ..Options::default() }
}
