//! The values that each bag makes, in floating point and in rising order.

use std::{
    cmp::Ordering,
    sync::{
        OnceLock,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use super::{
    bags::{Bag, Bags, size},
    literals::{value_of, written_with},
    moves::Moves,
    step::{OperandPlace, ROUNDING},
};
use crate::{
    lang::{
        budget::{Budget, Stop},
        operator::Operator,
        syntax::{Item, Literal},
    },
    solve::search::constraints::State,
};

/// How many entries are made between two looks at the budget.
const CHECK_EVERY: usize = 1 << 16;

/// Bits for one operator in [`RealEntry::unary`].
const UNARY_BITS: usize = 5;
const UNARY_MASK: u32 = (1 << UNARY_BITS) - 1;
pub(super) const MAX_UNARY_DEPTH: usize = u32::BITS as usize / UNARY_BITS;

/// In place of the index of a combination.
const LITERAL: u8 = u8::MAX;

#[derive(Clone, Copy, Debug)]
pub(super) struct RealEntry {
    pub value: f64,
    /// The indices of its operands' entries; for a literal, the first is its index.
    operands: [u32; 2],
    /// The unary operators on top, the first in the highest bits, each as its index plus 1.
    unary: u32,
    state: State,
    /// The bag of the left operand.
    left: Bag,
    combination: u8,
    /// Roughly its characters in compact RPN.
    length: u8,
}

impl RealEntry {
    #[inline]
    fn order(&self, other: &Self) -> Ordering {
        self.value.total_cmp(&other.value).then(self.state.cmp(&other.state))
    }
}

#[derive(Debug, Default)]
pub(super) struct RealTable {
    bag: Bag,
    pub entries: Vec<RealEntry>,
    literals: Vec<Literal>,
    /// How many entries were made, before equal ones were merged.
    pub work: usize,
}

/// How far one round of the search goes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reach {
    /// The most entries in one table.
    pub entries: usize,
    /// The most entries in all the kept tables of one size.
    pub kept_entries: usize,
    /// The most unary operators in a row.
    pub unary_depth: usize,
}

/// What a round has left out.
#[derive(Debug, Default)]
pub(super) struct Omissions {
    /// A table or a search was cut short for want of room or work.
    pub is_cut_short: AtomicBool,
    /// One more unary operator in a row would have made a new value.
    pub is_too_shallow: AtomicBool,
}

/// The tables of one round, each built when it is first needed.
pub(super) struct Tables<'a> {
    pub moves: &'a Moves<'a>,
    pub bags: &'a Bags,
    pub reach: Reach,
    pub budget: &'a Budget,
    pub omissions: Omissions,
    kept: Vec<OnceLock<Result<RealTable, Stop>>>,
}

/// Sets `flag` without taking its cache line from other threads each time.
pub(super) fn raise(flag: &AtomicBool) {
    if !flag.load(Relaxed) {
        flag.store(true, Relaxed);
    }
}

impl<'a> Tables<'a> {
    pub fn new(moves: &'a Moves<'a>, bags: &'a Bags, reach: Reach, budget: &'a Budget) -> Self {
        let kept = (0..=bags.all()).map(|_| OnceLock::new()).collect();
        Self { moves, bags, reach, budget, omissions: Omissions::default(), kept }
    }

    /// The table of `bag`, which stays for the rest of the round.
    pub fn kept(&self, bag: Bag) -> Result<&RealTable, Stop> {
        let bag = self.bags.canonical(bag);
        let build = || {
            let alike = (1..=self.bags.all())
                .filter(|&other| size(other) == size(bag) && self.bags.canonical(other) == other);
            self.build(bag, self.reach.entries.min(self.reach.kept_entries / alike.count()))
        };
        self.kept[usize::from(bag)].get_or_init(build).as_ref().map_err(|stop| *stop)
    }

