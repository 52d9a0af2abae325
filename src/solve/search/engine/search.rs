//! One search for some values among the expressions of one number of pieces.
//!
//! Full tables grow up from single pieces and sets of goals grow down from the targets, the cheaper
//! side first, until no size is left between them. Each large bag then gets a partial table, of
//! just the goals that it reaches.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    backward::Undoing,
    bag::{Bag, Split},
    builder::{Coverage, TableBuilder},
    entry::ValueEntry,
    forward::{ForwardTables, Tables},
    goals::{Goal, Goals},
    meeting::{KeepPolicy, Meeting},
    omissions::Omissions,
    pairing::Pairing,
    pool::Pool,
    price::Price,
    round::Round,
    table::ValueTable,
    work::Work,
};
use crate::{
    lang::operator::Operator,
    solve::{
        parallel,
        search::{
            error::Halt,
            tuning::{NEGLIGIBLE_PAIRS, PROOF_PAIRS},
            value::{Miss, Value},
        },
    },
};

/// The goals of each bag of one size.
type GoalLayer = Vec<(Bag, Arc<Goals>)>;

/// For some bags, the larger bags that they are the large part of: their goals, and how to undo
/// that split.
type Parents<'a> = BTreeMap<Bag, Vec<(&'a Goals, Undoing<'a>)>>;

impl ForwardTables {
    /// Looks for `targets` among the expressions of `size` pieces.
    pub fn search(
        &mut self,
        size: usize,
        targets: &[Goal],
        work: &Work<'_>,
    ) -> Result<Round<'_>, Halt> {
        let most = targets.iter().map(|goal| goal.allowance).max().unwrap_or_default();
        let operator = self.moves.cheapest_operator;
        let ceiling = |part: usize| match size.checked_sub(part) {
            None => Price::ZERO,
            Some(0) => most,
            Some(rest) => most.less(Price::of_length(rest) + operator).unwrap_or_default(),
        };
        self.require_ceilings(ceiling);
        while self.depth() < (size / 2).max(1) {
            self.deepen(ceiling(self.depth() + 1), work)?;
        }
        let (tops, omissions) = (self.bags(size, work)?, Omissions::default());
        // For bags of `size` pieces, of one fewer, and so on.
        let mut layers: Vec<GoalLayer> = Vec::new();
        while self.depth() + layers.len() < size {
            let next = size - layers.len();
            let backward = if layers.is_empty() {
                // A target is looked up, which is less work than a pair.
                targets.len() / 4
            } else {
                count_pairs(&self.parents(&layers, next, work)?, work)?
            };
            if self.should_deepen(backward, size, ceiling(self.depth() + 1), work)? {
                self.deepen(ceiling(self.depth() + 1), work)?;
            } else if layers.is_empty() {
                let pool = Pool::new(targets.len(), work);
                pool.offer(targets);
                let goals = Arc::new(Goals::with_operands(pool, &self.moves, &omissions, work)?);
                layers.push(tops.iter().map(|&bag| (bag, Arc::clone(&goals))).collect());
            } else {
                let layer =
                    self.derive_goals(self.parents(&layers, next, work)?, &omissions, work)?;
                layers.push(layer);
            }
        }
        let mut round = Round { forward: self, tops, partial: Tables::new(), omissions };
        while let Some(layer) = layers.pop() {
            let is_top = layers.is_empty();
            let build = |(bag, goals): (Bag, Arc<Goals>)| {
                Ok((bag, partial_table(&round, bag, &goals, is_top, work)?))
            };
            let tables = parallel::try_map::<_, _, Halt>(layer, 1, build)?;
            round.partial.extend(tables);
        }
        Ok(round)
    }

    /// Builds full tables up to `size` pieces, of all that such expressions make for `allowance`.
    pub fn search_all(
        &mut self,
        size: usize,
        allowance: Price,
        work: &Work<'_>,
    ) -> Result<Round<'_>, Halt> {
        self.deepen_within(size, allowance, usize::MAX, work)?;
        let (tops, omissions) = (self.bags(size, work)?, Omissions::default());
        Ok(Round { forward: self, tops, partial: Tables::new(), omissions })
    }

    /// Whether another layer of tables is a better step than `backward` pairs of work on goals.
    fn should_deepen(
        &self,
        backward: usize,
        size: usize,
        ceiling: Price,
        work: &Work<'_>,
    ) -> Result<bool, Halt> {
        let (moves, bounds) = (&self.moves, self.scope().bounds);
        let (forward, is_top) = (self.next_pairs(ceiling, work)?, self.depth() + 1 == size);
        // Goals miss what cannot be undone, and under constraints what is multiplied by zero.
        let is_affordable = forward <= PROOF_PAIRS.min(bounds.max_pairs);
        let needs_full_table = if !is_top {
            !moves.is_invertible || moves.constraints.restricts_parts() && is_affordable
        } else if bounds.is_widest() {
            !moves.can_undo_unary() && is_affordable
        } else {
            !moves.is_invertible && forward < NEGLIGIBLE_PAIRS
        };
        let only_goals_fit = forward > bounds.max_pairs && backward <= bounds.max_pairs;
        // Tables last from one round to the next, which goals do not, so they are worth double.
        Ok(needs_full_table || forward / 2 <= backward && !only_goals_fit)
    }

    /// Of the bags of `size` pieces.
    fn parents<'a>(
        &'a self,
        layers: &'a [GoalLayer],
        size: usize,
        work: &Work<'_>,
    ) -> Result<Parents<'a>, Halt> {
        let (moves, mut parents) = (&self.moves, Parents::new());
        for (bag, goals) in layers.iter().flatten() {
            work.check()?;
            let has_size = |split: &Split| split.large.size() == size;
            for split in moves.pieces.splits(*bag).into_iter().filter(has_size) {
                let undoing = self.table(split.small).map(|small| Undoing { moves, split, small });
                parents.entry(split.large).or_default().extend(undoing.map(|one| (&**goals, one)));
            }
        }
        Ok(parents)
    }

    fn derive_goals(
        &self,
        parents: Parents<'_>,
        omissions: &Omissions,
        work: &Work<'_>,
    ) -> Result<GoalLayer, Halt> {
        // To keep within the bounds, only the cheapest one in this many of each table is used.
        let share = count_pairs(&parents, work)?.div_ceil(self.scope().bounds.max_pairs).max(1);
        let derive = |(bag, parents): (Bag, Vec<(&Goals, Undoing<'_>)>)| {
            let pairs = parents.iter().map(|(goals, undoing)| undoing.pairs(goals) / share);
            let pool = Pool::new(pairs.fold(0, usize::saturating_add).saturating_mul(4), work);
            for (goals, undoing) in parents {
                let max_columns = undoing.small.len().div_ceil(share);
                undoing.derive_goals(goals, max_columns, &pool, omissions, work)?;
            }
            Ok((bag, Arc::new(Goals::with_operands(pool, &self.moves, omissions, work)?)))
        };
        parallel::try_map(parents, 1, derive)
    }
}

