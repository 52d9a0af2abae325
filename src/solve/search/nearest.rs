//! The closest values to a target that was not made.
//!
//! A value is called nearest only if all that lies between it and the target is accounted for:
//! either every value of the puzzle was listed, or the two are whole numbers and the search missed
//! each whole number between them.

use std::{cmp::Ordering, sync::Arc};

use hashbrown::HashMap;

use super::{
    engine::Goal,
    error::Halt,
    report::{Neighbour, Outcome, Report},
    runner::{Runner, TargetSearch},
    tuning::{
        MAX_EXACT_NEAREST_PIECES, MAX_NEIGHBOURS, NEAREST_PAIRS, NEIGHBOUR_RADII, PROOF_PAIRS,
    },
    value::Value,
    verify::presentable,
};
use crate::lang::{
    diagnostic::Diagnostic,
    number::{Integer, Rational},
    operator::Operator,
    rules::{Form, RuleSet, Usage},
    sort::sort_by,
    syntax::Expr,
};

/// Each value that was looked for, and what came of that.
type Sought = HashMap<Rational, Sighting>;

enum Sighting {
    Missed,
    /// It is the target at this place in the report, which has its answer.
    Target(usize),
    /// The evaluator has yet to pass this.
    Found(Expr),
}

/// One side of a missed target.
#[derive(Clone, Copy)]
struct NearestSide<'a> {
    target: &'a Rational,
    is_above: bool,
}

/// What is known of the whole numbers on one side of a target.
enum Beyond {
    /// This one is made, and the search missed all before it.
    Made(Rational),
    /// This one is the first that nobody has looked for.
    Unknown(Rational),
}

impl NearestSide<'_> {
    fn step(self) -> Integer {
        if self.is_above { Integer::ONE } else { Integer::NEG_ONE }
    }

    fn first_whole(self) -> Rational {
        let start = if self.is_above { self.target.floor() } else { self.target.ceil() };
        Rational::from(start + self.step())
    }

    fn beyond(self, sought: &Sought) -> Beyond {
        let mut next = self.first_whole();
        loop {
            match sought.get(&next) {
                None => return Beyond::Unknown(next),
                Some(Sighting::Missed) => next = next + self.step(),
                Some(_) => return Beyond::Made(next),
            }
        }
    }
}

/// Missed targets that are whole numbers in a row, and so have the same whole neighbours. Any other
/// missed target is a run by itself.
struct MissedRun<'a> {
    /// Where the targets stand in the report, from the lowest.
    places: &'a [usize],
    sides: [NearestSide<'a>; 2],
}

/// Fills in the nearest values of the targets that a finished search missed.
pub(super) fn add_nearest(
    runner: &mut Runner<'_>,
    targets: &[Rational],
    report: &mut Report,
) -> Result<(), Diagnostic> {
    let is_missed = |place: &usize| report.results[*place].answer().is_none();
    if report.stopped.is_some() || !(0..targets.len()).any(|place| is_missed(&place)) {
        return Ok(());
    }
    let mut places: Vec<usize> = (0..targets.len()).collect();
    sort_by(&mut places, |&a, &b| targets[a].cmp(&targets[b]));
    let mut sought = Sought::default();
    for (rank, &place) in places.iter().enumerate() {
        // An answer far from any missed target is no neighbour.
        if places[rank.saturating_sub(1)..].iter().take(3).any(is_missed) {
            let sighting =
                if is_missed(&place) { Sighting::Missed } else { Sighting::Target(place) };
            sought.insert(targets[place].clone(), sighting);
        }
    }
    places.retain(is_missed);
    let follows =
        |&a: &usize, &b: &usize| targets[a].is_int() && &targets[a] + Integer::ONE == targets[b];
    let run = |places| run_of(places, targets);
    let runs: Vec<MissedRun<'_>> = places.chunk_by(follows).map(run).collect();
    let are_all_listed = match look_around(runner, targets, &runs, &mut sought) {
        Ok(are_all_listed) => are_all_listed,
        Err(halt) => {
            // A lack of memory for neighbours does not spoil the verdicts.
            report.stopped = Some(halt).filter(|&halt| halt != Halt::OutOfMemory);
            false
        }
    };
    let made = neighbours(runner.rules, &sought, report)?;
    let mut listed: Vec<_> = made.values().filter(|_| are_all_listed).collect();
    sort_by(&mut listed, |a, b| a.value.cmp(&b.value));
    let has_fractions = makes_fractions(runner.rules);
    for MissedRun { places, sides } in runs {
        let whole_neighbours = sides.map(|side| match side.beyond(&sought) {
            Beyond::Made(value) if side.target.is_int() || !has_fractions => made.get(&value),
            _ => None,
        });
        for &place in places {
            let target = &targets[place];
            let (below, above) = listed.split_at(listed.partition_point(|one| one.value < *target));
            let around =
                [below.last().copied(), above.iter().copied().find(|one| one.value != *target)];
            let neighbours = if are_all_listed { around } else { whole_neighbours };
            report.results[place].set_nearest(target, neighbours.map(|one| one.cloned()));
        }
    }
    Ok(())
}

