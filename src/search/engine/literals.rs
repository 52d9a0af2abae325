//! The numbers that can be written with the pieces of one bag.

use super::{
    Price,
    bag::{Bag, Layout},
    moves::Moves,
    work::Omissions,
};
use crate::{
    rules::{Form, Stock},
    search::value::{Made, Miss, Value},
    syntax::Literal,
};

pub(super) fn literals(moves: &Moves, bag: Bag, omissions: &Omissions) -> Vec<(Literal, Value)> {
    let (pieces, size) = (moves.pieces.of(bag), bag.size());
    let least = Price::of_length(size);
    // Enough for every order of five digits.
    let most_rows = (moves.scope.bounds.breadth / moves.pieces.count(size) / 8).clamp(120, 400_000);
    let written: Vec<Literal> = match moves.rules.stock {
        Stock::Tiles(_) if size == 1 => pieces.into_iter().map(Literal::whole).collect(),
        Stock::Digits(_) if size <= 2 || moves.rules.allows(Form::Joining) => {
            let digits: Vec<u8> = pieces.into_iter().map(|digit| digit as u8).collect();
            let has_cycles = digits.windows(2).any(|pair| pair[0] != pair[1]);
            let rows = rows(digits, size, moves.pieces.layout, most_rows);
            // Only the last digit is ever made to recur.
            if rows.len() > most_rows || has_cycles && moves.rules.allows(Form::LongRecurring) {
                omissions.note(least);
            }
            rows.iter().flat_map(|row| spellings(row)).collect()
        }
        _ => Vec::new(),
    };
    let is_allowed = |literal: &Literal| {
        matches!(moves.rules.stock, Stock::Tiles(_))
            || Form::needed_by(literal).all(|form| moves.rules.allows(form))
    };
    let valued = |literal: Literal| {
        let is_held = |value| literal.to_whole().is_some() || moves.scope.bounds.hold(value);
        let made =
            value(&literal).and_then(|value| is_held(value).then_some(value).ok_or(Miss::Beyond));
        omissions.sift(made, least).map(|value| (literal, value))
    };
    written.into_iter().filter(is_allowed).filter_map(valued).collect()
}

/// The orders in which digits may stand, or more than `most` of them.
fn rows(digits: Vec<u8>, size: usize, layout: Layout, most: usize) -> Vec<Vec<u8>> {
    if layout == Layout::InOrder {
        return vec![digits];
    }
    let count = |row: &[u8], digit: u8| row.iter().filter(|&&other| other == digit).count();
    let mut kinds = digits.clone();
    kinds.dedup();
    (0..size).fold(vec![Vec::new()], |rows, _| {
        let longer = rows.iter().flat_map(|row| {
            let is_left = |&&digit: &&u8| {
                layout == Layout::Repeated || count(row, digit) < count(&digits, digit)
            };
            kinds.iter().filter(is_left).map(|&digit| [row.as_slice(), &[digit]].concat())
        });
        longer.take(most + 1).collect()
    })
}

/// Each place for the point, with and without a recurring digit, but never `04`.
fn spellings(row: &[u8]) -> impl Iterator<Item = Literal> {
    let fewest_decimals = if row.first() == Some(&0) { row.len() - 1 } else { 0 };
    (fewest_decimals..=row.len()).flat_map(move |decimals| {
        (0..=decimals.min(1)).map(move |recurring| Literal::new(row, decimals, recurring))
    })
}

fn value(literal: &Literal) -> Made {
    let append = |sum: i64, &digit: &u8| sum.checked_mul(10)?.checked_add(digit.into());
    let read = |digits: &[u8]| digits.iter().try_fold(0, append).ok_or(Miss::Beyond);
    let ten = |power: usize| 10u64.checked_pow(power as u32).ok_or(Miss::Beyond);
    let (digits, decimals) = (literal.digits(), literal.after_point().len());
    match literal.recurring() {
        0 => Value::fraction(read(digits)?, ten(decimals)?),
        recurring => Value::fraction(
            read(digits)? - read(&digits[..digits.len() - recurring])?,
            ten(decimals)? - ten(decimals - recurring)?,
        ),
    }
}
