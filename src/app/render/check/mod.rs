//! Marked answers.

mod json;
mod notes;
pub(crate) mod page;
mod reading;
mod tables;
mod terminal;

use super::Renderer;
use crate::{
    app::output::{
        Failure, Format,
        check::{CheckOutput, Part, ReportOptions},
    },
    school::marking::class::Book,
};

pub(super) fn show(output: CheckOutput<'_>, out: &mut Renderer<'_>) -> Result<(), Failure> {
    match output {
        CheckOutput::Notices(notices) => notes::show_notices(notices, out),
        CheckOutput::Reading(pages) => reading::print(pages, out),
        CheckOutput::Report { book, options } => {
            report(book, options, out)?;
            notes::show_notes(book, out)
        }
    }
}

fn report(book: &Book<'_>, options: ReportOptions, out: &mut Renderer<'_>) -> Result<(), Failure> {
    let corrects = !options.holds_back;
    match (out.format(), options.part) {
        (_, Part::Feedback) => out.print_verbatim(&page::feedback(book, corrects)),
        (Format::Json, _) => json::print(book, corrects, out),
        (_, Part::Answers) => out.print_table(&tables::answers(book, book.attempts(), corrects)),
        (Format::Text, _) => terminal::print(book, options, out),
        (Format::Csv, _) => out.print_table(&tables::mark_book(book)?),
        (Format::Html, _) => out.print_verbatim(&page::report(book, corrects)?),
        (Format::Markdown | Format::Latex, _) => {
            if book.faults().next().is_some() {
                out.print_table(&tables::answers(book, book.faults(), corrects))?;
                out.print_verbatim("")?;
            }
            out.print_table(&tables::scores(book))
        }
    }
}
