//! The values that a bag would have to make for a target to follow.

use std::sync::OnceLock;

use hashbrown::HashSet;

use super::{
    index::Fingerprints,
    moves::Moves,
    omissions::Omissions,
    pool::{Pool, Pooled},
    price::Price,
    work::{Lease, Work},
};
use crate::{
    lang::operator::Operator,
    solve::search::{
        error::Halt,
        value::{Base, Residue, Value},
    },
};

/// A value that would be of use, at no more than a price.
#[derive(Clone, Copy, Debug)]
pub(in crate::solve::search) struct Goal {
    pub value: Value,
    pub allowance: Price,
}

impl Pooled for Goal {
    #[inline]
    fn value(&self) -> Value {
        self.value
    }

    #[inline]
    fn beats(&self, other: &Self) -> bool {
        self.allowance > other.allowance
    }
}

/// All the goals of one bag, in no particular order.
pub(super) struct Goals {
    pub all: Vec<Goal>,
    pub fingerprints: Fingerprints,
    /// The highest allowance.
    pub ceiling: Price,
    bases: OnceLock<HashSet<Base>>,
    lease: Lease,
}

impl Goals {
    pub fn exactly(all: Vec<Goal>, work: &Work<'_>) -> Self {
        let bytes_each = size_of::<Goal>() + size_of::<Price>() + Fingerprints::BYTES_EACH;
        Self {
            fingerprints: Fingerprints::of(&all),
            ceiling: all.iter().map(|goal| goal.allowance).max().unwrap_or_default(),
            bases: OnceLock::new(),
            lease: work.memory.lease(all.len() * bytes_each),
            all,
        }
    }

    /// The goals in `pool`, and whatever unary operators would turn into those.
    pub fn with_operands(
        pool: Pool<Goal>,
        moves: &Moves,
        omissions: &Omissions,
        work: &Work<'_>,
    ) -> Result<Self, Halt> {
        pool.close(work, |goal, batch| {
            for (operator, operation) in &moves.unary {
                let is_needless = *operator == Operator::Negate
                    && moves.can_swap_operands
                    && !goal.value.is_negative();
                if is_needless || !moves.rules.limits.may_follow(*operator, false) {
                    continue;
                }
                let Some(allowance) = goal.allowance.less(moves.price_of(*operator)) else {
                    continue;
                };
                let operands = omissions.ok_or_record(operation.undo(goal.value), Price::ZERO);
                for operand in operands.into_iter().flatten() {
                    let value = omissions.ok_or_record(moves.check_goal(operand), Price::ZERO);
                    batch.extend(value.map(|value| Goal { value, allowance }));
                }
            }
        })?;
        Ok(Self::exactly(pool.into_items(), work))
    }

    pub fn len(&self) -> usize {
        self.all.len()
    }

    /// The bases of which the goals are powers.
    pub fn bases(&self) -> &HashSet<Base> {
        let base = |goal: &Goal| goal.value.factored().map(|power| power.base);
        self.bases.get_or_init(|| {
            let bases: HashSet<Base> = self.all.iter().filter_map(base).collect();
            self.lease.grow(bases.allocation_size());
            bases
        })
    }

    #[inline]
    pub fn find(&self, value: Value) -> impl Iterator<Item = usize> {
        let alike = self.fingerprints.index().find(Residue::of(value));
        alike.filter(move |&place| self.all[place].value.might_equal(value))
    }

    pub fn contains(&self, value: Value) -> bool {
        self.find(value).next().is_some()
    }
}
