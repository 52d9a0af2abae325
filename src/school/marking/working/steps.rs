//! Joining steps: a number that the puzzle lacks, and that another step made, stands for that
//! step, once.

use std::mem;

use smallvec::SmallVec;

use super::claim::Claim;
use crate::{
    lang::{
        number::Rational,
        operator::Operator,
        syntax::{Expr, Item},
    },
    school::marking::{note::Note, puzzle::Puzzle},
};

/// How many claims may stand between a step and the one that uses it.
const MAX_APART: usize = 8;

/// No puzzle has more pieces.
const MAX_STEPS: usize = 64;

/// Steps that come before their use are joined first, and then those that come after it.
/// The claims of a cell with one target are `together`, and those of a list need not be.
pub(super) fn join(claims: &mut Vec<Claim>, together: bool, puzzle: Puzzle) {
    for _ in 0..if claims.len() > 1 { 2 } else { 0 } {
        let mut kept = 0;
        for at in 0..claims.len() {
            let mut claim = mem::take(&mut claims[at]);
            kept -= take_steps(&mut claim, &mut claims[..kept], together, puzzle);
            claims[kept] = claim;
            kept += 1;
        }
        claims.truncate(kept);
        claims.reverse();
    }
}

/// Joins to `claim` the steps that it uses, from the end of `passed`, and says how many. The rest
/// close up.
fn take_steps(claim: &mut Claim, passed: &mut [Claim], together: bool, puzzle: Puzzle) -> usize {
    let first = passed.len().saturating_sub(MAX_APART);
    // Few lines mention a neighbour's result, and the rest need not be parsed.
    let runs = claim.side.text.as_bytes().split(|byte| !byte.is_ascii_digit());
    let number = |digits| str::from_utf8(digits).ok()?.parse().ok();
    let numbers: SmallVec<[u64; 8]> =
        runs.filter(|run| !run.is_empty()).filter_map(number).collect();
    let is_mentioned = |step: &Claim| {
        step.result.as_ref().is_some_and(|result| {
            let whole = i64::try_from(result.numerator()).ok().filter(|_| result.is_int());
            whole.is_none_or(|whole| numbers.contains(&whole.unsigned_abs()))
        })
    };
    let Some(furthest) = (first..passed.len()).find(|&at| is_mentioned(&passed[at])) else {
        return 0;
    };
    let mut taken = 0;
    for at in (furthest..passed.len()).rev() {
        let is_answer = || !together && is_whole_answer(&passed[at], puzzle);
        match joined(claim, &passed[at], together, puzzle) {
            Some(items) => {
                absorb(claim, mem::take(&mut passed[at]), items, puzzle);
                passed[at..].rotate_left(1);
                taken += 1;
            }
            // In a list of answers, `5 = 4+1` does not take the answer for 1 from further up.
            None if !puzzle.has_tiles() && is_answer() => break,
            None => {}
        }
    }
    taken
}

fn is_whole_answer(claim: &Claim, puzzle: Puzzle) -> bool {
    // A list made from digits may run far past the rules' targets, or have none.
    let is_set = |target: &Rational| !puzzle.has_tiles() || puzzle.rules.targets.contains(target);
    claim.target.as_ref().is_some_and(is_set)
        && puzzle.parse(&claim.side.text).is_none_or(|expr| puzzle.rules.check(&expr).is_ok())
}

/// The items of `claim` with `step` in place of its result, if it stands for that.
fn joined(claim: &Claim, step: &Claim, together: bool, puzzle: Puzzle) -> Option<Vec<Item>> {
    let result = step.result.as_ref().filter(|_| claim.steps + step.steps < MAX_STEPS)?;
    let (expr, made) = (puzzle.parse(&claim.side.text)?, puzzle.parse(&step.side.text)?);
    let is_apart = step.tiles.is_some() && claim.tiles.is_some();
    let index = find_number(&expr, result, puzzle).filter(|_| made.root() > 0 && !is_apart)?;
    let mut items: Vec<Item> = expr.items().cloned().collect();
    items.splice(expr.start_of(index)..=index, made.items().cloned());
    let fits = puzzle.allows(&Expr::from_postfix(items.clone())?);
    let stands_for_step = if puzzle.allows(&expr.part(index)) {
        // The puzzle has this number too, so only steps that make no sense apart are joined.
        let is_unfinished = match together {
            true => step.result != step.target,
            false => !is_whole_answer(step, puzzle),
        };
        fits && (is_unfinished || !puzzle.allows(&expr))
    } else {
        // An answer that has spent everything is finished.
        let stock = &puzzle.rules.stock;
        fits || together || stock.spent_by(&made) < stock.pieces().len()
    };
    stands_for_step.then_some(items)
}

/// The last node of `expr` that completes `number` as it is written: `8`, `-8` or `1/3`.
fn find_number(expr: &Expr, number: &Rational, puzzle: Puzzle) -> Option<usize> {
    (0..expr.nodes().len()).rev().find(|&index| {
        let is_written = match expr.operator_at(index) {
            None => true,
            Some(Operator::Negate) => expr.start_of(index) + 1 == index,
            Some(Operator::Divide) => expr.start_of(index) + 2 == index && !number.is_int(),
            Some(_) => false,
        };
        let value = || puzzle.values(&expr.part(index)).pop();
        is_written && value().is_some_and(|value| value.as_rational() == Some(number))
    })
}

fn absorb(claim: &mut Claim, step: Claim, items: Vec<Item>, puzzle: Puzzle) {
    let is_flagged = step.notes.iter().any(|note| matches!(note, Note::FalseStep { .. }));
    if let (Some(value), Some(stated)) = (puzzle.value(&step.side.text), &step.result)
        && value != *stated
        && !is_flagged
    {
        let (step, stated) = (step.side.text.to_string(), stated.to_string());
        claim.note(Note::FalseStep { step, value, stated });
    }
    // The `16+4` of `4*4 = 16, 16+4` is no second way to make 16.
    if claim.result.is_none() && claim.target == step.result {
        claim.target = None;
    }
    step.notes.into_iter().for_each(|note| claim.note(note));
    claim.notes.retain(|note| !matches!(note, Note::ListNumber | Note::Between(_)));
    claim.tiles = claim.tiles.take().or(step.tiles);
    claim.steps += step.steps + 1;
    claim.rewrite(items, puzzle);
}
