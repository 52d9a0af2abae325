//! Works backward from the target until the values that are wanted meet a table.
//!
//! Undoing each operator, with each operand that a [`MeetingTask`] can put around its inner part, turns
//! an interval around the target into one for that part.

use super::{
    bags::Bag,
    filter::Filter,
    moves::Combination,
    step::{Interval, OperandPlace, undo_unary},
    table::{RealEntry, RealTable, Tables, raise},
    target::{Distance, RealTarget},
    task::{Choice, MeetingTask},
};
use crate::lang::{
    budget::Stop,
    eval::judge,
    operator::Operator,
    sort::sort_by,
    syntax::{Expr, Item},
};

/// A value must be closer than the best by this part of its distance to be worth a proof.
const IMPROVEMENT: f64 = 1e-9;

/// The intervals are worked out afresh once the best distance has shrunk this many times.
const RESTART_RATIO: f64 = 4.0;

/// What building and checking an expression, and then proving its distance, cost in look-ups.
const CHECK_WORK: usize = 30;
const PROOF_WORK: usize = 2000;

/// How much work is done between two looks at the budget.
const CHECK_EVERY: usize = 1 << 14;

/// An expression that the evaluator and the rule checker have passed.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Approximation {
    pub expr: Expr,
    pub distance: Distance,
    /// Its value to 15 digits.
    pub decimal: String,
}

/// One operator between the inner part and the whole expression.
#[derive(Clone, Copy)]
enum Layer<'a> {
    Unary(Operator),
    /// The inner part is on `side`, and `entry` of `table` is on the other.
    Binary {
        how: Combination,
        side: OperandPlace,
        table: &'a RealTable,
        entry: &'a RealEntry,
    },
}

/// Why a walk ended before its last expression.
enum Exit {
    Stopped(Stop),
    OutOfWork,
    Restart,
}

impl From<Stop> for Exit {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

struct Meeting<'a> {
    tables: &'a Tables<'a>,
    target: &'a RealTarget,
    inner: &'a RealTable,
    filter: Filter,
    /// By the bag of outer pieces that is still to be spent.
    choices: &'a [Vec<Choice>],
    /// From the last operator down.
    layers: Vec<Layer<'a>>,
    /// Only values within this distance are of interest.
    limit: f64,
    /// What `limit` was when the intervals were worked out.
    radius: f64,
    work: usize,
    max_work: usize,
    next_check: usize,
    best: Option<Approximation>,
}

/// What a task found, however it ended.
pub(super) struct Finding {
    pub best: Option<Approximation>,
    pub work: usize,
    pub stopped: Option<Stop>,
}

/// Looks through `task` for values closer to `target` than `limit`.
pub(super) fn meet(
    task: MeetingTask,
    tables: &Tables<'_>,
    target: &RealTarget,
    limit: f64,
    max_work: usize,
) -> Result<Finding, Stop> {
    let own = task.own_table(tables)?;
    let inner = own.as_ref().map_or_else(|| tables.kept(task.inner), Ok)?;
    let choices = &task.choices(tables.bags);
    let mut meeting = Meeting {
        tables,
        target,
        inner,
        filter: Filter::new(inner.entries.iter().map(|entry| entry.value)),
        choices,
        layers: Vec::new(),
        limit,
        radius: limit,
        work: 0,
        max_work,
        next_check: 0,
        best: None,
    };
    let stopped = if inner.entries.is_empty() { None } else { meeting.walk(task.outer) };
    let setting_up = own.as_ref().map_or(0, |table| table.work) + choices.len() / 8;
    Ok(Finding { best: meeting.best, work: meeting.work + setting_up, stopped })
}

impl<'a> Meeting<'a> {
    fn walk(&mut self, outer: Bag) -> Option<Stop> {
        loop {
            self.layers.clear();
            self.radius = self.limit * (1.0 - IMPROVEMENT);
            let (middle, radius) = (self.target.approx, self.radius);
            let middle = if self.needs_minus() { -middle } else { middle };
            match self.descend(Interval::between(middle - radius, middle + radius), outer, 0) {
                Err(Exit::Restart) if self.limit > 0.0 => {}
                Ok(()) | Err(Exit::Restart) => return None,
                Err(Exit::Stopped(stop)) => return Some(stop),
                Err(Exit::OutOfWork) => {
                    raise(&self.tables.omissions.is_cut_short);
                    return None;
                }
            }
        }
    }

    /// Whether the answer is the negation of a value that the tables hold.
    fn needs_minus(&self) -> bool {
        self.tables.moves.ignores_signs && self.target.approx < 0.0
    }

    /// Tries every part with a value in `wanted` that spends `spare` around the inner part.
    /// `unary_depth` unary operators stand straight above it.
    #[inline]
    fn descend(&mut self, wanted: Interval, spare: Bag, unary_depth: usize) -> Result<(), Exit> {
        self.spend(1)?;
        match self.tables.moves.held(wanted) {
            None => Ok(()),
            Some(wanted) if spare == 0 => self.look_up(wanted),
            Some(wanted) => self.branch(wanted, spare, unary_depth),
        }
    }

