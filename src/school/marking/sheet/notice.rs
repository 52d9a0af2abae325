//! What is said about a sheet as a whole, and why an answer could not be read.

use std::fmt;

use super::split::Split;
use crate::lang::diagnostic::{Diagnostic, excerpt};

/// Something that the teacher should know about how the sheets were read.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Notice {
    /// A calculation that has no verdict, in a line or under a heading.
    Unmarked(String),
    UnmarkedColumn(String),
    KeyColumn(String),
    AnswerKey,
    CrossedOut(String),
    HiddenTab(String),
    TargetsFromHeadings,
    NamesFromColumn(String),
    /// Either column could hold the names.
    TwoNameColumns {
        taken: String,
        other: String,
    },
    NamesAboveColumns,
    NameFromLine(String),
    /// What looks like a name, in the work of a pupil who is named already.
    NotAName(String),
    LongName,
    TwoLayouts {
        taken: &'static str,
        other: &'static str,
    },
    /// What had to be guessed to turn the file's bytes into text.
    Encoding(String),
    /// A pupil's hand-in, which only its assignment can open.
    HandIn,
    /// Two spellings that were taken for one pupil.
    OnePupil(String, String),
    Namesakes(String),
    SecondSubmission(String),
}

/// The option that overrides what a [`Notice`] tells of. Each front end has its own name for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Override {
    Layout,
    NameColumn,
    AnswerColumns,
    Submission,
    Encoding,
    Assignment,
}

impl Notice {
    pub(super) fn two_layouts(taken: Split, other: Split) -> Self {
        let words = |split| match split {
            Split::Lines => "whole lines",
            Split::Tabs => "cells between tabs",
            Split::Semicolons => "cells between semicolons",
            Split::Commas => "cells between commas",
            Split::Bars => "cells between bars",
            Split::Spaces => "cells between spaces",
        };
        Self::TwoLayouts { taken: words(taken), other: words(other) }
    }

    /// Whether an answer may have been lost, so that the marking cannot be called complete.
    pub(super) fn loses_an_answer(&self) -> bool {
        matches!(self, Self::Unmarked(_) | Self::UnmarkedColumn(_) | Self::HandIn)
    }

    /// Whether the teacher must look before the marks can be trusted.
    pub fn is_failure(&self) -> bool {
        self.loses_an_answer() || matches!(self, Self::TwoNameColumns { .. })
    }

    pub fn overridden_by(&self) -> Option<Override> {
        Some(match self {
            Self::TwoLayouts { .. } => Override::Layout,
            Self::NamesFromColumn(_)
            | Self::TwoNameColumns { .. }
            | Self::NamesAboveColumns
            | Self::NameFromLine(_) => Override::NameColumn,
            Self::UnmarkedColumn(_) | Self::KeyColumn(_) => Override::AnswerColumns,
            Self::SecondSubmission(_) => Override::Submission,
            Self::Encoding(_) => Override::Encoding,
            Self::HandIn => Override::Assignment,
            _ => return None,
        })
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let quoted = |text: &str| format!("`{}`", excerpt(text.trim()));
        f.write_str(&match self {
            Self::Unmarked(text) => {
                format!("{} was not marked: it is no `target = answer`", quoted(text))
            }
            Self::UnmarkedColumn(name) => {
                format!("the column {} has a calculation, but was not marked", quoted(name))
            }
            Self::KeyColumn(name) => {
                format!("the column {} was read as no pupil's, and not marked", quoted(name))
            }
            Self::AnswerKey => "the answer key that starts here was not marked".into(),
            Self::CrossedOut(text) => {
                format!("{} was read as crossed out, and not marked", quoted(text))
            }
            Self::HiddenTab(name) => format!("the hidden sheet {} was not marked", quoted(name)),
            Self::TargetsFromHeadings => {
                "the number in each heading was read as a target; `Make 7` leaves no doubt".into()
            }
            Self::NamesFromColumn(name) => {
                format!("the column {} was read as the names of pupils", quoted(name))
            }
            Self::TwoNameColumns { taken, other } => format!(
                "are the pupils' names in {}, as they were read, or in {}?",
                quoted(taken),
                quoted(other)
            ),
            Self::NamesAboveColumns => {
                "the words above these columns were read as the names of pupils".into()
            }
            Self::NameFromLine(name) => format!("{} was read as the name of a pupil", quoted(name)),
            Self::NotAName(text) => format!(
                "{} was read as a heading; `Name:` before it would start another pupil's work",
                quoted(text)
            ),
            Self::LongName => "a name of more than 100 characters was cut short".into(),
            Self::TwoLayouts { taken, other } => {
                format!("this was read as {taken}, but {other} fit as well, and give other answers")
            }
            Self::Encoding(guess) => guess.clone(),
            Self::HandIn => {
                "this is a hand-in, which was not marked: it needs its assignment".into()
            }
            Self::OnePupil(first, second) => {
                format!("{} and {} were taken for one pupil", quoted(first), quoted(second))
            }
            Self::Namesakes(name) => {
                format!("two pupils called {} were told apart by their addresses", quoted(name))
            }
            Self::SecondSubmission(name) => {
                format!(
                    "{} has handed in before, or is another pupil of the same name",
                    quoted(name)
                )
            }
        })
    }
}

/// Why an answer is `unreadable`, where that is known without parsing it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    TooLong,
    NoTarget,
    NotATarget(String),
    NotTiles(String),
    /// It does not fit the tiles further up, and the sheet may have gone on to others.
    OtherTiles,
    /// Its row has more cells than the header, with this between them.
    Overfull(Split),
    OtherCells,
    SavedError,
    SavedDate,
}

impl From<&Refusal> for Diagnostic {
    fn from(refusal: &Refusal) -> Self {
        const AS_TEXT: &str =
            "format the column as text and type the answer again, or start it with ' as in '4/4";
        let (message, help) = match refusal {
            Refusal::TooLong => {
                return Self::limit("a line or cell of a sheet can be at most 4,000 bytes long")
                    .with_help("put each answer on a line of its own");
            }
            Refusal::NoTarget => (
                "this answer does not say which target it makes".into(),
                "put the target first, as in 7 = 44/4 - 4",
            ),
            Refusal::NotATarget(text) => (
                format!("`{}` is not a target", excerpt(text)),
                "the target's cell holds one number, such as 7",
            ),
            Refusal::NotTiles(text) => (
                format!("`{}` is not a list of tiles", excerpt(text)),
                "write whole numbers with spaces between them, such as 3 3 8 8",
            ),
            Refusal::OtherTiles => (
                "it is not clear that this is for the tiles further up".into(),
                "put its tiles in front of it, as in 3 3 8 8: 8/(3-8/3)",
            ),
            Refusal::Overfull(split) => (
                "this row has more cells than the header".into(),
                match split {
                    Split::Bars => r"in a Markdown table, write a bar within a cell as \|",
                    _ => "put an answer that holds a comma or a semicolon in double quotes",
                },
            ),
            Refusal::OtherCells => (
                "this formula takes its numbers from other cells".into(),
                "write the numbers themselves, as in =44/4-4",
            ),
            Refusal::SavedError => (
                "the spreadsheet took this answer for a formula, and saved only its error".into(),
                AS_TEXT,
            ),
            Refusal::SavedDate => {
                ("the spreadsheet turned this answer into a date or a time".into(), AS_TEXT)
            }
        };
        Self::syntax(message).with_help(help)
    }
}
