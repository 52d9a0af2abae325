//! Teaching: everything here follows the rule set in force.

pub(crate) mod board;
pub(crate) mod coverage;
pub(crate) mod dice;
pub(crate) mod explain;
pub(crate) mod worksheet;
