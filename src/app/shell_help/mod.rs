//! `man` and `completions`: help for the shell, made from the commands' own definitions.

mod completions;
mod man;

pub(super) use completions::Completions;
pub(super) use man::Man;
