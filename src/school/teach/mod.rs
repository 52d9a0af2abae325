//! Teaching: everything here follows the rule set in force.

pub(crate) mod board;
pub(crate) mod coverage;
pub(crate) mod dice;
pub(crate) mod event;
pub(crate) mod explain;
mod feedback;
pub(crate) mod hint;
pub(crate) mod lesson;
pub(crate) mod play;
mod reply;
mod steps;
pub(crate) mod worksheet;
