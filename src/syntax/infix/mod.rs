//! Infix, in two passes.
//!
//! The scan settles spellings and finds every mistake, in linear time. The grammar then gives the
//! tokens their precedence. It sees only sound input of bounded depth, so it never backtracks and
//! cannot overflow the stack.

mod grammar;
mod mistake;
mod nesting;
mod scan;

use super::{Expr, Literal, Notation, Reading, cursor::Cursor};
use crate::{
    diagnostic::{Diagnostic, Span},
    operator::Operator,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Token {
    /// An index into the line's values.
    Value(usize),
    Binary(Operator),
    Negate,
    Postfix(Operator),
    /// Takes its operands in brackets, or one without: `root(4,4)`, `√4`.
    Function(Operator),
    /// Takes two operands side by side: `\frac{4}{4}`, `⁴√4`.
    Pair(Operator),
    /// Comes before a bracket that holds a superscript.
    Raised,
    Open,
    Close,
    Comma,
}

enum Value<'a> {
    Literal(Literal),
    Named(&'a Expr),
}

pub(super) fn parse(cursor: Cursor<'_>, line: Span) -> Result<Reading, Diagnostic> {
    let scanned = scan::scan(cursor)?;
    let expr = grammar::parse(&scanned.tokens, &scanned.values)
        .ok_or_else(|| Diagnostic::syntax("this cannot be read as infix").at(line, "here"))?;
    Ok(Reading { expr, notation: Notation::Infix, notes: scanned.notes })
}
