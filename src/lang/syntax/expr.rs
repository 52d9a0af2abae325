//! The one expression type that every notation shares.

use std::{collections::HashMap, sync::Arc};

use smallvec::SmallVec;

use super::literal::Literal;
use crate::lang::{
    diagnostic::{Diagnostic, Label, Related, Relation, Span},
    operator::Operator,
};

/// A number to push, or an operator to apply.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Item {
    Literal(Literal),
    Operator(Operator),
}

impl Item {
    #[inline]
    pub fn operator(&self) -> Option<Operator> {
        match self {
            Self::Literal(_) => None,
            Self::Operator(operator) => Some(*operator),
        }
    }

    /// How many values it takes.
    #[inline]
    pub fn arity(&self) -> usize {
        self.operator().map_or(0, Operator::arity)
    }
}

/// How an operator was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    /// Between, before or after its operands. All of RPN is in this style, and so is every number.
    Sign,
    /// Not at all: the product `4(4)`.
    Juxtaposed,
    /// As a function without a bracket: `√4`.
    Bare,
    /// As a function with brackets: `√(4+4)`, `⌊4.4⌋`.
    Call,
    /// By where its operands are set: `\frac44`, `4²`, `⁴√4`.
    Layout,
}

/// What holds a part together, whatever the precedence of its operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Enclosure {
    None,
    /// Brackets that were typed to group it.
    Brackets,
    /// It comes from a name, or is the body or an argument of a function.
    Name,
    /// It is a superscript, or an operand of a command such as `\frac`.
    Layout,
}

/// The line that defined a function.
#[derive(Debug)]
pub(crate) struct FunctionSource {
    /// `None` for a line that was typed.
    pub file: Option<String>,
    pub line: usize,
    pub text: String,
    /// The function's name and parameters in `text`.
    pub head: Span,
    pub body: Span,
}

impl FunctionSource {
    /// Points at `part` of the definition.
    pub(super) fn related(&self, part: Span) -> Related {
        let label = Label { span: part, text: format!("in `{}`", self.head.of(&self.text)).into() };
        Related {
            relation: Relation::Definition,
            file: self.file.clone(),
            line: self.line,
            text: self.text.clone(),
            label,
        }
    }
}

/// Which text a node comes from.
#[derive(Clone, Debug)]
pub(super) enum NodeSource {
    /// The line that its spans point into.
    Line,
    /// It stands for an argument, in the body of a function that has not been called.
    Parameter(usize),
    /// This part of a function's definition. Its own spans point at the call.
    Function(Arc<(Arc<FunctionSource>, Span)>),
}

