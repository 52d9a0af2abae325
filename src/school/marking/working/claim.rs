//! One thing that a line claims: that an expression makes a number.

use crate::{
    lang::{
        number::Rational,
        rules::Stock,
        syntax::{Expr, Item},
    },
    school::marking::{line::Side, note::Note, puzzle::Puzzle},
};

#[derive(Clone, Debug, Default)]
pub(crate) struct Claim {
    /// The caller's number for the line that it stands in, or that its last step does.
    pub source: usize,
    pub target: Option<Rational>,
    /// The number after or before its `=`, for which it may stand in another step.
    pub result: Option<Rational>,
    /// The tiles that its own line names.
    pub tiles: Option<Stock>,
    /// Empty for a target that was not attempted.
    pub(in crate::school::marking) side: Side,
    /// Whether the side says that the target cannot be made.
    pub is_impossible: bool,
    /// Whether it is blank, and sets the target of the working below.
    pub sets_target: bool,
    /// How many other steps were joined into it.
    pub steps: usize,
    pub notes: Vec<Note>,
}

impl Claim {
    pub fn is_blank(&self) -> bool {
        self.side.text.is_empty()
    }

    pub fn note(&mut self, note: Note) {
        note.add_to(&mut self.notes);
    }

    /// Puts an expression that was never typed in place of its own.
    pub(super) fn rewrite(&mut self, items: Vec<Item>, puzzle: Puzzle) {
        if let Some(expr) = Expr::from_postfix(items) {
            self.side = Side::whole(&puzzle.print(&expr));
        }
    }
}
