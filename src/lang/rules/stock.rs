//! What a puzzle gives the player to spend.

use serde::{Deserialize, Serialize};

use super::{error::RulesError, targets::list_items};
use crate::lang::{
    diagnostic::{Diagnostic, counted},
    number::{Rational, UnsignedAbs},
    syntax::Expr,
};

/// How many of its digits or tiles an answer spends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "session", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Usage {
    /// Some or all of them, each at most once
    AtMost,
    /// All of them, each once
    Exactly,
    /// Each as often as it likes
    Any,
}

/// Whether an answer may rearrange its digits or tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "session", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Order {
    /// They stay in the order given
    Kept,
    /// They may stand in any order
    Any,
}

/// The pieces that answers are made of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Stock {
    /// Values from 0 to 9, in the order given. Never empty.
    Digits(Vec<u8>),
    /// Whole numbers, which never join and take no point. Never empty.
    Tiles(Vec<u64>),
    /// The digits of whichever number is being made.
    Target,
    Anything,
}

impl Stock {
    pub const MAX_PIECES: usize = 64;

    pub fn of_digits(text: &str) -> Result<Self, Diagnostic> {
        if !text.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(RulesError::NotDigits(text).into());
        }
        Self::check_count(text.len(), "digits")?;
        Ok(Self::Digits(text.bytes().map(|byte| byte - b'0').collect()))
    }

    /// The digits of a whole number, without its sign.
    pub fn of_number(number: &Rational) -> Result<Self, Diagnostic> {
        if !number.is_int() {
            return Err(RulesError::NoOwnDigits(number).into());
        }
        Self::of_digits(&number.numerator().unsigned_abs().to_string())
    }

    pub fn of_fours(count: usize) -> Result<Self, Diagnostic> {
        Self::check_count(count, "fours")?;
        Ok(Self::Digits(vec![4; count]))
    }

    pub fn of_tiles(tiles: &[u64]) -> Result<Self, Diagnostic> {
        Self::check_count(tiles.len(), "tiles")?;
        Ok(Self::Tiles(tiles.to_vec()))
    }

    /// Reads `25,50,3`, `3 3 8 8` or the cards `A,2,Q,Q`.
    pub fn parse_tiles(list: &str) -> Result<Self, Diagnostic> {
        let read = |tile: &String| match tile.as_str() {
            "A" | "a" => Ok(1),
            "J" | "j" => Ok(11),
            "Q" | "q" => Ok(12),
            "K" | "k" => Ok(13),
            _ => tile.parse().map_err(|_| Diagnostic::from(RulesError::NotTile(tile))),
        };
        let words = list_items(list)?;
        let tiles: Vec<u64> =
            words.iter().filter(|word| !word.is_empty()).map(read).collect::<Result<_, _>>()?;
        Self::of_tiles(&tiles)
    }

    fn check_count(count: usize, pieces: &'static str) -> Result<(), Diagnostic> {
        if (1..=Self::MAX_PIECES).contains(&count) {
            return Ok(());
        }
        Err(RulesError::PieceCount { count, pieces }.into())
    }

    /// Each digit or tile, in the order given.
    pub fn pieces(&self) -> Vec<u64> {
        match self {
            Self::Digits(digits) => digits.iter().copied().map(u64::from).collect(),
            Self::Tiles(tiles) => tiles.clone(),
            Self::Target | Self::Anything => Vec::new(),
        }
    }

    /// How many digits, or tiles, `expr` spends.
    pub fn spent_by(&self, expr: &Expr) -> usize {
        match self {
            Self::Tiles(_) => expr.literals().count(),
            _ => expr.literals().map(|(literal, _)| literal.digits().len()).sum(),
        }
    }

    /// What one piece is called: "four", "digit" or "tile".
    pub fn noun(&self) -> &'static str {
        match self {
            Self::Digits(digits) if digits.iter().all(|&digit| digit == 4) => "four",
            Self::Tiles(_) => "tile",
            _ => "digit",
        }
    }

    /// "3 fours", "1 tile".
    pub fn counted(&self, count: usize) -> String {
        counted(count, self.noun())
    }
}
