//! The tables that one search leaves: the full ones, and a partial one for each larger bag.

use super::{
    bag::{Bag, Split},
    entry::ValueEntry,
    forward::{ForwardTables, Tables},
    moves::Moves,
    omissions::Omissions,
    pairing::Pairing,
    table::ValueTable,
};
use crate::solve::search::{
    tuning::LOOKUPS_PER_STORED_PAIR,
    value::{Residue, Value},
};

/// The result of a search among the expressions of one number of pieces.
pub(in crate::solve::search) struct Round<'a> {
    pub(super) forward: &'a ForwardTables,
    /// The bags that a whole answer may spend.
    pub(super) tops: Vec<Bag>,
    pub(super) partial: Tables,
    pub(super) omissions: Omissions,
}

impl Round<'_> {
    pub(super) fn moves(&self) -> &Moves {
        &self.forward.moves
    }

    pub(super) fn table(&self, bag: Bag) -> Option<&ValueTable> {
        self.forward.table(bag).or_else(|| self.partial.get(&bag))
    }

    /// How many tables must be looked in for one target.
    pub fn top_count(&self) -> usize {
        self.tops.len()
    }

    pub(super) fn pairings(&self, splits: &[Split]) -> Vec<Pairing<'_>> {
        Pairing::of_each(self.moves(), splits, |bag| self.table(bag), &self.omissions)
    }

    /// The most pairs to look up for each of the `splits` of `bag`.
    pub(super) fn max_lookups(&self, bag: Bag, splits: &[Split]) -> usize {
        let bounds = self.moves().scope.bounds;
        let meetings = self.moves().pieces.count(bag.size()).saturating_mul(splits.len());
        // The product does not fit the 32 bits of WebAssembly's `usize`.
        let in_all = (bounds.max_pairs as u64).saturating_mul(LOOKUPS_PER_STORED_PAIR as u64);
        usize::try_from(in_all / meetings.max(4) as u64).unwrap_or(usize::MAX)
    }

    /// The entries of `table` that are whole answers for `value`, and those that it implies.
    pub(super) fn answers_in(
        &self,
        table: &ValueTable,
        value: Value,
        residue: Residue,
    ) -> impl Iterator<Item = ValueEntry> {
        let moves = self.moves();
        let held = table.find_by(value, residue).map(|place| table.entries[place]);
        let opposites = value.is_negative().then(|| table.find_by(-value, -residue));
        let implied = opposites.into_iter().flatten();
        let implied = implied.filter_map(|place| moves.implied_by(&table.entries[place]));
        held.chain(implied).filter(|entry| moves.constraints.accepts(entry.state))
    }

    /// Every value that whole answers in the tables make, with the length of one that makes it.
    pub fn values(&self) -> impl Iterator<Item = (Value, usize)> {
        let moves = self.moves();
        let tables = self.tops.iter().filter_map(|&bag| self.table(bag));
        let with_implied = |entry: &ValueEntry| [Some(*entry), moves.implied_by(entry)];
        let entries = tables.flat_map(|table| &table.entries).flat_map(with_implied).flatten();
        let answers = entries.filter(|entry| moves.constraints.accepts(entry.state));
        answers.map(|entry| (entry.value, entry.price.length()))
    }

    /// The length of the shortest expression that was passed over; `None` if there was none.
    pub fn shortest_omitted(&self) -> Option<usize> {
        let size = self.tops.first().map_or(0, |bag| bag.size());
        self.omissions.shortest().into_iter().chain(self.forward.shortest_omitted(size)).min()
    }
}