/// The values of `sought` that are made, with answers that the evaluator has passed.
fn neighbours(
    rules: &RuleSet,
    sought: &Sought,
    report: &Report,
) -> Result<HashMap<Rational, Arc<Neighbour>>, Diagnostic> {
    let mut made = HashMap::new();
    for (value, sighting) in sought {
        let expr = match sighting {
            Sighting::Missed => None,
            Sighting::Target(place) => report.results[*place].answer().map(|one| one.expr.clone()),
            Sighting::Found(expr) => presentable(rules, expr.clone(), value)?,
        };
        made.extend(
            expr.map(|expr| (value.clone(), Arc::new(Neighbour { value: value.clone(), expr }))),
        );
    }
    Ok(made)
}

fn run_of<'a>(places: &'a [usize], targets: &'a [Rational]) -> MissedRun<'a> {
    let side = |place: usize, is_above| NearestSide { target: &targets[place], is_above };
    MissedRun { places, sides: [side(places[0], false), side(places[places.len() - 1], true)] }
}

impl Outcome {
    /// Gives a missed `target` the values `[below, above]` it, the closer first.
    pub(super) fn set_nearest(&mut self, target: &Rational, sides: [Option<Arc<Neighbour>>; 2]) {
        if let Self::Impossible { nearest } | Self::NotFound { nearest } = self {
            *nearest = sides.into_iter().flatten().collect();
            let is_above_closer = |below: &Rational, above: &Rational| {
                if below.is_int() && above.is_int() && target.is_int() {
                    return above.numerator() - target.numerator()
                        < target.numerator() - below.numerator();
                }
                above - target < target - below
            };
            if matches!(&nearest[..], [below, above] if is_above_closer(&below.value, &above.value))
            {
                nearest.reverse();
            }
        }
    }
}

