//! The digits or tiles that a part of an answer spends.

use std::borrow::Cow;

use crate::lang::{
    rules::{Order, RuleSet, Stock, Usage},
    sort::sort,
};

/// Some of the pieces, one bit for each. Of pieces that are alike it holds the first, so that equal
/// bags are equal words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Bag(u64);

impl Bag {
    pub fn size(self) -> usize {
        self.0.count_ones() as usize
    }
}

/// A bag shared between the two operands of an operator. `small` has no more pieces than `large`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Split {
    pub small: Bag,
    pub large: Bag,
    /// Which is on the left, if the pieces must stay in order.
    pub small_first: Option<bool>,
}

/// How pieces may be arranged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Arrangement {
    /// Each at most once, as the rules list them.
    InOrder,
    /// As the rules list them, but each any number of times in a row. A bag has one set bit for each
    /// piece, and the clear bits below that bit count how far along the list the piece is.
    RepeatedInOrder,
    /// Each at most once.
    Shuffled,
    /// Each any number of times, so that only a bag's size matters.
    Repeated,
}

impl Arrangement {
    pub fn keeps_order(self) -> bool {
        matches!(self, Self::InOrder | Self::RepeatedInOrder)
    }
}

/// What there is to spend.
#[derive(Debug)]
pub(super) struct Pieces {
    pub layout: Arrangement,
    values: Vec<u64>,
    /// Whether every piece is spent, in order, so that a bag has no gaps.
    is_unbroken: bool,
    /// The bits of each run of pieces that can stand for one another.
    kinds: Vec<u64>,
}

/// The lowest `count` bits of a run of bits.
fn first(kind: u64, count: u32) -> u64 {
    kind & !kind.unbounded_shl(count)
}

impl Pieces {
    pub fn new(rules: &RuleSet, in_order: bool) -> Self {
        let mut values = rules.stock.pieces();
        if in_order && rules.usage == Usage::Any && rules.order == Order::Kept {
            values.dedup();
            let (layout, kinds) = (Arrangement::RepeatedInOrder, Vec::new());
            return Self { layout, is_unbroken: false, values, kinds };
        }
        if in_order {
            let kinds = (0..values.len()).map(|place| 1 << place).collect();
            return Self {
                layout: Arrangement::InOrder,
                is_unbroken: rules.usage == Usage::Exactly,
                values,
                kinds,
            };
        }
        sort(&mut values);
        if rules.usage == Usage::Any {
            values.dedup();
            let kinds = vec![first(u64::MAX, Stock::MAX_PIECES as u32)];
            return Self { layout: Arrangement::Repeated, is_unbroken: false, values, kinds };
        }
        let take = |free: &mut u64, alike: &[u64]| {
            let kind = first(*free, alike.len() as u32);
            *free ^= kind;
            Some(kind)
        };
        let kinds = values.chunk_by(u64::eq).scan(u64::MAX, take).collect();
        Self { layout: Arrangement::Shuffled, is_unbroken: false, values, kinds }
    }

    /// The pieces in `bag`; or, where they may repeat in any order, each piece once.
    pub fn of(&self, bag: Bag) -> Vec<u64> {
        if self.layout == Arrangement::RepeatedInOrder {
            let bits = (0..u64::BITS as usize).filter(|bit| bag.0 >> bit & 1 == 1);
            return bits.enumerate().map(|(earlier, bit)| self.values[bit - earlier]).collect();
        }
        let holds = |place: usize| self.layout == Arrangement::Repeated || bag.0 >> place & 1 == 1;
        (0..self.values.len())
            .filter(|&place| holds(place))
            .map(|place| self.values[place])
            .collect()
    }

    /// The bits that bags of `size` pieces are drawn from, in runs that can stand for one another.
    fn kinds(&self, size: usize) -> Cow<'_, [u64]> {
        match self.layout {
            Arrangement::RepeatedInOrder => {
                (0..size + self.values.len() - 1).map(|bit| 1 << bit).collect()
            }
            Arrangement::InOrder | Arrangement::Shuffled | Arrangement::Repeated => {
                Cow::Borrowed(&self.kinds)
            }
        }
    }

    /// How many bags have `size` pieces.
    pub fn count(&self, size: usize) -> usize {
        if self.is_unbroken {
            return (self.values.len() + 1).saturating_sub(size);
        }
        let mut ways = vec![0usize; size + 1];
        ways[0] = 1;
        for kind in &*self.kinds(size) {
            for total in (1..=size).rev() {
                let fewest = total.saturating_sub(kind.count_ones() as usize);
                ways[total] = ways[fewest..=total].iter().fold(0, |all, &n| all.saturating_add(n));
            }
        }
        ways[size]
    }

    /// Every bag of `size` pieces.
    pub fn bags(&self, size: usize) -> Vec<Bag> {
        if self.is_unbroken {
            return (0..self.count(size))
                .map(|start| Bag(first(u64::MAX << start, size as u32)))
                .collect();
        }
        let kinds = self.kinds(size);
        let mut bags = Vec::with_capacity(self.count(size));
        let whole = kinds.iter().fold(0, |all, kind| all | kind);
        each_part(&kinds, whole, size as u32, (0, 0), &mut |part, _| bags.push(part));
        bags
    }

    /// Every split of `bag`, the most uneven first.
    pub fn splits(&self, bag: Bag) -> Vec<Split> {
        let mut splits = Vec::new();
        for size in 1..=bag.size() / 2 {
            let is_even = 2 * size == bag.size();
            if self.layout.keeps_order() {
                let (small, large) = self.cut(bag, size);
                splits.push(Split { small, large, small_first: Some(true) });
                let (large, small) = self.cut(bag, bag.size() - size);
                splits.extend((!is_even).then_some(Split {
                    small,
                    large,
                    small_first: Some(false),
                }));
            } else {
                each_part(&self.kinds, bag.0, size as u32, (0, 0), &mut |small, large| {
                    let is_mirror_image = is_even && small > large;
                    splits.extend((!is_mirror_image).then_some(Split {
                        small,
                        large,
                        small_first: None,
                    }));
                });
            }
        }
        splits
    }

    /// The first `count` pieces of a bag that keeps its order, and the rest.
    fn cut(&self, bag: Bag, count: usize) -> (Bag, Bag) {
        let rest = (0..count).fold(bag.0, |rest, _| rest & (rest - 1));
        let shift = if self.layout == Arrangement::RepeatedInOrder { count } else { 0 };
        (Bag(bag.0 ^ rest), Bag(rest >> shift))
    }
}

/// Visits each way to take `size` pieces of these `kinds` out of `bag`, in rising order, with what
/// is left. `part` and `rest` hold what was decided for later kinds. Recurses once for each kind.
fn each_part(
    kinds: &[u64],
    bag: u64,
    size: u32,
    (part, rest): (u64, u64),
    visit: &mut impl FnMut(Bag, Bag),
) {
    let Some((&kind, earlier)) = kinds.split_last().filter(|_| size > 0) else {
        return visit(Bag(part), Bag(rest | bag));
    };
    let (held, others) = ((bag & kind).count_ones(), bag & !kind);
    for taken in size.saturating_sub(others.count_ones())..=size.min(held) {
        let decided = (part | first(kind, taken), rest | first(kind, held - taken));
        each_part(earlier, others, size - taken, decided, visit);
    }
}
