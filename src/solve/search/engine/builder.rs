//! A table that is being filled, and how it is finished.

use hashbrown::HashMap;

use super::{
    bag::{Bag, Split},
    entry::ValueEntry,
    literals::literals,
    moves::Moves,
    omissions::Omissions,
    pool::Pool,
    price::Price,
    table::ValueTable,
    work::Work,
};
use crate::{
    lang::syntax::Literal,
    solve::search::{
        error::Halt,
        value::{Made, Value},
    },
};

/// What a table holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Coverage {
    /// All that its bag makes within the bounds.
    Full,
    /// The values that are goals for its bag.
    Partial,
}

pub(super) struct TableBuilder<'a> {
    pub pool: Pool<ValueEntry>,
    moves: &'a Moves,
    omissions: &'a Omissions,
    literals: Vec<(Literal, Value)>,
}

impl<'a> TableBuilder<'a> {
    /// Begins with the numbers that `bag` can write, expecting about `offers` more entries.
    pub fn new(
        moves: &'a Moves,
        bag: Bag,
        offers: usize,
        omissions: &'a Omissions,
        work: &Work<'_>,
    ) -> Self {
        let (pool, literals) = (Pool::new(offers, work), literals(moves, bag, omissions));
        let mut batch = Vec::new();
        for ((literal, value), index) in literals.iter().zip(0..) {
            let entry = ValueEntry::literal(literal, index, *value, moves.ranking());
            batch.push(entry);
            // `%` may only follow a literal, so it must get its turn before a cheaper way to make
            // that value takes the literal's place.
            let check = |value, _| moves.check_bounds(value);
            moves.follow(&entry, omissions, check, |next| batch.push(next));
        }
        pool.offer(&batch);
        Self { pool, moves, omissions, literals }
    }

    /// Applies unary operators for as long as `check` passes their results.
    pub fn finish(
        self,
        coverage: Coverage,
        splits: Vec<Split>,
        check: impl Fn(Value, Price) -> Made + Sync,
        work: &Work<'_>,
    ) -> Result<ValueTable, Halt> {
        let Self { pool, moves, omissions, literals } = self;
        let implies_negations = coverage == Coverage::Full && moves.implies_negations;
        let follow = |entry: &ValueEntry, batch: &mut Vec<ValueEntry>| {
            moves.follow(entry, omissions, &check, |next| {
                if !(implies_negations && moves.is_implied(&next)) {
                    batch.push(next);
                }
            });
        };
        if !moves.unary.is_empty() {
            pool.close(work, follow)?;
        }
        let mut entries = pool.into_items();
        if moves.scope.bounds.sizes.has_large_roots {
            // A lookup by residues misses the products of these.
            let rooted = entries.iter().filter(|entry| entry.value.has_rooted_unit());
            rooted.for_each(|entry| omissions.record(entry.price));
        }
        if implies_negations {
            drop_implied(&mut entries, moves);
        }
        ValueTable::new(entries, splits, literals, work)
    }
}

/// Drops each negative that costs no less than a minus in front of another entry.
fn drop_implied(entries: &mut Vec<ValueEntry>, moves: &Moves) {
    let key = |entry: &ValueEntry| (entry.value, entry.state);
    let negatives = entries.iter().filter(|entry| entry.value.is_negative());
    let mut kept: HashMap<_, Price> = negatives.map(|entry| (key(entry), entry.price)).collect();
    for implied in entries.iter().filter_map(|entry| moves.implied_by(entry)) {
        if kept.get(&key(&implied)).is_some_and(|&price| price >= implied.price) {
            kept.remove(&key(&implied));
        }
    }
    entries.retain(|entry| !entry.value.is_negative() || kept.contains_key(&key(entry)));
}
