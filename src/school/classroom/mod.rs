//! A class of pupils, from the list of their names to the mark book.
//!
//! A [`Roster`] lists the pupils. An [`Assignment`] gives each their questions, and later holds
//! their marked [`Work`]. Pupils get a [`Handout`], which has no key and no names, and give back a
//! [`HandIn`], which has no marks. A [`MarkBook`] sets several assignments side by side.

mod assignment;
mod board;
#[cfg(any(test, feature = "web"))]
mod handout;
#[cfg(any(test, feature = "web"))]
mod hints;
mod mark_book;
mod marks;
mod names;
mod papers;
mod roster;

pub(crate) use assignment::{Assignment, PupilSheet};
pub(crate) use board::{ClassBoard, Find, Novelty};
pub(crate) use mark_book::{MarkBook, MarkBookRow, SlipCounts};
pub(crate) use marks::Marks;
pub(crate) use names::name_key;
pub(crate) use papers::{NameChoice, Papers, Unmatched};
pub(crate) use roster::Roster;
#[cfg(feature = "web")]
pub(crate) use {
    assignment::Support, handout::Handout, hints::hints, marks::recorded_entries, roster::Pupil,
};
