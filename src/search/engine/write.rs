//! From an entry back to its expression.

use std::iter::{from_fn, repeat_n};

use super::{
    entry::{Core, Entry, Step},
    round::Round,
    table::Table,
};
use crate::{
    operator::Operator,
    syntax::{Expr, Item},
};

/// An entry and the table that it is in.
pub(super) type Part<'a> = (&'a Table, &'a Entry);

impl Step {
    /// The unary operators that go on the left operand, and those that go on the right.
    pub fn dressings(self) -> [impl Iterator<Item = Item>; 2] {
        let base = repeat_n(Item::Operator(Operator::Sqrt), self.roots.into());
        let exponent = repeat_n(Item::Operator(Operator::Negate), self.negates.into());
        if self.operator == Operator::Root { [exponent, base] } else { [base, exponent] }
    }
}

impl Round<'_> {
    pub(super) fn write(&self, table: &Table, entry: &Entry) -> Option<Expr> {
        let mut items = Vec::with_capacity(32);
        let unary = &self.space.moves.unary;
        match entry.chain.split_last().filter(|&(_, last)| unary[last] == Operator::Negate) {
            Some((chain, _)) => self.push_negated((table, &Entry { chain, ..*entry }), &mut items),
            None => self.push((table, entry), &mut items),
        }?;
        Expr::from_postfix(items)
    }

    /// The left and right operands of a pair that is, or could be, in `table`.
    pub(super) fn operands(&self, table: &Table, core: Core) -> Option<[Part<'_>; 2]> {
        let Core::Pair { step, split, small, large } = core else { return None };
        let split = table.splits[split as usize];
        let part =
            |bag, place: u32| self.table(bag).map(|table| (table, &table.entries[place as usize]));
        Some(step.arrange(part(split.small, small)?, part(split.large, large)?).into())
    }

    /// Recurses no deeper than there are pieces.
    fn push(&self, (table, entry): Part<'_>, items: &mut Vec<Item>) -> Option<()> {
        const SQRT: Item = Item::Operator(Operator::Sqrt);
        let moves = &self.space.moves;
        let mut chain =
            entry.chain.places().map(|place| Item::Operator(moves.unary[place])).peekable();
        match entry.core {
            Core::Literal { index, .. } => {
                items.push(Item::Literal(table.literals[index as usize].0.clone()));
            }
            Core::Pair { step, .. } => {
                let ([left, right], [first, second]) =
                    (self.operands(table, entry.core)?, step.dressings());
                self.push_dressed(left, first, items)?;
                // Roots both below and above a power read better together: √√x^y, not √(√x^y).
                if step.operator == Operator::Power
                    && items.last() == Some(&SQRT)
                    && moves.most_roots > 0
                {
                    items.extend(from_fn(|| chain.next_if_eq(&SQRT)));
                }
                self.push_dressed(right, second, items)?;
                items.push(Item::Operator(step.operator));
            }
        }
        items.extend(chain);
        Some(())
    }

    /// Writes `-(a*b)` as `-a*b`, which is as long and needs no brackets.
    fn push_negated(&self, (table, entry): Part<'_>, items: &mut Vec<Item>) -> Option<()> {
        if let Some(operator @ (Operator::Multiply | Operator::Divide)) = entry.top() {
            let [left, right] = self.operands(table, entry.core)?;
            self.push_negated(left, items)?;
            self.push(right, items)?;
            items.push(Item::Operator(operator));
        } else {
            self.push((table, entry), items)?;
            items.push(Item::Operator(Operator::Negate));
        }
        Some(())
    }

    /// Writes `-(a-b)` as `b-a`.
    fn push_dressed(
        &self,
        part: Part<'_>,
        dressing: impl Iterator<Item = Item>,
        items: &mut Vec<Item>,
    ) -> Option<()> {
        let ((table, entry), mut dressing) = (part, dressing.peekable());
        let can_turn = entry.top() == Some(Operator::Subtract) && !self.space.scope().in_order;
        if can_turn && dressing.next_if_eq(&Item::Operator(Operator::Negate)).is_some() {
            let [left, right] = self.operands(table, entry.core)?;
            self.push(right, items)?;
            self.push(left, items)?;
            items.push(Item::Operator(Operator::Subtract));
        } else {
            self.push(part, items)?;
        }
        items.extend(dressing);
        Some(())
    }
}
