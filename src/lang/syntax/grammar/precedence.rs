//! Groups a row of values and signs by the precedence in the table of operators.
//!
//! This is Dijkstra's shunting-yard method. In `4+4*4`, the `+` waits while the tighter `*` takes
//! its operands, so the tree, in postfix order, is `4 4 4 * +`.

use smallvec::SmallVec;

use crate::lang::{
    diagnostic::Span,
    operator::{Operator, Precedence},
    syntax::{
        expr::Style,
        tree::{NodeKind, Subtree, TreeNode},
    },
};

/// An operator, as it was written.
#[derive(Clone, Copy)]
pub(super) struct Sign {
    pub operator: Operator,
    pub style: Style,
    pub span: Span,
}

impl Sign {
    /// Its node, for a part that reaches over `extent`.
    pub fn node(self, extent: Span) -> TreeNode {
        let kind = NodeKind::Operator(self.operator, self.style);
        TreeNode { kind, span: self.span, extent: extent.to(self.span) }
    }
}

/// The minuses in front of a value, and the value.
pub(super) type Signed = (Vec<Sign>, Subtree);

pub(super) fn group(first: Signed, rest: Vec<(Sign, Signed)>) -> Subtree {
    if first.0.is_empty() && rest.is_empty() {
        return first.1;
    }
    let size = |(minuses, value): &Signed| minuses.len() + value.nodes().len() + 1;
    let capacity = size(&first) + rest.iter().map(|(_, value)| size(value)).sum::<usize>();
    let mut yard = Yard { done: Subtree::with_capacity(capacity), waiting: SmallVec::new() };
    yard.push_value(&first);
    for (sign, value) in &rest {
        let next = sign.operator.precedence();
        // Only `^` groups to the right.
        yard.finish_while(|waiting| waiting > next || waiting == next && next != Precedence::Power);
        yard.waiting.push((*sign, yard.done.extent()));
        yard.push_value(value);
    }
    yard.finish_while(|_| true);
    yard.done
}

struct Yard {
    done: Subtree,
    /// The signs whose right operand may go on, each with the place where its part begins.
    waiting: SmallVec<[(Sign, Span); 8]>,
}

impl Yard {
    fn push_value(&mut self, (minuses, value): &Signed) {
        minuses.iter().for_each(|&minus| self.waiting.push((minus, minus.span)));
        self.done.append(value);
    }

    fn finish_while(&mut self, is_due: impl Fn(Precedence) -> bool) {
        while let Some(&(sign, start)) = self.waiting.last()
            && is_due(sign.operator.precedence())
        {
            self.waiting.pop();
            self.done.push(sign.node(start.to(self.done.extent())));
        }
    }
}
