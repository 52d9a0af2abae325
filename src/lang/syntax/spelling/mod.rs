//! Lexemes to tokens: a pass before the grammar, which differs for each notation.
//!
//! It settles where a number ends, which word is a name, that `**` is one sign, and that `×`, `x`
//! and `times` are one operator. It looks a few lexemes ahead. In infix it also looks back, for
//! the spellings that mean one thing after a value and another before one: `x`, `!`, small digits
//! and the `4/5` of `3 4/5`. Last, `depth` bounds the nesting, since the grammar recurses.
//!
//! It builds nothing: what a minus does, and which operands a sign takes, is for the grammar.

mod comma;
mod compact;
mod cursor;
mod depth;
mod infix;
mod numeral;
mod spaced;

pub(crate) use self::numeral::RECURRING_WORDS;

pub(super) use comma::with_decimal_commas;
pub(super) use compact::compact;
pub(super) use cursor::Cursor;
pub(super) use infix::infix;
pub(super) use spaced::spaced;
