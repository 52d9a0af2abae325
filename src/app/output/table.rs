//! Rows of typed cells.

use std::borrow::Cow;

use serde::{Serialize, Serializer};

use super::as_string;
use crate::lang::syntax::Expr;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub(crate) enum Cell {
    Empty,
    Text(String),
    /// Anything that is shown as typed, such as RPN or a pupil's answer.
    Code(String),
    /// Real mathematics in LaTeX and HTML, and ASCII infix elsewhere.
    #[serde(serialize_with = "as_string")]
    Expr(Expr),
    /// A value that fours wrote, such as `-4/9`: aligned right, and a string in JSON.
    Value(String),
    /// Aligned right, and a number in JSON.
    Count(usize),
    Truth(bool),
}

impl Cell {
    /// As plain text, with an expression in ASCII.
    pub fn text(&self) -> Cow<'_, str> {
        match self {
            Self::Empty => "".into(),
            Self::Text(text) | Self::Code(text) | Self::Value(text) => text.into(),
            Self::Expr(expr) => expr.to_string().into(),
            Self::Truth(truth) => truth.to_string().into(),
            Self::Count(count) => count.to_string().into(),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Table {
    /// Only a page of HTML shows it.
    pub title: String,
    /// Also the keys in JSON.
    pub headings: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

impl Table {
    pub fn new(title: impl Into<String>, headings: impl IntoIterator<Item: Into<String>>) -> Self {
        let headings = headings.into_iter().map(Into::into).collect();
        Self { title: title.into(), headings, rows: Vec::new() }
    }

    /// A short row is filled with empty cells.
    pub fn push(&mut self, cells: impl IntoIterator<Item = Cell>) {
        let cells = cells.into_iter().chain(std::iter::repeat(Cell::Empty));
        self.rows.push(cells.take(self.headings.len()).collect());
    }
}

/// A list of objects, one for each row.
impl Serialize for Table {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.rows.iter().map(|cells| TableRow(&self.headings, cells)))
    }
}

struct TableRow<'a>(&'a [String], &'a [Cell]);

impl Serialize for TableRow<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map(self.0.iter().zip(self.1))
    }
}
