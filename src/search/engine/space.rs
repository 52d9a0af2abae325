//! The full tables of one scope, which are built once and serve every target.

use hashbrown::HashMap;
use rayon::prelude::*;

use super::{
    Price,
    bag::{Bag, Split},
    draft::{Draft, Kind},
    entry::{Entry, Step},
    meeting::TRIVIAL_PARTNERS,
    moves::{Moves, Scope},
    pairing::{Pairing, Places, Sink},
    table::Table,
    work::{Omissions, Work},
};
use crate::{
    operator::Operator,
    rules::RuleSet,
    search::{
        Halt,
        value::{Made, Miss},
    },
};

pub(super) type Tables = HashMap<Bag, Table>;

/// The tables of all bags of one size.
#[derive(Debug)]
struct Layer {
    tables: Tables,
    /// Nothing dearer was looked for.
    ceiling: Price,
    omissions: Omissions,
}

/// Everything that small bags make, within a scope.
#[derive(Debug)]
pub(in crate::search) struct Space {
    pub(super) moves: Moves,
    /// For bags of one piece, of two, and so on.
    layers: Vec<Layer>,
}

/// Keeps every value within the bounds.
struct Everything<'a> {
    draft: &'a Draft<'a>,
    /// Of the pairs to try, which the breadth may hold below the allowance.
    ceiling: Price,
    allowance: Price,
}

impl Sink for Everything<'_> {
    fn ceiling(&self) -> Price {
        self.ceiling
    }

    #[inline]
    fn consider(&self, pairing: &Pairing<'_>, step: Step, at: Places, made: Made) -> Option<Entry> {
        let admitted = made.and_then(|value| pairing.moves.admit(value));
        let entry = pairing.entry(step, at, pairing.omissions.sift(admitted, pairing.least(at))?);
        (entry.price <= self.allowance).then_some(entry)
    }

    fn keep(&self, batch: &[Entry]) {
        self.draft.pool.offer(batch);
    }
}

impl Space {
    pub fn new(rules: &RuleSet, scope: Scope) -> Self {
        Self { moves: Moves::new(rules, scope), layers: Vec::new() }
    }

    pub fn scope(&self) -> &Scope {
        &self.moves.scope
    }

    /// The size of the largest bags that have tables.
    pub(super) fn depth(&self) -> usize {
        self.layers.len()
    }

    pub(super) fn table(&self, bag: Bag) -> Option<&Table> {
        self.layers.get(bag.size() - 1)?.tables.get(&bag)
    }

    /// The length of the shortest expression of at most `size` pieces that tables passed over.
    pub(super) fn shortest_omitted(&self, size: usize) -> Option<usize> {
        self.layers.iter().take(size).filter_map(|layer| layer.omissions.shortest()).min()
    }

    /// Drops the layers that were built under a lower ceiling than `needed` of their size.
    pub(super) fn discard_below(&mut self, needed: impl Fn(usize) -> Price) {
        let is_enough = |(layer, size): &(&Layer, usize)| layer.ceiling >= needed(*size);
        self.layers.truncate(self.layers.iter().zip(1..).take_while(is_enough).count());
    }

    /// Every bag of `size` pieces, unless the list alone would pass the memory limit.
    pub(super) fn bags(&self, size: usize, work: &Work<'_>) -> Result<Vec<Bag>, Halt> {
        if self.moves.pieces.count(size) > work.memory_limit / 1024 {
            return Err(Halt::OutOfMemory);
        }
        Ok(self.moves.pieces.bags(size))
    }

