//! Tests that drive the real binary, one module for each feature.
#![allow(clippy::unwrap_used)]

mod support;

mod board;
mod board_safety;
mod check;
mod check_files;
mod checkup;
mod class_board;
mod class_files;
mod classes;
mod compat;
mod compat_learning;
mod convert;
mod coverage;
mod diagnostics;
mod ducci;
mod escapes;
mod eval;
mod exact;
mod explain;
mod files;
mod fill;
mod grammar;
mod help;
mod hint;
mod learn;
mod lesson_files;
mod limits;
mod lsp;
mod manual;
mod play;
mod practice;
mod prove;
mod region;
mod repl;
mod rules;
mod school_notation;
mod scripts;
mod search;
mod worksheet;
