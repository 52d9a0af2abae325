//! The small changes that might put an answer right, each as items in postfix order.

use std::ops::RangeInclusive;

use crate::lang::{
    operator::Operator,
    sort::sort_by_key,
    syntax::{Expr, Item, Literal, Notation},
};

type Items = Vec<Item>;

const SIGNS: [Operator; 4] =
    [Operator::Add, Operator::Subtract, Operator::Multiply, Operator::Divide];

/// The sign of node `index`, if it is one of `+ - * /`.
fn sign(expr: &Expr, index: usize) -> Option<Operator> {
    SIGNS.into_iter().find(|&sign| expr.nodes()[index].item == Item::Operator(sign))
}

/// The nodes of the part that node `index` completes.
fn part(expr: &Expr, index: usize) -> RangeInclusive<usize> {
    expr.start_of(index)..=index
}

fn items(expr: &Expr, nodes: RangeInclusive<usize>) -> Items {
    expr.nodes()[nodes].iter().map(|node| node.item.clone()).collect()
}

fn replacing(
    expr: &Expr,
    nodes: RangeInclusive<usize>,
    with: impl IntoIterator<Item = Item>,
) -> Items {
    let mut all = items(expr, 0..=expr.root());
    all.splice(nodes, with);
    all
}

/// Each literal in turn, replaced by each of its `changes`.
fn respelt(expr: &Expr, changes: impl Fn(&Literal) -> Vec<Literal>) -> Vec<Items> {
    let mut trials = Vec::new();
    for (index, item) in expr.items().enumerate() {
        let Item::Literal(literal) = item else { continue };
        // No puzzle is played with longer numbers, and each digit is another trial.
        if literal.digits().len() <= 8 {
            let trial = |changed| replacing(expr, index..=index, [Item::Literal(changed)]);
            trials.extend(changes(literal).into_iter().map(trial));
        }
    }
    trials
}

/// With `operator` applied to one part, where that needs no new brackets.
pub(super) fn applying(expr: &Expr, operator: Operator, notation: Notation) -> Vec<Items> {
    let trial = |(index, item): (usize, &Item)| {
        replacing(expr, index..=index, [item.clone(), Item::Operator(operator)])
    };
    let is_one_change = |&(index, _): &(usize, &Item)| {
        notation == Notation::Rpn || expr.operands(index).len() < 2 || expr.is_one_piece(index)
    };
    expr.items().enumerate().filter(is_one_change).map(trial).collect()
}

pub(super) fn with_point(expr: &Expr) -> Vec<Items> {
    respelt(expr, |literal| {
        let places = if literal.after_point().is_empty() { literal.digits().len() } else { 0 };
        (1..=places).map(|decimals| Literal::new(literal.digits(), decimals, 0)).collect()
    })
}

/// With the last digit of a decimal made to recur.
pub(super) fn with_recurring(expr: &Expr) -> Vec<Items> {
    respelt(expr, |literal| match literal.after_point().len() {
        decimals @ 1.. if literal.recurring() == 0 => {
            vec![Literal::new(literal.digits(), decimals, 1)]
        }
        _ => Vec::new(),
    })
}

/// With the two values of every `root`, or of every `log`, in the order that other programs use.
pub(super) fn with_calls_swapped(expr: &Expr) -> Vec<Items> {
    let swapped = |call: Operator| {
        let mut parts: Vec<Items> = Vec::new();
        for item in expr.items() {
            let mut operands = parts.split_off(parts.len() - item.arity());
            if item.operator() == Some(call) {
                operands.reverse();
            }
            parts.push(operands.into_iter().flatten().chain([item.clone()]).collect());
        }
        parts.concat()
    };
    let is_used = |&call: &Operator| expr.operators().any(|operator| operator == call);
    [Operator::Root, Operator::Log].into_iter().filter(is_used).map(swapped).collect()
}

