//! Which small numbers a draw makes, for when no answer is to be shown.
//!
//! A bag then needs only its values, at 4 bytes each. Its small ones are also a set of bits, so
//! adding one number to all of them is one shift.

use hashbrown::HashMap;

use super::draw::{Draw, MAX_TILES, missing_bags};
use crate::solve::parallel;

/// Each bag holds two bits for each number up to the highest target, so this bounds that target.
pub(in crate::solve::search) const MAX_HIGHEST: u32 = 1 << 14;

/// While a bag is built, its values below this are gathered as bits, which spares sorting them.
const DENSE_VALUES: u32 = 1 << 17;

/// A set of small whole numbers.
#[derive(Debug)]
pub(in crate::solve::search) struct Bits(Vec<u64>);

impl Bits {
    /// An empty set with room for the numbers up to `highest`, and a few more.
    fn up_to(highest: u32) -> Self {
        Self(vec![0; highest as usize / 64 + 1])
    }

    pub fn contains(&self, number: u32) -> bool {
        self.0[number as usize / 64] >> (number % 64) & 1 == 1
    }

    #[inline]
    fn insert(&mut self, number: u32) {
        self.0[number as usize / 64] |= 1 << (number % 64);
    }

    /// Inserts `b + a` and `b - a` for each `b` of `other`, which has twice the room, and more.
    fn insert_shifted(&mut self, other: &Self, a: u32) {
        let (words, bits) = (a as usize / 64, a % 64);
        let mut carry = 0;
        for (word, &source) in self.0[words..].iter_mut().zip(&other.0) {
            *word |= source << bits | carry;
            carry = source.unbounded_shr(64 - bits);
        }
        for (word, pair) in self.0.iter_mut().zip(other.0[words..].windows(2)) {
            *word |= pair[0] >> bits | pair[1].unbounded_shl(64 - bits);
        }
    }

    fn append_to(&self, numbers: &mut Vec<u32>) {
        for (&word, start) in self.0.iter().zip((0..).step_by(64)) {
            let mut rest = word;
            while rest != 0 {
                numbers.push(start + rest.trailing_zeros());
                rest &= rest - 1;
            }
        }
    }
}

/// What one bag makes, with all its tiles.
#[derive(Debug)]
struct Values {
    /// In rising order.
    all: Box<[u32]>,
    /// Those up to about twice the highest target.
    small: Bits,
}

impl Values {
    fn between(&self, low: u32, high: u32) -> &[u32] {
        let rest = &self.all[self.all.partition_point(|&value| value < low)..];
        &rest[..rest.partition_point(|&value| value <= high)]
    }
}

/// The values of the bags that draws have needed so far.
#[derive(Debug, Default)]
pub(in crate::solve::search) struct ReachTables {
    tables: HashMap<Draw, Values>,
    /// The highest target and the largest tile that the tables serve.
    highest: u32,
    largest_tile: u32,
}

impl ReachTables {
    /// Builds what [`Self::made`] needs for `draws`, and targets up to `highest`. What is held from
    /// earlier draws is dropped first if it has passed `max_bytes`.
    pub fn prepare(&mut self, draws: &[&Draw], highest: u32, max_bytes: usize) {
        let largest_tile = draws.iter().flat_map(|draw| draw.tiles()).copied().max().unwrap_or(0);
        let bytes = |one: &Values| size_of_val(&*one.all) + size_of_val(&*one.small.0);
        let is_too_large = self.tables.values().map(bytes).sum::<usize>() > max_bytes;
        if is_too_large || highest > self.highest || largest_tile > self.largest_tile {
            let largest_tile = largest_tile.max(self.largest_tile);
            *self =
                Self { tables: HashMap::new(), highest: highest.max(self.highest), largest_tile };
        }
        for bags in missing_bags(draws, |bag| self.tables.contains_key(bag)) {
            let built = parallel::map(&bags, 32, |bag| self.build(bag));
            self.tables.extend(bags.into_iter().zip(built));
        }
    }

