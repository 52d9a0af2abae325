//! One search for some values among the expressions of one number of pieces.
//!
//! Full tables grow up from single pieces and sets of wanted values grow down from the targets,
//! the cheaper side first, until no size is left between them. Each large bag then gets a partial
//! table, of just the wanted values that it makes.

use std::{collections::BTreeMap, sync::Arc};

use rayon::prelude::*;

use super::{
    Price,
    bag::{Bag, Split},
    draft::{Draft, Kind},
    entry::Entry,
    meeting::{Harvest, Meeting},
    pool::Pool,
    space::{Space, Tables},
    table::Table,
    wanted::{Undoing, Want, Wanted},
    work::{Omissions, Work},
};
use crate::{
    operator::Operator,
    search::{
        Halt,
        value::{Miss, Residue, Value},
    },
    syntax::Expr,
};

/// How many times the bounds' breadth the meetings for one size of bag may try.
const MEETING_BREADTH: usize = 1024;

/// What is wanted of each bag that has no full table.
type Wants = BTreeMap<Bag, Arc<Wanted>>;

/// A bag's wants, to be passed on to the large bag of one of its splits.
type Source<'a> = (&'a Wanted, Undoing<'a>);

pub(in crate::search) struct Round<'a> {
    pub(super) space: &'a Space,
    /// The bags that a whole answer may spend.
    pub(super) tops: Vec<Bag>,
    partial: Tables,
    pub(super) omissions: Omissions,
}

impl Space {
    /// Looks for `targets` among the expressions of `size` pieces.
    pub fn search(
        &mut self,
        size: usize,
        targets: &[Want],
        work: &Work<'_>,
    ) -> Result<Round<'_>, Halt> {
        let most = targets.iter().map(|want| want.allowance).max().unwrap_or_default();
        let operation = self.moves.operation;
        let ceiling = |part: usize| match size.saturating_sub(part) {
            0 if part > size => Price::ZERO,
            0 => most,
            rest => most.less(Price::of_length(rest) + operation).unwrap_or_default(),
        };
        self.discard_below(ceiling);
        while self.depth() < (size / 2).max(1) {
            self.deepen(ceiling(self.depth() + 1), work)?;
        }
        let (tops, omissions) = (self.bags(size, work)?, Omissions::default());
        let (mut wants, mut lowest_wanted) = (Wants::new(), size + 1);
        while self.depth() + 1 < lowest_wanted {
            let next = lowest_wanted - 1;
            let backward =
                if next == size { targets.len() / 4 } else { self.sources_work(&wants, next) };
            if self.should_deepen(backward, size, ceiling(self.depth() + 1), work)? {
                self.deepen(ceiling(self.depth() + 1), work)?;
                continue;
            }
            if next == size {
                let pool = Pool::new(targets.len(), work);
                pool.offer(targets);
                let wanted = Arc::new(Wanted::closing(pool, &self.moves, &omissions, work)?);
                wants.extend(tops.iter().map(|&bag| (bag, Arc::clone(&wanted))));
            } else {
                wants.extend(self.pass_down(&wants, next, &omissions, work)?);
            }
            lowest_wanted = next;
        }
        let mut round = Round { space: self, tops, partial: Tables::new(), omissions };
        for size in lowest_wanted..=size {
            let (layer, larger): (Wants, _) =
                wants.into_iter().partition(|(bag, _)| bag.size() == size);
            wants = larger;
            let fill =
                |(bag, wanted): (Bag, Arc<Wanted>)| Ok((bag, round.fill(bag, &wanted, work)?));
            let tables = layer.into_par_iter().map(fill).collect::<Result<Vec<_>, Halt>>()?;
            round.partial.extend(tables);
        }
        Ok(round)
    }

    /// Builds full tables up to `size` pieces, for all that such expressions make.
    pub fn survey(&mut self, size: usize, most: Price, work: &Work<'_>) -> Result<Round<'_>, Halt> {
        self.discard_below(|part| if part <= size { most } else { Price::ZERO });
        while self.depth() < size {
            self.deepen(most, work)?;
        }
        let (tops, omissions) = (self.bags(size, work)?, Omissions::default());
        Ok(Round { space: self, tops, partial: Tables::new(), omissions })
    }

    /// Whether another layer of tables is a better step than `backward` pairs of work on wants.
    fn should_deepen(
        &self,
        backward: usize,
        size: usize,
        ceiling: Price,
        work: &Work<'_>,
    ) -> Result<bool, Halt> {
        /// A table of whole answers is seldom worth its cost, unless that is slight.
        const SLIGHT: usize = 20_000;
        let (forward, breadth) = (self.next_pairs(ceiling, work)?, self.scope().bounds.breadth);
        if self.moves.has_one_way_operators() && (self.depth() + 1 < size || forward < SLIGHT) {
            return Ok(true);
        }
        let spares_thinning = forward > breadth && backward <= breadth;
        // Tables last from one round to the next, which wants do not.
        Ok(forward / 2 <= backward && !spares_thinning)
    }

    /// For each bag of `size` pieces, the wants that it inherits.
    fn sources<'a>(&'a self, wants: &'a Wants, size: usize) -> BTreeMap<Bag, Vec<Source<'a>>> {
        let mut sources = BTreeMap::<_, Vec<_>>::new();
        for (&bag, wanted) in wants {
            let is_source = |split: &Split| split.large.size() == size;
            for split in self.moves.pieces.splits(bag).into_iter().filter(is_source) {
                let undoing = self.table(split.small).map(|small| Undoing {
                    moves: &self.moves,
                    split,
                    small,
                });
                sources.entry(split.large).or_default().extend(undoing.map(|one| (&**wanted, one)));
            }
        }
        sources
    }

    fn sources_work(&self, wants: &Wants, size: usize) -> usize {
        self.sources(wants, size).values().flatten().map(pairs).sum()
    }

    fn pass_down(
        &self,
        wants: &Wants,
        size: usize,
        omissions: &Omissions,
        work: &Work<'_>,
    ) -> Result<Wants, Halt> {
        let sources = self.sources(wants, size);
        let total: usize = sources.values().flatten().map(pairs).sum();
        let thinning = total.div_ceil(self.scope().bounds.breadth).max(1);
        let inherit = |(bag, sources): (Bag, Vec<Source<'_>>)| {
            let pool = Pool::new(4 * sources.iter().map(pairs).sum::<usize>() / thinning, work);
            for (wanted, undoing) in sources {
                let most = undoing.small.len().div_ceil(thinning);
                undoing.pass_on(wanted, most, &pool, omissions, work)?;
            }
            Ok((bag, Arc::new(Wanted::closing(pool, &self.moves, omissions, work)?)))
        };
        sources.into_par_iter().map(inherit).collect()
    }
}

