//! The one reader of answers: an expression, a claim such as `7 = 44/4 - 4`, or working in steps.
//!
//! Take `3×5 = 15, 9×1 = 9, 15+9` with the cards 1, 3, 5 and 9.
//!
//! | module | does | gives |
//! |---|---|---|
//! | `split` | cuts a line at `=`, and between equations | the chains `3×5 = 15`, `9×1 = 9` and `15+9` |
//! | `chain` | tells a chain's result from its expression | `3×5` makes 15, and `9×1` makes 9 |
//! | `matching` | finds which numbers are cards and which are results | `3×5 + 9×1` |
//! | `working` | does all three for a typed text | an [`Answer`] |
//!
//! An answer sheet has titles, labels and remarks as well. Its reader rubs those out, and then
//! calls the first three itself.

mod chain;
mod matching;
pub(crate) mod number;
mod puzzle;
mod remark;
mod split;
#[cfg(test)]
mod tests;
mod working;

pub(crate) use chain::{Chain, Equation, Known};
pub(crate) use matching::{Fit, MAX_STEPS, Step, join};
pub(crate) use puzzle::Puzzle;
pub(crate) use remark::Remark;
pub(crate) use split::{CONNECTIVES, Lexed, chains};
pub(crate) use working::{Answer, Working};