    fn build(&self, bag: &Draw) -> Values {
        // The largest bags meet only one more tile, which cannot bring a larger value into range.
        let ceiling = match bag.tiles().len() + 1 {
            MAX_TILES => (self.highest + 1).saturating_mul(self.largest_tile),
            _ => bag.tiles().iter().map(|&tile| tile.max(2)).product(),
        };
        let dense = ceiling.min(DENSE_VALUES);
        let (mut seen, mut large) = (Bits::up_to(dense), Vec::new());
        let mut keep = |value: u32| {
            if value <= dense {
                seen.insert(value);
            } else if value <= ceiling {
                large.push(value);
            }
        };
        if let [tile] = *bag.tiles() {
            keep(tile);
        }
        for (few, many) in bag.splits() {
            let many = &self.tables[&many];
            for &a in &self.tables[&few].all {
                for &b in &many.all {
                    keep(a + b);
                    keep(a.abs_diff(b));
                    keep(a * b);
                }
                for_each_quotient(a, many, [1, ceiling], &mut keep);
            }
        }
        // Zero is no step.
        seen.0[0] &= !1;
        large.sort_unstable();
        large.dedup();
        let mut all = Vec::new();
        seen.append_to(&mut all);
        all.append(&mut large);
        let mut small = Bits::up_to(2 * (self.highest + 64));
        let room = 64 * small.0.len() as u32;
        all.iter().take_while(|&&value| value < room).for_each(|&value| small.insert(value));
        Values { all: all.into(), small }
    }

    /// A set that is right for the numbers in `low..=high`: those that `draw` makes with all its
    /// tiles or, if it `may_leave_tiles`, with any of them. `low` is at least 1.
    pub fn made(&self, draw: &Draw, [low, high]: [u32; 2], may_leave_tiles: bool) -> Bits {
        let mut made = Bits::up_to(high);
        if let [tile] = *draw.tiles()
            && tile <= high
        {
            made.insert(tile);
        }
        for (few, many) in draw.splits() {
            let (few, many) = (&self.tables[&few], &self.tables[&many]);
            for part in [few, many].into_iter().filter(|_| may_leave_tiles) {
                made.0.iter_mut().zip(&part.small.0).for_each(|(word, other)| *word |= other);
            }
            for &a in &few.all {
                if a <= high {
                    made.insert_shifted(&many.small, a);
                    let products = many.all.iter().map(|b| a * b);
                    products
                        .take_while(|&value| value <= high)
                        .for_each(|value| made.insert(value));
                } else {
                    let above = many.between(a.saturating_add(low), a.saturating_add(high));
                    above.iter().for_each(|b| made.insert(b - a));
                }
                if a > low {
                    let below = many.between(a.saturating_sub(high), a - low);
                    below.iter().for_each(|b| made.insert(a - b));
                }
                for_each_quotient(a, many, [low, high], |value| made.insert(value));
            }
        }
        made
    }
}

/// Calls `visit` with each whole `a / b` and `b / a` in `low..=high`, for the `b` of `many`.
#[inline]
fn for_each_quotient(a: u32, many: &Values, [low, high]: [u32; 2], mut visit: impl FnMut(u32)) {
    for &b in many.all.iter().take_while(|&&b| u64::from(b) * u64::from(low) <= a.into()) {
        if a.is_multiple_of(b) && a / b <= high {
            visit(a / b);
        }
    }
    // Lemire, Kaser and Kurz's test of divisibility, which takes one multiplication for each `b`.
    let inverse = (u64::MAX / u64::from(a)).wrapping_add(1);
    for &b in many.between(a.saturating_mul(low), a.saturating_mul(high)) {
        if inverse.wrapping_mul(b.into()) <= inverse.wrapping_sub(1) {
            visit(b / a);
        }
    }
}
