//! Finding values by their residues.

use std::sync::OnceLock;

use super::pool::Pooled;
use crate::solve::{
    parallel,
    search::value::{
        ARITHMETIC,
        Arithmetic::{self, Product, Sum, XMinusY, XOverY, YMinusX, YOverX},
        Residue,
    },
};

/// The residues of a value and of its reciprocal.
pub(super) type Fingerprint = [Residue; 2];

/// The fingerprints of a list of values.
#[derive(Debug)]
pub(super) struct Fingerprints {
    pub all: Vec<Fingerprint>,
    buckets: OnceLock<Buckets>,
}

impl Fingerprints {
    /// With its share of the index.
    pub const BYTES_EACH: usize = size_of::<Fingerprint>() + 16;

    pub fn of(items: &[impl Pooled]) -> Self {
        const RUN: usize = 2048;
        let mut all = vec![Fingerprint::default(); items.len()];
        parallel::map(all.chunks_mut(RUN).zip(items.chunks(RUN)), 1, |(fingerprints, items)| {
            Residue::of_each(items.iter().map(Pooled::value), fingerprints);
        });
        Self { all, buckets: OnceLock::new() }
    }

    #[inline]
    pub fn index(&self) -> Index<'_> {
        let buckets = self.buckets.get_or_init(|| Buckets::of(&self.all));
        Index {
            fingerprints: &self.all,
            filter: &buckets.filter,
            heads: &buckets.heads,
            next: &buckets.next,
        }
    }
}

/// A Bloom filter that stays in the processor's cache, before a chained hash table that may not.
#[derive(Debug)]
struct Buckets {
    filter: Vec<u64>,
    heads: Vec<u32>,
    next: Vec<u32>,
}

const END: u32 = u32::MAX;

/// A residue's place in a list whose length is a power of two.
#[inline]
fn slot(residue: Residue, length: usize) -> usize {
    (residue.bits() >> 12) as usize & (length - 1)
}

/// The two bits that a residue sets in its word of the filter.
#[inline]
fn filter_bits(residue: Residue) -> [u64; 2] {
    [residue.bits() & 63, residue.bits() >> 6 & 63]
}

impl Buckets {
    fn of(fingerprints: &[Fingerprint]) -> Self {
        let mut filter = vec![0; (fingerprints.len() / 3).next_power_of_two()];
        let mut heads = vec![END; fingerprints.len().next_power_of_two()];
        let mut next = vec![END; fingerprints.len()];
        for (place, &[residue, _]) in fingerprints.iter().enumerate().rev() {
            let (word, head) = (slot(residue, filter.len()), slot(residue, heads.len()));
            filter_bits(residue).into_iter().for_each(|bit| filter[word] |= 1 << bit);
            next[place] = std::mem::replace(&mut heads[head], place as u32);
        }
        Self { filter, heads, next }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Index<'a> {
    fingerprints: &'a [Fingerprint],
    filter: &'a [u64],
    heads: &'a [u32],
    next: &'a [u32],
}

impl Index<'_> {
    #[inline]
    fn might_hold(self, residue: Residue) -> bool {
        let word = self.filter[slot(residue, self.filter.len())];
        let [first, second] = filter_bits(residue);
        word >> first & word >> second & 1 == 1
    }

    /// The places that have this residue, lowest first.
    #[inline]
    pub fn find(self, residue: Residue) -> impl Iterator<Item = usize> {
        let link = |place: u32| (place != END).then_some(place as usize);
        let head = self.might_hold(residue).then(|| self.heads[slot(residue, self.heads.len())]);
        std::iter::successors(head.and_then(link), move |&place| link(self.next[place]))
            .filter(move |&place| self.fingerprints[place][0] == residue)
    }

    /// Combines `x` with each of `ys` in at least these `ways`, and tells `hit` the way, the place
    /// among `ys` and the place here of each result that is here.
    pub fn find_results(self, x: Fingerprint, ys: &[Fingerprint], ways: Ways, hit: Hit<'_>) {
        // Where the order is kept, one of these three holds all the ways that are open.
        const X_FIRST: u8 = Ways::without([YMinusX, YOverX]);
        const Y_FIRST: u8 = Ways::without([XMinusY, XOverY]);
        const UNDOING_Y_FIRST: u8 = Ways::without([Sum, Product]);
        let is_within = |bits: u8| ways.0 & !bits == 0;
        if is_within(X_FIRST) {
            self.find_results_of::<X_FIRST>(x, ys, hit);
        } else if is_within(Y_FIRST) {
            self.find_results_of::<Y_FIRST>(x, ys, hit);
        } else if is_within(UNDOING_Y_FIRST) {
            self.find_results_of::<UNDOING_Y_FIRST>(x, ys, hit);
        } else {
            self.find_results_of::<{ u8::MAX }>(x, ys, hit);
        }
    }

    /// The search spends most of its time in this loop. With the ways as a constant, the compiler
    /// leaves out the arithmetic of the others.
    fn find_results_of<const WAYS: u8>(self, x: Fingerprint, ys: &[Fingerprint], hit: Hit<'_>) {
        let [x, over_x] = x;
        for (column, &[y, over_y]) in ys.iter().enumerate() {
            let results = [x + y, x - y, y - x, x * y, x * over_y, y * over_x];
            let mut candidates = 0u8;
            for (way, &result) in results.iter().enumerate() {
                if WAYS >> way & 1 == 1 {
                    candidates |= u8::from(self.might_hold(result)) << way;
                }
            }
            if candidates != 0 {
                self.report(results, candidates, column, hit);
            }
        }
    }

    /// `candidates` has a bit for each of `results` that passed the filter.
    #[inline(never)]
    fn report(self, results: [Residue; 6], mut candidates: u8, column: usize, hit: Hit<'_>) {
        while candidates != 0 {
            let way = candidates.trailing_zeros() as usize;
            candidates &= candidates - 1;
            self.find(results[way]).for_each(|place| hit(ARITHMETIC[way], column, place));
        }
    }
}

type Hit<'a> = &'a mut dyn FnMut(Arithmetic, usize, usize);

/// One bit for each of some ways, by its place in [`ARITHMETIC`].
#[derive(Clone, Copy)]
pub(super) struct Ways(u8);

impl Ways {
    pub fn that(is_open: impl Fn(Arithmetic) -> bool) -> Self {
        Self(ARITHMETIC.into_iter().fold(0, |bits, way| bits | u8::from(is_open(way)) << way as u8))
    }

    const fn without([one, other]: [Arithmetic; 2]) -> u8 {
        !(1 << one as u8 | 1 << other as u8)
    }
}
