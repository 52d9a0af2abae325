//! Marking: finding the answers on a sheet, judging each, and naming the slip in a wrong one.

mod mark;
mod mend;
mod slip;

pub(crate) use mark::mark;
pub use mark::{Mark, Verdict};
pub use slip::Slip;