/// With one of `+ - * /` changed, where that needs no new brackets.
pub(super) fn with_other_sign(expr: &Expr) -> Vec<Items> {
    let typed = brackets(expr);
    let is_one_change = |trial: &Items| {
        Expr::from_postfix(trial.clone()).is_some_and(|new| brackets(&new) <= typed)
    };
    let others = |index: usize| {
        let typed = sign(expr, index);
        let others = SIGNS.into_iter().filter(move |&other| typed.is_some_and(|own| own != other));
        others.map(move |other| replacing(expr, index..=index, [Item::Operator(other)]))
    };
    (0..=expr.root()).flat_map(others).filter(is_one_change).collect()
}

/// How many pairs of brackets `expr` cannot be written without.
fn brackets(expr: &Expr) -> usize {
    let under = |parent: usize| {
        (0..expr.operands(parent).len()).filter(|&side| expr.needs_brackets(parent, side)).count()
    };
    (0..=expr.root()).map(under).sum()
}

/// With `4` for `44`, or without one number and its sign.
pub(super) fn with_one_fewer(expr: &Expr) -> Vec<Items> {
    let mut trials = respelt(expr, |literal| match literal.digits() {
        [rest @ .., _] if !rest.is_empty() && literal.after_point().is_empty() => {
            vec![Literal::new(rest, 0, 0)]
        }
        _ => Vec::new(),
    });
    let is_one_digit = |index: usize| matches!(&expr.nodes()[index].item, Item::Literal(literal) if literal.digits().len() == 1);
    for index in (0..=expr.root()).filter(|&index| sign(expr, index).is_some()) {
        let [left, right] = expr.operands(index)[..] else { continue };
        for (dropped, kept) in [(right, left), (left, right)] {
            if is_one_digit(dropped) {
                trials.push(replacing(expr, part(expr, index), items(expr, part(expr, kept))));
            }
        }
    }
    trials
}

/// With `44` for `4`.
pub(super) fn with_digit_doubled(expr: &Expr) -> Vec<Items> {
    respelt(expr, |literal| match literal.digits() {
        digits @ [.., last] if literal.after_point().is_empty() => {
            vec![Literal::new(&[digits, &[*last]].concat(), 0, 0)]
        }
        _ => Vec::new(),
    })
}

/// A run of operands with one of `+ - * /` between each two.
#[derive(Default)]
struct Chain {
    operands: Vec<Items>,
    signs: Vec<Operator>,
}

impl Chain {
    /// Takes apart node `index`, and those of its operands that are signs too.
    fn gather(&mut self, expr: &Expr, index: usize) {
        for (position, side) in expr.operands(index).into_iter().enumerate() {
            self.signs.extend(sign(expr, index).filter(|_| position == 1));
            if sign(expr, side).is_some() {
                self.gather(expr, side);
            } else {
                self.operands.push(items(expr, part(expr, side)));
            }
        }
    }

    /// Every way to put brackets into operands `first` to `last`.
    fn groupings(&self, first: usize, last: usize) -> Vec<Items> {
        if first == last {
            return vec![self.operands[first].clone()];
        }
        let mut all = Vec::new();
        for split in first..last {
            let (sign, rights) =
                (Item::Operator(self.signs[split]), self.groupings(split + 1, last));
            for left in self.groupings(first, split) {
                let joined = |right: &Items| [&left, right, std::slice::from_ref(&sign)].concat();
                all.extend(rights.iter().map(joined));
            }
        }
        all
    }
}

/// With the brackets of one run of `+ - * /` put in other places, the fewest brackets first.
pub(super) fn regrouped(expr: &Expr) -> Vec<Items> {
    const MAX_OPERANDS: usize = 5;
    let is_inner = |index: usize| {
        (index + 1..=expr.root())
            .any(|parent| sign(expr, parent).is_some() && expr.operands(parent).contains(&index))
    };
    let mut trials = Vec::new();
    for top in (0..=expr.root()).filter(|&index| sign(expr, index).is_some() && !is_inner(index)) {
        let mut chain = Chain::default();
        chain.gather(expr, top);
        if (3..=MAX_OPERANDS).contains(&chain.operands.len()) {
            let groupings = chain.groupings(0, chain.signs.len()).into_iter();
            trials.extend(groupings.map(|grouping| replacing(expr, part(expr, top), grouping)));
        }
    }
    sort_by_key(&mut trials, |trial| Expr::from_postfix(trial.clone()).as_ref().map(brackets));
    trials
}
