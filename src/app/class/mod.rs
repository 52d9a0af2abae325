//! A teacher's classes: setting work, marking it, the mark book and the class board.
//!
//! A class is a folder with a list of pupils and some assignments. In the shell the teacher chooses
//! the folder; the page keeps one for each class. Both set work through [`setting`] and mark it
//! through [`marking`], so they cannot disagree.

pub(super) mod board;
pub(super) mod markbook;
pub(super) mod marking;
#[cfg(any(test, feature = "web"))]
pub(crate) mod page;
pub(super) mod setting;
mod store;
mod wording;

pub(crate) use board::Credited;
