//! Mark books and class boards.

mod board;
pub(crate) mod mark_book;
mod mark_book_formats;
mod mark_book_page;

#[cfg(feature = "web")]
pub(crate) use mark_book_page::page as mark_book_page;

use super::Renderer;
use crate::app::output::{Failure, class::ClassOutput};

pub(super) fn show(output: ClassOutput<'_>, out: &mut Renderer<'_>) -> Result<(), Failure> {
    match output {
        ClassOutput::MarkBook { book, lists_slips: true } => {
            out.print_table(&mark_book::slip_list(book))
        }
        ClassOutput::MarkBook { book, .. } => mark_book_formats::show(book, out),
        ClassOutput::Board(ways) => board::show(ways, out),
        ClassOutput::Credited { name, target, expr, novelty, solved } => {
            board::show_credit(name, target, expr, novelty, solved, out)
        }
    }
}
