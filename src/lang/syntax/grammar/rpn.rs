//! RPN: any row of words. Whether the stack balances shows when the tree is lowered.

use chumsky::prelude::*;

use super::builder::{Built, Context, Grammar, build};
use crate::lang::{
    operator::Operator,
    syntax::{
        expr::Style,
        token::{Token, TokenKind},
        tree::NodeKind,
    },
};

pub(super) fn line() -> Grammar {
    let word = any().map_with(|Token { kind, span }, context: &mut Context<'_>| {
        let node = match kind {
            TokenKind::Comma => return Built,
            TokenKind::Number(literal) => NodeKind::Number(literal),
            TokenKind::Name => NodeKind::Name,
            TokenKind::Function(_) => NodeKind::Call,
            TokenKind::Operator(operator) => NodeKind::Operator(operator, Style::Sign),
            TokenKind::StackWord(word) => NodeKind::StackWord(word),
            _ => NodeKind::Error,
        };
        build(node, span, context)
    });
    let negative = select! { Token { kind: TokenKind::Negate, span } => span }.then(word).map_with(
        |(minus, _), context: &mut Context<'_>| {
            build(NodeKind::Operator(Operator::Negate, Style::Sign), minus, context)
        },
    );
    empty().to(Built).foldl(negative.or(word).repeated(), |_, built| built).boxed()
}
