//! What a command gives, and anything else that a session shows.

use std::fmt::Display;

use serde::{Serialize, Serializer};

use super::{Failure, Table};
use crate::app::{
    command::{Context, Flow},
    render::{Renderer, text::safe_echo},
};

/// What a command gives, or one piece of that.
///
/// Its JSON is what it serialises as: one line for a struct, a line for each item of a list, and
/// nothing for a unit or `None`.
pub(crate) trait Response: Serialize {
    /// Prints every format but JSON.
    fn text(&self, out: &mut Renderer<'_>) -> Result<(), Failure>;

    /// Remarks that follow it in every format.
    fn notes(&self) -> Vec<String> {
        Vec::new()
    }

    /// Runs once a returned response has been shown, and says how the command ends.
    fn end(self, _context: &mut Context<'_>) -> Result<Flow, Failure>
    where
        Self: Sized,
    {
        Ok(Flow::DONE)
    }
}

/// Anything that can be shown: every [`Response`], and words for a person that have no JSON.
pub(crate) trait Show {
    fn show(&self, out: &mut Renderer<'_>) -> Result<(), Failure>;
}

impl<R: Response> Show for R {
    fn show(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        if out.is_json() { out.print_json(self) } else { self.text(out) }?;
        self.notes().iter().try_for_each(|note| out.note(note))
    }
}

/// A response as text, even where an earlier line has asked for JSON.
pub(crate) struct AsText<'a, R>(pub &'a R);

impl<R: Response> Show for AsText<'_, R> {
    fn show(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        self.0.text(out)
    }
}

impl Response for Table {
    fn text(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        out.print_table(self)
    }
}

/// The text of a file, such as a rule file or the manual page. It is the same in every format.
pub(crate) struct Document(pub String);

impl Show for Document {
    fn show(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        out.print_verbatim(&safe_echo(self.0.trim_end()))
    }
}

/// For `#[serde(serialize_with)]`: JSON has exact numbers and expressions as texts.
pub(crate) fn as_string<S: Serializer>(value: &impl Display, to: S) -> Result<S::Ok, S::Error> {
    to.collect_str(value)
}

/// For `#[serde(serialize_with)]`: pairs of a name and a value, in their own order.
pub(crate) fn as_object<S: Serializer>(
    pairs: &[(impl Serialize, impl Serialize)],
    to: S,
) -> Result<S::Ok, S::Error> {
    to.collect_map(pairs.iter().map(|(name, value)| (name, value)))
}
