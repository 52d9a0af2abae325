//! Worksheets.

use super::Format;
use crate::school::teach::worksheet::Worksheet;

#[derive(Clone, Copy)]
pub(crate) struct WorksheetOutput<'a> {
    /// All of one kind.
    pub sheets: &'a [Worksheet],
    pub rules_name: &'a str,
    /// In place of the kind's own.
    pub title: Option<&'a str>,
    /// Whether a pupil's sheet names its difficulty. A key always does.
    pub shows_difficulty: bool,
    pub part: Part,
    /// A worksheet's usual format is not that of other results.
    pub format: Format,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Part {
    /// The questions, and then the key
    All,
    /// Only the questions
    Questions,
    /// Only the key
    Key,
    /// A blank table of answers for `check` to read, in CSV or Markdown
    Table,
}
