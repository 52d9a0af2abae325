//! Mark books and class boards.

use std::collections::BTreeMap;

use crate::{
    lang::{number::Rational, syntax::Expr},
    school::classroom::{Find, MarkBook, Novelty},
};

pub(crate) enum ClassOutput<'a> {
    /// With `lists_slips`, a row for each pupil's slips in each assignment is wanted in its place.
    MarkBook { book: &'a MarkBook<'a>, lists_slips: bool },
    /// The ways to each target that has been made.
    Board(&'a BTreeMap<Rational, Vec<Find>>),
    /// A right answer was offered to the class board, which now has `solved` targets.
    Credited {
        name: &'a str,
        target: &'a Rational,
        expr: &'a Expr,
        novelty: &'a Novelty,
        solved: usize,
    },
}
