//! Marking: finding the answers on a sheet, judging each, and naming the slip in a wrong one.
//!
//! | module | from | to |
//! |---|---|---|
//! | `line` | one line or cell | the sides between its `=` signs |
//! | `working` | lines that stand together | answers, with their steps joined |
//! | `sheet` | a text, or a workbook's cells | a role for each cell, and the answers |
//! | `value` | a reply that gives a value | that value, if its working is true |
//! | `mark`, `slip` | one answer | its verdict, and its slip |
//! | `class` | sheets | a mark book |

#[cfg(feature = "session")]
pub(crate) mod class;
#[cfg(feature = "session")]
mod line;
mod mark;
#[cfg(feature = "session")]
mod note;
#[cfg(feature = "session")]
mod puzzle;
#[cfg(feature = "session")]
pub(crate) mod sheet;
mod slip;
#[cfg(feature = "session")]
mod target;
#[cfg(all(test, feature = "session"))]
pub(crate) mod testing;
#[cfg(feature = "session")]
mod value;
mod words;
#[cfg(feature = "session")]
mod working;

pub(crate) use mark::mark_answer;
pub use mark::{Mark, Verdict};
pub use slip::Slip;

#[cfg(feature = "session")]
pub(crate) use self::{
    mark::{advised, judge_with_advice},
    puzzle::Puzzle,
    value::{Stated, check_steps, final_value, stated_values},
};
