//! Stable sorts that share one copy of the algorithm.
//!
//! The standard library compiles about 6 KB of code for each type and comparison. That is worth it
//! in a hot loop, and these are for everywhere else.

use std::cmp::Ordering;

/// A list of up to this many items is sorted in place, with no allocation.
const SHORT: usize = 12;

pub(crate) fn sort<T: Ord>(items: &mut [T]) {
    sort_by(items, T::cmp);
}

pub(crate) fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    if items.len() > SHORT {
        return permute(items, sorted_places(items.len(), &|a, b| compare(&items[a], &items[b])));
    }
    for end in 1..items.len() {
        let mut place = end;
        while place > 0 && compare(&items[place - 1], &items[place]).is_gt() {
            items.swap(place - 1, place);
            place -= 1;
        }
    }
}

/// Works out each key once.
pub(crate) fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl FnMut(&T) -> K) {
    if items.len() > 1 {
        let keys: Vec<K> = items.iter().map(key).collect();
        permute(items, sorted_places(keys.len(), &|a, b| keys[a].cmp(&keys[b])));
    }
}

#[inline(never)]
fn sorted_places(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut places: Vec<usize> = (0..count).collect();
    places.sort_by(|&a, &b| compare(a, b));
    places
}

/// Moves the item at `sources[place]` to `place`, by following each cycle of the permutation.
fn permute<T>(items: &mut [T], mut sources: Vec<usize>) {
    for start in 0..sources.len() {
        let mut place = start;
        loop {
            let source = std::mem::replace(&mut sources[place], place);
            if source == start {
                break;
            }
            items.swap(place, source);
            place = source;
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*};

    proptest! {
        #[test]
        fn agrees_with_the_standard_stable_sort(items in vec((0..9u8, any::<u8>()), 0..40)) {
            let [mut expected, mut by, mut by_key] = [0; 3].map(|_| items.clone());
            expected.sort_by_key(|item| item.0);
            super::sort_by(&mut by, |a, b| a.0.cmp(&b.0));
            super::sort_by_key(&mut by_key, |item| item.0);
            prop_assert_eq!([&by, &by_key], [&expected; 2]);
        }
    }
}