    /// The work that has gone into the kept tables.
    pub fn work(&self) -> usize {
        self.kept.iter().filter_map(|slot| slot.get()?.as_ref().ok()).map(|table| table.work).sum()
    }

    /// A table of only the numbers that are written with all of `bag`.
    pub fn written(&self, bag: Bag) -> RealTable {
        let mut table = self.literals(bag, self.reach.entries);
        self.tidy(&mut table.entries);
        table
    }

    /// A table with at most about `room` entries.
    pub fn build(&self, bag: Bag, room: usize) -> Result<RealTable, Stop> {
        let bag = self.bags.canonical(bag);
        let mut table = self.literals(bag, room);
        // Unary operators multiply the entries, so pairs may fill only a share of the room.
        let pair_room = room / (1 + self.moves.unary.len().min(2) * self.reach.unary_depth);
        self.add_pairs(&mut table, pair_room)?;
        table.work = table.entries.len();
        self.tidy(&mut table.entries);
        self.add_unary(&mut table, room)?;
        table.entries.shrink_to_fit();
        Ok(table)
    }

    /// Appends the expression of `entry`, in postfix order.
    pub fn write(
        &self,
        table: &RealTable,
        entry: &RealEntry,
        items: &mut Vec<Item>,
    ) -> Result<(), Stop> {
        if entry.combination == LITERAL {
            items.push(Item::Literal(table.literals[entry.operands[0] as usize].clone()));
        } else {
            for (bag, index) in [entry.left, table.bag ^ entry.left].into_iter().zip(entry.operands)
            {
                let part = self.kept(bag)?;
                self.write(part, &part.entries[index as usize], items)?;
            }
            self.moves.binary[usize::from(entry.combination)].write(items);
        }
        let codes = (0..MAX_UNARY_DEPTH)
            .rev()
            .map(|place| entry.unary >> (place * UNARY_BITS) & UNARY_MASK);
        items.extend(
            codes
                .filter(|&code| code > 0)
                .map(|code| Item::Operator(self.moves.unary[code as usize - 1])),
        );
        Ok(())
    }

    /// The operator that `entry` does last; `None` for a written number.
    #[inline]
    pub fn last_operator(&self, entry: &RealEntry) -> Option<Operator> {
        match (entry.unary & UNARY_MASK).checked_sub(1) {
            Some(index) => Some(self.moves.unary[index as usize]),
            None => self.moves.binary.get(usize::from(entry.combination)).map(|how| how.operator),
        }
    }

    /// The value of a step, if a table can hold it.
    #[inline]
    fn admit(&self, made: Option<f64>) -> Option<f64> {
        made.filter(|&value| value >= 0.0 || !self.moves.ignores_signs)
    }

    fn add_pairs(&self, table: &mut RealTable, room: usize) -> Result<(), Stop> {
        let mut splits = self.bags.parts(table.bag);
        splits.retain(|&(left, right)| {
            right != 0 && (!self.bags.keeps_order || left < 1 << right.trailing_zeros())
        });
        let mut tried = 0;
        for (left, right) in splits {
            let is_mirror = !self.bags.keeps_order && self.bags.canonical(right) < left;
            let combinations =
                self.moves.binary.iter().zip(0..).filter(|(one, _)| !(one.commutes && is_mirror));
            let (combinations, lefts, rights): (Vec<_>, _, _) =
                (combinations.collect(), self.kept(left)?, self.kept(right)?);
            for (a, first) in lefts.entries.iter().zip(0..) {
                for (b, second) in rights.entries.iter().zip(0..) {
                    tried += 1;
                    if tried % CHECK_EVERY == 0 {
                        self.budget.check()?;
                    }
                    if table.entries.len().max(tried / 4) >= room {
                        raise(&self.omissions.is_cut_short);
                        return Ok(());
                    }
                    let inner = [a, b].map(|entry| self.last_operator(entry));
                    for &(&how, combination) in &combinations {
                        let fits = |side: OperandPlace| {
                            self.moves.may_nest(how.operator, side, inner[side as usize])
                        };
                        if !fits(OperandPlace::Left) || !fits(OperandPlace::Right) {
                            continue;
                        }
                        let Some(value) = self.admit(self.moves.combine(how, a.value, b.value))
                        else {
                            continue;
                        };
                        let states = [a.state, b.state];
                        let Some(state) = self.moves.constraints.after(how.operator, &states)
                        else {
                            continue;
                        };
                        let length = a.length.saturating_add(b.length).saturating_add(how.length());
                        table.entries.push(RealEntry {
                            value,
                            operands: [first, second],
                            unary: 0,
                            state,
                            left,
                            combination,
                            length,
                        });
                    }
                }
            }
        }
        Ok(())
    }

