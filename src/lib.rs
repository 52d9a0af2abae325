//! An exact calculator and solver for the four fours puzzle and its relatives.
#![allow(dead_code, unused_imports)]

mod budget;
mod calendar;
mod diagnostic;
mod eval;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod invariants;
mod marking;
mod number;
mod operator;
mod rules;
mod search;
mod syntax;
mod teach;
mod toml_file;

#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod command;
#[cfg(feature = "cli")]
mod console;
#[cfg(feature = "cli")]
mod interpreter;
#[cfg(feature = "cli")]
mod render;
#[cfg(feature = "cli")]
mod repl;
#[cfg(feature = "cli")]
mod session;
#[cfg(feature = "cli")]
mod storage;

#[cfg(feature = "cli")]
pub use cli::main as run_program;
