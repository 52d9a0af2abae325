//! The language: exact numbers, reading and printing expressions, rule sets and evaluation.

pub(crate) mod answer;
pub(crate) mod budget;
pub(crate) mod diagnostic;
pub(crate) mod eval;
pub(crate) mod number;
pub(crate) mod operator;
pub(crate) mod rules;
pub(crate) mod syntax;
pub(crate) mod toml_file;
