//! The one expression type that every notation shares.

use std::collections::HashMap;

use smallvec::SmallVec;

use super::Literal;
use crate::{diagnostic::Span, operator::Operator};

/// A number to push, or an operator to apply.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Item {
    Literal(Literal),
    Operator(Operator),
}

impl Item {
    pub fn operator(&self) -> Option<Operator> {
        match self {
            Self::Literal(_) => None,
            Self::Operator(operator) => Some(*operator),
        }
    }
}

/// An item, and where it was typed.
#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub item: Item,
    /// The literal or the operator's own sign.
    pub span: Span,
    /// The whole part that this node completes, with any brackets around it.
    pub extent: Span,
    /// How many nodes that part has.
    size: usize,
}

/// An expression as a flat vector in postfix order, so that nothing that walks it recurses.
///
/// It is never empty, and every operator has its operands. Two are equal when their items are,
/// wherever they were typed.
#[derive(Clone, Debug)]
pub(crate) struct Expr {
    nodes: Vec<Node>,
}

impl Expr {
    /// An expression that was never typed; `None` unless `items` leave exactly one value.
    pub fn from_postfix(items: impl IntoIterator<Item = Item>) -> Option<Self> {
        let items = items.into_iter();
        let mut builder = Builder::with_capacity(items.size_hint().0);
        for item in items {
            builder.push(item, Span::default())?;
        }
        builder.finish()
    }

    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    pub fn items(&self) -> impl DoubleEndedIterator<Item = &Item> + Clone {
        self.nodes.iter().map(|node| &node.item)
    }

    pub fn literals(&self) -> impl Iterator<Item = (&Literal, Span)> {
        self.nodes.iter().filter_map(|node| match &node.item {
            Item::Literal(literal) => Some((literal, node.span)),
            Item::Operator(_) => None,
        })
    }

    pub fn operators(&self) -> impl Iterator<Item = Operator> {
        self.items().filter_map(Item::operator)
    }

    pub fn operator_at(&self, index: usize) -> Option<Operator> {
        self.nodes[index].item.operator()
    }

    /// Whether the two have the same numbers and operators, in whatever order.
    pub fn has_the_items_of(&self, other: &Self) -> bool {
        let mut surplus: HashMap<&Item, isize> = HashMap::new();
        self.items().for_each(|item| *surplus.entry(item).or_default() += 1);
        other.items().for_each(|item| *surplus.entry(item).or_default() -= 1);
        surplus.values().all(|&count| count == 0)
    }

    /// The index of the node that is done last.
    pub fn root(&self) -> usize {
        self.nodes.len() - 1
    }

    /// Where the whole of it was typed.
    #[expect(clippy::misnamed_getters, reason = "the root's own `span` is only its sign")]
    pub fn span(&self) -> Span {
        self.nodes[self.root()].extent
    }

    /// The indices of the nodes that give node `index` its operands, from the left.
    pub fn operands(&self, index: usize) -> SmallVec<[usize; 2]> {
        match self.nodes[index].item {
            Item::Literal(_) => SmallVec::new(),
            Item::Operator(operator) if operator.arity() == 1 => SmallVec::from_slice(&[index - 1]),
            Item::Operator(_) => [index - 1 - self.nodes[index - 1].size, index - 1].into(),
        }
    }

    /// The index of the first node of the part that node `index` completes.
    pub fn start_of(&self, index: usize) -> usize {
        index + 1 - self.nodes[index].size
    }

    /// The part that node `index` completes.
    pub fn part(&self, index: usize) -> Self {
        Self { nodes: self.nodes[self.start_of(index)..=index].to_vec() }
    }
}

impl PartialEq for Expr {
    fn eq(&self, other: &Self) -> bool {
        self.items().eq(other.items())
    }
}

impl Eq for Expr {}

/// Collects nodes in postfix order, and keeps the invariants of [`Expr`].
#[derive(Debug, Default)]
pub(super) struct Builder {
    nodes: Vec<Node>,
    /// The last node of each value that waits for an operator.
    waiting: SmallVec<[usize; 8]>,
}

impl Builder {
    pub fn with_capacity(nodes: usize) -> Self {
        Self { nodes: Vec::with_capacity(nodes), waiting: SmallVec::new() }
    }

    /// `None`, with nothing changed, if an operator lacks an operand.
    pub fn push(&mut self, item: Item, span: Span) -> Option<()> {
        let arity = item.operator().map_or(0, Operator::arity);
        let first = self.waiting.len().checked_sub(arity)?;
        let mut node = Node { item, span, extent: span, size: 1 };
        for &operand in &self.waiting[first..] {
            node.extent = node.extent.to(self.nodes[operand].extent);
            node.size += self.nodes[operand].size;
        }
        self.waiting.truncate(first);
        self.waiting.push(self.nodes.len());
        self.nodes.push(node);
        Some(())
    }

    /// Pushes a copy of a named expression, all of which stands where its name was typed.
    pub fn push_named(&mut self, named: &Expr, span: Span) {
        let moved = |node: &Node| Node { span, extent: span, ..node.clone() };
        self.nodes.extend(named.nodes.iter().map(moved));
        self.waiting.push(self.nodes.len() - 1);
    }

    /// Counts `span`, such as a pair of brackets, as a part of the last value.
    pub fn widen_last(&mut self, span: Span) {
        if let Some(node) = self.nodes.last_mut() {
            node.extent = node.extent.to(span);
        }
    }

    /// The values that wait for an operator, from the bottom of the stack.
    pub fn stack(&self) -> impl ExactSizeIterator<Item = Expr> + DoubleEndedIterator {
        self.waiting.iter().map(|&last| Expr {
            nodes: self.nodes[last + 1 - self.nodes[last].size..=last].to_vec(),
        })
    }

    pub fn finish(self) -> Option<Expr> {
        (self.waiting.len() == 1).then_some(Expr { nodes: self.nodes })
    }
}
