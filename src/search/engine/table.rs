//! The values that one bag makes.

use std::sync::OnceLock;

use hashbrown::HashMap;
use rayon::prelude::*;

use super::{
    Price,
    bag::Split,
    entry::Entry,
    moves::{Moves, Spelling},
    sieve::Prints,
    work::{Lease, Work},
};
use crate::{
    operator::Operator,
    search::{
        Halt,
        value::{Power, Ratio, Residue, Value},
    },
    syntax::Literal,
};

/// An entry that can serve as an exponent.
#[derive(Clone, Copy, Debug)]
pub(super) struct Exponent {
    pub place: usize,
    pub ratio: Ratio,
    pub spelling: Spelling,
    /// With more square roots on the base, a cheaper exponent does as well.
    pub most_roots: u8,
}

/// Values, each with the best way to make it from exactly the pieces of one bag.
#[derive(Debug)]
pub(super) struct Table {
    /// Cheapest first.
    pub entries: Vec<Entry>,
    pub prints: Prints,
    pub splits: Vec<Split>,
    pub literals: Vec<(Literal, Value)>,
    exponents: OnceLock<Vec<Exponent>>,
    bases: OnceLock<Vec<(Power, usize)>>,
    wholes: OnceLock<Vec<(i64, usize)>>,
    _lease: Lease,
}

impl Table {
    pub fn new(
        mut entries: Vec<Entry>,
        splits: Vec<Split>,
        literals: Vec<(Literal, Value)>,
        work: &Work<'_>,
    ) -> Result<Self, Halt> {
        const OVERHEAD: usize = 1024;
        let bytes = entries.len() * (size_of::<Entry>() + Prints::BYTES_EACH)
            + size_of_val(splits.as_slice())
            + size_of_val(literals.as_slice());
        let _lease = work.memory.lease(bytes + OVERHEAD);
        work.check()?;
        entries.par_sort_unstable_by_key(Entry::rank);
        let (exponents, bases, wholes) = Default::default();
        let prints = Prints::of(&entries);
        Ok(Self { entries, prints, splits, literals, exponents, bases, wholes, _lease })
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn cheapest(&self) -> Price {
        self.entries.first().map_or(Price::UNLIMITED, |entry| entry.price)
    }

    /// How many entries `allowance` pays for.
    #[inline]
    pub fn within(&self, allowance: Option<Price>) -> usize {
        match self.entries.last() {
            Some(last) if Some(last.price) <= allowance => self.len(),
            _ => self.entries.partition_point(|entry| Some(entry.price) <= allowance),
        }
    }

    pub fn find(&self, value: Value) -> Option<usize> {
        self.find_by(value, Residue::of(value))
    }

    pub fn find_by(&self, value: Value, residue: Residue) -> Option<usize> {
        let mut alike = self.prints.index().find(residue);
        alike.find(|&place| self.entries[place].value.might_equal(value))
    }

    /// Cheapest first.
    pub fn exponents(&self, moves: &Moves) -> &[Exponent] {
        self.exponents.get_or_init(|| {
            let mut prices = HashMap::new();
            let mut exponents = Vec::new();
            for (place, entry) in self.entries.iter().enumerate() {
                let Some(ratio) = Ratio::of(entry.value) else { continue };
                let is_negation_held = moves.implies_negations && self.find(-entry.value).is_some();
                let needs_minus = !entry.value.is_negative() && !is_negation_held;
                for &spelling in moves.spellings.iter().filter(|one| needs_minus || !one.negates) {
                    let ratio = spelling.exponent(ratio);
                    let price = entry.price + moves.operation * u32::from(spelling.negates);
                    // Multiplying by 1, or dividing 1, does the same for no more.
                    let is_idle = entry.value == Value::ONE
                        && moves.allows(Operator::Multiply)
                        && moves.allows(Operator::Divide)
                        && !moves.scope.in_order;
                    if spelling.operator == Operator::Power {
                        prices.entry(ratio).or_insert(price);
                    }
                    let exponent = Exponent { place, ratio, spelling, most_roots: 0 };
                    exponents.extend((!is_idle).then_some((exponent, price)));
                }
            }
            let limit = |(exponent, price): (Exponent, Price)| {
                let is_needed = |&roots: &u8| {
                    let own = (price + moves.operation * roots.into()).or_alike();
                    prices.get(&exponent.ratio.halved(roots)).is_none_or(|&other| other > own)
                };
                let most_roots = (1..=moves.most_roots).take_while(is_needed).last().unwrap_or(0);
                Exponent { most_roots, ..exponent }
            };
            exponents.into_iter().map(limit).collect()
        })
    }

    /// The entries of which `power` is a power, with their places.
    pub fn bases_of(&self, power: &Power) -> impl Iterator<Item = &(Power, usize)> {
        let bases = self.bases.get_or_init(|| {
            let powers = self.entries.iter().map(|entry| entry.value.factored());
            let mut bases: Vec<_> = powers.zip(0..).filter_map(|(p, at)| Some((p?, at))).collect();
            bases.sort_by_key(|(base, _)| base.root);
            bases
        });
        let first = bases.partition_point(|(base, _)| base.root < power.root);
        bases[first..].iter().take_while(|(base, _)| base.root == power.root)
    }

    /// The whole numbers and their places, cheapest first.
    pub fn wholes(&self) -> &[(i64, usize)] {
        self.wholes.get_or_init(|| {
            let wholes = self.entries.iter().map(|entry| entry.value.as_whole());
            wholes.zip(0..).filter_map(|(whole, place)| Some((whole?, place))).collect()
        })
    }
}
