//! From an entry back to its expression.

use std::iter::from_fn;

use super::{
    entry::{Core, Top, ValueEntry},
    goals::Goal,
    price::Price,
    round::Round,
    step::FusedStep,
    table::ValueTable,
};
use crate::{
    lang::{
        operator::Operator,
        syntax::{Expr, Item},
    },
    solve::search::value::Residue,
};

/// An entry and the table that it is in.
pub(super) type Part<'a> = (&'a ValueTable, &'a ValueEntry);

const NEGATE: Item = Item::Operator(Operator::Negate);
const SQRT: Item = Item::Operator(Operator::Sqrt);

impl Round<'_> {
    /// The cheapest answer for a goal, if one is within its allowance.
    pub fn best(&self, Goal { value, allowance }: Goal) -> Option<(Price, Expr)> {
        let residue = Residue::of(value);
        let tables = self.tops.iter().filter_map(|&bag| self.table(bag));
        let answers = tables
            .flat_map(|table| self.answers_in(table, value, residue).map(move |one| (table, one)));
        let (table, entry) = answers.min_by_key(|(_, entry)| entry.price)?;
        (entry.price <= allowance).then(|| Some((entry.price, self.write(table, &entry)?)))?
    }

    fn write(&self, table: &ValueTable, entry: &ValueEntry) -> Option<Expr> {
        let mut items = Vec::with_capacity(32);
        let is_minus = |&(_, last): &(_, usize)| self.moves().unary[last].0 == Operator::Negate;
        match entry.chain.split_last().filter(is_minus) {
            Some((chain, _)) => {
                self.push_negated((table, &ValueEntry { chain, ..*entry }), &mut items)
            }
            None => self.push((table, entry), &mut items),
        }?;
        Expr::from_postfix(items)
    }

    /// The step and the left and right operands of a pair that is, or could be, in `table`.
    pub(super) fn operands(
        &self,
        table: &ValueTable,
        core: Core,
    ) -> Option<(FusedStep, [Part<'_>; 2])> {
        let Core::Pair { step, split, small, large } = core else { return None };
        let (step, split) = (self.moves().unpack(step)?, table.splits[usize::from(split)]);
        let part =
            |bag, place: u32| self.table(bag).map(|table| (table, &table.entries[place as usize]));
        Some((step, step.arrange(part(split.small, small)?, part(split.large, large)?).into()))
    }

    /// Recurses no deeper than there are pieces.
    fn push(&self, (table, entry): Part<'_>, items: &mut Vec<Item>) -> Option<()> {
        let moves = self.moves();
        let mut chain =
            entry.chain.places().map(|place| Item::Operator(moves.unary[place].0)).peekable();
        match entry.core {
            Core::Literal { index, .. } => {
                items.push(Item::Literal(table.literals[index as usize].0.clone()));
            }
            Core::Pair { .. } => {
                let (step, [left, right]) = self.operands(table, entry.core)?;
                let [on_left, on_right] = step.fused();
                self.push_under(left, on_left, items)?;
                // Roots both below and above a power read better together: √√x^y, not √(√x^y).
                if step.operator == Operator::Power
                    && items.last() == Some(&SQRT)
                    && moves.max_roots > 0
                {
                    items.extend(from_fn(|| chain.next_if_eq(&SQRT)));
                }
                self.push_under(right, on_right, items)?;
                items.push(Item::Operator(step.operator));
            }
        }
        items.extend(chain);
        Some(())
    }

    /// Writes `-(a*b)` as `-a*b`, which is as long and needs no brackets.
    fn push_negated(&self, (table, entry): Part<'_>, items: &mut Vec<Item>) -> Option<()> {
        if entry.top() == Top::Product {
            let (step, [left, right]) = self.operands(table, entry.core)?;
            self.push_negated(left, items)?;
            self.push(right, items)?;
            items.push(Item::Operator(step.operator));
        } else {
            self.push((table, entry), items)?;
            items.push(NEGATE);
        }
        Some(())
    }

    /// Writes a part under the unary operators that are `fused` with its step; `-(a-b)` as `b-a`.
    fn push_under(
        &self,
        (table, entry): Part<'_>,
        fused: impl Iterator<Item = Item>,
        items: &mut Vec<Item>,
    ) -> Option<()> {
        let mut fused = fused.peekable();
        let may_swap = fused.peek() == Some(&NEGATE)
            && entry.top() == Top::Sum
            && !self.moves().scope.in_order;
        match may_swap.then(|| self.operands(table, entry.core)).flatten() {
            Some((FusedStep { operator: Operator::Subtract, .. }, [left, right])) => {
                fused.next();
                self.push(right, items)?;
                self.push(left, items)?;
                items.push(Item::Operator(Operator::Subtract));
            }
            _ => self.push((table, entry), items)?,
        }
        items.extend(fused);
        Some(())
    }
}
