//! The tiles of a puzzle that whole-number arithmetic can solve, and the bags within them.

use hashbrown::HashSet;
use smallvec::SmallVec;

use crate::lang::{
    operator::Operator,
    rules::{Best, Order, RuleSet, Stock, Usage},
    sort::sort,
};

/// With one tile more, a table could have more entries than 16 bits can number.
pub(super) const MAX_TILES: usize = 6;

/// Some tiles, in rising order. No expression of them passes `u32::MAX`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::solve::search) struct Draw(SmallVec<[u32; MAX_TILES]>);

impl Draw {
    /// The tiles of `rules`, if they are few and small, and the rules are just `+ - * /` with
    /// positive whole steps.
    pub fn of(rules: &RuleSet) -> Option<Self> {
        use Operator::{Add, Divide, Multiply, Subtract};
        let Stock::Tiles(tiles) = &rules.stock else { return None };
        let is_plain_arithmetic = rules.limits.whole_steps
            && rules.operators().eq([Add, Subtract, Multiply, Divide])
            && !rules.has_levels()
            && rules.uses.is_empty()
            && rules.brackets
            && !rules.needs_operator
            && rules.order == Order::Any
            && rules.usage != Usage::Any
            && rules.best != Best::InOrder;
        if !is_plain_arithmetic || tiles.len() > MAX_TILES || tiles.contains(&0) {
            return None;
        }
        // From 2 up, a sum is never more than the product.
        let largest =
            tiles.iter().try_fold(1, |product: u64, &tile| product.checked_mul(tile.max(2)));
        u32::try_from(largest?).ok()?;
        let mut tiles: SmallVec<_> = tiles.iter().map(|&tile| tile as u32).collect();
        sort(&mut tiles);
        Some(Self(tiles))
    }

    pub(super) fn tiles(&self) -> &[u32] {
        &self.0
    }

    /// Each different bag of some, but not all, of the tiles, with the bag that it leaves.
    pub(super) fn parts(&self) -> impl Iterator<Item = (Self, Self)> {
        let pairs = self.0.windows(2).enumerate();
        let repeats: u32 =
            pairs.filter(|(_, pair)| pair[0] == pair[1]).map(|(place, _)| 2 << place).sum();
        // Of equal tiles, a bag takes the first ones.
        let masks =
            (1..(1u32 << self.0.len()) - 1).filter(move |mask| mask & repeats & !(mask << 1) == 0);
        masks.map(|mask| (self.picked(mask), self.picked(!mask)))
    }

    /// Each way to share the tiles between two operands, the one with fewer tiles first.
    pub(super) fn splits(&self) -> impl Iterator<Item = (Self, Self)> {
        self.parts().filter(|(few, many)| (few.0.len(), few) <= (many.0.len(), many))
    }

    fn picked(&self, mask: u32) -> Self {
        let tiles = self.0.iter().enumerate().filter(|(place, _)| mask >> place & 1 == 1);
        Self(tiles.map(|(_, &tile)| tile).collect())
    }
}

/// The smaller bags within `draws` that are not known yet: those of one tile, of two, and so on.
pub(super) fn missing_bags(draws: &[&Draw], is_known: impl Fn(&Draw) -> bool) -> Vec<Vec<Draw>> {
    let (mut missing, mut seen) = (vec![Vec::new(); MAX_TILES - 1], HashSet::new());
    let mut pending: Vec<Draw> = draws.iter().map(|&draw| draw.clone()).collect();
    // The bags within a known bag are known too.
    while let Some(bag) = pending.pop() {
        for place in (0..bag.0.len()).filter(|_| bag.0.len() > 1) {
            let smaller = bag.picked(!(1 << place));
            if !is_known(&smaller) && seen.insert(smaller.clone()) {
                missing[smaller.0.len() - 1].push(smaller.clone());
                pending.push(smaller);
            }
        }
    }
    missing
}
