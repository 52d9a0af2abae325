//! Lexemes to tokens, for each notation.
//!
//! This pass settles only how things are spelt: where a number ends, which word is a name, and
//! that `×`, `x` and `times` are one operator. For infix it also bounds the depth, since the
//! grammar recurses. Whether the tokens make sense together is for the grammar to say.

mod compact;
mod cursor;
mod depth;
mod infix;
mod numeral;
mod spaced;

#[cfg(feature = "session")]
pub(crate) use self::numeral::RECURRING_WORDS;

pub(super) use compact::compact;
pub(super) use cursor::Cursor;
pub(super) use infix::infix;
pub(super) use spaced::spaced;
