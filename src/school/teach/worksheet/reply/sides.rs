//! Replies that are expressions.

use crate::lang::{
    diagnostic::Diagnostic,
    rules::RuleSet,
    syntax::{Expr, Notation, Reader},
};

/// The expressions between the `=` signs of `reply` that have something to work out. If there are
/// none, a side that could not be read gives the error.
pub(super) fn read(reply: &str, notation: Notation) -> Result<Vec<Expr>, Diagnostic> {
    let reader = Reader { notation, ..Reader::new(RuleSet::unrestricted().dialect()) };
    let (mut sides, mut unread, mut start) = (Vec::new(), None, 0);
    for side in reply.split('=') {
        // Blanks in front keep the spans true to the whole reply.
        match reader.expression(&(" ".repeat(start) + side)) {
            Ok(reading) if reading.expr.literals().count() > 1 => sides.push(reading.expr),
            Err(error) if unread.is_none() && !side.trim().is_empty() => unread = Some(error),
            _ => {}
        }
        start += side.len() + 1;
    }
    unread.filter(|_| sides.is_empty()).map_or(Ok(sides), Err)
}
