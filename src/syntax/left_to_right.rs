//! How a line of infix is misread by someone who obeys its brackets, and no other rule of order.

use super::Expr;
use crate::operator::{Fixity, Operator};

impl Expr {
    /// This expression with each sign that is `hurried` done as soon as it is met, as on a simple
    /// calculator; `None` if that changes nothing. Brackets count where they were typed.
    pub fn left_to_right(&self, hurried: impl Fn(Operator) -> bool) -> Option<Self> {
        let nodes = self.nodes();
        let is_hurried = |index: usize| {
            self.operator_at(index).is_some_and(|sign| {
                matches!(sign.row().fixity, Fixity::Infix(_) | Fixity::Prefix) && hurried(sign)
            })
        };
        // For each node, the node that completes the first value to be read in its part.
        let mut first_value: Vec<usize> = (0..nodes.len()).collect();
        // Each node, led by the one that it now follows.
        let mut order: Vec<(usize, usize)> = (0..nodes.len()).map(|index| (index, index)).collect();
        for index in (0..nodes.len()).filter(|&index| is_hurried(index)) {
            let operands = self.operands(index);
            let first_in = |position: usize| match self.is_enclosed(operands[position])
                || self.needs_brackets(index, position)
            {
                true => operands[position],
                false => first_value[operands[position]],
            };
            order[index].0 = first_in(operands.len() - 1);
            first_value[index] = first_in(0);
        }
        order.sort_unstable();
        Self::from_postfix(order.iter().map(|&(_, index)| nodes[index].item.clone()))
            .filter(|misread| misread != self)
    }

    /// Whether the part at node `index` was typed as one piece: in brackets, as a name or as a
    /// `\frac`.
    fn is_enclosed(&self, index: usize) -> bool {
        let (nodes, operands) = (self.nodes(), self.operands(index));
        let node = &nodes[index];
        let bare = operands.iter().fold(node.span, |all, &operand| all.to(nodes[operand].extent));
        let is_name = node.span == node.extent && !node.span.range().is_empty();
        let is_fraction = operands.len() == 2 && node.span.start < nodes[operands[0]].extent.start;
        node.extent != bare || is_name || is_fraction
    }
}

#[cfg(test)]
mod tests {
    use crate::syntax::{Dialect, Reader};

    #[test]
    fn only_brackets_hold_a_sign_back() {
        for (typed, misread) in [
            ("4+4/4", Some("(4+4)/4")),
            ("1+2*3^4-5*6", Some("(((1+2)*3)^4-5)*6")),
            ("2^3^2", Some("(2^3)^2")),
            ("-4^4", Some("(-4)^4")),
            ("4+-4*4", Some("(4+-4)*4")),
            ("sqrt(1+2*3)+4!*5", Some("(sqrt((1+2)*3)+4!)*5")),
            ("1+(2+3)*4", Some("(1+(2+3))*4")),
            ("4+(4/4)", None),
            (r"4+\frac44", None),
            ("4*4-4", None),
        ] {
            let expr = Reader::new(Dialect::default()).expression(typed).unwrap().expr;
            let read = expr.left_to_right(|_| true).map(|misread| misread.to_string());
            assert_eq!(read.as_deref(), misread, "{typed}");
        }
    }
}
