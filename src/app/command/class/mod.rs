//! What `worksheet` and `check` do for a class, and the class board.

mod board;
mod marking;
mod setting;

pub(crate) use board::{ClassBoard, Credited};
pub(crate) use marking::CheckOptions;
pub(crate) use setting::ClassOptions;
