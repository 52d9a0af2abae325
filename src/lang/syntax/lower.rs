//! A tree to flat expressions: names and calls are written out, and stack words are carried out.
//!
//! The tree is in postfix order, so one stack machine serves infix and RPN.

use std::mem;

use super::{
    error::{Mistake, SyntaxError},
    expr::{Builder, Enclosure, Expr, Item, Node, NodeSource, Style},
    literal::Literal,
    names::LetFunction,
    scope::{Meaning, Scope},
    stack_word::StackWord,
    tree::{NodeKind, Tree, TreeNode},
};
use crate::lang::{
    diagnostic::{Span, excerpt},
    operator::Operator,
};

/// The most nodes that writing things out may add to those that were typed.
const MAX_ADDED_NODES: usize = 100_000;

/// The most nodes that a line may copy, including those that it drops again.
const MAX_COPIED_NODES: usize = 1_000_000;

/// How many values a message shows of the stack.
const MAX_SHOWN: usize = 6;

pub(super) struct Lowering<'a> {
    text: &'a str,
    scope: Scope<'a>,
    builder: Builder,
    /// The values from earlier lines that this one has not reached yet, from the bottom.
    below: &'a [&'a Expr],
    typed_nodes: usize,
    copied_nodes: usize,
}

impl<'a> Lowering<'a> {
    /// Runs `tree`, as far as any error node, on top of the values `below`.
    pub fn run(
        tree: &Tree,
        text: &'a str,
        scope: Scope<'a>,
        below: &'a [&'a Expr],
    ) -> Result<Self, Mistake> {
        let builder = Builder::with_capacity(tree.nodes().len());
        let mut lowering = Self { text, scope, builder, below, typed_nodes: 0, copied_nodes: 0 };
        for node in tree.nodes().iter().take_while(|node| node.kind != NodeKind::Error) {
            lowering.step(node, tree)?;
        }
        Ok(lowering)
    }

    /// The one value that is left. `line` is blamed if there is none.
    pub fn into_expr(mut self, line: Span) -> Result<Expr, Mistake> {
        let depth = self.builder.depth();
        if depth > 1 {
            let last = self.builder.top(0).map_or(line, |last| last.extent);
            return Err(
                SyntaxError::ValuesLeftOver { depth, stack: self.shown(MAX_SHOWN) }.at(last)
            );
        }
        self.builder.finish().ok_or(SyntaxError::NoValueLeft.at(line))
    }

    /// How many of the earlier values are untouched, and the values that now stand on them.
    pub fn into_stack(mut self) -> (usize, Vec<Expr>) {
        (self.below.len(), self.builder.pop(usize::MAX))
    }

    fn step(&mut self, node: &TreeNode, tree: &Tree) -> Result<(), Mistake> {
        let TreeNode { kind, span, extent } = *node;
        match kind {
            NodeKind::Number(index) => {
                self.push(Item::Literal(tree.literal(index).clone()), span);
            }
            NodeKind::Operator(operator, style) => self.apply(operator, style, span)?,
            NodeKind::Brackets { .. } => {
                self.builder
                    .top(0)
                    .into_iter()
                    .for_each(|inside| inside.enclosure = Enclosure::Brackets);
            }
            NodeKind::Name | NodeKind::Call => match self.scope.meaning(span.of(self.text)) {
                Some(Meaning::Value(value)) => self.push_named(value, span)?,
                Some(Meaning::Function(function)) => self.call(function, node)?,
                Some(Meaning::Parameter(position)) => {
                    // Each call puts its argument in place of this number.
                    let stand_in = self.push(Item::Literal(Literal::new(&[], 0, 0)), span);
                    stand_in.into_iter().for_each(|it| it.origin = NodeSource::Parameter(position));
                }
                None => return Err(SyntaxError::UnknownWord { in_rpn: false }.at(span)),
            },
            NodeKind::StackWord(word) => return self.rearrange(word, span),
            NodeKind::Error => {}
        }
        if let Some(last) = self.builder.top(0) {
            last.extent = last.extent.to(extent);
        }
        Ok(())
    }

    #[inline]
    fn push(&mut self, item: Item, span: Span) -> Option<&mut Node> {
        self.typed_nodes += 1;
        self.builder.push(item, span)
    }

    fn apply(&mut self, operator: Operator, style: Style, span: Span) -> Result<(), Mistake> {
        if self.builder.depth() < operator.arity() {
            self.require(operator.arity(), Some(operator), span)?;
        }
        if style == Style::Layout {
            // The base of a power stands on the line, like any other operand.
            for above in 0..if operator == Operator::Power { 1 } else { 2 } {
                self.builder.top(above).into_iter().for_each(|it| enclose(it, Enclosure::Layout));
            }
        }
        self.push(Item::Operator(operator), span).into_iter().for_each(|node| node.style = style);
        Ok(())
    }

    /// Sees that the word at `span` has `needs` values, and draws on earlier lines if it must.
    fn require(
        &mut self,
        needs: usize,
        operator: Option<Operator>,
        span: Span,
    ) -> Result<(), Mistake> {
        let lacking = needs.saturating_sub(self.builder.depth());
        if lacking == 0 {
            return Ok(());
        }
        let (below, drawn) = self.below.split_at(self.below.len().saturating_sub(lacking));
        let own = self.builder.pop(needs);
        self.below = below;
        drawn.iter().try_for_each(|value| self.push_named(value, span))?;
        own.iter().try_for_each(|value| self.push_copy(value, span).map(drop))?;
        if drawn.len() < lacking {
            return Err(
                SyntaxError::TooFewValues { needs, operator, stack: self.shown(needs) }.at(span)
            );
        }
        Ok(())
    }

    /// Refuses to add `nodes` if that would pass a limit.
    fn reserve(&mut self, nodes: usize, span: Span) -> Result<(), Mistake> {
        self.copied_nodes = self.copied_nodes.saturating_add(nodes);
        if self.builder.node_count().saturating_add(nodes) > self.typed_nodes + MAX_ADDED_NODES {
            return Err(SyntaxError::TooLong.at(span));
        } else if self.copied_nodes > MAX_COPIED_NODES {
            return Err(SyntaxError::TooMuchCopying.at(span));
        }
        Ok(())
    }

    fn push_copy(&mut self, value: &Expr, span: Span) -> Result<&mut [Node], Mistake> {
        self.reserve(value.nodes().len(), span)?;
        Ok(self.builder.push_copy(value))
    }

    /// Pushes a value from elsewhere, all of which now stands at `span`.
    fn push_named(&mut self, value: &Expr, span: Span) -> Result<(), Mistake> {
        for node in self.push_copy(value, span)? {
            (node.span, node.extent) = (span, span);
            enclose(node, Enclosure::Name);
            if matches!(node.origin, NodeSource::Function(_)) {
                node.origin = NodeSource::Line;
            }
        }
        Ok(())
    }

    fn call(&mut self, function: &LetFunction, call: &TreeNode) -> Result<(), Mistake> {
        self.require(function.parameters, None, call.span)?;
        let arguments = self.builder.pop(function.parameters);
        let extent = arguments.iter().fold(call.extent, |all, argument| all.to(argument.span()));
        let size = |node: &Node| match node.origin {
            NodeSource::Parameter(position) => arguments[position].nodes().len(),
            _ => 1,
        };
        // The size is known before anything is copied, so a huge result costs nothing to refuse.
        let nodes = function.body.nodes();
        self.reserve(nodes.iter().map(size).fold(0, usize::saturating_add), call.span)?;
        let mut is_used = vec![false; arguments.len()];
        for node in nodes {
            let copy = match node.origin {
                NodeSource::Parameter(position) => {
                    let copy = self.builder.push_copy(&arguments[position]);
                    // It is the function that spends an argument again, so the rules point there.
                    if mem::replace(&mut is_used[position], true) {
                        copy.iter_mut().for_each(|node| node.span = call.span);
                    }
                    copy.last_mut()
                }
                _ => {
                    let mut pushed = self.builder.push(node.item.clone(), call.span);
                    if let Some(copy) = pushed.as_deref_mut() {
                        copy.extent = extent;
                        copy.style = node.style;
                        copy.origin = node.origin.clone();
                    }
                    pushed
                }
            };
            if let Some(copy) = copy {
                enclose(copy, node.enclosure);
                enclose(copy, Enclosure::Name);
            }
        }
        Ok(())
    }

    fn rearrange(&mut self, word: StackWord, span: Span) -> Result<(), Mistake> {
        self.require(word.takes(), None, span)?;
        let (taken, leaves) = (self.builder.pop(word.takes()), word.leaves());
        for (index, &position) in leaves.iter().enumerate() {
            // A second copy stands where the word does, so that the rules can point at it.
            if leaves[..index].contains(&position) {
                self.push_named(&taken[position], span)?;
            } else {
                self.push_copy(&taken[position], span)?;
            }
        }
        Ok(())
    }

    /// Takes the top `count` values, for a message.
    fn shown(&mut self, count: usize) -> Vec<String> {
        let show = |value: Expr| match self.scope.parameters {
            [] => excerpt(&value.to_string()),
            _ => excerpt(value.span().of(self.text)),
        };
        self.builder.pop(count).into_iter().map(show).collect()
    }
}

fn enclose(node: &mut Node, enclosure: Enclosure) {
    if node.enclosure == Enclosure::None {
        node.enclosure = enclosure;
    }
}
