//! Worksheets as data, and the marking of replies to their questions.
//!
//! The same options and seed give the same questions within one release. An assignment stores its
//! questions, so it does not depend on that.

mod class_set;
mod correction;
mod drill;
mod error;
mod example;
mod holes;
mod instructions;
mod kind;
mod mistake;
mod notice;
mod phrase;
mod problem;
mod question;
mod replacement;
mod reply;
mod sheet;
mod square;
mod targets;
#[cfg(test)]
mod tests;

pub(crate) use class_set::{ClassSet, SheetOptions};
pub(crate) use correction::Correction;
pub(crate) use drill::QUESTIONS_NEEDED;
pub(crate) use example::Example;
pub(crate) use instructions::Instructions;
pub(crate) use kind::SheetKind;
pub(crate) use notice::Notice;
pub(crate) use phrase::{Fragment, Phrase, Side};
pub(crate) use problem::Problem;
pub(crate) use question::Question;
pub(crate) use replacement::Replacement;
pub(crate) use sheet::{Recipient, Worksheet};
pub(crate) use square::Square;

pub(crate) use super::skill::Difficulty;
