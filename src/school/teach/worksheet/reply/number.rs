//! Replies that are plain numbers.

use crate::{
    lang::{
        budget::Budget,
        number::{Rational, Signed},
        operator::Operator::{Divide, Negate},
        rules::{RuleSet, Targets},
        syntax::Notation,
    },
    school::teach::worksheet::{problem::value_of, question::read_expr},
};

/// The number that ends a line of working, or else the one that begins it.
pub(super) fn final_value(reply: &str) -> Option<Rational> {
    let reply = reply.trim().trim_end_matches('.');
    let mut sides = reply.split('=').map(str::trim);
    let read = |side| plain_number(side).or_else(|| mixed_number(side));
    sides.next_back().and_then(read).or_else(|| sides.next().and_then(read))
}

/// `7`, `-0.25`, `.4_` or `2/3`, with nothing left to work out.
fn plain_number(text: &str) -> Option<Rational> {
    let expr = read_expr(text, Notation::Infix)?;
    let is_plain = matches!(
        Vec::from_iter(expr.operators())[..],
        [] | [Negate] | [Divide] | [Negate, Divide] | [Divide, Negate]
    );
    is_plain.then(|| value_of(&expr, &RuleSet::unrestricted(), &Budget::unlimited()))?
}

/// `3 1/2`.
fn mixed_number(text: &str) -> Option<Rational> {
    let (whole, part) = text.split_once(' ')?;
    let whole = Targets::parse_one(whole).ok().filter(Rational::is_int)?;
    let part = plain_number(part)
        .filter(|it| part.contains('/') && it.is_positive() && *it < Rational::ONE)?;
    Some(if whole.is_negative() { whole - part } else { whole + part })
}

/// All the numbers in `reply`, whatever stands between them. `None` if one has a sign or a point.
pub(super) fn whole_numbers(reply: &str) -> Option<Vec<u32>> {
    let is_in_number = |c: char| c.is_ascii_digit() || matches!(c, '.' | '-' | '−');
    let words = reply.split(|c| !is_in_number(c)).filter(|word| word.contains(char::is_numeric));
    words.map(|word| word.trim_end_matches(['.', '-']).parse().ok()).collect()
}