/// An item, and where and how it was typed.
#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub item: Item,
    /// The literal or the operator's own sign.
    pub span: Span,
    /// The whole part that this node completes, with any brackets around it.
    pub extent: Span,
    pub style: Style,
    pub enclosure: Enclosure,
    pub(super) origin: NodeSource,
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

    #[inline]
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

    #[inline]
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
    #[inline]
    pub fn operands(&self, index: usize) -> SmallVec<[usize; 2]> {
        let (indices, count) = match self.nodes[index].item.arity() {
            0 => ([0; 2], 0),
            1 => ([index - 1; 2], 1),
            _ => ([self.start_of(index - 1) - 1, index - 1], 2),
        };
        SmallVec::from_buf_and_len(indices, count)
    }

    /// The index of the node that gives node `index` its operand number `position`.
    #[inline]
    pub fn operand(&self, index: usize, position: usize) -> usize {
        let is_last = position + 1 == self.nodes[index].item.arity();
        if is_last { index - 1 } else { self.start_of(index - 1) - 1 }
    }

    /// The index of the first node of the part that node `index` completes.
    #[inline]
    pub fn start_of(&self, index: usize) -> usize {
        index + 1 - self.nodes[index].size
    }

    /// Whether the part at node `index` was typed as one piece, which no misreading of the order
    /// of operations can split.
    pub fn is_one_piece(&self, index: usize) -> bool {
        let node = &self.nodes[index];
        node.enclosure != Enclosure::None
            || node.style == Style::Layout && node.item != Item::Operator(Operator::Power)
    }

    /// The first part that was typed in grouping brackets, with those brackets.
    pub fn written_bracket(&self) -> Option<Span> {
        let bracketed = self.nodes.iter().filter(|node| node.enclosure == Enclosure::Brackets);
        bracketed.map(|node| node.extent).min_by_key(|extent| extent.start)
    }

    /// Makes `error`, which node `index` caused, also point into the definition of the function
    /// that the node comes from, if it comes from one.
    pub fn point_at_definition(&self, index: usize, error: Diagnostic) -> Diagnostic {
        match &self.nodes[index].origin {
            NodeSource::Function(site) if !error.labels().is_empty() => {
                error.with_related(site.0.related(site.1))
            }
            _ => error,
        }
    }

    /// Makes an error that points at a call also point at the body of the function.
    pub fn point_at_called_function(&self, error: Diagnostic) -> Diagnostic {
        let blamed = error.labels().first().map(|label| label.span);
        let called = self.nodes.iter().rev().find_map(|node| match &node.origin {
            NodeSource::Function(site) if Some(node.span) == blamed => Some(&site.0),
            _ => None,
        });
        match called {
            Some(source) => error.with_related(source.related(source.body)),
            None => error,
        }
    }

    /// Records that this is the body of the function that `source` defines.
    pub(super) fn mark_as_body(&mut self, source: &Arc<FunctionSource>) {
        for node in self.nodes.iter_mut().filter(|node| matches!(node.origin, NodeSource::Line)) {
            node.origin = NodeSource::Function(Arc::new((Arc::clone(source), node.extent)));
        }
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

/// Collects nodes in postfix order, and keeps the invariants of [`Expr`]. The values that no
/// operator has taken yet are a stack, as in RPN.
#[derive(Debug, Default)]
pub(super) struct Builder {
    nodes: Vec<Node>,
    /// How many values are on the stack.
    depth: usize,
}

impl Builder {
    pub fn with_capacity(nodes: usize) -> Self {
        Self { nodes: Vec::with_capacity(nodes), depth: 0 }
    }

    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// How many values are on the stack.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// Gives the new node; `None`, with nothing changed, if an operator lacks an operand.
    #[inline]
    pub fn push(&mut self, item: Item, span: Span) -> Option<&mut Node> {
        let arity = item.arity();
        self.depth = self.depth.checked_sub(arity)? + 1;
        let (mut extent, mut size) = (span, 1);
        for _ in 0..arity {
            let operand = &self.nodes[self.nodes.len() - size];
            (extent, size) = (extent.to(operand.extent), size + operand.size);
        }
        let (style, enclosure, origin) = (Style::Sign, Enclosure::None, NodeSource::Line);
        self.nodes.push(Node { item, span, extent, style, enclosure, origin, size });
        self.nodes.last_mut()
    }

    /// Pushes a copy of `value`, and gives the nodes of the copy.
    pub fn push_copy(&mut self, value: &Expr) -> &mut [Node] {
        let start = self.nodes.len();
        self.nodes.extend_from_slice(&value.nodes);
        self.depth += 1;
        &mut self.nodes[start..]
    }

    /// The last node of the value that has `above` values above it.
    #[inline]
    pub fn top(&mut self, above: usize) -> Option<&mut Node> {
        let mut last = self.nodes.len().checked_sub(1)?;
        for _ in 0..above {
            last = last.checked_sub(self.nodes[last].size)?;
        }
        self.nodes.get_mut(last)
    }

    /// Takes up to `count` values from the top, and gives them from the lowest.
    pub fn pop(&mut self, count: usize) -> Vec<Expr> {
        let mut values = Vec::new();
        while values.len() < count
            && let Some(last) = self.nodes.last()
        {
            let start = self.nodes.len() - last.size;
            values.push(Expr { nodes: self.nodes.split_off(start) });
            self.depth -= 1;
        }
        values.reverse();
        values
    }

    pub fn finish(self) -> Option<Expr> {
        (self.depth == 1).then_some(Expr { nodes: self.nodes })
    }
}
