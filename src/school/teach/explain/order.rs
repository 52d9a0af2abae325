//! The order of operations as it is taught: the innermost brackets, then the tightest operator,
//! then the leftmost.

use std::{cmp::Reverse, collections::VecDeque, iter};

use crate::lang::{
    operator::{Fixity, Operator, Precedence},
    sort::sort_by_key,
    syntax::{Expr, Item, Printer},
};

/// Where a node stands in the printed line.
#[derive(Clone, Copy)]
struct Position {
    parent: Option<usize>,
    /// How many brackets are around it.
    depth: usize,
    /// The node that is done last inside the innermost of them.
    group: usize,
    rank: Precedence,
}

/// The steps that are left.
pub(super) struct Agenda<'a> {
    expr: &'a Expr,
    printer: Printer<'a>,
    places: Vec<Position>,
    left: VecDeque<usize>,
    has_begun: bool,
}

impl<'a> Agenda<'a> {
    pub fn new(expr: &'a Expr, printer: Printer<'a>) -> Self {
        let places = places(expr, printer);
        let is_step = |&node: &usize| match &expr.nodes()[node].item {
            Item::Literal(literal) => literal.recurring() > 0,
            Item::Operator(_) => true,
        };
        let mut left: Vec<usize> = (0..places.len()).filter(is_step).collect();
        sort_by_key(&mut left, |&node| {
            let Position { depth, group, rank, .. } = places[node];
            expr.operator_at(node).map(|_| (Reverse(depth), group, Reverse(rank)))
        });
        Self { expr, printer, places, left: left.into(), has_begun: false }
    }

    /// The next node up to `last` in postfix order, and the rule that makes it next. One that
    /// `is_done` once its operand is, such as the minus of `-4`, takes no step.
    pub fn next_up_to(
        &mut self,
        last: usize,
        is_done: impl Fn(usize) -> bool,
    ) -> Option<(usize, String)> {
        let waiting = self.left.clone();
        self.left.retain(|&node| !is_done(node) || waiting.contains(&(node - 1)));
        let node = self.left.remove(self.left.iter().position(|&node| node <= last)?)?;
        let rule = self.rule(node);
        self.has_begun = true;
        Some((node, rule))
    }

    fn rule(&self, node: usize) -> String {
        let Some(operator) = self.expr.operator_at(node) else {
            return "a recurring decimal is a fraction".to_owned();
        };
        let place = self.places[node];
        let parent = place.parent.and_then(|parent| self.expr.operator_at(parent));
        let before = |later| format!("{} before {}", self.name(operator), self.name(later));
        // These brackets are printed for clearness, and the order is the same without them.
        let is_base = place.parent != Some(node + 1);
        match (operator, parent) {
            (Operator::Factorial, Some(later @ Operator::Sqrt)) => return before(later),
            (Operator::Sqrt, Some(later @ Operator::Power)) if is_base => return before(later),
            _ => {}
        }
        let rules = [
            (place.depth > 0).then(|| brackets_rule(place).to_owned()),
            self.looser_operator(node).map(before),
            self.tie_break(node, operator, parent),
        ];
        match rules.into_iter().flatten().collect::<Vec<_>>().join("; ") {
            rules if !rules.is_empty() => rules,
            _ if self.has_begun => "the last step".to_owned(),
            _ => "the only step".to_owned(),
        }
    }

    /// The nearest operator in the same brackets that must wait because it holds less tightly.
    fn looser_operator(&self, node: usize) -> Option<Operator> {
        let place = self.places[node];
        let ancestors = iter::successors(place.parent, |&above| self.places[above].parent);
        let looser = ancestors
            .take_while(|&above| self.places[above].group == place.group)
            .find(|&above| self.places[above].rank < place.rank)?;
        self.expr.operator_at(looser)
    }

    /// What puts `node` ahead of the others in its brackets that hold as tightly.
    fn tie_break(
        &self,
        node: usize,
        operator: Operator,
        parent: Option<Operator>,
    ) -> Option<String> {
        let place = self.places[node];
        let is_peer = |&other: &usize| {
            (self.places[other].group, self.places[other].rank) == (place.group, place.rank)
        };
        let peer = self.left.iter().copied().find(is_peer)?;
        let pair = [operator, self.expr.operator_at(peer)?];
        let both = |one, other| {
            format!("{} and {} go from left to right", self.name(one), self.name(other))
        };
        Some(match (place.rank, parent.filter(|_| place.parent == Some(peer))) {
            (Precedence::Sum, _) => both(Operator::Add, Operator::Subtract),
            (Precedence::Product, _) if pair.contains(&Operator::Modulo) && pair[0] != pair[1] => {
                both(pair[0], pair[1])
            }
            (Precedence::Product, _) if operator != Operator::Modulo => {
                both(Operator::Multiply, Operator::Divide)
            }
            (_, Some(Operator::Power)) if operator == Operator::Power => {
                "powers group to the right".to_owned()
            }
            (_, Some(outer)) if outer.arity() == 1 => "from the inside out".to_owned(),
            _ => "from left to right".to_owned(),
        })
    }

    fn name(&self, operator: Operator) -> &'static str {
        match operator {
            Operator::Negate => "the minus in front",
            _ => self.printer.sign(operator),
        }
    }
}

fn brackets_rule(place: Position) -> &'static str {
    if place.depth > 1 { "inner brackets first" } else { "brackets first" }
}

fn places(expr: &Expr, printer: Printer<'_>) -> Vec<Position> {
    // Nothing sets a function above a factorial beside it, so they share a rank.
    let rank = |node: usize| {
        expr.operator_at(node)
            .map_or(Precedence::Atom, |operator| operator.precedence().min(Precedence::Prefix))
    };
    let top = Position { parent: None, depth: 0, group: expr.root(), rank: rank(expr.root()) };
    let mut places = vec![top; expr.nodes().len()];
    for node in (0..places.len()).rev() {
        let Some(operator) = expr.operator_at(node) else { continue };
        let is_call = matches!(printer.fixity(operator), Fixity::Call(_))
            && !printer.has_radical_sign(expr, node);
        let (outer, parent) = (places[node], Some(node));
        for (position, operand) in expr.operands(node).into_iter().enumerate() {
            places[operand] = if is_call || printer.needs_brackets(expr, node, position) {
                Position { parent, depth: outer.depth + 1, group: operand, rank: rank(operand) }
            } else {
                Position { parent, rank: rank(operand), ..outer }
            };
        }
    }
    places
}
