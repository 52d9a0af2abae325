//! The closest values to a target that was not made.

use std::{
    cmp::Ordering,
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use super::{
    engine::Goal,
    error::Halt,
    report::{Neighbour, Outcome, Report},
    runner::{Runner, TargetSearch},
    tuning::{
        MAX_EXACT_NEAREST_PIECES, MAX_NEIGHBOURS, NEAREST_PAIRS, NEAREST_PIECES, NEIGHBOUR_RADIUS,
        PROOF_PAIRS,
    },
    value::Value,
    verify::confirm,
};
use crate::lang::{
    diagnostic::Diagnostic,
    number::{Abs, Rational},
    operator::Operator,
    rules::{Form, RuleSet, Usage},
    syntax::Expr,
};

/// Values that are made, in order.
type Known = BTreeMap<Rational, Expr>;

/// One side of a missed target, on which the nearest value is still to be found.
#[derive(Clone, Copy)]
struct Side<'a> {
    target: &'a Rational,
    /// -1 for below, and 1 for above.
    direction: i64,
    takes_fractions: bool,
}

impl Side<'_> {
    /// The first few whole numbers that way.
    fn neighbours(self) -> impl Iterator<Item = Rational> {
        let start = if self.direction < 0 { self.target.ceil() } else { self.target.floor() };
        (1..=NEIGHBOUR_RADIUS)
            .map(move |distance| Rational::from(&start + self.direction * distance))
    }
}

/// Small finite puzzles get the very nearest values. Elsewhere fractions crowd round every target,
/// so a whole target gets the nearest whole numbers that a short search finds.
pub(super) fn add_nearest(
    runner: &mut Runner<'_>,
    targets: &[Rational],
    report: &mut Report,
) -> Result<(), Diagnostic> {
    if report.results.iter().all(|outcome| outcome.answer().is_some()) {
        return Ok(());
    }
    let mut asked: Vec<_> =
        targets.iter().zip(report.results.iter().map(Outcome::answer)).collect();
    asked.sort_by_key(|&(target, _)| target);
    let mut known = Known::new();
    for pair in asked.windows(2).filter(|pair| pair[0].1.is_some() != pair[1].1.is_some()) {
        let found = pair.iter().filter_map(|&(target, answer)| Some((target, answer?)));
        known.extend(found.map(|(target, answer)| (target.clone(), answer.expr.clone())));
    }
    if report.stopped.is_none() {
        let asked: Vec<_> =
            asked.iter().map(|&(target, answer)| (target, answer.is_some())).collect();
        let mut found = Known::new();
        let halt = look_around(runner, &asked, &known, &mut found).err();
        // A lack of memory for neighbours does not spoil the verdicts.
        report.stopped = halt.filter(|&halt| halt != Halt::OutOfMemory);
        for (value, expr) in found {
            if !known.contains_key(&value) && confirm(runner.rules, &expr, &value)? {
                known.insert(value, expr);
            }
        }
    }
    let share = |(value, expr)| Arc::new(Neighbour { value, expr });
    let known: Vec<Arc<Neighbour>> = known.into_iter().map(share).collect();
    for (target, outcome) in targets.iter().zip(&mut report.results) {
        if let Outcome::Impossible { nearest } | Outcome::NotFound { nearest } = outcome {
            let below = known[..known.partition_point(|one| one.value < *target)].last();
            let above = known.get(known.partition_point(|one| one.value <= *target));
            *nearest = below.into_iter().chain(above).cloned().collect();
            nearest.sort_by_cached_key(|neighbour| (&neighbour.value - target).abs());
        }
    }
    Ok(())
}

/// Adds to `found` the values beside the targets that were `asked` for and not made.
fn look_around(
    runner: &mut Runner<'_>,
    asked: &[(&Rational, bool)],
    known: &Known,
    found: &mut Known,
) -> Result<(), Halt> {
    let (rules, plan) = (runner.rules, runner.plan);
    let is_exact =
        plan.extent.values.is_widest() && rules.stock.pieces().len() <= MAX_EXACT_NEAREST_PIECES;
    let makes_fractions = makes_fractions(rules);
    let mut sides = Vec::new();
    for (place, &(target, _)) in asked.iter().enumerate().filter(|(_, (_, is_made))| !is_made) {
        let takes_fractions = makes_fractions && (is_exact || !target.is_int());
        for direction in [-1, 1] {
            // If the next whole number is a target too, it is made or has its own neighbour.
            let next = place.checked_add_signed(direction).and_then(|place| asked.get(place));
            let is_covered = next.is_some_and(|(next, _)| {
                next.is_int() && (*next - target).abs() <= Rational::ONE && *next != target
            });
            if takes_fractions || !is_covered {
                sides.push(Side { target, direction: direction as i64, takes_fractions });
            }
        }
    }
    let mut neighbours: BTreeSet<Rational> =
        sides.iter().flat_map(|side| side.neighbours()).collect();
    neighbours.retain(|value| *value >= Rational::ZERO || plan.extent.values.has_negatives);
    let mut is_searched = false;
    // Where any number of pieces may be spent, a neighbour is as hard to find as its target.
    if neighbours.len() <= MAX_NEIGHBOURS && rules.usage != Usage::Any {
        search_for(runner, neighbours, found)?;
        is_searched = true;
    }
    sides.retain(|side| {
        let is_made = |value| found.contains_key(&value) || known.contains_key(&value);
        side.takes_fractions || !side.neighbours().any(is_made) || is_exact && !is_searched
    });
    if sides.is_empty() {
        return Ok(());
    }
    scan_tables(runner, &sides, if is_exact { PROOF_PAIRS } else { NEAREST_PAIRS }, found)
}

