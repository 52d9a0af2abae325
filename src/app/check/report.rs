//! The marked answers, in the form that was asked for.

use super::{feedback, html, tables, terminal};
use crate::{
    app::{
        command::Response,
        output::{Failure, Format},
        render::Renderer,
    },
    school::marking::class::Book,
};

pub(super) struct Report<'a> {
    pub book: &'a Book<'a>,
    pub part: ReportPart,
    /// Whether feedback gives the corrected answer, or leaves it for the pupil to find.
    pub corrects: bool,
}

/// What is wanted of a report.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum ReportPart {
    /// The scores, and then a line for each wrong answer.
    #[default]
    Summary,
    /// The scores, and then each wrong answer with its whole diagnostic.
    Details,
    /// A row for every answer.
    Answers,
    /// Only each pupil's feedback, to print and cut out.
    Feedback,
}

impl Response for Report<'_> {
    fn text(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        let Self { book, part, corrects } = *self;
        match (out.format(), part) {
            (_, ReportPart::Feedback) => {
                out.print_verbatim(&feedback::feedback_page(book, corrects))
            }
            (_, ReportPart::Answers) => {
                out.print_table(&tables::answers(book, book.attempts(), corrects))
            }
            (Format::Text, _) => terminal::print(self, out),
            (Format::Csv, _) => out.print_table(&tables::mark_book(book)?),
            (Format::Html, _) => out.print_verbatim(&html::report(book, corrects)?),
            _ => {
                if book.faults().next().is_some() {
                    out.print_table(&tables::answers(book, book.faults(), corrects))?;
                    out.print_verbatim("")?;
                }
                out.print_table(&tables::scores(book))
            }
        }
    }
}
