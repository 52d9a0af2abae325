//! A quick and complete search for Countdown and its like: a few tiles, `+ - * /`, and a positive
//! whole number at every step.
//!
//! Every value fits 32 bits, so nothing is passed over. A table depends only on its bag of tiles,
//! so draws share the tables of their smaller bags.

mod draw;
mod table;
#[cfg(test)]
mod tests;

use std::{ops::RangeInclusive, sync::Arc};

pub(super) use draw::Draw;
use hashbrown::{HashMap, HashSet};
use rayon::prelude::*;
use table::{Entry, Split, Table, for_each_result};

use super::{
    bounds::Bounds,
    extent::Extent,
    options::Options,
    report::{Answer, Neighbour, Outcome, Report},
    verify::confirm,
};
use crate::lang::{
    diagnostic::Diagnostic,
    number::{Abs, Rational},
    rules::{Best, RuleSet, Usage},
    syntax::Expr,
};

/// How far past the last target the first look goes, for the nearest value above it.
const MARGIN: u32 = 64;

/// The tables of the bags that draws have needed so far, under one rule set.
#[derive(Debug)]
pub(super) struct WholeTables {
    tables: HashMap<Draw, Arc<Table>>,
    usage: Usage,
    best: Best,
}

/// A bag whose table holds answers.
struct Source {
    table: Arc<Table>,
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
    tables.prepare([&draw].into_iter(), usize::MAX);
    Some(tables.report(&draw, rules, targets, options))
}

impl WholeTables {
    pub fn new(rules: &RuleSet) -> Self {
        Self { tables: HashMap::new(), usage: rules.usage, best: rules.best }
    }

