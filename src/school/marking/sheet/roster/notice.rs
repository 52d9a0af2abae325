//! What is said about a roster, and why one is refused.

use std::fmt;

use crate::lang::diagnostic::{Diagnostic, excerpt, listed};

/// Something that was left out, or that no heading explained. Each has the headings or the names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum RosterNotice {
    UnusedColumns(Vec<String>),
    NamesFromColumns(Vec<String>),
    GroupsFromColumn(String),
    NotPupils(Vec<String>),
}

fn quoted(texts: &[String]) -> String {
    let each = Vec::from_iter(texts.iter().map(|text| format!("`{}`", excerpt(text))));
    listed(&each, "and")
}

impl fmt::Display for RosterNotice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnusedColumns(headings) => {
                write!(f, "the list of pupils was read without {}", excerpt(&quoted(headings)))
            }
            Self::NamesFromColumns(headings) => {
                write!(f, "the names were taken from {}", quoted(headings))
            }
            Self::GroupsFromColumn(heading) => {
                write!(f, "the groups were taken from `{}`", excerpt(heading))
            }
            Self::NotPupils(names) => write!(f, "left out, as not a pupil: {}", quoted(names)),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum NameColumnError {
    NoNames,
    NoName {
        line: usize,
    },
    /// The first row, which could be headings or a pupil.
    HeadingOrPupil(String),
    /// The headings or letters of two columns, either of which could have the names.
    TwoNameColumns([String; 2]),
}

impl From<NameColumnError> for Diagnostic {
    fn from(refusal: NameColumnError) -> Self {
        const HEADINGS: &str = "start the list with a row of headings from `name`, `first name`, \
            `last name`, `group`, `email` and `also`";
        let (message, help) = match refusal {
            NameColumnError::NoNames => (
                "the list of pupils has no names".to_owned(),
                "write one name on each line, or use a table with a column headed `name`",
            ),
            NameColumnError::NoName { line } => (
                format!("row {line} of the list of pupils has no name"),
                "fill in the name, or take the row out",
            ),
            NameColumnError::HeadingOrPupil(row) => {
                (format!("is `{}` a pupil, or a heading?", excerpt(&row)), HEADINGS)
            }
            NameColumnError::TwoNameColumns([one, other]) => (
                format!(
                    "are the pupils' names in the column `{}`, in `{}`, or in both?",
                    excerpt(&one),
                    excerpt(&other)
                ),
                HEADINGS,
            ),
        };
        Self::usage(message).with_help(help)
    }
}
