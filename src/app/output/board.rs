//! A player's board, and hints.

use std::collections::BTreeMap;

use crate::{
    lang::{number::Rational, syntax::Expr},
    school::teach::board::{Board, Entered, Standing},
};

pub(crate) enum BoardOutput<'a> {
    /// The player's own answers. `best` has the best that are known, unless the rules allow no search.
    Own {
        player: Option<&'a str>,
        own: &'a Standing,
        given: &'a Standing,
        best: Option<&'a BTreeMap<Rational, Expr>>,
    },
    /// The answers that were given away.
    Given { player: Option<&'a str>, given: &'a Standing },
    /// An answer was offered to the board: by `board --add` if `is_asked`, or else by typing it.
    Entered { target: &'a Rational, expr: &'a Expr, entered: &'a Entered, is_asked: bool },
    /// Hint number `step`. Only a target that `can_be_made` has more than one.
    Hint { target: &'a Rational, step: u8, text: &'a str, can_be_made: bool },
    /// All of the player's boards, each with the name of its file.
    Boards(&'a [(String, Board)]),
}
