//! Text to expressions, and back.

mod expr;
mod literal;

pub(crate) use expr::{Expr, Item, Node};
pub(crate) use literal::Literal;
