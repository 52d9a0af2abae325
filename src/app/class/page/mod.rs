//! The teacher's screens, a pupil's homework, and the class board.
//!
//! In every call, `class` is the name of a class, and `file` that of one of its assignments.

mod board;
mod classes;
mod diagnosis;
mod error;
mod folder;
mod give_out;
mod homework;
mod mark_book;
mod marking;
mod phrase;
mod projector;
mod pupil;
mod reading;
mod setting;
#[cfg(test)]
mod tests;
mod ticking;
mod transfer;

pub(crate) use board::{ChangeClassBoard, CreditAnswer, ShowClassBoard};
pub(crate) use classes::{
    ChangeClass, Classes, Erase, NewClass, ReadRoster, RosterText, ShowClass,
};
pub(crate) use diagnosis::{SetNextWork, ShowDiagnosis};
pub(crate) use give_out::{HomeworkLinks, PackHomework, PrintHomework, QrCode};
pub(crate) use homework::{ChangeHomework, ShowHomework, ShowPupilWork};
pub(crate) use mark_book::{PrintMarkBook, ShowMarkBook};
pub(crate) use marking::{MarkWork, PrintReport};
pub(crate) use projector::{DrawStarter, ImpossibleTargets, LockedSigns};
pub(crate) use pupil::{HandInWork, HomeworkHints, MarkReply, OpenHandout, OpenSheet};
pub(crate) use setting::{ListWorkChoices, PreviewSheet, SetHomework};
pub(crate) use ticking::{ShowTicks, TickAnswers};
pub(crate) use transfer::{ExportClass, ImportClass, merge};
