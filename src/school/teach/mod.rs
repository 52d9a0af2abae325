//! Teaching: everything here follows the rule set in force.

pub(crate) mod board;
pub(crate) mod challenge;
pub(crate) mod coverage;
pub(crate) mod diagnosis;
pub(crate) mod dialogue;
pub(crate) mod dice;
pub(crate) mod explain;
pub(crate) mod hint;
pub(crate) mod lesson;
pub(crate) mod play;
pub(crate) mod practice;
pub(crate) mod skill;
pub(crate) mod worked;
pub(crate) mod worksheet;
