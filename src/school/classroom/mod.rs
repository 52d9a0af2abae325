//! A class of pupils, from the list of their names to the mark book.
//!
//! A [`Roster`] is a list of names as a teacher wrote it. A [`Class`] follows that list as it
//! changes, and gives each [`Pupil`] a lasting id. An [`Assignment`] gives each pupil their
//! questions by a [`Plan`], and later keeps all their [`Work`]. Pupils get a [`Handout`], which has no
//! key and no names, and give back a hand-in code, which has no marks. What comes back is sorted
//! into [`Papers`] and given [`Marks`]. A [`MarkBook`] sets several assignments side by side.
//!
//! Each module uses only those that stand above it here.

mod error;

mod names;

mod pupil;

mod name_index;

mod roster;

mod class;

mod plan;

mod work;

mod assignment;

mod handout;

mod hints;

mod papers;

mod marker;

mod marks;

mod mark_book;

mod follow_up;

mod board;

mod starter;

pub(crate) use assignment::{Assignment, PupilSheet, Support};
pub(crate) use board::{ClassBoard, Find, Novelty, OpenClassBoard};
pub(crate) use class::{Class, Export, ListChange};
pub(crate) use follow_up::{ClassDiagnosis, PupilDiagnosis};
pub(crate) use handout::Handout;
pub(crate) use hints::hints;
pub(crate) use mark_book::{MarkBook, MarkBookRow, SlipCounts};
pub(crate) use marks::{MarkChange, Marks, Tick, feedback_on};
pub(crate) use names::name_key;
pub(crate) use papers::{NameChoice, Papers, Unmatched};
pub(crate) use plan::{GroupLevel, MAX_QUESTIONS, Plan};
pub(crate) use pupil::{Pupil, PupilId};
pub(crate) use roster::Roster;
pub(crate) use starter::{Starter, StarterChoice};
pub(crate) use work::MarkedAnswer;
