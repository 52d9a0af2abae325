//! The numbers that can be written with some pieces.

use crate::lang::{
    rules::{Form, Order, RuleSet, Stock},
    syntax::Literal,
};

/// Those that spend all of `pieces`, which are sorted unless their order is kept. It stops soon
/// after it has `enough`.
pub(super) fn written_with(pieces: &[u64], rules: &RuleSet, enough: usize) -> Vec<Literal> {
    match (&rules.stock, pieces) {
        (Stock::Tiles(_), [tile]) => return vec![Literal::whole(*tile)],
        (Stock::Tiles(_), _) => return Vec::new(),
        (_, [_, _, _, ..]) if !rules.allows(Form::Joining) => return Vec::new(),
        _ => {}
    }
    let mut digits: Vec<u8> = pieces.iter().map(|&digit| digit as u8).collect();
    let most_recurring = if rules.allows(Form::Recurring) { digits.len() } else { 0 };
    let is_allowed = |literal: &Literal| Form::needed_by(literal).all(|form| rules.allows(form));
    let mut literals = Vec::new();
    loop {
        for decimals in 0..=digits.len() {
            let spell = |recurring| Literal::new(&digits, decimals, recurring);
            literals.extend((0..=decimals.min(most_recurring)).map(spell).filter(is_allowed));
        }
        if literals.len() >= enough || rules.order == Order::Kept || !next_permutation(&mut digits)
        {
            return literals;
        }
    }
}

pub(super) fn value_of(literal: &Literal) -> f64 {
    let read = |digits: &[u8]| digits.iter().fold(0.0, |sum, &digit| sum * 10.0 + f64::from(digit));
    let ten = |power: usize| 10f64.powi(power as i32);
    let (digits, decimals) = (literal.digits(), literal.after_point().len());
    match literal.recurring() {
        0 => read(digits) / ten(decimals),
        recurring => {
            (read(digits) - read(&digits[..digits.len() - recurring]))
                / (ten(decimals) - ten(decimals - recurring))
        }
    }
}

/// Rearranges `digits` into the next higher row; `false` if there is none.
fn next_permutation(digits: &mut [u8]) -> bool {
    let Some(pivot) = digits.windows(2).rposition(|pair| pair[0] < pair[1]) else { return false };
    let larger = digits.iter().rposition(|&digit| digit > digits[pivot]).unwrap_or(pivot);
    digits.swap(pivot, larger);
    digits[pivot + 1..].reverse();
    true
}
