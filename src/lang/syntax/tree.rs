//! The syntax tree: a line as it was written, with its names, calls and brackets.

use super::{expr::Style, lexer::Bracket, literal::Literal, stack_word::StackWord};
use crate::lang::{diagnostic::Span, operator::Operator, sort::sort};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NodeKind {
    /// An index into the tree's literals.
    Number(u32),
    /// A name from `let`, a parameter, a loop's variable or `ans`.
    Name,
    /// A call of a function from `let`.
    Call,
    Operator(Operator, Style),
    /// Brackets that group. Those of a call, or of a LaTeX command, belong to its node.
    Brackets {
        bracket: Bracket,
        /// Where the closing bracket starts. The node's span is the opening one.
        close: usize,
    },
    StackWord(StackWord),
    /// Stands where a mistake was found.
    Error,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct TreeNode {
    pub kind: NodeKind,
    /// The number, name or sign itself.
    pub span: Span,
    /// In infix, the whole part that this node completes.
    pub extent: Span,
}

/// The nodes are in postfix order: each comes straight after its children, which are in the order
/// that they were written. So RPN and infix share one form, and nothing that walks it recurses.
#[derive(Clone, Debug, Default)]
pub(super) struct Subtree(Vec<TreeNode>);

impl Subtree {
    #[inline]
    pub fn leaf(kind: NodeKind, span: Span) -> Self {
        Self::with_capacity(1).under(TreeNode { kind, span, extent: span })
    }

    /// It leaves room for a few nodes above those, such as the brackets around them.
    #[inline]
    pub fn with_capacity(nodes: usize) -> Self {
        Self(Vec::with_capacity(nodes + 3))
    }

    #[inline]
    pub fn nodes(&self) -> &[TreeNode] {
        &self.0
    }

    /// The text of the last part.
    #[inline]
    pub fn extent(&self) -> Span {
        self.0.last().map(|root| root.extent).unwrap_or_default()
    }

    #[inline]
    pub fn push(&mut self, node: TreeNode) {
        self.0.push(node);
    }

    #[inline]
    pub fn append(&mut self, sibling: &Self) {
        self.0.extend_from_slice(&sibling.0);
    }

    /// This and `sibling`, side by side.
    #[inline]
    pub fn and(mut self, sibling: &Self) -> Self {
        self.append(sibling);
        self
    }

    /// The tree in which these are the children of `parent`.
    #[inline]
    pub fn under(mut self, parent: TreeNode) -> Self {
        self.push(parent);
        self
    }
}

/// A whole line.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tree {
    pub(super) root: Subtree,
    pub(super) literals: Vec<Literal>,
}

impl Tree {
    pub fn nodes(&self) -> &[TreeNode] {
        self.root.nodes()
    }

    pub(super) fn literal(&self, index: u32) -> &Literal {
        &self.literals[index as usize]
    }

    /// The pairs of `( )` and `[ ]` that only group, innermost first. That leaves out those which
    /// keep two signs apart, as in `(4!)!` and `4-(-4)`.
    pub fn grouping_brackets(&self, text: &str) -> Vec<(Span, Span)> {
        let sign_at = |index: usize| match self.nodes().get(index)?.kind {
            NodeKind::Operator(operator, Style::Sign) => Some(operator),
            _ => None,
        };
        let is_factorial =
            |index| matches!(sign_at(index), Some(Operator::Factorial | Operator::DoubleFactorial));
        // For each sign, the place where whatever follows it begins.
        let (mut after_signs, mut minuses) = (Vec::new(), Vec::new());
        let next_after = |span: Span| text.len() - text[span.end..].trim_start().len();
        for (index, node) in self.nodes().iter().enumerate() {
            after_signs.extend(sign_at(index).map(|_| next_after(node.span)));
            minuses.extend((sign_at(index) == Some(Operator::Negate)).then_some(node.span.start));
        }
        sort(&mut after_signs);
        sort(&mut minuses);
        let pairs = self.nodes().iter().enumerate().filter_map(|(index, node)| {
            let NodeKind::Brackets { bracket: Bracket::Round | Bracket::Square, close } = node.kind
            else {
                return None;
            };
            let (open, close) = (node.span, Span::new(close, node.extent.end));
            let parts_signs = is_factorial(index - 1) && is_factorial(index + 1)
                || after_signs.binary_search(&open.start).is_ok()
                    && minuses.binary_search(&next_after(open)).is_ok();
            (!parts_signs).then_some((open, close))
        });
        pairs.collect()
    }
}
