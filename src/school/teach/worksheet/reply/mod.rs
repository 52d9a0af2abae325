//! Marks a reply to a question of any kind. No feedback gives the answer away.

mod error;
mod filled;
mod number;
mod rpn;
mod sides;

use error::ReplyError;

use super::{question::Question, square::Square};
use crate::{
    lang::{
        budget::Budget,
        diagnostic::{Diagnostic, Message},
        eval::{check_answer, evaluate},
        number::{Number, Rational},
        rules::RuleSet,
        syntax::{Expr, Notation},
    },
    school::{
        marking::{Mark, Puzzle, Slip, Verdict, final_value, mark_answer},
        teach::explain::traps,
    },
};

impl Question {
    /// The reply may repeat the question or show its working, with `=` between. Spans point into it.
    pub fn mark(&self, reply: &str, rules: &RuleSet, budget: &Budget) -> Mark {
        // Only a `make` reply chooses its own numbers and signs.
        let free = &RuleSet { zero_to_the_zero: rules.zero_to_the_zero, ..RuleSet::unrestricted() };
        let mark = match self {
            Self::Make(target) => {
                return mark_answer(reply, target, Puzzle::new(rules, budget));
            }
            Self::Evaluate(expr) | Self::Fraction(expr) => mark_value(reply, expr, free, budget),
            Self::Mistake(lines) => mark_value(reply, &lines[0], free, budget),
            Self::Operators { shape, value } => {
                filled::mark_operators(reply, shape, value, free, budget)
            }
            Self::Needless { expr, .. } => filled::mark_needless(reply, self, expr, budget),
            Self::Greatest { shape, digits } => {
                filled::mark_greatest(reply, self, shape, digits, budget)
            }
            Self::Brackets { line, value } => mark_brackets(reply, line, value, free, budget),
            Self::FromRpn(expr) => rpn::mark(reply, expr, Notation::Infix),
            Self::ToRpn(expr) => rpn::mark(reply, expr, Notation::Rpn),
            Self::Ducci(square) => mark_square(reply, *square),
        };
        mark.unwrap_or_else(|error| Mark::from_check(Err(error)))
    }
}

fn mark_value(
    reply: &str,
    expr: &Expr,
    rules: &RuleSet,
    budget: &Budget,
) -> Result<Mark, Diagnostic> {
    // A calculator's rounding of a fraction to two places.
    const ROUNDING: f64 = 0.01;
    let given = final_value(reply, budget)?.ok_or_else(|| ReplyError::NotANumber.about(reply))?;
    let right = evaluate(expr, rules, budget)?.value;
    let value = Number::rational(given.clone());
    if right.as_rational() == Some(&given) {
        return Ok(Mark::from_check(Ok(())).with_value(value));
    }
    let is_rounded = right.to_i64().is_none() && (value.to_f64() - right.to_f64()).abs() < ROUNDING;
    let mark = ReplyError::WrongValue(expr.clone()).mark(reply).with_value(value);
    Ok(match misconception_giving(&given, expr, &right, rules, budget) {
        Some((slip, cause)) => mark.with_slip(slip, cause),
        None if is_rounded => {
            mark.with_slip(Slip::Close, "close is not equal: write it as a fraction".to_owned())
        }
        None => mark,
    })
}

fn mark_brackets(
    reply: &str,
    line: &Expr,
    target: &Rational,
    rules: &RuleSet,
    budget: &Budget,
) -> Result<Mark, Diagnostic> {
    let mut sides = sides::read(reply, Notation::Infix)?;
    sides.retain(|side| side.unbracketed() == line.unbracketed());
    // The question may have been copied out before its answer.
    let given =
        filled::the_only(sides.iter().filter(|side| *side != line), reply)?.or(sides.first());
    let given = given.ok_or_else(|| ReplyError::LineChanged(line.clone()).about(reply))?;
    let result = evaluate(given, rules, budget)?;
    let claim = check_answer(given, &result, &Number::rational(target.clone()), budget);
    let mark = Mark::from_check(claim).with_value(result.value.clone());
    if mark.verdict() != Verdict::WrongValue {
        return Ok(mark);
    }
    let (slip, cause) = misconception_giving(target, given, &result.value, rules, budget)
        .filter(|(slip, _)| *slip != Slip::IgnoresBrackets)
        .unwrap_or_else(|| {
            let cause = if given == line {
                "no brackets here change the order of the steps"
            } else {
                "the brackets belong in other places"
            };
            (Slip::Brackets, cause.into())
        });
    Ok(mark.with_slip(slip, cause))
}

/// The slip of a pupil who takes `expr`, whose value is `right`, to make `wrong`.
fn misconception_giving(
    wrong: &Rational,
    expr: &Expr,
    right: &Number,
    rules: &RuleSet,
    budget: &Budget,
) -> Option<(Slip, Message)> {
    let traps = traps(expr, right, rules, budget).into_iter();
    traps
        .filter(|trap| trap.wrong_value() == Some(wrong))
        .find_map(|trap| error::slip_of(&trap.misreading))
}

/// The reply is the number of steps, or the corners of every inner square.
fn mark_square(reply: &str, square: Square) -> Result<Mark, Diagnostic> {
    let numbers = number::whole_numbers(reply).ok_or_else(|| ReplyError::NotSteps.about(reply))?;
    let inner = square.inner_squares();
    if let [steps] = numbers[..] {
        let is_right = steps as usize == inner.len();
        let mark = if is_right {
            Mark::from_check(Ok(()))
        } else {
            ReplyError::WrongSteps(steps as usize).mark(reply)
        };
        return Ok(mark.with_value(i64::from(steps).into()));
    }
    let (mut rows, rest) = numbers.as_chunks::<4>();
    if rows.is_empty() || !rest.is_empty() {
        return Err(ReplyError::NotSteps.about(reply));
    }
    if square.is_read_as(&rows[0]) {
        rows = &rows[1..];
    }
    // Squares that are left over on the sheet may be filled with more zeros.
    let expected = inner.iter().chain(std::iter::repeat(&Square([0; 4])));
    Ok(match rows.iter().zip(expected).position(|(given, right)| !right.is_read_as(given)) {
        Some(0) if square.combined(u32::saturating_add).is_read_as(&rows[0]) => {
            let cause = "you added the corners, but a side takes their difference".to_owned();
            ReplyError::WrongSquare(1).mark(reply).with_slip(Slip::AddedCorners, cause)
        }
        Some(index) => ReplyError::WrongSquare(index + 1).mark(reply),
        None if rows.len() < inner.len() => ReplyError::Unfinished.mark(reply),
        None => Mark::from_check(Ok(())),
    })
}
