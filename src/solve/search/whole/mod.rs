//! A quick and complete search for Countdown and its like: a few tiles, `+ - * /`, and a positive
//! whole number at every step.
//!
//! Every value fits 32 bits, so nothing is passed over. A table depends only on its bag of tiles,
//! so draws share the tables of their smaller bags.

mod draw;
mod reach;
mod table;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub(super) use draw::Draw;
use draw::missing_bags;
use hashbrown::HashMap;
pub(super) use reach::{MAX_HIGHEST, ReachTables};
use table::{Split, WholeEntry, WholeTable};

use super::{
    bounds::Bounds,
    extent::Extent,
    growth::floor_within_u32,
    options::Options,
    report::{FoundAnswer, Neighbour, Outcome, Report},
    verify::presentable,
};
use crate::{
    lang::{
        diagnostic::Diagnostic,
        number::Rational,
        rules::{Best, RuleSet, Usage},
        syntax::Expr,
    },
    solve::parallel,
};

/// How far past the last target the first look goes, for the nearest value above it.
const MARGIN: u32 = 64;

/// The tables of the bags that draws have needed so far, under one rule set.
#[derive(Debug)]
pub(super) struct WholeTables {
    tables: HashMap<Draw, Arc<WholeTable>>,
    usage: Usage,
    best: Best,
}

/// A bag whose table holds answers.
struct AnswerBag {
    table: Arc<WholeTable>,
    tiles: usize,
    /// Of any answer in compact RPN, without its commas.
    length: usize,
}

/// The report for one puzzle, if it is of this kind.
pub(super) fn solve_draw(
    rules: &RuleSet,
    targets: &[Rational],
    options: &Options,
) -> Option<Result<Report, Diagnostic>> {
    let (draw, mut tables) =
        (Draw::of(rules).filter(|_| options.max_length.is_none())?, WholeTables::new(rules));
    tables.prepare(&[&draw], usize::MAX);
    Some(tables.report(&draw, rules, targets, options))
}

impl WholeTables {
    pub fn new(rules: &RuleSet) -> Self {
        Self { tables: HashMap::new(), usage: rules.usage, best: rules.best }
    }

    /// Builds the tables of all smaller bags within `draws`, which the other methods need. What is
    /// held from earlier draws is dropped first if it has passed `max_bytes`.
    pub fn prepare(&mut self, draws: &[&Draw], max_bytes: usize) {
        let entries: usize = self.tables.values().map(|table| table.entries.len()).sum();
        if entries * size_of::<WholeEntry>() > max_bytes {
            self.tables.clear();
        }
        for bags in missing_bags(draws, |bag| self.tables.contains_key(bag)) {
            // One draw is over before another thread could wake.
            let built = parallel::map(&bags, 32, |bag| Arc::new(self.build(bag, u32::MAX)));
            self.tables.extend(bags.into_iter().zip(built));
        }
    }

