//! What a line editor shows while a line is typed.

use crate::lang::{diagnostic::Span, eval::Evaluation};

/// What could finish the word before the cursor.
pub(crate) struct Completions {
    /// Where the word to be replaced begins.
    pub start: usize,
    pub words: Vec<String>,
    /// Whether a file name will do, if no word does.
    pub takes_files: bool,
}

/// A part of the text that has a colour. They come in order, and never overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Highlight {
    pub span: Span,
    pub class: TokenClass,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TokenClass {
    Command,
    Number,
    Operator,
    Comment,
    /// The bracket at the cursor, or its partner.
    MatchedBracket,
    /// An unknown sign, or a bracket that closes nothing.
    Invalid,
}

/// The value of the line so far.
pub(crate) struct Preview {
    pub result: Evaluation,
    /// How many digits or tiles it spends.
    pub spent: usize,
    pub breaks_rules: bool,
}