    /// Builds the tables of all smaller bags within `draws`, which the other methods need. What is
    /// held from earlier draws is dropped first if it has passed `max_bytes`.
    pub fn prepare<'a>(&mut self, draws: impl Iterator<Item = &'a Draw>, max_bytes: usize) {
        let entries: usize = self.tables.values().map(|table| table.entries.len()).sum();
        if entries * size_of::<Entry>() > max_bytes {
            self.tables.clear();
        }
        let bags = draws.flat_map(Draw::parts).map(|(bag, _)| bag);
        let missing: HashSet<Draw> = bags.filter(|bag| !self.tables.contains_key(bag)).collect();
        for size in 1..draw::MAX_TILES {
            let bags: Vec<&Draw> = missing.iter().filter(|bag| bag.tiles().len() == size).collect();
            let build = |&bag: &&Draw| (bag.clone(), Arc::new(self.build(bag, u32::MAX)));
            // One draw is over before another thread could wake.
            let built: Vec<_> = bags.par_iter().with_min_len(32).map(build).collect();
            self.tables.extend(built);
        }
    }

    /// For each number in `range`, whether `draw` makes it.
    #[cfg_attr(not(feature = "session"), expect(dead_code))]
    pub fn made(&self, draw: &Draw, range: RangeInclusive<u32>) -> Vec<bool> {
        let (low, high) = (*range.start(), *range.end());
        let mut made = vec![false; (high - low) as usize + 1];
        let mut mark = |value: u32| made[(value - low) as usize] = true;
        for table in self.smaller_bags(draw).map(|bag| &self.tables[&bag]) {
            table.entries[table.between(low.into(), high.into())]
                .iter()
                .for_each(|entry| mark(entry.value));
        }
        for [few, many] in self.splits(draw) {
            for_each_result(&few, &many, range.clone(), |value, _, _| mark(value));
        }
        if let [tile] = *draw.tiles()
            && range.contains(&tile)
        {
            mark(tile);
        }
        made
    }

    /// What becomes of each target under `rules`, whose tiles are `draw`.
    pub fn report(
        &self,
        draw: &Draw,
        rules: &RuleSet,
        targets: &[Rational],
        options: &Options,
    ) -> Result<Report, Diagnostic> {
        let results = self.solve(draw, targets, options.nearest);
        let mut confirmed = HashSet::new();
        for (target, outcome) in targets.iter().zip(&results) {
            let nearest =
                outcome.nearest().iter().filter(|near| confirmed.insert(Arc::as_ptr(near)));
            let nearest = nearest.map(|near| (&near.expr, &near.value));
            // Numbers of 32 bits are never past the evaluator's limits, so it accepts or fails.
            for (expr, value) in
                outcome.answer().map(|answer| (&answer.expr, target)).into_iter().chain(nearest)
            {
                confirm(rules, expr, value)?;
            }
        }
        Ok(Report { results, stopped: None, bounds: Extent::new(rules, options, Bounds::WIDEST) })
    }

    fn solve(&self, draw: &Draw, targets: &[Rational], wants_nearest: bool) -> Vec<Outcome> {
        let floors: Vec<u32> = targets.iter().map(floor_within_u32).collect();
        let highest = floors.iter().copied().max().unwrap_or(0);
        let mut ceiling = highest.saturating_add(MARGIN);
        let mut sources = self.sources(draw, ceiling);
        let has_value_above = |source: &Source| {
            !source.table.between(u64::from(highest) + 1, ceiling.into()).is_empty()
        };
        if wants_nearest && !sources.iter().any(has_value_above) {
            ceiling = u32::MAX;
            sources = self.sources(draw, ceiling);
        }
        let best = self.best_of_each_value(&sources, ceiling);
        let write = |place: usize| {
            let (source, entry): (&Source, &Entry) = best[place];
            let mut items = Vec::with_capacity(2 * source.tiles);
            source.table.write(entry, &mut items);
            Expr::from_postfix(items).expect("every sign has its two operands")
        };
        let mut neighbours: HashMap<usize, Arc<Neighbour>> = HashMap::new();
        let outcome = |(target, &floor): (&Rational, &u32)| {
            let above = best.partition_point(|(_, entry)| entry.value <= floor);
            let below = above.checked_sub(1);
            if let Some(place) =
                below.filter(|&place| Rational::from(best[place].1.value) == *target)
            {
                return Outcome::Found(Answer { expr: write(place), proved_best: true });
            }
            let neighbour = |place: usize| {
                let new = || {
                    Arc::new(Neighbour { value: best[place].1.value.into(), expr: write(place) })
                };
                neighbours.entry(place).or_insert_with(new).clone()
            };
            let places = below.into_iter().chain((above < best.len()).then_some(above));
            let mut nearest: Vec<_> = places.filter(|_| wants_nearest).map(neighbour).collect();
            nearest.sort_by_key(|neighbour| (&neighbour.value - target).abs());
            Outcome::Impossible { nearest }
        };
        targets.iter().zip(&floors).map(outcome).collect()
    }

    /// In rising order of value.
    fn best_of_each_value<'a>(
        &self,
        sources: &'a [Source],
        ceiling: u32,
    ) -> Vec<(&'a Source, &'a Entry)> {
        let rank = |(source, entry): (&Source, &Entry)| {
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

    fn sources(&self, draw: &Draw, ceiling: u32) -> Vec<Source> {
        let source = |bag: &Draw, table: Arc<Table>| {
            let digits: u32 = bag.tiles().iter().map(|tile| tile.ilog10() + 1).sum();
            let tiles = bag.tiles().len();
            Source { table, tiles, length: digits as usize + tiles - 1 }
        };
        let smaller = self.smaller_bags(draw).map(|bag| source(&bag, self.tables[&bag].clone()));
        smaller.chain([source(draw, Arc::new(self.build(draw, ceiling)))]).collect()
    }

    /// Those that the rules let an answer spend in place of the whole draw.
    fn smaller_bags(&self, draw: &Draw) -> impl Iterator<Item = Draw> {
        draw.parts().map(|(bag, _)| bag).filter(|_| self.usage == Usage::AtMost)
    }

    fn splits(&self, bag: &Draw) -> Vec<Split> {
        let halves = bag.parts().filter(|(a, b)| (a.tiles().len(), a) <= (b.tiles().len(), b));
        halves.map(|(few, many)| [self.tables[&few].clone(), self.tables[&many].clone()]).collect()
    }

    fn build(&self, bag: &Draw, ceiling: u32) -> Table {
        match *bag.tiles() {
            [tile] => Table::of_tile(tile),
            _ => Table::of_splits(self.splits(bag), ceiling, self.best != Best::Plainest),
        }
    }
}

fn floor_within_u32(target: &Rational) -> u32 {
    let floor = if target.is_int() { target.numerator().clone() } else { target.floor() };
    u32::try_from(floor).unwrap_or(if *target < Rational::ZERO { 0 } else { u32::MAX })
}
