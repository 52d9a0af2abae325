//! Bags of pieces, each a mask with one bit for each piece of the puzzle.

use std::{collections::HashMap, iter::successors};

use super::step::OperandPlace;
use crate::lang::{
    diagnostic::{Diagnostic, Remedy},
    rules::{Order, RuleSet, Stock, Usage},
    sort::sort,
};

/// There is a slot for the table of every mask.
pub(super) const MAX_PIECES: usize = 12;

pub(super) type Bag = u16;

pub(super) fn size(bag: Bag) -> usize {
    bag.count_ones() as usize
}

#[derive(Debug)]
pub(super) struct Bags {
    pieces: Vec<u64>,
    /// For each mask, the lowest one with the same pieces.
    canonical: Vec<Bag>,
    pub keeps_order: bool,
    usage: Usage,
}

impl Bags {
    pub fn new(rules: &RuleSet, max_pieces: usize) -> Result<Self, Diagnostic> {
        let (mut pieces, keeps_order) = (rules.stock.pieces(), rules.order == Order::Kept);
        if matches!(rules.stock, Stock::Anything | Stock::Target) {
            let message =
                format!("the `{}` rules name no digits or tiles to get close with", rules.name);
            return Err(Diagnostic::usage(message).with_remedy(Remedy::ChooseStock));
        }
        if !keeps_order {
            sort(&mut pieces);
        }
        if rules.usage == Usage::Any {
            pieces.dedup();
            let copies = (MAX_PIECES / pieces.len()).min(max_pieces).max(1);
            pieces = pieces.iter().flat_map(|&piece| [piece].repeat(copies)).collect();
        }
        if pieces.len() > MAX_PIECES {
            let noun = rules.stock.noun();
            return Err(Diagnostic::limit(format!(
                "a closest value is made of at most {MAX_PIECES} {noun}s"
            ))
            .with_remedy(Remedy::ChooseStock));
        }
        let mut bags = Self { pieces, canonical: Vec::new(), keeps_order, usage: rules.usage };
        let mut first: HashMap<Vec<u64>, Bag> = HashMap::new();
        bags.canonical =
            (0..=bags.all()).map(|bag| *first.entry(bags.pieces(bag)).or_insert(bag)).collect();
        Ok(bags)
    }

    pub fn all(&self) -> Bag {
        (1 << self.pieces.len()) - 1
    }

    pub fn pieces(&self, bag: Bag) -> Vec<u64> {
        let places = (0..self.pieces.len()).filter(|place| bag >> place & 1 == 1);
        places.map(|place| self.pieces[place]).collect()
    }

    pub fn canonical(&self, bag: Bag) -> Bag {
        self.canonical[usize::from(bag)]
    }

    /// The different bags of `count` pieces that an answer may spend.
    pub fn spendable(&self, count: usize) -> impl Iterator<Item = Bag> {
        let is_allowed = move |&bag: &Bag| self.usage != Usage::Exactly || bag == self.all();
        (1..=self.all())
            .filter(move |&bag| size(bag) == count && self.canonical(bag) == bag)
            .filter(is_allowed)
    }

    /// The different bags that a part of an expression over `bag` can spend, with the rest of `bag`.
    pub fn parts(&self, bag: Bag) -> Vec<(Bag, Bag)> {
        let bag = if self.keeps_order { bag } else { self.canonical(bag) };
        let is_possible = |&part: &Bag| {
            if self.keeps_order {
                bag & !part & span(part) == 0
            } else {
                self.canonical(part) == part
            }
        };
        let subsets = successors(Some(bag), |&part| part.checked_sub(1).map(|lower| lower & bag));
        subsets
            .filter(|&part| part != 0)
            .filter(is_possible)
            .map(|part| (part, bag ^ part))
            .collect()
    }

    /// The ways to take one operand of the last operator out of `spare`, when the other operand
    /// has the rest of `spare` and all of `inner`. Each has the side that `inner` must be on, if
    /// the order settles that, and what is left of `spare`.
    pub fn outer_operands(&self, spare: Bag, inner: Bag) -> Vec<(Bag, Option<OperandPlace>, Bag)> {
        if !self.keeps_order {
            return self.parts(spare).into_iter().map(|(part, rest)| (part, None, rest)).collect();
        }
        let side = |(part, rest): (Bag, Bag)| match (rest | inner) & span(part | (part - 1)) {
            0 => Some((part, Some(OperandPlace::Right), rest)),
            _ if rest | inner < 1 << part.trailing_zeros() => {
                Some((part, Some(OperandPlace::Left), rest))
            }
            _ => None,
        };
        self.parts(spare).into_iter().filter_map(side).collect()
    }
}

/// Every bit from the lowest of `bag` to its highest.
fn span(bag: Bag) -> Bag {
    (2 << bag.ilog2()) - (1 << bag.trailing_zeros())
}
