//! Worksheets as data, and the marking of replies to their questions.
//!
//! The same rules, options and seed give the same questions in every release, so that a key can be
//! printed later. Any change to the order in which the dice are thrown breaks that.

mod class_set;
mod drill;
mod example;
mod expressions;
mod instructions;
mod kind;
mod notice;
mod phrase;
mod problem;
mod question;
mod reply;
mod sheet;
mod square;
mod targets;
#[cfg(test)]
mod tests;

pub(crate) use class_set::{ClassSet, SheetOptions};
pub(crate) use example::Example;
pub(crate) use instructions::Instructions;
pub(crate) use kind::{Difficulty, SheetKind};
pub(crate) use notice::Notice;
pub(crate) use phrase::{Fragment, Phrase, Side};
pub(crate) use problem::Problem;
pub(crate) use question::Question;
pub(crate) use sheet::{Recipient, Worksheet};
pub(crate) use square::Square;
