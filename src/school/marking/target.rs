//! Targets and tiles, as people and spreadsheets write them.

pub(super) use crate::lang::answer::number::{read, read_levelled, read_number};
use crate::lang::{
    number::Rational,
    rules::{RuleSet, Stock},
};

/// Reads a target that fills a cell, such as `7 =`, `(7)`, `7.` or `73 (2)`.
pub(super) fn read_label(text: &str) -> Option<Rational> {
    let bare = text.trim_end_matches(['=', ':', '.', ' ']);
    read(bare.trim_start_matches(['(', '#']).trim_end_matches(')'))
        .or_else(|| Some(read_levelled(bare)?.0))
}

/// Reads `3 3 8 8`, `[25, 50, 3]` or `1, 2, 3 and 4`, or `2027` where the `rules` spend digits.
pub(super) fn read_tiles(text: &str, rules: &RuleSet) -> Option<Stock> {
    let pieces = text.split(|c: char| c.is_whitespace() || ",;[](){}*`'\"".contains(c));
    let pieces: Vec<&str> = pieces.filter(|piece| !["", "and", "&"].contains(piece)).collect();
    let tiles: Vec<u64> = pieces.iter().map(|piece| piece.parse().ok()).collect::<Option<_>>()?;
    let are_digits = tiles.len() == 1 || tiles.iter().all(|&tile| tile < 10);
    match rules.stock {
        Stock::Digits(_) if are_digits => Stock::of_digits(&pieces.concat()).ok(),
        _ if tiles.len() > 1 => Stock::of_tiles(&tiles).ok(),
        // A hand of small cards may be written as `3388`.
        Stock::Tiles(ref own) if pieces.concat().len() == own.len() => {
            Stock::of_tiles(&Stock::of_digits(&pieces.concat()).ok()?.pieces()).ok()
        }
        _ => None,
    }
}
