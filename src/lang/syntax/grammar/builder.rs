//! What the parsers of infix and RPN share: their input, their error type and the growing tree.

use std::vec;

use chumsky::{
    DefaultExpected,
    extra::SimpleState,
    input::{MapExtra, Stream},
    label::LabelError,
    prelude::*,
    util::MaybeRef,
};

use crate::lang::{
    diagnostic::Span,
    syntax::{
        token::{Token, Tokens},
        tree::{NodeKind, TreeNode},
    },
};

/// It owns its tokens, so that one parser can serve every line.
pub(super) type Input = Stream<vec::IntoIter<Token>>;
pub(super) type Extra = extra::Full<GrammarError, SimpleState<TreeBuilder>, ()>;
pub(super) type Context<'a> = MapExtra<'static, 'a, Input, Extra>;
pub(super) type Grammar<Output = Built> = Boxed<'static, 'static, Input, Output, Extra>;

/// The output of a parser whose nodes are in the tree. Chumsky skips the actions of a parser whose
/// output is ignored, so this is always passed on.
#[derive(Clone, Copy)]
pub(super) struct Built;

/// A mistake as the grammar sees it. Tokens are given by their indices, which keeps it small:
/// chumsky makes one for each alternative that it tries.
#[derive(Clone, Copy, Debug)]
pub(super) struct GrammarError {
    /// The token at fault, or the number of tokens for the end of the line.
    pub at: usize,
    pub problem: Problem,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Problem {
    MissingValue,
    MissingOperator,
    Unclosed { open: usize },
    Mismatched { open: usize },
    Unopened,
    StrayComma,
    WrongCount { function: usize },
}

impl Problem {
    pub fn at(self, at: usize) -> GrammarError {
        GrammarError { at, problem: self }
    }
}

impl chumsky::error::Error<'static, Input> for GrammarError {}

impl LabelError<'static, Input, DefaultExpected<'static, Token>> for GrammarError {
    /// A value is the only thing that the grammar requires. It reports every other problem itself.
    fn expected_found<E: IntoIterator<Item = DefaultExpected<'static, Token>>>(
        _: E,
        _: Option<MaybeRef<'static, Token>>,
        span: SimpleSpan,
    ) -> Self {
        Problem::MissingValue.at(span.start)
    }
}

pub(super) struct TreeBuilder {
    pub tokens: Tokens,
    pub nodes: Vec<TreeNode>,
}

impl TreeBuilder {
    pub fn new(tokens: Tokens) -> Self {
        Self { nodes: Vec::with_capacity(tokens.list.len()), tokens }
    }
}

/// Adds a node for all the tokens that the calling parser has read.
#[inline]
pub(super) fn build(kind: NodeKind, span: Span, context: &mut Context<'_>) -> Built {
    let read = context.span().into_range();
    let builder = &mut context.state().0;
    let read = &builder.tokens.list[read];
    let extent =
        [read.first(), read.last()].into_iter().flatten().fold(span, |all, end| all.to(end.span));
    builder.nodes.push(TreeNode { kind, span, extent });
    Built
}