fn makes_fractions(rules: &RuleSet) -> bool {
    use Operator::{Add, Factorial, Join, Modulo, Multiply, Negate, Subtract};
    let keeps_wholes =
        |one| matches!(one, Add | Subtract | Multiply | Negate | Factorial | Modulo | Join);
    let has_points =
        [Form::LeadingPoint, Form::InnerPoint, Form::Recurring].map(|one| rules.allows(one));
    has_points.contains(&true) || !rules.limits.whole_steps && !rules.operators().all(keeps_wholes)
}

/// Searches for `values` as if they were targets.
fn search_for(
    runner: &mut Runner<'_>,
    values: BTreeSet<Rational>,
    found: &mut Known,
) -> Result<(), Halt> {
    let allowance = runner.plan.allowance;
    let mut searches: Vec<_> =
        values.iter().map(|value| TargetSearch::new(value, allowance)).collect();
    runner.run_stages(&mut searches)?;
    found.extend(
        values.into_iter().zip(searches).filter_map(|(value, one)| Some((value, one.best?))),
    );
    Ok(())
}

/// Scans full tables, of at most `max_pairs` pairs, for the closest value on each of `sides`.
fn scan_tables(
    runner: &mut Runner<'_>,
    sides: &[Side<'_>],
    max_pairs: usize,
    found: &mut Known,
) -> Result<(), Halt> {
    let (rules, allowance) = (runner.rules, runner.plan.allowance);
    let wants_fractions = sides.iter().any(|side| side.takes_fractions);
    for stage in runner.plan.widest_stages(max_pairs) {
        if rules.usage == Usage::Any && stage.size > NEAREST_PIECES {
            break;
        }
        let closest = runner.with_tables(&stage, |tables, work| {
            let round = tables.search_all(stage.size, allowance, work)?;
            let values = round.values().filter_map(|(value, _)| value.as_fraction());
            let mut all: Vec<Fraction> =
                values.filter(|one| wants_fractions || one.1 == 1).collect();
            all.sort_unstable_by(compare);
            let wholes: Vec<Fraction> = all.iter().copied().filter(|one| one.1 == 1).collect();
            let closest: BTreeSet<Fraction> = (sides.iter())
                .filter_map(|&side| {
                    closest_on(side, if side.takes_fractions { &all } else { &wholes })
                })
                .collect();
            let mut answers = Vec::new();
            for (top, bottom) in closest {
                work.check()?;
                let goal = Value::fraction(top, bottom).ok().map(|value| Goal { value, allowance });
                let best = goal.and_then(|goal| round.best(goal));
                answers.extend(best.map(|(_, expr)| (exact((top, bottom)), expr)));
            }
            Ok(answers)
        })?;
        for (value, expr) in closest {
            if found.get(&value).is_none_or(|other| rules.cost(&expr) < rules.cost(other)) {
                found.insert(value, expr);
            }
        }
    }
    Ok(())
}

/// A numerator and a denominator.
type Fraction = (i64, u64);

fn compare(a: &Fraction, b: &Fraction) -> Ordering {
    (i128::from(a.0) * i128::from(b.1)).cmp(&(i128::from(b.0) * i128::from(a.1)))
}

fn exact((top, bottom): Fraction) -> Rational {
    Rational::from_parts(top.into(), bottom.into())
}

fn closest_on(side: Side<'_>, sorted: &[Fraction]) -> Option<Fraction> {
    let small = Value::from_rational(side.target).and_then(Value::as_fraction);
    let against_target = |one: &Fraction| match &small {
        Some(target) => compare(one, target),
        None => exact(*one).cmp(side.target),
    };
    match side.direction {
        ..0 => sorted[..sorted.partition_point(|one| against_target(one).is_lt())].last(),
        _ => sorted.get(sorted.partition_point(|one| against_target(one).is_le())),
    }
    .copied()
}
