//! The full tables of one scope, which are built once and serve every target.

use hashbrown::HashMap;

use super::{
    bag::Bag,
    builder::{Coverage, TableBuilder},
    entry::ValueEntry,
    moves::Moves,
    omissions::Omissions,
    pairing::{Pairing, Places, Sink},
    pool::Pool,
    price::{Price, Ranking},
    scope::Scope,
    step::FusedStep,
    table::ValueTable,
    work::Work,
};
use crate::{
    lang::rules::RuleSet,
    solve::{
        parallel,
        search::{
            error::Halt,
            tuning::TRIVIAL_PARTNERS,
            value::{Made, Miss},
        },
    },
};

pub(super) type Tables = HashMap<Bag, ValueTable>;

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
pub(in crate::solve::search) struct ForwardTables {
    pub(super) moves: Moves,
    /// For bags of one piece, of two, and so on.
    layers: Vec<Layer>,
    /// How many of the layers are in use. The others are left from earlier searches, and come back
    /// only where this search would build just the same, so that no verdict depends on them.
    depth: usize,
}

/// Keeps every value within the bounds.
struct KeepAll<'a> {
    pool: &'a Pool<ValueEntry>,
    /// No pair is tried that costs more. The limit on pairs may hold it below the allowance.
    ceiling: Price,
    allowance: Price,
}

impl Sink for KeepAll<'_> {
    fn ceiling(&self) -> Price {
        self.ceiling
    }

    #[inline]
    fn consider(
        &self,
        pairing: &Pairing<'_>,
        step: FusedStep,
        at: Places,
        made: Made,
    ) -> Option<ValueEntry> {
        let moves = pairing.moves;
        let checked =
            made.and_then(|one| moves.check_bounds(moves.check_result(step.operator, one)?));
        let value = pairing.omissions.ok_or_record(checked, pairing.least(at))?;
        pairing.entry(step, at, value).filter(|entry| entry.price <= self.allowance)
    }

    fn keep(&self, batch: &[ValueEntry]) {
        self.pool.offer(batch);
    }
}

impl ForwardTables {
    pub fn new(rules: &RuleSet, scope: Scope) -> Self {
        Self { moves: Moves::new(rules, scope), layers: Vec::new(), depth: 0 }
    }

    pub fn scope(&self) -> &Scope {
        &self.moves.scope
    }

    /// Makes the next search run as if it were the first.
    pub fn rewind(&mut self) {
        self.depth = 0;
    }

    /// The size of the largest bags that have tables.
    pub(super) fn depth(&self) -> usize {
        self.depth
    }

    fn layers(&self) -> &[Layer] {
        &self.layers[..self.depth]
    }

    pub(super) fn table(&self, bag: Bag) -> Option<&ValueTable> {
        self.layers().get(bag.size() - 1)?.tables.get(&bag)
    }

    /// The length of the shortest expression of at most `size` pieces that tables passed over.
    pub(super) fn shortest_omitted(&self, size: usize) -> Option<usize> {
        self.layers().iter().take(size).filter_map(|layer| layer.omissions.shortest()).min()
    }

    /// Stops using the layers from the first whose ceiling is lower than is `needed` for its size.
    pub(super) fn require_ceilings(&mut self, needed: impl Fn(usize) -> Price) {
        let is_enough = |(layer, size): &(&Layer, usize)| layer.ceiling >= needed(*size);
        self.depth = self.layers().iter().zip(1..).take_while(is_enough).count();
    }

    /// Every bag of `size` pieces, unless even empty tables for them would pass the memory limit.
    pub(super) fn bags(&self, size: usize, work: &Work<'_>) -> Result<Vec<Bag>, Halt> {
        if self.moves.pieces.count(size) > work.memory_limit / ValueTable::OVERHEAD {
            return Err(Halt::OutOfMemory);
        }
        Ok(self.moves.pieces.bags(size))
    }

    /// About how many pairs the next layer would try.
    pub(super) fn next_pairs(&self, ceiling: Price, work: &Work<'_>) -> Result<usize, Halt> {
        let (omissions, mut pairs) = (Omissions::default(), 0usize);
        for bag in self.bags(self.depth + 1, work)? {
            work.check()?;
            let splits = self.moves.pieces.splits(bag);
            let pairings =
                Pairing::of_each(&self.moves, &splits, |bag| self.table(bag), &omissions);
            pairs = pairs.saturating_add(count_pairs(&pairings, ceiling));
        }
        Ok(pairs)
    }

