//! Working with one wrong step in it, for the pupil to find.

use super::{example::part_after, holes::pairs, problem::free_value};
use crate::lang::{
    budget::Budget,
    eval,
    rules::RuleSet,
    syntax::{Expr, misreading::Misconception},
};

/// The lines that a pupil with `misconception` would write, from `expr` down to a number. They go
/// wrong once: `2*3+4*5`, `6+4*5`, `10*5`, `50`.
pub(super) fn working(
    expr: Expr,
    misconception: Misconception,
    budget: &Budget,
) -> Option<Vec<Expr>> {
    let (right, mut lines, mut has_erred) = (free_value(&expr, budget)?, vec![expr], false);
    // The misreading shows only once it can be written with no bracket added.
    let wrong_after = |line: &Expr| {
        let next = after_one_step(&misconception.readings(line).next()?.expr, budget)?;
        (pairs(&next.infix()) <= pairs(&line.infix()) && free_value(&next, budget)? != right)
            .then_some(next)
    };
    while let Some(line) = lines.last().filter(|line| line.root() > 0) {
        let next = after_one_step(line, budget);
        // The mistake is put off for as long as it can be, so that it is not always in the first step.
        let is_due = !has_erred && next.as_ref().and_then(wrong_after).is_none();
        let wrong = is_due.then(|| wrong_after(line)).flatten();
        has_erred |= wrong.is_some();
        lines.push(wrong.or(next)?);
    }
    has_erred.then_some(lines)
}

/// `None` unless the step comes to a whole number above 0.
fn after_one_step(expr: &Expr, budget: &Budget) -> Option<Expr> {
    let node = (0..=expr.root()).find(|&node| expr.operator_at(node).is_some())?;
    let values = eval::trace(expr, &RuleSet::unrestricted(), budget).0;
    values.get(node)?.to_i64().filter(|&value| value > 0)?;
    part_after(expr, expr.root(), &[node], &values)
}

/// The number of the first step whose line has another value than the line before.
pub(super) fn wrong_step(lines: &[Expr], budget: &Budget) -> Option<usize> {
    let right = free_value(lines.first()?, budget);
    lines.iter().position(|line| free_value(line, budget) != right)
}
