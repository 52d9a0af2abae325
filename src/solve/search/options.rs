//! What a caller may choose about a search.

use super::{shape::Ignored, tuning::EFFORTS};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Options {
    /// How wide the bounds are, from 1 to [`Self::MAX_EFFORT`].
    pub effort: u8,
    /// The most digits or tiles to try, where the rules allow any number. `None` leaves it to the
    /// search, which tries [`Self::USUAL_PIECES`] unless the rules need no bound.
    pub max_pieces: Option<usize>,
    /// The longest answer to look for, in characters of compact RPN.
    pub max_length: Option<usize>,
    /// The bytes that tables may take.
    pub memory_limit: usize,
    /// Whether to look for the nearest values to a target that is not made.
    pub nearest: bool,
    /// What does not make two answers different, when they are listed.
    pub ignored: Ignored,
}

impl Options {
    pub const MAX_EFFORT: u8 = EFFORTS.len() as u8;
    pub const USUAL_PIECES: usize = 20;

    pub fn piece_limit(&self) -> usize {
        self.max_pieces.unwrap_or(Self::USUAL_PIECES)
    }

    pub fn merges_answers(&self) -> bool {
        self.ignored != Ignored::Nothing
    }

    /// Whether time is worth less than the last few answers, and the last character of each.
    pub(super) fn is_thorough(&self) -> bool {
        self.effort > Self::default().effort
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            effort: 2,
            max_pieces: None,
            max_length: None,
            memory_limit: 2000 << 20,
            nearest: false,
            ignored: Ignored::IdleChoices,
        }
    }
}
