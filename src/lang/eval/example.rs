//! An expression to show a newcomer, which the rules in force accept.

use super::evaluation::{Evaluation, judge};
use crate::lang::{
    budget::Budget,
    operator::Operator::{Add, Divide, Multiply, Subtract},
    rules::RuleSet,
    syntax::{Expr, Item, Literal, Reader},
};

/// The first suits most puzzles with fours, and the second those where a target gives the digits.
const FAVOURITES: [&str; 2] = ["44/4 - 4", "5^2"];

/// `None` if nothing simple keeps the rules.
pub(crate) fn example(rules: &RuleSet) -> Option<(Expr, Evaluation)> {
    let reader = Reader::new(rules.dialect());
    let favourites =
        FAVOURITES.into_iter().filter_map(|text| Some(reader.expression(text).ok()?.expr));
    // All the digits or tiles in order, with these signs in turn between them.
    let rows = [&[Add][..], &[Multiply], &[Multiply, Add, Subtract, Divide]]
        .into_iter()
        .filter_map(|signs| {
            let mut numbers =
                rules.stock.pieces().into_iter().map(|piece| Item::Literal(Literal::whole(piece)));
            let first = numbers.next();
            let rest = numbers
                .zip(signs.iter().cycle())
                .flat_map(|(number, &sign)| [number, Item::Operator(sign)]);
            Expr::from_postfix(first.into_iter().chain(rest))
        });
    let budget = Budget::unlimited();
    favourites
        .chain(rows)
        .find_map(|expr| judge(&expr, rules, &budget).ok().map(|result| (expr, result)))
}
