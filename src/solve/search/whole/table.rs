//! Every positive whole number that one bag of tiles makes, and the cheapest way to make each.

use std::{ops::RangeInclusive, sync::Arc};

use crate::lang::{
    operator::Operator,
    syntax::{Item, Literal},
};

/// The values below this are gathered in an array, which spares sorting most of a table.
const SMALL_VALUES: usize = 2048;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sign {
    Plus,
    Minus,
    Times,
    Over,
}

/// Commas in compact RPN, then the bits of all steps, so that small steps win a tie.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cost {
    pub commas: u8,
    pub step_bits: u8,
}

impl Cost {
    /// The lower, the better.
    fn rank(self) -> u16 {
        u16::from_be_bytes([self.commas, self.step_bits])
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct WholeEntry {
    pub value: u32,
    pub cost: Cost,
    sign: Sign,
    /// The index of the split, and of an entry in each of its two tables.
    split: u8,
    operands: [u16; 2],
}

/// The tables of two bags that together make a third, the one with fewer tiles first.
pub(super) type Split = [Arc<WholeTable>; 2];

#[derive(Debug)]
pub(super) struct WholeTable {
    /// In rising order of value. All of them spend the whole bag.
    pub entries: Vec<WholeEntry>,
    origin: MadeFrom,
}

#[derive(Debug)]
enum MadeFrom {
    Tile(Literal),
    Splits(Vec<Split>),
}

impl WholeTable {
    pub fn of_tile(value: u32) -> Self {
        let entry = WholeEntry {
            value,
            cost: Cost::default(),
            sign: Sign::Plus,
            split: 0,
            operands: [0; 2],
        };
        Self { entries: vec![entry], origin: MadeFrom::Tile(Literal::whole(value.into())) }
    }

    /// The values up to `ceiling` that the splits make.
    pub fn of_splits(splits: Vec<Split>, ceiling: u32, counts_commas: bool) -> Self {
        const NO_ENTRY: Option<WholeEntry> = None;
        let (mut small, mut large) = ([NO_ENTRY; SMALL_VALUES], Vec::new());
        for (split, [few, many]) in splits.iter().enumerate() {
            for_each_result(few, many, 1..=ceiling, |value, sign, [first, second]| {
                let (a, b) = (&few.entries[first], &many.entries[second]);
                // A comma follows a tile that is a left operand.
                let left = if comes_first(sign, (few, a), (many, b)) { few } else { many };
                let cost = Cost {
                    commas: a.cost.commas
                        + b.cost.commas
                        + u8::from(counts_commas && left.is_tile()),
                    step_bits: a.cost.step_bits + b.cost.step_bits + value.ilog2() as u8,
                };
                let operands = [first as u16, second as u16];
                let entry = WholeEntry { value, cost, sign, split: split as u8, operands };
                match small.get_mut(value as usize) {
                    Some(Some(known)) if known.cost.rank() <= cost.rank() => {}
                    Some(slot) => *slot = Some(entry),
                    None => large.push(entry),
                }
            });
        }
        large.sort_unstable_by_key(|entry| {
            u64::from(entry.value) << u16::BITS | u64::from(entry.cost.rank())
        });
        large.dedup_by_key(|entry| entry.value);
        let mut entries: Vec<WholeEntry> = small.iter().flatten().copied().chain(large).collect();
        entries.shrink_to_fit();
        Self { entries, origin: MadeFrom::Splits(splits) }
    }

    fn is_tile(&self) -> bool {
        matches!(self.origin, MadeFrom::Tile(_))
    }

    /// The indices of the entries whose values lie in `low..=high`.
    pub fn between(&self, low: u64, high: u64) -> std::ops::Range<usize> {
        let start = self.entries.partition_point(|entry| u64::from(entry.value) < low);
        start..start + self.entries[start..].partition_point(|entry| u64::from(entry.value) <= high)
    }

    /// Appends the expression of `entry`, in postfix order.
    pub fn write(&self, entry: &WholeEntry, items: &mut Vec<Item>) {
        let [few, many] = match &self.origin {
            MadeFrom::Tile(tile) => return items.push(Item::Literal(tile.clone())),
            MadeFrom::Splits(splits) => &splits[usize::from(entry.split)],
        };
        let [first, second] = entry.operands.map(usize::from);
        let (a, b) = ((&**few, &few.entries[first]), (&**many, &many.entries[second]));
        for (table, operand) in if comes_first(entry.sign, a, b) { [a, b] } else { [b, a] } {
            table.write(operand, items);
        }
        items.push(Item::Operator(match entry.sign {
            Sign::Plus => Operator::Add,
            Sign::Minus => Operator::Subtract,
            Sign::Times => Operator::Multiply,
            Sign::Over => Operator::Divide,
        }));
    }
}

/// Whether `a` is the left operand. The larger is, unless the order is free and only one is a tile.
fn comes_first(
    sign: Sign,
    (a_table, a): (&WholeTable, &WholeEntry),
    (b_table, b): (&WholeTable, &WholeEntry),
) -> bool {
    let is_free = matches!(sign, Sign::Plus | Sign::Times) || a.value == b.value;
    if is_free && a_table.is_tile() != b_table.is_tile() {
        b_table.is_tile()
    } else {
        a.value > b.value
    }
}

/// Calls `visit` with each value in `range` that a pair of entries makes, and with their indices.
///
/// The tables are sorted, so each operator runs only through the entries that can land in range.
#[inline]
fn for_each_result(
    few: &WholeTable,
    many: &WholeTable,
    range: RangeInclusive<u32>,
    mut visit: impl FnMut(u32, Sign, [usize; 2]),
) {
    let (low, high) = (u64::from(*range.start()).max(1), u64::from(*range.end()));
    for (first, entry) in few.entries.iter().enumerate() {
        let (a, wide) = (entry.value, u64::from(entry.value));
        let partners = |low: u64, high: u64| {
            let indices = many.between(low, high);
            indices.clone().zip(many.entries[indices].iter().map(|entry| entry.value))
        };
        for (second, b) in partners(low.saturating_sub(wide), high.saturating_sub(wide)) {
            visit(a + b, Sign::Plus, [first, second]);
        }
        for (second, b) in partners(wide + low, wide + high) {
            visit(b - a, Sign::Minus, [first, second]);
        }
        for (second, b) in partners(wide.saturating_sub(high), wide.saturating_sub(low)) {
            visit(a - b, Sign::Minus, [first, second]);
        }
        for (second, b) in partners(low.div_ceil(wide), high / wide) {
            visit(a * b, Sign::Times, [first, second]);
        }
        for (second, b) in partners(wide * low, wide * high).filter(|(_, b)| b % a == 0) {
            visit(b / a, Sign::Over, [first, second]);
        }
        for (second, b) in partners(wide.div_ceil(high), wide / low).filter(|(_, b)| a % b == 0) {
            visit(a / b, Sign::Over, [first, second]);
        }
    }
}
