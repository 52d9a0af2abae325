//! A set that many threads fill at once, and that keeps the best item for each value and state.

use std::sync::{Mutex, MutexGuard, PoisonError};

use hashbrown::{HashTable, hash_table::Entry};

use super::work::{Lease, Work};
use crate::solve::search::{
    constraints::State,
    error::Halt,
    tuning::{MAX_SHARDS, OFFERS_PER_SHARD},
    value::Value,
};

pub(super) trait Pooled: Copy + Send + Sync {
    fn value(&self) -> Value;

    fn state(&self) -> State {
        State::default()
    }

    /// Must be a total order among items of one value and state.
    fn beats(&self, other: &Self) -> bool;

    #[inline]
    fn quick_hash(&self) -> u64 {
        self.value().quick_hash() ^ u64::from(self.state().0).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }
}

struct Shard<T> {
    items: Vec<T>,
    places: HashTable<u32>,
    /// How many items have been handed out by `take_changed`.
    taken: usize,
    /// The places, among those, that have since been improved.
    improved: Vec<u32>,
}

impl<T: Pooled> Shard<T> {
    /// Takes items with their hashes, and tells how many values are new.
    fn offer_all<'a>(&mut self, offered: impl Iterator<Item = (&'a T, u64)>) -> usize
    where
        T: 'a,
    {
        let before = self.items.len();
        offered.for_each(|(item, hash)| self.offer(item, hash));
        self.items.len() - before
    }

    fn offer(&mut self, item: &T, hash: u64) {
        let (items, key) = (&mut self.items, (item.value(), item.state()));
        let is_same = |&place: &u32| {
            let other = &items[place as usize];
            (other.value(), other.state()) == key
        };
        match self.places.entry(hash, is_same, |&place| items[place as usize].quick_hash()) {
            Entry::Vacant(vacant) => {
                vacant.insert(items.len() as u32);
                items.push(*item);
            }
            Entry::Occupied(occupied) => {
                let place = *occupied.get();
                if item.beats(&items[place as usize]) {
                    items[place as usize] = *item;
                    self.improved.extend(((place as usize) < self.taken).then_some(place));
                }
            }
        }
    }

    fn take_changed(&mut self) -> Vec<T> {
        self.improved.sort_unstable();
        self.improved.dedup();
        let improved = self.improved.drain(..).map(|place| &self.items[place as usize]);
        let changed = improved.chain(&self.items[self.taken..]).copied().collect();
        self.taken = self.items.len();
        changed
    }
}

pub(super) struct Pool<T> {
    shards: Vec<Mutex<Shard<T>>>,
    lease: Lease,
}

impl<T: Pooled> Pool<T> {
    /// `expected` is roughly how many items will be offered.
    pub fn new(expected: usize, work: &Work<'_>) -> Self {
        let count = (expected / OFFERS_PER_SHARD).clamp(1, MAX_SHARDS).next_power_of_two();
        // Many offers are of one value, and a large pool has time to grow.
        let capacity = (expected / count / 8).min(1 << 12);
        let shard = |_| {
            let (items, places) =
                (Vec::with_capacity(capacity), HashTable::with_capacity(capacity));
            Mutex::new(Shard { items, places, taken: 0, improved: Vec::new() })
        };
        Self { shards: (0..count).map(shard).collect(), lease: work.memory.lease(0) }
    }

    fn lock(&self, shard: usize) -> MutexGuard<'_, Shard<T>> {
        self.shards[shard].lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn offer(&self, batch: &[T]) {
        if batch.is_empty() {
            return;
        }
        if self.shards.len() == 1 {
            let added = self.lock(0).offer_all(batch.iter().map(|item| (item, item.quick_hash())));
            return self.lease.grow(added * 2 * size_of::<T>());
        }
        // A counting sort by shard, so that each is locked once.
        let shard_of = |hash: u64| (hash >> 32) as usize & (self.shards.len() - 1);
        let hashes: Vec<u64> = batch.iter().map(|item| item.quick_hash()).collect();
        let mut starts = vec![0; self.shards.len() + 1];
        hashes.iter().for_each(|&hash| starts[shard_of(hash)] += 1);
        (1..starts.len()).for_each(|shard| starts[shard] += starts[shard - 1]);
        let mut order = vec![0u32; batch.len()];
        for (index, &hash) in hashes.iter().enumerate().rev() {
            starts[shard_of(hash)] -= 1;
            order[starts[shard_of(hash)]] = index as u32;
        }
        // Threads start at different shards, and so seldom wait for one another.
        let (first, mut added) = (shard_of(hashes[0]), 0);
        for index in (first..self.shards.len()).chain(0..first) {
            let offered = order[starts[index]..starts[index + 1]].iter().map(|&at| at as usize);
            added += self.lock(index).offer_all(offered.map(|at| (&batch[at], hashes[at])));
        }
        self.lease.grow(added * 2 * size_of::<T>());
    }

    /// Offers whatever `follow` makes of each item, and of those, until nothing is improved.
    pub fn close(
        &self,
        work: &Work<'_>,
        follow: impl Fn(&T, &mut Vec<T>) + Sync,
    ) -> Result<(), Halt> {
        let mut idle = 0;
        for shard in (0..self.shards.len()).cycle() {
            let changed = self.lock(shard).take_changed();
            idle = if changed.is_empty() { idle + 1 } else { 0 };
            if idle == self.shards.len() {
                break;
            }
            let make = |row, batch: &mut Vec<T>| follow(&changed[row], batch);
            work.gather(changed.len(), 16, make, |batch| self.offer(batch))?;
        }
        Ok(())
    }

    /// The items, in an order that depends on the threads' timing.
    pub fn into_items(self) -> Vec<T> {
        let total: usize = (0..self.shards.len()).map(|shard| self.lock(shard).items.len()).sum();
        let unlocked = |shard: Mutex<Shard<T>>| {
            shard.into_inner().unwrap_or_else(PoisonError::into_inner).items
        };
        let mut parts = self.shards.into_iter().map(unlocked);
        let mut items = parts.next().unwrap_or_default();
        items.reserve_exact(total - items.len());
        parts.for_each(|part| items.extend(part));
        items
    }
}
