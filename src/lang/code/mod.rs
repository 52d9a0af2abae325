//! Code: the small, conventional language that computes, beside the forgiving answers.
//!
//! A line goes through `token` and `grammar` to a `tree`. `block` gathers lines up to their `end`,
//! `compile` turns them into `instruction`s with every name resolved, and the `machine` runs those
//! on `value`s, with the functions of `builtin`. `error` words all that can go wrong.
//!
//! The machine keeps its calls in a vector, not on Rust's stack. So deep recursion cannot crash it,
//! and it can pause anywhere, for an answer to be judged or a command to be run.

mod block;
mod builtin;
mod compile;
mod error;
mod gauge;
mod globals;
mod grammar;
mod instruction;
mod machine;
mod source;
mod token;
mod tree;
mod value;

pub(crate) use block::Block;
pub(crate) use builtin::{BUILTINS, arity};
pub(crate) use compile::{Mention, MentionKind};
pub(crate) use error::{CodeError, LineError, Outcome};
pub(crate) use gauge::Gauge;
pub(crate) use machine::{Machine, Pause};
pub use source::SourceLine;
pub(crate) use source::{LineKind, holes, leading_word};
pub(crate) use token::{Class, STATEMENT_WORDS, classes, keywords};
pub(crate) use value::{Value, ValueKind};
