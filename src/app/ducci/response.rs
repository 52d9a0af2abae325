//! What `ducci` shows of one game.

use std::ops::RangeInclusive;

use serde::Serialize;

use super::{data, label::Labels, listing};
use crate::{
    app::{
        command::Response,
        output::{Failure, Format, Show},
        render::Renderer,
    },
    lang::number::Number,
    solve::ducci::Game,
};

#[derive(Clone, Copy, Serialize)]
#[serde(into = "data::GameRecord")]
pub(super) struct PlayedGame<'a> {
    pub game: &'a Game,
    /// The stretches of steps to show a person.
    pub steps: &'a [RangeInclusive<u64>],
    pub layout: GameLayout,
    /// Whether a corner was written with a point.
    pub has_decimals: bool,
}

/// The first rows of a game that passed a limit before its end.
pub(super) struct UnfinishedGame<'a> {
    pub rows: &'a [Vec<Number>],
    pub layout: GameLayout,
    pub has_decimals: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum GameLayout {
    /// Numbered rows, or whatever the format asks for.
    Rows,
    Squares,
    /// Only the corners, of every row and in full.
    Plain,
}

impl GameLayout {
    fn is_for_a_person(self, out: &Renderer<'_>) -> bool {
        self == Self::Squares || (self, out.format()) == (Self::Rows, Format::Text)
    }
}

impl Response for PlayedGame<'_> {
    fn text(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        let labels = Labels { decimals: self.has_decimals, unicode: out.style().unicode };
        match self.layout {
            layout if layout.is_for_a_person(out) => listing::print(*self, labels, out),
            GameLayout::Plain => data::print_plain(self.game, labels, out),
            _ => data::print_table(self.game, out),
        }
    }
}

impl Show for UnfinishedGame<'_> {
    fn show(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        // A program would take a part of a game for the whole.
        if !self.layout.is_for_a_person(out) {
            return Ok(());
        }
        let labels = Labels { decimals: self.has_decimals, unicode: out.style().unicode };
        listing::print_head(self.rows, labels, out)
    }
}
