//! The third stage's data: one role for each cell, and the blocks of cells that may hold answers.

use std::{fmt, sync::Arc};

use super::{
    cell::Cell,
    heading::ColumnQuestion,
    notice::{Notice, Refusal},
    sent::Sent,
};
use crate::{lang::rules::Stock, school::marking::note::Note};

/// What a line or cell was taken for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Answer,
    /// A step of an answer, or the same answer in another form.
    Working,
    Name,
    /// A target, or the tiles to make it from.
    Target,
    Heading,
    Remark,
    /// A pupil's answers as one word, which only their assignment can open.
    HandIn,
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Answer => "answer",
            Self::Working => "working",
            Self::Name => "name",
            Self::Target => "target",
            Self::Heading => "heading",
            Self::Remark => "remark",
            Self::HandIn => "hand-in",
        })
    }
}

/// A cell, with its role.
#[derive(Clone, Debug)]
pub(crate) struct CellRole {
    pub line: usize,
    /// Whether it is one of several in its row.
    pub is_in_row: bool,
    pub cell: Cell,
    pub role: Role,
    /// Whether any calculation in it is accounted for: it is a key, feedback, a rule or a fraction to make.
    pub(super) is_explained: bool,
}

/// Whose an answer is, as the sheet gives it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Author {
    pub name: Option<Arc<str>>,
    /// An email address, or a pupil's number.
    pub address: Option<Arc<str>>,
    /// Whether the name stood alone, and might be a title.
    pub is_guess: bool,
}

/// Who was set the target that an answer is for, as far as the sheet shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum SetFor {
    #[default]
    Unknown,
    Class,
    Pupil,
}

/// Cells that are read together, since one may hold a step of the next.
#[derive(Clone, Debug, Default)]
pub(super) struct Block {
    pub line: usize,
    /// Indices into the roles, each with the byte at which its answers start. None for a blank.
    pub cells: Vec<(usize, usize)>,
    /// The text, where it is that of several cells.
    pub joined: Option<Arc<str>>,
    pub author: Author,
    pub question: Option<ColumnQuestion>,
    pub tiles: Option<Arc<Stock>>,
    /// The line at which the work under its tiles broke off. What follows may have other tiles.
    pub break_at: Option<usize>,
    pub is_in_table: bool,
    pub set_for: SetFor,
    /// The number of its question, if its heading gives that and no target.
    pub number: Option<usize>,
    pub submission: Sent,
    pub refusal: Option<Refusal>,
    pub notes: Vec<Note>,
}

/// A line or cell with a hand-in among its words.
#[derive(Clone, Debug)]
pub(crate) struct HandIn {
    pub line: usize,
    pub author: Author,
    pub submission: Sent,
    /// The whole line or cell, and any lines that the code was wrapped on to.
    pub text: Arc<str>,
}

#[derive(Default)]
pub(super) struct Roles {
    /// Every cell, from the top left. Those in blocks are remarks until they are read.
    pub cells: Vec<CellRole>,
    pub blocks: Vec<Block>,
    pub notices: Vec<(usize, Notice)>,
    pub hand_ins: Vec<HandIn>,
}

impl Author {
    pub(super) fn named(name: Option<Arc<str>>) -> Self {
        Self { name, ..Self::default() }
    }
}

impl Roles {
    /// Gives `role` to the cells from `first` on, which accounts for any calculations in them.
    pub fn give(&mut self, first: usize, role: Role) {
        for cell in &mut self.cells[first..] {
            (cell.role, cell.is_explained) = (role, true);
        }
    }

    /// A name is repeated for every answer, so a very long one is cut. `None` if it is empty.
    pub fn name(&mut self, line: usize, name: &str) -> Option<Arc<str>> {
        let kept = shortened(name);
        self.notices.extend((kept.len() < name.len()).then_some((line, Notice::LongName)));
        (!name.is_empty()).then(|| kept.into())
    }
}

pub(super) fn shortened(name: &str) -> &str {
    const MAX_CHARACTERS: usize = 100;
    name.char_indices().nth(MAX_CHARACTERS).map_or(name, |(end, _)| &name[..end])
}
