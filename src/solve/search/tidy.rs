//! Writes an answer as a person would: `44+4-4`, not `4-4+44`, and `9-2-1`, not `9-(2+1)`.

use super::value::{Operation, Value};
use crate::lang::{
    operator::Operator::{self, Add, Divide, Multiply, Negate, Subtract},
    rules::{Order, RuleSet},
    sort::sort_by,
    syntax::{Expr, Item},
};

/// The operator of a sum or a product, and its inverse.
type Family = [Operator; 2];

/// `expr` without the brackets inside its sums and products and, if the order of its pieces is
/// free, with the large terms and factors first. `None` if that is no change or breaks a rule.
pub(super) fn tidied(expr: &Expr, rules: &RuleSet) -> Option<Expr> {
    let values = values(expr);
    let rewrite = |sorts| {
        let mut writer = Writer { expr, values: &values, sorts, items: Vec::new() };
        writer.write(expr.root());
        Expr::from_postfix(writer.items).filter(|tidy| rules.check(tidy).is_ok())
    };
    let unsorted = || rewrite(false).filter(|_| rules.order == Order::Kept);
    rewrite(true).or_else(unsorted).filter(|tidy| tidy != expr)
}

/// The value at each node, if the search can hold it.
fn values(expr: &Expr) -> Vec<Option<Value>> {
    let mut values: Vec<Option<Value>> = Vec::with_capacity(expr.nodes().len());
    for (index, item) in expr.items().enumerate() {
        values.push(match item {
            Item::Literal(literal) => Value::of_literal(literal).ok(),
            Item::Operator(operator) => {
                let operands = values[expr.operands(index)[0]].zip(values[index - 1]);
                operands.and_then(|(first, last)| Operation::of(*operator).apply(first, last).ok())
            }
        });
    }
    values
}

struct Writer<'a> {
    expr: &'a Expr,
    values: &'a [Option<Value>],
    sorts: bool,
    items: Vec<Item>,
}

impl Writer<'_> {
    /// Recurses no deeper than an answer of the search is long.
    fn write(&mut self, node: usize) {
        match self.expr.operator_at(node) {
            Some(Add | Subtract) => self.write_chain(node, false, [Add, Subtract]),
            Some(Negate) if matches!(self.expr.operator_at(node - 1), Some(Add | Subtract)) => {
                self.write_chain(node - 1, true, [Add, Subtract]);
            }
            Some(Multiply | Divide) => self.write_chain(node, false, [Multiply, Divide]),
            _ => {
                self.expr.operands(node).into_iter().for_each(|operand| self.write(operand));
                self.items.push(self.expr.nodes()[node].item.clone());
            }
        }
    }

    /// Adding before subtracting keeps each step positive, and multiplying first keeps it whole.
    fn write_chain(&mut self, node: usize, is_negated: bool, family: Family) {
        let mut links = Vec::new();
        self.gather(node, is_negated, family, &mut links);
        if self.sorts {
            let size = |node: usize| self.values[node].map_or(f64::INFINITY, |x| x.approx().abs());
            sort_by(&mut links, |a, b| a.1.cmp(&b.1).then(size(b.0).total_cmp(&size(a.0))));
        }
        for (place, (link, is_inverse)) in links.into_iter().enumerate() {
            self.write(link);
            let sign = match place {
                0 => is_inverse.then_some(Negate),
                _ => Some(family[usize::from(is_inverse)]),
            };
            self.items.extend(sign.map(Item::Operator));
        }
    }

    /// Lists the terms or factors below `node`, each with whether it is subtracted or divides.
    fn gather(
        &self,
        node: usize,
        is_inverse: bool,
        family: Family,
        links: &mut Vec<(usize, bool)>,
    ) {
        match self.expr.operator_at(node).filter(|operator| family.contains(operator)) {
            None => links.push((node, is_inverse)),
            Some(operator) => {
                let operands = self.expr.operands(node);
                self.gather(operands[0], is_inverse, family, links);
                self.gather(operands[1], is_inverse != (operator == family[1]), family, links);
            }
        }
    }
}
