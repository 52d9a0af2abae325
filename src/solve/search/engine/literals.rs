//! The numbers that can be written with the pieces of one bag.

use super::{
    bag::{Arrangement, Bag},
    moves::Moves,
    omissions::Omissions,
    price::Price,
};
use crate::{
    lang::{
        rules::{Form, Stock},
        syntax::Literal,
    },
    solve::search::{
        tuning::{MAX_DIGIT_ORDERS, MIN_DIGIT_ORDERS},
        value::Value,
    },
};

pub(super) fn literals(moves: &Moves, bag: Bag, omissions: &Omissions) -> Vec<(Literal, Value)> {
    let (pieces, size) = (moves.pieces.of(bag), bag.size());
    let least = Price::of_length(size);
    // One order of digits gives about eight numbers, with their points.
    let max_rows = (moves.scope.bounds.max_pairs / moves.pieces.count(size) / 8)
        .clamp(MIN_DIGIT_ORDERS, MAX_DIGIT_ORDERS);
    let written: Vec<Literal> = match moves.rules.stock {
        Stock::Tiles(_) if size == 1 => pieces.into_iter().map(Literal::whole).collect(),
        Stock::Digits(_) if size <= 2 || moves.rules.allows(Form::Joining) => {
            let digits: Vec<u8> = pieces.into_iter().map(|digit| digit as u8).collect();
            let has_unlike_digits = digits.windows(2).any(|pair| pair[0] != pair[1]);
            let rows = rows(digits, size, moves.pieces.layout, max_rows);
            // Only the last digit is ever made to recur.
            if rows.len() > max_rows || has_unlike_digits && moves.rules.allows(Form::LongRecurring)
            {
                omissions.record(least);
            }
            rows.iter().flat_map(|row| forms(row)).collect()
        }
        _ => Vec::new(),
    };
    let is_allowed = |literal: &Literal| {
        matches!(moves.rules.stock, Stock::Tiles(_))
            || Form::needed_by(literal).all(|form| moves.rules.allows(form))
                && moves.scope.tier.takes(literal)
    };
    let valued = |literal: Literal| {
        let made = Value::of_literal(&literal).and_then(|value| match literal.to_whole() {
            Some(_) => Ok(value),
            None => moves.check_bounds(value),
        });
        omissions.ok_or_record(made, least).map(|value| (literal, value))
    };
    written.into_iter().filter(is_allowed).filter_map(valued).collect()
}

/// The orders in which digits may stand, or more than `max` of them.
fn rows(digits: Vec<u8>, size: usize, layout: Arrangement, max: usize) -> Vec<Vec<u8>> {
    if layout.keeps_order() {
        return vec![digits];
    }
    let count = |row: &[u8], digit: u8| row.iter().filter(|&&other| other == digit).count();
    let mut kinds = digits.clone();
    kinds.dedup();
    (0..size).fold(vec![Vec::new()], |rows, _| {
        let longer = rows.iter().flat_map(|row| {
            let is_left = |&&digit: &&u8| {
                layout == Arrangement::Repeated || count(row, digit) < count(&digits, digit)
            };
            kinds.iter().filter(is_left).map(|&digit| [row.as_slice(), &[digit]].concat())
        });
        longer.take(max + 1).collect()
    })
}

/// Each place for the point, with and without a recurring digit.
fn forms(row: &[u8]) -> impl Iterator<Item = Literal> {
    (0..=row.len()).flat_map(move |decimals| {
        (0..=decimals.min(1)).map(move |recurring| Literal::new(row, decimals, recurring))
    })
}
