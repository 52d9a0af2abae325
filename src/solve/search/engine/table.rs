//! The values that one bag makes.

use std::sync::OnceLock;

use hashbrown::HashMap;
use rayon::prelude::*;

use super::{
    bag::Split,
    entry::ValueEntry,
    index::Fingerprints,
    moves::Moves,
    price::Price,
    step::ExponentForm,
    work::{Lease, Work},
};
use crate::{
    lang::{operator::Operator, sort::sort_by, syntax::Literal},
    solve::search::{
        error::Halt,
        value::{Power, Ratio, Residue, Value},
    },
};

/// An entry that can serve as an exponent.
#[derive(Clone, Copy, Debug)]
pub(super) struct Exponent {
    pub place: usize,
    pub ratio: Ratio,
    pub form: ExponentForm,
    /// With more square roots than this on the base, a cheaper exponent gives the same power.
    pub max_roots: u8,
}

/// Values, each with the best way to make it from exactly the pieces of one bag.
#[derive(Debug)]
pub(super) struct ValueTable {
    /// Cheapest first. An entry's index is its *place*.
    pub entries: Vec<ValueEntry>,
    pub fingerprints: Fingerprints,
    pub splits: Vec<Split>,
    pub literals: Vec<(Literal, Value)>,
    exponents: OnceLock<Vec<Exponent>>,
    bases: OnceLock<Vec<(Power, usize)>>,
    wholes: OnceLock<Vec<(i64, usize)>>,
    _lease: Lease,
}

impl ValueTable {
    /// The bytes that even an empty table takes, with its place in a map.
    pub const OVERHEAD: usize = 1024;

    pub fn new(
        mut entries: Vec<ValueEntry>,
        splits: Vec<Split>,
        literals: Vec<(Literal, Value)>,
        work: &Work<'_>,
    ) -> Result<Self, Halt> {
        let bytes = entries.len() * (size_of::<ValueEntry>() + Fingerprints::BYTES_EACH)
            + size_of_val(splits.as_slice())
            + size_of_val(literals.as_slice());
        let _lease = work.memory.lease(bytes + Self::OVERHEAD);
        work.check()?;
        entries.par_sort_unstable_by_key(ValueEntry::rank);
        let (exponents, bases, wholes) = Default::default();
        let fingerprints = Fingerprints::of(&entries);
        Ok(Self { entries, fingerprints, splits, literals, exponents, bases, wholes, _lease })
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn cheapest(&self) -> Price {
        self.entries.first().map_or(Price::UNLIMITED, |entry| entry.price)
    }

    /// How many entries cost at most `allowance`.
    #[inline]
    pub fn within(&self, allowance: Option<Price>) -> usize {
        match self.entries.last() {
            Some(last) if Some(last.price) <= allowance => self.len(),
            _ => self.entries.partition_point(|entry| Some(entry.price) <= allowance),
        }
    }

    /// The places of the entries for `value`, cheapest first: one for each state.
    #[inline]
    pub fn find(&self, value: Value) -> impl Iterator<Item = usize> {
        self.find_by(value, Residue::of(value))
    }

    #[inline]
    pub fn find_by(&self, value: Value, residue: Residue) -> impl Iterator<Item = usize> {
        let alike = self.fingerprints.index().find(residue);
        alike.filter(move |&place| self.entries[place].value.might_equal(value))
    }

    /// Cheapest first.
    pub fn exponents(&self, moves: &Moves) -> &[Exponent] {
        self.exponents.get_or_init(|| {
            let priced = self.priced_exponents(moves);
            let mut cheapest = HashMap::new();
            for (exponent, price) in &priced {
                if exponent.form.operator == Operator::Power && !moves.constraints.restricts_parts()
                {
                    cheapest.entry(exponent.ratio).or_insert(*price);
                }
            }
            // `x*1` and `1/x` do the same as `x^1` and `x^-1`, for no more.
            let is_one_needless = moves.allows(Operator::Multiply)
                && moves.allows(Operator::Divide)
                && !moves.scope.in_order
                && !moves.constraints.restricts_parts();
            let is_needed = |(exponent, _): &(Exponent, Price)| {
                !is_one_needless || self.entries[exponent.place].value != Value::ONE
            };
            let limit_roots = |(exponent, price): (Exponent, Price)| {
                let is_cheapest = |&roots: &u8| {
                    let own = price + moves.price_of(Operator::Sqrt) * roots.into();
                    let other = cheapest.get(&exponent.ratio.halved(roots));
                    other.is_none_or(|&other| other > own.with_any_awkwardness())
                };
                let max_roots = (1..=moves.max_roots).take_while(is_cheapest).last().unwrap_or(0);
                Exponent { max_roots, ..exponent }
            };
            priced.into_iter().filter(is_needed).map(limit_roots).collect()
        })
    }

    /// Each small fraction in each form that makes it an exponent, with what that costs.
    fn priced_exponents(&self, moves: &Moves) -> Vec<(Exponent, Price)> {
        let mut exponents = Vec::new();
        for (place, entry) in self.entries.iter().enumerate() {
            let Some(ratio) = Ratio::of(entry.value) else { continue };
            let has_negation = moves.implies_negations
                && self.find(-entry.value).any(|other| self.entries[other].state == entry.state);
            let needs_minus = !entry.value.is_negative() && !has_negation;
            for &form in moves.exponent_forms.iter().filter(|form| needs_minus || !form.negates) {
                let minus = moves.price_of(Operator::Negate) * u32::from(form.negates);
                let exponent = Exponent { place, ratio: form.exponent(ratio), form, max_roots: 0 };
                exponents.push((exponent, entry.price + minus));
            }
        }
        exponents
    }

    /// The entries of which `power` is a power, with their places.
    pub fn bases_of(&self, power: &Power) -> impl Iterator<Item = &(Power, usize)> {
        let bases = self.bases.get_or_init(|| {
            let powers = self.entries.iter().map(|entry| entry.value.factored());
            let mut bases: Vec<_> = powers.zip(0..).filter_map(|(p, at)| Some((p?, at))).collect();
            sort_by(&mut bases, |a, b| a.0.base.cmp(&b.0.base));
            bases
        });
        let first = bases.partition_point(|(entry, _)| entry.base < power.base);
        bases[first..].iter().take_while(|(entry, _)| entry.base == power.base)
    }

    /// The whole numbers and their places, cheapest first.
    pub fn wholes(&self) -> &[(i64, usize)] {
        self.wholes.get_or_init(|| {
            let wholes = self.entries.iter().map(|entry| entry.value.as_whole());
            wholes.zip(0..).filter_map(|(whole, place)| Some((whole?, place))).collect()
        })
    }
}