    fn branch(&mut self, wanted: Interval, spare: Bag, unary_depth: usize) -> Result<(), Exit> {
        let (tables, choices) = (self.tables, self.choices);
        for &(operand, forced_side, rest) in &choices[usize::from(spare)] {
            let table = tables.kept(operand)?;
            for &how in &tables.moves.binary {
                if !self.may_add(how.operator) {
                    continue;
                }
                let both = [OperandPlace::Left]
                    .into_iter()
                    .chain((!how.commutes).then_some(OperandPlace::Right));
                for side in forced_side.into_iter().chain(both.filter(|_| forced_side.is_none())) {
                    let fits = |entry: &&RealEntry| {
                        tables.moves.may_nest(
                            how.operator,
                            side.other(),
                            tables.last_operator(entry),
                        )
                    };
                    for entry in table.entries.iter().filter(fits) {
                        let Some(intervals) = how.undo(side, entry.value, wanted) else { break };
                        self.layers.push(Layer::Binary { how, side, table, entry });
                        intervals.iter().try_for_each(|&below| self.descend(below, rest, 0))?;
                        self.layers.pop();
                    }
                }
            }
        }
        for &operator in &tables.moves.unary {
            let intervals =
                undo_unary(operator, wanted).filter(|_| self.may_add(operator)).unwrap_or_default();
            if unary_depth == tables.reach.unary_depth && !intervals.is_empty() {
                raise(&tables.omissions.is_too_shallow);
                break;
            }
            self.layers.push(Layer::Unary(operator));
            intervals.iter().try_for_each(|&below| self.descend(below, spare, unary_depth + 1))?;
            self.layers.pop();
        }
        Ok(())
    }

    /// Whether `operator` may stand straight below the layers so far.
    fn may_add(&self, operator: Operator) -> bool {
        let moves = self.tables.moves;
        self.layers.last().is_none_or(|layer| match *layer {
            Layer::Unary(outer) => moves.may_nest(outer, OperandPlace::Left, Some(operator)),
            Layer::Binary { how, side, .. } => moves.may_nest(how.operator, side, Some(operator)),
        })
    }

    #[inline]
    fn look_up(&mut self, wanted: Interval) -> Result<(), Exit> {
        if !self.filter.may_hold(wanted) {
            return Ok(());
        }
        let entries = &self.inner.entries;
        let from_low = &entries[entries.partition_point(|entry| entry.value < wanted.low)..];
        match from_low.first() {
            Some(entry) if entry.value <= wanted.high => self.consider(
                &from_low[..from_low.partition_point(|entry| entry.value <= wanted.high)],
            ),
            _ => Ok(()),
        }
    }

    /// Proves the closest of `entries` that keeps the rules, if it beats the best so far.
    #[cold]
    fn consider(&mut self, entries: &'a [RealEntry]) -> Result<(), Exit> {
        let hopeful = |entry: &'a RealEntry| {
            let distance = (self.value_with(entry)? - self.target.approx).abs();
            (distance < self.limit * (1.0 - IMPROVEMENT)).then_some((distance, entry))
        };
        let mut hopefuls: Vec<(f64, &RealEntry)> = entries.iter().filter_map(hopeful).collect();
        sort_by(&mut hopefuls, |a, b| a.0.total_cmp(&b.0));
        for (_, entry) in hopefuls {
            if let Some(closer) = self.prove(entry)? {
                self.limit = closer.distance.size;
                self.best = Some(closer);
                break;
            }
        }
        self.spend(entries.len())?;
        if self.limit * RESTART_RATIO < self.radius { Err(Exit::Restart) } else { Ok(()) }
    }

    fn value_with(&self, inner: &RealEntry) -> Option<f64> {
        let moves = self.tables.moves;
        let value = self.layers.iter().rev().try_fold(inner.value, |value, layer| match *layer {
            Layer::Unary(operator) => moves.apply(operator, value, value),
            Layer::Binary { how, side: OperandPlace::Left, entry, .. } => {
                moves.combine(how, value, entry.value)
            }
            Layer::Binary { how, side: OperandPlace::Right, entry, .. } => {
                moves.combine(how, entry.value, value)
            }
        });
        value.map(|value| if self.needs_minus() { -value } else { value })
    }

    fn prove(&mut self, inner: &RealEntry) -> Result<Option<Approximation>, Exit> {
        let (rules, budget) = (self.tables.moves.rules, self.tables.budget);
        self.spend(CHECK_WORK)?;
        let Some(expr) = self.write(inner)?.filter(|expr| rules.check(expr).is_ok()) else {
            return Ok(None);
        };
        self.spend(PROOF_WORK)?;
        let value = judge(&expr, rules, budget).ok().map(|evaluation| evaluation.value);
        let proved = value.and_then(|value| Some((self.target.distance(&value, budget)?, value)));
        budget.check()?;
        let closer = proved.filter(|(distance, _)| distance.size < self.limit);
        Ok(closer.map(|(distance, value)| Approximation {
            expr,
            distance,
            decimal: value.approx(),
        }))
    }

    fn write(&self, inner: &RealEntry) -> Result<Option<Expr>, Stop> {
        let mut items = Vec::new();
        for layer in &self.layers {
            if let Layer::Binary { side: OperandPlace::Right, table, entry, .. } = *layer {
                self.tables.write(table, entry, &mut items)?;
            }
        }
        self.tables.write(self.inner, inner, &mut items)?;
        for layer in self.layers.iter().rev() {
            match *layer {
                Layer::Unary(operator) => items.push(Item::Operator(operator)),
                Layer::Binary { how, side, table, entry } => {
                    if side == OperandPlace::Left {
                        self.tables.write(table, entry, &mut items)?;
                    }
                    how.write(&mut items);
                }
            }
        }
        items.extend(self.needs_minus().then_some(Item::Operator(Operator::Negate)));
        Ok(Expr::from_postfix(items))
    }

    #[inline]
    fn spend(&mut self, work: usize) -> Result<(), Exit> {
        self.work += work;
        if self.work >= self.next_check {
            self.next_check = self.work + CHECK_EVERY;
            self.tables.budget.check()?;
            if self.work > self.max_work {
                return Err(Exit::OutOfWork);
            }
        }
        Ok(())
    }
}
