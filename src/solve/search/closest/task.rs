//! Divides all expressions among tasks.
//!
//! Going down an expression from its last operator, always into the operand with more pieces,
//! leads to a part that is small enough to have a table: the *inner* part. Each operand that is
//! passed on the way has at most half the pieces, and so has a table too.

use super::{
    bags::{Bag, Bags, size},
    step::OperandPlace,
    table::{RealTable, Tables},
};
use crate::lang::{budget::Stop, sort::sort_by_key};

/// All the expressions that have an inner part over one bag, and spend one other bag around it.
#[derive(Clone, Copy, Debug)]
pub(super) struct MeetingTask {
    pub inner: Bag,
    pub outer: Bag,
    /// The most pieces in an inner part. The part just above it has more.
    max_inner: usize,
}

/// An operand that can stand around the inner part, the side that the inner part must then be on,
/// and the pieces that are left.
pub(super) type Choice = (Bag, Option<OperandPlace>, Bag);

impl MeetingTask {
    /// The tasks for answers of `count` pieces, those that try the most for their work first.
    pub fn all(bags: &Bags, count: usize) -> Vec<Self> {
        let max_inner = count.div_ceil(2);
        let parts = bags.spendable(count).flat_map(|bag| bags.parts(bag));
        let parts = parts.filter(|&(inner, outer)| 2 * size(inner) > max_inner || outer == 0);
        let mut tasks: Vec<Self> =
            parts.map(|(inner, outer)| Self { inner, outer, max_inner }).collect();
        sort_by_key(&mut tasks, |task| {
            (size(task.inner) > max_inner, size(task.inner).abs_diff(max_inner))
        });
        tasks
    }

    /// The table of the inner part, if that has too many pieces for the round to keep it.
    pub fn own_table(self, tables: &Tables<'_>) -> Result<Option<RealTable>, Stop> {
        match size(self.inner) {
            count if count <= size(tables.bags.all()) / 2 => Ok(None),
            // Past the usual size, only what working backward cannot reach is needed.
            count if count > self.max_inner && tables.moves.undoes_everything() => {
                Ok(Some(tables.written(self.inner)))
            }
            _ => tables.build(self.inner, tables.reach.entries).map(Some),
        }
    }

    /// By the bag of outer pieces that is still to be spent.
    pub fn choices(self, bags: &Bags) -> Vec<Vec<Choice>> {
        let mut choices = vec![Vec::new(); usize::from(bags.all()) + 1];
        let mut pending = vec![self.outer];
        while let Some(spare) = pending.pop() {
            if spare == 0 || !choices[usize::from(spare)].is_empty() {
                continue;
            }
            let mut operands = bags.outer_operands(spare, self.inner);
            operands.retain(|&(operand, _, rest)| {
                let is_lighter = size(operand) <= size(self.inner) + size(rest);
                is_lighter && (rest != 0 || size(self.inner) + size(operand) > self.max_inner)
            });
            // Large operands first: their tables have merged the most equal values.
            sort_by_key(&mut operands, |&(.., rest)| size(rest));
            pending.extend(operands.iter().map(|&(.., rest)| rest));
            choices[usize::from(spare)] = operands;
        }
        choices
    }
}
