//! The four numbers game.

use std::ops::RangeInclusive;

use crate::{
    lang::{diagnostic::Diagnostic, number::Number},
    solve::ducci::Game,
};

pub(crate) enum DucciOutput<'a> {
    Game(PlayedGame<'a>),
    /// The first rows of a game that passed a limit before its end.
    Unfinished {
        rows: &'a [Vec<Number>],
        layout: Layout,
        has_decimals: bool,
    },
    /// Games by the index of their Tribonacci start. Each is played as it is taken.
    Tribonacci(&'a mut dyn Iterator<Item = Result<(u32, Game), Diagnostic>>),
    /// How many games with corners up to `largest` take each number of steps.
    Survey {
        largest: u32,
        counts: &'a [u64],
    },
}

#[derive(Clone, Copy)]
pub(crate) struct PlayedGame<'a> {
    pub game: &'a Game,
    /// The stretches of steps to show a person.
    pub steps: &'a [RangeInclusive<u64>],
    pub layout: Layout,
    /// Whether a corner was written with a point.
    pub has_decimals: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    /// Numbered rows, or whatever the format asks for.
    Rows,
    Squares,
    /// Only the corners, of every row and in full.
    Plain,
}
