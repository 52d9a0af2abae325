//! The grammar, in chumsky: tokens to a tree, and to every mistake of structure in them.
//!
//! It recovers from each mistake and reads on, so it accepts any tokens. It chooses by the next
//! token alone and never backtracks, so it takes linear time, and can add nodes to the tree as it
//! goes.

mod builder;
mod infix;
mod product;
mod recovery;
mod rpn;
pub(super) mod statement;

use builder::{Grammar, TreeBuilder};
use chumsky::{Parser, extra::SimpleState, input::Stream};

use super::{
    error::Mistake,
    token::{Token, TokenKind, Tokens},
    tree::{NodeKind, Tree, TreeNode},
};

/// A line in one notation. The tree has an error node wherever a value is missing or misspelt.
pub(super) struct Parsed {
    pub tree: Tree,
    pub notes: Vec<String>,
    /// From the left, without those that only follow from an earlier one.
    pub mistakes: Vec<Mistake>,
}

thread_local! {
    // Building a parser takes longer than reading a line with it.
    static INFIX: Grammar = infix::line();
    static RPN: Grammar = rpn::line();
}

pub(super) fn infix(text: &str, tokens: Tokens) -> Parsed {
    INFIX.with(|grammar| parse(grammar, text, tokens))
}

/// Both kinds of RPN, which differ only in their spelling.
pub(super) fn rpn(text: &str, tokens: Tokens) -> Parsed {
    RPN.with(|grammar| parse(grammar, text, tokens))
}

fn parse(grammar: &Grammar, text: &str, tokens: Tokens) -> Parsed {
    // The target of a claim is nearly always a lone number, which is a tree as it stands.
    if let [Token { kind: TokenKind::Number(literal), span }] = tokens.list[..] {
        let nodes = vec![TreeNode { kind: NodeKind::Number(literal), span, extent: span }];
        let tree = Tree { nodes, literals: tokens.literals, comment: None };
        return Parsed { tree, notes: tokens.notes, mistakes: Vec::new() };
    }
    let input = Stream::from_iter(tokens.list.clone());
    let mut state = SimpleState(TreeBuilder::new(tokens));
    let errors = grammar.parse_with_state(input, &mut state).into_errors();
    let TreeBuilder { tokens, nodes } = state.0;
    let mistakes = recovery::mistakes(text, &tokens.list, tokens.mistakes, errors);
    Parsed {
        tree: Tree { nodes, literals: tokens.literals, comment: None },
        notes: tokens.notes,
        mistakes,
    }
}
