//! A table that is being filled, and how it is finished.

use hashbrown::HashMap;

use super::{
    Price,
    bag::{Bag, Split},
    entry::Entry,
    literals::literals,
    moves::Moves,
    pool::Pool,
    table::Table,
    work::{Omissions, Work},
};
use crate::{
    search::{
        Halt,
        value::{Made, Value},
    },
    syntax::Literal,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// Of all that a bag makes within the bounds.
    Full,
    /// Of the values that are wanted of it.
    Partial,
}

pub(super) struct Draft<'a> {
    pub pool: Pool<Entry>,
    moves: &'a Moves,
    omissions: &'a Omissions,
    literals: Vec<(Literal, Value)>,
}

impl<'a> Draft<'a> {
    /// Begins with the numbers that `bag` can write, expecting about `pairs` more.
    pub fn new(
        moves: &'a Moves,
        bag: Bag,
        pairs: usize,
        omissions: &'a Omissions,
        work: &Work<'_>,
    ) -> Self {
        let (pool, literals) = (Pool::new(pairs, work), literals(moves, bag, omissions));
        let mut batch = Vec::new();
        for ((literal, value), index) in literals.iter().zip(0..) {
            let entry = Entry::literal(literal, index, *value);
            batch.push(entry);
            // An operator that only follows a literal must get its turn before that is bettered.
            moves.follow(&entry, omissions, |value, _| moves.admit(value), |next| batch.push(next));
        }
        pool.offer(&batch);
        Self { pool, moves, omissions, literals }
    }

    /// Applies unary operators for as long as `keep` takes their results.
    pub fn finish(
        self,
        kind: Kind,
        splits: Vec<Split>,
        keep: impl Fn(Value, Price) -> Made + Sync,
        work: &Work<'_>,
    ) -> Result<Table, Halt> {
        let Self { pool, moves, omissions, literals } = self;
        let implies_negations = kind == Kind::Full && moves.implies_negations;
        let follow = |entry: &Entry, batch: &mut Vec<Entry>| {
            moves.follow(entry, omissions, &keep, |next| {
                if !(implies_negations && moves.is_implied(&next)) {
                    batch.push(next);
                }
            });
        };
        if !moves.unary.is_empty() {
            pool.close(work, follow)?;
        }
        let mut entries = pool.into_items();
        if implies_negations {
            drop_implied(&mut entries, moves);
        }
        Table::new(entries, splits, literals, work)
    }
}

/// Drops each negative that costs no less than a minus in front of another entry.
fn drop_implied(entries: &mut Vec<Entry>, moves: &Moves) {
    let negatives = entries.iter().filter(|entry| entry.value.is_negative());
    let mut kept: HashMap<Value, Price> = negatives.map(|one| (one.value, one.price)).collect();
    for implied in entries.iter().filter_map(|entry| moves.implied_by(entry)) {
        if kept.get(&implied.value).is_some_and(|&price| price >= implied.price) {
            kept.remove(&implied.value);
        }
    }
    entries.retain(|entry| !entry.value.is_negative() || kept.contains_key(&entry.value));
}