    /// The pairings of those `splits` whose tables `table` knows.
    pub(super) fn pairings<'a>(
        &'a self,
        splits: &[Split],
        table: impl Fn(Bag) -> Option<&'a Table>,
        omissions: &'a Omissions,
    ) -> Vec<Pairing<'a>> {
        let pairing = |(&split, number): (&Split, u32)| {
            let (small, large) = (table(split.small)?, table(split.large)?);
            Some(Pairing { moves: &self.moves, omissions, split, number, small, large })
        };
        splits.iter().zip(0..).filter_map(pairing).collect()
    }

    /// About how many pairs the next layer would try.
    pub(super) fn next_pairs(&self, ceiling: Price, work: &Work<'_>) -> Result<usize, Halt> {
        let (omissions, mut pairs) = (Omissions::default(), 0);
        for bag in self.bags(self.depth() + 1, work)? {
            work.check()?;
            let splits = self.moves.pieces.splits(bag);
            pairs += count(&self.pairings(&splits, |bag| self.table(bag), &omissions), ceiling);
        }
        Ok(pairs)
    }

    /// Builds layers up to `size` while they are small, and tells whether it got there.
    pub fn deepen_cheaply(
        &mut self,
        size: usize,
        ceiling: Price,
        work: &Work<'_>,
    ) -> Result<bool, Halt> {
        const FEW_PAIRS: usize = 50_000;
        self.discard_below(|part| if part <= size { ceiling } else { Price::ZERO });
        while self.depth() < size && self.next_pairs(ceiling, work)? <= FEW_PAIRS {
            self.deepen(ceiling, work)?;
        }
        Ok(self.depth() >= size)
    }

    /// Builds the next layer, of expressions that cost at most `ceiling`.
    pub(super) fn deepen(&mut self, ceiling: Price, work: &Work<'_>) -> Result<(), Halt> {
        let bags = self.bags(self.depth() + 1, work)?;
        let (omissions, breadth) = (Omissions::default(), self.scope().bounds.breadth / bags.len());
        let build = |&bag: &Bag| Ok((bag, self.build(bag, ceiling, breadth, &omissions, work)?));
        let tables = bags.par_iter().map(build).collect::<Result<Vec<_>, Halt>>()?;
        self.layers.push(Layer { tables: tables.into_iter().collect(), ceiling, omissions });
        Ok(())
    }

    fn build(
        &self,
        bag: Bag,
        ceiling: Price,
        breadth: usize,
        omissions: &Omissions,
        work: &Work<'_>,
    ) -> Result<Table, Halt> {
        let splits = self.moves.pieces.splits(bag);
        let pairings = self.pairings(&splits, |bag| self.table(bag), omissions);
        let pairs = count(&pairings, ceiling);
        let mut cutoff = ceiling;
        if pairs > breadth {
            cutoff = affordable(&pairings, breadth.max(1));
            omissions.note(if self.scope().counts_operations { Price::ZERO } else { cutoff });
        }
        let draft = Draft::new(&self.moves, bag, 4 * pairs.min(breadth), omissions, work);
        let sink = Everything { draft: &draft, ceiling: cutoff, allowance: ceiling };
        for pairing in &pairings {
            pairing.note_inexact_operators();
            pairing.arithmetic(&sink, work)?;
            pairing.powers(|_| true, &sink, work)?;
            pairing.logarithms(&sink, work)?;
            pairing.bitwise(usize::MAX, &sink, work)?;
            if !self.moves.spellings.is_empty() || self.moves.allows(Operator::Log) {
                pairing.trivial(TRIVIAL_PARTNERS, &sink);
            }
        }
        let ceiling = ceiling.min((cutoff + self.moves.operation * 2).or_alike());
        let keep = |value, price| match price <= ceiling {
            true => self.moves.admit(value),
            false => Err(Miss::Undefined),
        };
        draft.finish(Kind::Full, splits, keep, work)
    }
}

impl Pairing<'_> {
    /// Most powers and logarithms are skipped untried, and so count as passed over.
    pub(super) fn note_inexact_operators(&self) {
        if !self.moves.spellings.is_empty() || self.moves.allows(Operator::Log) {
            let size = self.split.small.size() + self.split.large.size();
            self.omissions.note(Price::of_length(size + 2));
        }
    }
}

fn count(pairings: &[Pairing<'_>], ceiling: Price) -> usize {
    pairings.iter().map(|pairing| pairing.pairs(ceiling)).sum()
}

/// The lowest ceiling under which there are at least `breadth` pairs.
fn affordable(pairings: &[Pairing<'_>], breadth: usize) -> Price {
    let too_few = (0..u32::BITS).rev().fold(0, |price, bit| {
        if count(pairings, Price(price | 1 << bit)) < breadth { price | 1 << bit } else { price }
    });
    Price(too_few) + Price::AWKWARD
}