fn pairs((wanted, undoing): &Source<'_>) -> usize {
    let shortest = Price::of_length(undoing.split.large.size()) + undoing.moves.operation;
    wanted.wants.iter().map(|want| undoing.small.within(want.allowance.less(shortest))).sum()
}

impl Round<'_> {
    pub(super) fn table(&self, bag: Bag) -> Option<&Table> {
        self.space.table(bag).or_else(|| self.partial.get(&bag))
    }

    /// The most pairs to try for each of the `splits` of `bag`.
    pub(super) fn most_pairs(&self, bag: Bag, splits: &[Split]) -> usize {
        let meetings = self.space.moves.pieces.count(bag.size()).saturating_mul(splits.len());
        self.space.scope().bounds.breadth.saturating_mul(MEETING_BREADTH) / meetings.max(4)
    }

    /// The partial table of `bag`.
    fn fill(&self, bag: Bag, wanted: &Wanted, work: &Work<'_>) -> Result<Table, Halt> {
        let (moves, omissions) = (&self.space.moves, &self.omissions);
        let splits = moves.pieces.splits(bag);
        let draft = Draft::new(moves, bag, wanted.len() / 4, omissions, work);
        let keep = |batch: &[Entry]| draft.pool.offer(batch);
        let meeting = Meeting::new(wanted, Harvest::Best, self.most_pairs(bag, &splits), keep);
        // Times zero, any value will do; so the cheapest few are kept although nobody wants them.
        let mut fillers = Vec::new();
        for pairing in self.space.pairings(&splits, |bag| self.table(bag), omissions) {
            pairing.note_inexact_operators();
            meeting.run(&pairing, work)?;
            if pairing.small.len() > 0 && pairing.large.len() > 0 {
                pairing.try_all((0, 0), |step, made| {
                    fillers.extend(made.ok().map(|value| pairing.entry(step, (0, 0), value)));
                });
            }
        }
        draft.pool.offer(&fillers);
        let has_sure_filler = moves.allows(Operator::Multiply) && !fillers.is_empty();
        let needs_filler = moves.allows(Operator::Multiply) || moves.allows(Operator::Divide);
        if moves.has_one_way_operators()
            || needs_filler && !has_sure_filler && !moves.rules.limits.whole_steps
        {
            omissions.note(Price::of_length(bag.size()));
        }
        let keep =
            |value: Value, _| wanted.find(value).next().map(|_| value).ok_or(Miss::Undefined);
        draft.finish(Kind::Partial, splits, keep, work)
    }

    /// The cheapest way to make `value`, if it is within `allowance`.
    pub fn best(&self, Want { value, allowance }: Want) -> Option<(Price, Expr)> {
        let residue = Residue::of(value);
        let found = self.tops.iter().filter_map(|&bag| {
            let table = self.table(bag)?;
            let entry = |value, residue| Some(table.entries[table.find_by(value, residue)?]);
            let implied = || self.space.moves.implied_by(&entry(-value, -residue)?);
            Some((table, entry(value, residue).or_else(|| value.is_negative().then(implied)?)?))
        });
        let (table, entry) = found.min_by_key(|(_, entry)| entry.price)?;
        (entry.price <= allowance).then(|| Some((entry.price, self.write(table, &entry)?)))?
    }

    /// Every value that the tables of whole answers hold or imply.
    pub fn values(&self) -> impl Iterator<Item = Value> {
        let tables = self.tops.iter().filter_map(|&bag| self.table(bag));
        let with_implied = |entry: &Entry| [Some(*entry), self.space.moves.implied_by(entry)];
        let entries = tables.flat_map(|table| &table.entries).flat_map(with_implied);
        entries.flatten().map(|entry| entry.value)
    }

    /// The length of the shortest expression that was passed over; `None` if the round was exhaustive.
    pub fn shortest_omitted(&self) -> Option<usize> {
        let size = self.tops.first().map_or(0, |bag| bag.size());
        self.omissions.shortest().into_iter().chain(self.space.shortest_omitted(size)).min()
    }
}
