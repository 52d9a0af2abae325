//! Marked answers, and how their sheets were read.

use crate::school::marking::{
    class::{Book, Page, Repeated},
    sheet::Notice,
};

pub(crate) enum CheckOutput<'a> {
    /// What had to be guessed about the sheets, and what was not marked.
    Notices(&'a [Repeated<Notice>]),
    /// The role of every line or cell.
    Reading(&'a [Page]),
    Report {
        book: &'a Book<'a>,
        options: ReportOptions,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ReportOptions {
    pub part: Part,
    /// Whether feedback leaves out the corrected answer, for the pupil to find.
    pub holds_back: bool,
}

/// What is wanted of a report.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Part {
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