    /// Builds layers up to `size` while each takes at most `max_pairs`, and tells whether it got
    /// there.
    pub fn deepen_within(
        &mut self,
        size: usize,
        ceiling: Price,
        max_pairs: usize,
        work: &Work<'_>,
    ) -> Result<bool, Halt> {
        self.require_ceilings(|part| if part <= size { ceiling } else { Price::ZERO });
        while self.depth < size
            && (max_pairs == usize::MAX || self.next_pairs(ceiling, work)? <= max_pairs)
        {
            self.deepen(ceiling, work)?;
        }
        Ok(self.depth >= size)
    }

    /// Adds the next layer, of expressions that cost at most `ceiling`.
    pub(super) fn deepen(&mut self, ceiling: Price, work: &Work<'_>) -> Result<(), Halt> {
        if self.layers.get(self.depth).is_none_or(|kept| kept.ceiling != ceiling) {
            self.layers.truncate(self.depth);
            let (bags, omissions) = (self.bags(self.depth + 1, work)?, Omissions::default());
            let max_pairs = self.scope().bounds.max_pairs / bags.len();
            let build =
                |&bag: &Bag| Ok((bag, self.build(bag, ceiling, max_pairs, &omissions, work)?));
            let tables = parallel::try_map::<_, _, Halt>(&bags, 1, build)?;
            self.layers.push(Layer { tables: tables.into_iter().collect(), ceiling, omissions });
        }
        self.depth += 1;
        Ok(())
    }

    fn build(
        &self,
        bag: Bag,
        allowance: Price,
        max_pairs: usize,
        omissions: &Omissions,
        work: &Work<'_>,
    ) -> Result<ValueTable, Halt> {
        let moves = &self.moves;
        let splits = moves.pieces.splits(bag);
        let pairings = Pairing::of_each(moves, &splits, |bag| self.table(bag), omissions);
        let (pairs, mut ceiling) = (count_pairs(&pairings, allowance), allowance);
        if pairs > max_pairs {
            ceiling = lowest_ceiling(&pairings, max_pairs.max(1));
            // Only when prices are lengths does a dearer expression have to be as long.
            omissions.record(if moves.ranking() == Ranking::Length {
                ceiling
            } else {
                Price::ZERO
            });
        }
        let offers = pairs.min(max_pairs).saturating_mul(4);
        let builder = TableBuilder::new(moves, bag, offers, omissions, work);
        let sink = KeepAll { pool: &builder.pool, ceiling, allowance };
        for pairing in &pairings {
            pairing.record_inexact_operators();
            pairing.arithmetic(&sink, work)?;
            pairing.powers(|_| true, &sink, work)?;
            pairing.other_operators(usize::MAX, &sink, work)?;
            if moves.has_inexact_operators() {
                pairing.trivial(TRIVIAL_PARTNERS, &sink);
            }
        }
        // Even the dearest pairs may take two unary operators.
        let chain_ceiling = (ceiling + moves.cheapest_operator * 2).with_any_awkwardness();
        let chain_ceiling = allowance.min(chain_ceiling);
        let check = |value, price| {
            if price <= chain_ceiling { moves.check_bounds(value) } else { Err(Miss::Undefined) }
        };
        builder.finish(Coverage::Full, splits, check, work)
    }
}

fn count_pairs(pairings: &[Pairing<'_>], ceiling: Price) -> usize {
    pairings.iter().map(|pairing| pairing.pairs(ceiling)).fold(0, usize::saturating_add)
}

/// The lowest ceiling under which there are at least `pairs` pairs, found one bit at a time.
fn lowest_ceiling(pairings: &[Pairing<'_>], pairs: usize) -> Price {
    let too_low = (0..u32::BITS).rev().fold(0, |price, bit| {
        if count_pairs(pairings, Price(price | 1 << bit)) < pairs {
            price | 1 << bit
        } else {
            price
        }
    });
    Price(too_low) + Price::AWKWARD
}
