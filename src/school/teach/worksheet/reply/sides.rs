//! Replies that are expressions.

use crate::lang::{
    answer::{Puzzle, chains},
    budget::Budget,
    diagnostic::Diagnostic,
    rules::RuleSet,
    syntax::{Expr, Notation, Reader},
};

/// The expressions between the `=` signs of `reply` that have something to work out. If there are
/// none, a side that could not be read gives the error.
pub(super) fn read(reply: &str, notation: Notation) -> Result<Vec<Expr>, Diagnostic> {
    let (rules, budget) = (&RuleSet::unrestricted(), &Budget::unlimited());
    let reader = Reader { notation, ..Reader::new(rules.dialect()) };
    let (mut sides, mut unread) = (Vec::new(), None);
    for side in chains(reply, Puzzle { rules, reader, budget }).concat() {
        // Blanks in front keep the spans true to the whole reply.
        match reader.expression(&(" ".repeat(side.start) + side.of(reply))) {
            Ok(reading) if reading.expr.literals().count() > 1 => sides.push(reading.expr),
            Err(error) if unread.is_none() => unread = Some(error),
            _ => {}
        }
    }
    unread.filter(|_| sides.is_empty()).map_or(Ok(sides), Err)
}