    fn add_unary(&self, table: &mut RealTable, room: usize) -> Result<(), Stop> {
        if self.moves.unary.is_empty() {
            return Ok(());
        }
        let mut newest = 0..table.entries.len();
        let originals = table.entries.len();
        'deepen: for depth in 0..=self.reach.unary_depth {
            for index in newest.clone() {
                if index % CHECK_EVERY == 0 {
                    self.budget.check()?;
                }
                let entry = table.entries[index];
                let inner = self.last_operator(&entry);
                for (&operator, code) in self.moves.unary.iter().zip(1..) {
                    let made = self.admit(self.moves.apply(operator, entry.value, entry.value));
                    let Some(state) = self.moves.constraints.after(operator, &[entry.state]) else {
                        continue;
                    };
                    let is_new = |&value: &f64| {
                        let next = RealEntry { value, state, ..entry };
                        let known =
                            table.entries[..originals].binary_search_by(|one| one.order(&next));
                        known.is_err() && entry.order(&next).is_ne()
                    };
                    let allowed =
                        made.filter(|_| self.moves.may_nest(operator, OperandPlace::Left, inner));
                    let Some(value) = allowed.filter(is_new) else { continue };
                    if depth == self.reach.unary_depth {
                        raise(&self.omissions.is_too_shallow);
                        break 'deepen;
                    }
                    if table.entries.len() >= room {
                        raise(&self.omissions.is_cut_short);
                        break 'deepen;
                    }
                    let (unary, length) =
                        (entry.unary << UNARY_BITS | code, entry.length.saturating_add(1));
                    table.entries.push(RealEntry { value, unary, state, length, ..entry });
                }
            }
            newest = newest.end..table.entries.len();
        }
        table.work += table.entries.len() - originals;
        self.tidy(&mut table.entries);
        Ok(())
    }

    /// Sorts, and keeps the shortest of each run of equal values in one state.
    fn tidy(&self, entries: &mut Vec<RealEntry>) {
        entries.sort_unstable_by(RealEntry::order);
        entries.dedup_by(|next, kept| {
            let is_equal =
                next.value - kept.value <= kept.value.abs() * ROUNDING && next.state == kept.state;
            if is_equal && next.length < kept.length {
                *kept = *next;
            }
            is_equal
        });
    }

    fn literals(&self, bag: Bag, room: usize) -> RealTable {
        let literals = written_with(&self.bags.pieces(bag), self.moves.rules, room / 2);
        if literals.len() >= room / 2 {
            raise(&self.omissions.is_cut_short);
        }
        let entry = |(literal, index): (&Literal, u32)| {
            let length = literal.digits().len()
                + usize::from(!literal.after_point().is_empty())
                + literal.recurring();
            let (value, operands) = (value_of(literal), [index, 0]);
            let (state, length) = (State::default(), length as u8);
            RealEntry { value, operands, unary: 0, state, left: 0, combination: LITERAL, length }
        };
        let entries: Vec<RealEntry> = literals.iter().zip(0..).map(entry).collect();
        RealTable { bag, work: entries.len(), entries, literals }
    }
}