fn count_pairs(parents: &Parents<'_>, work: &Work<'_>) -> Result<usize, Halt> {
    parents.values().flatten().try_fold(0usize, |pairs, (goals, undoing)| {
        work.check().map(|()| pairs.saturating_add(undoing.pairs(goals)))
    })
}

/// The table of the `goals` that `bag` reaches. `is_top` says that it spends a whole answer.
fn partial_table(
    round: &Round<'_>,
    bag: Bag,
    goals: &Goals,
    is_top: bool,
    work: &Work<'_>,
) -> Result<ValueTable, Halt> {
    let (moves, omissions) = (round.moves(), &round.omissions);
    let splits = moves.pieces.splits(bag);
    let builder = TableBuilder::new(moves, bag, goals.len() / 4, omissions, work);
    let keep = |batch: &[ValueEntry]| builder.pool.offer(batch);
    let meeting = Meeting::new(goals, KeepPolicy::Best, round.max_lookups(bag, &splits), keep);
    let pairings = round.pairings(&splits);
    for pairing in &pairings {
        pairing.record_inexact_operators();
        meeting.run(pairing, work)?;
    }
    let mut is_exhaustive = moves.can_undo_unary();
    if !is_top {
        // `0*x` and `0/x` set x no goal, since any will do. So the cheapest few values are kept.
        let cheapest = cheapest_values(&pairings);
        builder.pool.offer(&cheapest);
        let serves =
            |entry: &ValueEntry| moves.allows(Operator::Multiply) || entry.value != Value::ZERO;
        let needs_any_value = !moves.rules.limits.whole_steps
            && (moves.allows(Operator::Multiply) || moves.allows(Operator::Divide));
        let has_any_value = cheapest.iter().any(serves) && !moves.constraints.restricts_parts();
        is_exhaustive = moves.is_invertible && (has_any_value || !needs_any_value);
    }
    if !is_exhaustive {
        omissions.record(Price::of_length(bag.size()));
    }
    let check = |value, _| if goals.contains(value) { Ok(value) } else { Err(Miss::Undefined) };
    builder.finish(Coverage::Partial, splits, check, work)
}

/// What the cheapest pair of each pairing makes.
fn cheapest_values(pairings: &[Pairing<'_>]) -> Vec<ValueEntry> {
    let mut entries = Vec::new();
    for pairing in pairings.iter().filter(|one| one.small.len() > 0 && one.large.len() > 0) {
        pairing.try_all((0, 0), |step, made| {
            let value = made.and_then(|value| pairing.moves.check_result(step.operator, value));
            entries.extend(value.ok().and_then(|value| pairing.entry(step, (0, 0), value)));
        });
    }
    entries
}
