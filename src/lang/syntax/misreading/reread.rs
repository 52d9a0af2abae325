//! Reading an expression again, with one rule of order changed.
//!
//! The expression is laid out as the row of signs and values that was typed, and that row is parsed
//! by precedence climbing. A part in brackets is one value of the row, and a row of its own.

use std::collections::VecDeque;

use crate::lang::{
    operator::{Fixity, Operator, Precedence},
    syntax::{Expr, Item, Style, expr::Enclosure},
};

/// One change to the rules of order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Habit {
    /// Each sign is done as soon as it is met, as on a simple calculator.
    EverySignInTurn,
    /// The same, but only for `+ - * /`.
    SumsAndProductsInTurn,
    /// These come before the others of their precedence.
    Favour(&'static [Operator]),
    /// A minus in front comes before a power.
    TightMinus,
    /// A root without brackets comes before a factorial.
    TightRoot,
    /// The root at this node also covers the next `signs` infix signs, and their values.
    LongRoot { root: usize, signs: usize },
    /// The root at this node covers only the first value in its brackets.
    ShortRoot { root: usize },
    /// Brackets that only group are not seen.
    NoBrackets,
    /// A power keeps its place in the order, but multiplies its two numbers.
    PowerMultiplies,
}

/// Items in postfix order.
type Items = Vec<Item>;

enum PostfixToken {
    Value(Items),
    Infix(Operator),
    /// With its node.
    Prefix(Operator, usize),
    Postfix(Operator),
}

type Row = VecDeque<PostfixToken>;

pub(super) fn reread(expr: &Expr, habit: Habit) -> Option<Expr> {
    Expr::from_postfix(Rereader { expr, habit }.part(expr.root())?)
}

struct Rereader<'a> {
    expr: &'a Expr,
    habit: Habit,
}

impl Rereader<'_> {
    fn part(&self, node: usize) -> Option<Items> {
        let mut row = Row::new();
        self.lay_out(node, &mut row)?;
        self.parse(&mut row, 0)
    }

    fn lay_out(&self, node: usize, row: &mut Row) -> Option<()> {
        let (expr, item) = (self.expr, &self.expr.nodes()[node].item);
        let operands = expr.operands(node);
        match item.operator().map(|operator| (operator, operator.row().fixity)) {
            Some((sign, Fixity::Infix(_))) => {
                self.lay_out_operand(node, 0, row)?;
                row.push_back(PostfixToken::Infix(sign));
                self.lay_out_operand(node, 1, row)?;
            }
            Some((sign, Fixity::Postfix)) => {
                self.lay_out_operand(node, 0, row)?;
                row.push_back(PostfixToken::Postfix(sign));
            }
            Some((sign, fixity)) if fixity == Fixity::Prefix || self.is_bare_root(node) => {
                row.push_back(PostfixToken::Prefix(sign, node));
                self.lay_out_operand(node, 0, row)?;
            }
            Some((sign, _)) if self.is_cut_short(node) => {
                let mut inside = Row::from([PostfixToken::Prefix(sign, node)]);
                self.lay_out(operands[0], &mut inside)?;
                row.push_back(PostfixToken::Value(self.parse(&mut inside, 0)?));
            }
            _ => {
                let parts = operands.iter().map(|&operand| self.part(operand));
                let mut items = parts.collect::<Option<Vec<_>>>()?.concat();
                items.push(item.clone());
                row.push_back(PostfixToken::Value(items));
            }
        }
        Some(())
    }

    fn lay_out_operand(&self, parent: usize, position: usize, row: &mut Row) -> Option<()> {
        let (expr, operand) = (self.expr, self.expr.operands(parent)[position]);
        // An expression that was never typed has its brackets where they would be printed.
        let is_unseen = self.habit == Habit::NoBrackets
            && expr.nodes()[operand].style != Style::Layout
            && matches!(expr.nodes()[operand].enclosure, Enclosure::Brackets | Enclosure::None);
        let is_one_value = !is_unseen
            && (expr.is_one_piece(operand) || expr.needs_brackets(parent, position))
            || self.is_bare_root(parent) && self.precedence(operand) < Precedence::Prefix;
        if is_one_value {
            row.push_back(PostfixToken::Value(self.part(operand)?));
            return Some(());
        }
        self.lay_out(operand, row)
    }

    fn precedence(&self, node: usize) -> Precedence {
        self.expr.operator_at(node).map_or(Precedence::Atom, Operator::precedence)
    }

    fn is_bare_root(&self, node: usize) -> bool {
        self.expr.operator_at(node) == Some(Operator::Sqrt)
            && self.expr.nodes()[node].style == Style::Bare
    }

    /// Only a sum or a product has a first number to stop at.
    fn is_cut_short(&self, node: usize) -> bool {
        self.habit == Habit::ShortRoot { root: node }
            && matches!(self.precedence(node - 1), Precedence::Sum | Precedence::Product)
    }

    /// Takes from `row` one value, and the signs after it that bind at least as tightly as `least`.
    fn parse(&self, row: &mut Row, least: u8) -> Option<Items> {
        let mut items = match row.pop_front()? {
            PostfixToken::Value(items) => items,
            PostfixToken::Prefix(sign, node) => {
                let mut items = match self.habit {
                    Habit::LongRoot { root, signs } if root == node => {
                        self.parse(&mut take_past(signs, row), 0)?
                    }
                    _ => self.parse(row, self.binding(sign))?,
                };
                items.push(Item::Operator(sign));
                items
            }
            PostfixToken::Infix(_) | PostfixToken::Postfix(_) => return None,
        };
        while let Some(&(PostfixToken::Infix(sign) | PostfixToken::Postfix(sign))) = row.front()
            && self.binding(sign) >= least
        {
            if let PostfixToken::Infix(_) = row.pop_front()? {
                let groups_right = sign == Operator::Power && self.habit != Habit::EverySignInTurn;
                items.extend(self.parse(row, self.binding(sign) + u8::from(!groups_right))?);
            }
            let multiplies = sign == Operator::Power && self.habit == Habit::PowerMultiplies;
            items.push(Item::Operator(if multiplies { Operator::Multiply } else { sign }));
        }
        Some(items)
    }

    /// How tightly `sign` holds its operands. The levels leave room for a habit to go between them.
    fn binding(&self, sign: Operator) -> u8 {
        let level = |precedence: Precedence| 4 * precedence as u8;
        let own = if sign == Operator::Sqrt { Precedence::Prefix } else { sign.precedence() };
        match (self.habit, sign.row().fixity) {
            (Habit::EverySignInTurn, Fixity::Infix(_)) => level(Precedence::Sum),
            (Habit::SumsAndProductsInTurn, Fixity::Infix(Precedence::Product)) => {
                level(Precedence::Sum)
            }
            (Habit::Favour(signs), _) if signs.contains(&sign) => level(own) + 1,
            (Habit::TightMinus, Fixity::Prefix) => level(Precedence::Power) + 1,
            (Habit::TightRoot, _) if matches!(sign, Operator::Sqrt | Operator::Percent) => {
                level(Precedence::Postfix) + 1
            }
            _ => level(own),
        }
    }
}

/// Takes the start of `row`, up to the infix sign that follows the first `signs` of them.
fn take_past(signs: usize, row: &mut Row) -> Row {
    let mut places = (0..row.len()).filter(|&place| matches!(row[place], PostfixToken::Infix(_)));
    let end = places.nth(signs).unwrap_or(row.len());
    row.drain(..end).collect()
}
