//! An exact calculator and solver for the four fours puzzle and its relatives.
//!
//! | to | use |
//! |---|---|
//! | run lines and scripts | [`Interpreter`] |
//! | choose the rules | [`RuleSet`] |
//! | parse, print and evaluate | [`Expression`] |
//! | find best answers | [`Solver`] |
//! | mark an answer | [`mark`] |
//! | play the four numbers game | [`Game`] |
//! | stop long work | [`Budget`] |
//!
//! ```
//! use fours::{Budget, Expression, RuleSet, Solver};
//!
//! let (rules, budget) = (RuleSet::preset("classic")?, Budget::unlimited());
//! let nine = Expression::parse("4/.4_", &rules)?.evaluate(&rules, &budget)?;
//! assert_eq!(nine.to_i64(), Some(9));
//!
//! let outcomes = Solver::new(&rules).solve(0..=100, &budget)?;
//! assert!(outcomes.iter().all(|outcome| outcome.answer().is_some()));
//! # Ok::<(), fours::Diagnostic>(())
//! ```
//!
//! Every type is [`Send`] and [`Sync`]. The wording of messages, and which of two equally good
//! answers a search finds, may change between releases. A message can quote the text that it is
//! about, unescaped.
//!
//! The default feature `cli` is the terminal program. With `default-features = false`, none of its
//! dependencies are built.

// Each front end uses a part of the layers below it, so dead code is judged with both switched on.
#![cfg_attr(not(all(feature = "cli", feature = "web")), allow(dead_code, unused_imports))]

mod api;
#[cfg(feature = "session")]
mod app;
mod calendar;
#[cfg(feature = "cli")]
mod cli;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod invariants;
mod lang;
mod school;
mod solve;
#[cfg(feature = "web")]
mod web;

pub use api::{Best, Expression, Notation, Outcome, Solver, Usage, mark};
/// Only for the `fours` binary, and no part of the API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as run_program;
pub use lang::{
    budget::{Budget, Stop},
    code::SourceLine,
    diagnostic::{Diagnostic, ErrorKind},
    interpreter::{Call, Defined, Event, Interpreter, Judged, Note, Printed, Tally},
    number::Number,
    rules::RuleSet,
};
pub use school::marking::{Mark, Slip, Verdict};
pub use solve::ducci::{End, Game, Rows};
