//! Teaching: everything here follows the rule set in force.

pub(crate) mod board;
pub(crate) mod dice;
pub(crate) mod explain;
