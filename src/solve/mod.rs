//! The solvers: best answers to a puzzle, and the four numbers game.

pub(crate) mod ducci;
pub(crate) mod search;