    /// What becomes of each target under `rules`, whose tiles are `draw`.
    pub fn report(
        &self,
        draw: &Draw,
        rules: &RuleSet,
        targets: &[Rational],
        options: &Options,
    ) -> Result<Report, Diagnostic> {
        let floors: Vec<u32> = targets.iter().map(floor_within_u32).collect();
        let highest = floors.iter().copied().max().unwrap_or(0);
        let mut ceiling = highest.saturating_add(MARGIN);
        let mut sources = self.sources(draw, ceiling);
        let has_value_above = |source: &AnswerBag| {
            !source.table.between(u64::from(highest) + 1, ceiling.into()).is_empty()
        };
        if options.nearest && !sources.iter().any(has_value_above) {
            ceiling = u32::MAX;
            sources = self.sources(draw, ceiling);
        }
        let best = self.best_of_each_value(&sources, ceiling);
        let write = |place: usize| {
            let (source, entry): (&AnswerBag, &WholeEntry) = best[place];
            let mut items = Vec::with_capacity(2 * source.tiles);
            source.table.write(entry, &mut items);
            let expr = Expr::from_postfix(items).expect("every sign has its two operands");
            let passed = presentable(rules, expr, &entry.value.into())?;
            Ok::<_, Diagnostic>(passed.expect("32 bits are within the evaluator's limits"))
        };
        let mut neighbours: HashMap<usize, Arc<Neighbour>> = HashMap::new();
        let mut results = Vec::with_capacity(targets.len());
        for (target, floor) in targets.iter().zip(floors) {
            let above = best.partition_point(|(_, entry)| entry.value <= floor);
            let below = above.checked_sub(1);
            let value = |place: usize| Rational::from(best[place].1.value);
            if let Some(place) = below.filter(|&place| value(place) == *target) {
                results
                    .push(Outcome::Found(FoundAnswer { expr: write(place)?, proved_best: true }));
                continue;
            }
            let places = [below, (above < best.len()).then_some(above)];
            for place in places.into_iter().flatten() {
                if options.nearest && !neighbours.contains_key(&place) {
                    let neighbour = Neighbour { value: value(place), expr: write(place)? };
                    neighbours.insert(place, Arc::new(neighbour));
                }
            }
            let mut outcome = Outcome::Impossible { nearest: Vec::new() };
            outcome.set_nearest(target, places.map(|place| neighbours.get(&place?).cloned()));
            results.push(outcome);
        }
        Ok(Report { results, stopped: None, bounds: Extent::new(rules, options, Bounds::WIDEST) })
    }

    /// In rising order of value.
    fn best_of_each_value<'a>(
        &self,
        sources: &'a [AnswerBag],
        ceiling: u32,
    ) -> Vec<(&'a AnswerBag, &'a WholeEntry)> {
        let rank = |(source, entry): (&AnswerBag, &WholeEntry)| {
            let length = source.length + usize::from(entry.cost.commas);
            let (first, second) = match self.best {
                Best::Shortest | Best::InOrder => (length, source.tiles),
                Best::FewestDigits | Best::Purest => (source.tiles, length),
                Best::Plainest => (source.tiles, 0),
            };
            (first, second, entry.cost.step_bits)
        };
        let mut all = Vec::new();
        for source in sources {
            let entries = &source.table.entries[source.table.between(1, ceiling.into())];
            all.extend(entries.iter().map(|entry| (source, entry)));
        }
        // A stable sort merges the runs that the tables already are.
        all.sort_by_key(|(_, entry)| entry.value);
        let alike = all.chunk_by(|a, b| a.1.value == b.1.value);
        alike.filter_map(|ways| ways.iter().copied().min_by_key(|&way| rank(way))).collect()
    }

    fn sources(&self, draw: &Draw, ceiling: u32) -> Vec<AnswerBag> {
        let source = |bag: &Draw, table: Arc<WholeTable>| {
            let digits: u32 = bag.tiles().iter().map(|tile| tile.ilog10() + 1).sum();
            let tiles = bag.tiles().len();
            AnswerBag { table, tiles, length: digits as usize + tiles - 1 }
        };
        let smaller = self.smaller_bags(draw).map(|bag| source(&bag, self.tables[&bag].clone()));
        smaller.chain([source(draw, Arc::new(self.build(draw, ceiling)))]).collect()
    }

    /// Those that the rules let an answer spend in place of the whole draw.
    fn smaller_bags(&self, draw: &Draw) -> impl Iterator<Item = Draw> {
        draw.parts().map(|(bag, _)| bag).filter(|_| self.usage == Usage::AtMost)
    }

    fn splits(&self, bag: &Draw) -> Vec<Split> {
        bag.splits()
            .map(|(few, many)| [self.tables[&few].clone(), self.tables[&many].clone()])
            .collect()
    }

    fn build(&self, bag: &Draw, ceiling: u32) -> WholeTable {
        match *bag.tiles() {
            [tile] => WholeTable::of_tile(tile),
            _ => WholeTable::of_splits(self.splits(bag), ceiling, self.best != Best::Plainest),
        }
    }
}
