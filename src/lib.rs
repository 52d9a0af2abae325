//! An exact calculator and solver for the four fours puzzle and its relatives.
#![allow(dead_code, unused_imports)]

mod budget;
mod diagnostic;
mod eval;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod invariants;
mod number;
mod operator;
mod rules;
mod syntax;
mod toml_file;
