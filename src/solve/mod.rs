//! The solvers: best answers to a puzzle, puzzles with holes, and the four numbers game.

pub(crate) mod ducci;
pub(crate) mod fill;
mod known;
pub(crate) mod parallel;
pub(crate) mod prove;
pub(crate) mod search;
