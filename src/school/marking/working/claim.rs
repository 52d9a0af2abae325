//! One thing that a line claims: that an expression makes a number.

use crate::{
    lang::{
        answer::{Remark, Step},
        number::Rational,
        rules::Stock,
        syntax::Expr,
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
    /// Whether it was joined from several steps.
    pub is_joined: bool,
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
    pub(super) fn rewrite(&mut self, expr: &Expr, puzzle: Puzzle) {
        self.side = Side::whole(&puzzle.print(expr));
        self.notes.retain(|note| !matches!(note, Note::Working(Remark::Joined(_))));
        self.notes.insert(0, Note::Working(Remark::Joined(expr.clone())));
        self.is_joined = true;
    }

    /// Takes over all that is known of `other`, which has become a `step` of this answer.
    pub(super) fn absorb(&mut self, other: Self, step: &Step) {
        let is_flagged =
            |note: &Note| matches!(note, Note::Working(remark) if remark.is_false_step());
        if let Some(fault) = step.fault().filter(|_| !other.notes.iter().any(is_flagged)) {
            self.note(Note::Working(fault));
        }
        // The `16+4` of `4*4 = 16, 16+4` is no second way to make 16.
        if self.result.is_none() && self.target == other.result {
            self.target = None;
        }
        other.notes.into_iter().for_each(|note| self.note(note));
        self.notes.retain(|note| !matches!(note, Note::ListNumber | Note::Between(_)));
        self.tiles = self.tiles.take().or(other.tiles);
    }
}
