//! The grammar: tokens to a tree, and to every mistake of structure in them.
//!
//! Each chumsky parser in `infix` returns the subtree that it has read. The grammar recovers from
//! each mistake and reads on, so it accepts any tokens. It looks only a few tokens ahead, so it
//! takes linear time.

mod infix;
mod precedence;
mod problem;
mod recovery;
pub(super) mod statement;

use chumsky::Parser;

use super::{
    error::Mistake,
    expr::Style,
    token::{Token, TokenKind, Tokens},
    tree::{NodeKind, Subtree, Tree, TreeNode},
};

/// A line in one notation. The tree has an error node wherever a value is missing or misspelt.
pub(super) struct Parsed {
    pub tree: Tree,
    /// From the left, without those that only follow from an earlier one.
    pub mistakes: Vec<Mistake>,
}

pub(super) fn infix(text: &str, tokens: Tokens) -> Parsed {
    let Tokens { list, literals, mistakes } = tokens;
    let (root, errors) = match list[..] {
        // The target of a claim is nearly always a lone number, which is a tree as it stands.
        [Token { kind: TokenKind::Whole(literal), span }] => {
            (Some(Subtree::leaf(NodeKind::Number(literal), span)), Vec::new())
        }
        _ => infix::line(&list).parse(&list).into_output_errors(),
    };
    let tree = Tree { root: root.unwrap_or_default(), literals };
    Parsed { tree, mistakes: recovery::mistakes(text, &list, mistakes, errors) }
}

/// RPN is a tree in postfix order already. Whether its stack balances shows when it is lowered.
pub(super) fn rpn(tokens: Tokens) -> Parsed {
    let node = |Token { kind, span }| {
        let kind = match kind {
            TokenKind::Comma => return None,
            TokenKind::Whole(literal) | TokenKind::Decimal(literal) => NodeKind::Number(literal),
            TokenKind::Name => NodeKind::Name,
            TokenKind::Function(_) => NodeKind::Call,
            TokenKind::Operator(operator) => NodeKind::Operator(operator, Style::Sign),
            TokenKind::StackWord(word) => NodeKind::StackWord(word),
            _ => NodeKind::Error,
        };
        Some(TreeNode { kind, span, extent: span })
    };
    let mut root = Subtree::with_capacity(tokens.list.len());
    tokens.list.into_iter().filter_map(node).for_each(|node| root.push(node));
    let mistakes = tokens.mistakes.into_iter().map(|(_, mistake)| mistake).collect();
    Parsed { tree: Tree { root, literals: tokens.literals }, mistakes }
}