/// Adds the values beside the `runs` to `sought`, and tells whether it has seen every value that
/// the puzzle makes.
fn look_around(
    runner: &mut Runner<'_>,
    targets: &[Rational],
    runs: &[MissedRun<'_>],
    sought: &mut Sought,
) -> Result<bool, Halt> {
    let rules = runner.rules;
    // Where any number of pieces may be spent, a neighbour is as hard to find as its target.
    if rules.usage == Usage::Any {
        return Ok(false);
    }
    let has_fractions = makes_fractions(rules);
    let sides = runs.iter().flat_map(|run| run.sides);
    let sides: Vec<_> = sides.filter(|side| side.target.is_int() || !has_fractions).collect();
    let [near, far] = NEIGHBOUR_RADII;
    let are_settled = search_wholes(runner, &sides, near, sought)?;
    if runner.plan.extent.values.is_widest() && (has_fractions || !are_settled) {
        let is_small = rules.stock.pieces().len() <= MAX_EXACT_NEAREST_PIECES;
        let missed = runs.iter().flat_map(|run| run.places).map(|&place| &targets[place]);
        let max_pairs = if is_small { PROOF_PAIRS } else { NEAREST_PAIRS };
        if list_values(runner, &missed.collect::<Vec<_>>(), max_pairs, sought)? {
            return Ok(true);
        }
    }
    if rules.nearest {
        search_wholes(runner, &sides, far, sought)?;
    }
    Ok(false)
}

fn makes_fractions(rules: &RuleSet) -> bool {
    use Operator::{Add, Factorial, Join, Modulo, Multiply, Negate, Subtract};
    let keeps_wholes =
        |one| matches!(one, Add | Subtract | Multiply | Negate | Factorial | Modulo | Join);
    let has_points =
        [Form::LeadingPoint, Form::InnerPoint, Form::Recurring].map(|one| rules.allows(one));
    has_points.contains(&true) || !rules.limits.whole_steps && !rules.operators().all(keeps_wholes)
}

/// Searches for the next `radius` whole numbers on each side that has no neighbour yet, as if they
/// were targets, and tells whether all have one then.
fn search_wholes(
    runner: &mut Runner<'_>,
    sides: &[NearestSide<'_>],
    radius: usize,
    sought: &mut Sought,
) -> Result<bool, Halt> {
    let mut values: Vec<Rational> = Vec::new();
    for side in sides {
        if let Beyond::Unknown(first) = side.beyond(sought) {
            let onward = std::iter::successors(Some(first), |value| Some(value + side.step()));
            values.extend(onward.take(radius).filter(|value| !sought.contains_key(value)));
        }
    }
    values.retain(|value| *value >= Rational::ZERO || runner.plan.extent.values.has_negatives);
    if values.len() > MAX_NEIGHBOURS {
        return Ok(false);
    }
    let allowance = runner.plan.allowance;
    let mut searches: Vec<_> =
        values.iter().map(|value| TargetSearch::new(value, allowance)).collect();
    runner.run_stages(&mut searches, &mut |_| {})?;
    sought.extend(values.into_iter().zip(
        searches.into_iter().map(|search| search.best.map_or(Sighting::Missed, Sighting::Found)),
    ));
    Ok(sides.iter().all(|side| matches!(side.beyond(sought), Beyond::Made(_))))
}

/// Builds full tables, of at most `max_pairs` pairs, and tells whether they hold every value. If
/// so, `sought` has gained the closest on each side of each `missed` target.
fn list_values(
    runner: &mut Runner<'_>,
    missed: &[&Rational],
    max_pairs: usize,
    sought: &mut Sought,
) -> Result<bool, Halt> {
    let (rules, allowance) = (runner.rules, runner.plan.allowance);
    for stage in runner.plan.widest_stages(max_pairs) {
        let is_whole_table = runner.with_tables(&stage, |tables, work| {
            let round = tables.search_all(stage.size, allowance, work)?;
            let all: Option<Vec<Fraction>> =
                round.values().map(|(value, _)| value.as_fraction()).collect();
            let Some(mut all) = all.filter(|_| round.shortest_omitted().is_none()) else {
                return Ok(false);
            };
            all.sort_unstable_by(compare);
            let mut closest: Vec<_> = missed.iter().flat_map(|one| around(one, &all)).collect();
            sort_by(&mut closest, compare);
            closest.dedup();
            for (top, bottom) in closest {
                work.check()?;
                let goal = Value::fraction(top, bottom).ok().map(|value| Goal { value, allowance });
                let Some((_, expr)) = goal.and_then(|goal| round.best(goal)) else { continue };
                let known = sought.entry(exact((top, bottom))).or_insert(Sighting::Missed);
                match known {
                    Sighting::Target(_) => {}
                    Sighting::Found(other) if rules.cost(other) <= rules.cost(&expr) => {}
                    _ => *known = Sighting::Found(expr),
                }
            }
            Ok(true)
        })?;
        if !is_whole_table {
            return Ok(false);
        }
    }
    Ok(true)
}

/// A numerator and a denominator.
type Fraction = (i64, u64);

fn compare(a: &Fraction, b: &Fraction) -> Ordering {
    (i128::from(a.0) * i128::from(b.1)).cmp(&(i128::from(b.0) * i128::from(a.1)))
}

fn exact((top, bottom): Fraction) -> Rational {
    Rational::from_parts(top.into(), bottom.into())
}

/// The last of `sorted` below `target`, and the first above it.
fn around(target: &Rational, sorted: &[Fraction]) -> impl Iterator<Item = Fraction> {
    let small = Value::from_rational(target).and_then(Value::as_fraction);
    let against_target = |one: &Fraction| match &small {
        Some(target) => compare(one, target),
        None => exact(*one).cmp(target),
    };
    let (below, rest) = sorted.split_at(sorted.partition_point(|one| against_target(one).is_lt()));
    below.last().into_iter().chain(rest.iter().find(|one| against_target(one).is_gt())).copied()
}
