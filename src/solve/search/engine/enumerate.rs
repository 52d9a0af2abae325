//! All the different ways to make one value, cheapest first.
//!
//! A table knows the least that each part can cost, so the listing meets no dead ends.

use std::{
    collections::{HashMap, HashSet},
    rc::Rc,
    sync::{Mutex, PoisonError},
};

use smallvec::SmallVec;

use super::{
    bag::Bag,
    entry::{Chain, Core, ValueEntry},
    goals::{Goal, Goals},
    meeting::{KeepPolicy, Meeting},
    price::Price,
    round::Round,
    table::ValueTable,
    work::Work,
};
use crate::{
    lang::{
        sort::{sort_by, sort_by_key},
        syntax::{Expr, Item},
    },
    solve::search::{
        constraints::State,
        error::Halt,
        shape::{Ignored, Shape},
        value::{Residue, Value},
    },
};

/// One expression: an entry for it, and its items in postfix order.
#[derive(Clone)]
struct Way {
    entry: ValueEntry,
    items: Vec<Item>,
}

/// Unary operators that lead from `start` to a value, with the price that they add.
#[derive(Clone)]
struct UnaryPath {
    start: Value,
    /// The places of the operators in the rules' list and their results, last first.
    steps: Vec<(usize, Value)>,
    price: Price,
}

/// For a bag and a unary operator that cannot be undone: the operands in the bag's table that give
/// each result.
type Inverses = HashMap<(Bag, usize), HashMap<Value, HashSet<Value>>>;

/// A value to make from exactly one bag, in one state.
type Subproblem = (Bag, Value, State);

struct Enumerator<'a> {
    round: &'a Round<'a>,
    work: &'a Work<'a>,
    /// The most ways kept for any one value.
    max_ways: usize,
    ignored: Ignored,
    pairs: HashMap<(Bag, Value), Rc<[ValueEntry]>>,
    /// With the allowance under which they were listed.
    ways: HashMap<Subproblem, (Price, Rc<[Way]>)>,
    inverses: Inverses,
    /// Whether an allowance has left something out.
    is_cut: bool,
}

impl Round<'_> {
    /// The cheapest `max_ways` different answers for a target that this round looked for.
    pub fn every(
        &self,
        goal: Goal,
        max_ways: usize,
        ignored: Ignored,
        work: &Work<'_>,
    ) -> Result<Vec<Expr>, Halt> {
        let Some((mut allowance, _)) = self.best(goal) else { return Ok(Vec::new()) };
        let (pairs, ways, inverses) = Default::default();
        let mut enumerator = Enumerator {
            round: self,
            work,
            max_ways,
            ignored,
            pairs,
            ways,
            inverses,
            is_cut: false,
        };
        // The allowance rises until it pays for enough answers, or for all.
        loop {
            allowance = self.moves().ranking().as_good_as(allowance).min(goal.allowance);
            let found = enumerator.answers(goal.value, allowance)?;
            if found.len() == max_ways || !enumerator.is_cut || allowance == goal.allowance {
                let write = |way: Way| Expr::from_postfix(way.items);
                return Ok(found.into_iter().filter_map(write).collect());
            }
            allowance = allowance + self.moves().cheapest_operator;
        }
    }
}

impl Enumerator<'_> {
    fn answers(&mut self, value: Value, allowance: Price) -> Result<Vec<Way>, Halt> {
        let (round, residue, mut found) = (self.round, Residue::of(value), Vec::new());
        self.ways.clear();
        self.is_cut = false;
        for (&bag, table) in round.tops.iter().filter_map(|bag| Some((bag, round.table(*bag)?))) {
            let answers = round.answers_in(table, value, residue);
            let mut states: Vec<State> = answers.map(|entry| entry.state).collect();
            sort_by(&mut states, State::cmp);
            states.dedup();
            for state in states {
                found.extend_from_slice(&self.ways(bag, value, state, allowance)?);
            }
        }
        self.distinct(found)
    }

    /// The ways for exactly `bag` to make `value`, in `state`. Recurses no deeper than there are
    /// pieces.
    fn ways(
        &mut self,
        bag: Bag,
        value: Value,
        state: State,
        allowance: Price,
    ) -> Result<Rc<[Way]>, Halt> {
        let key = (bag, value, state);
        if let Some((_, ways)) = self.ways.get(&key).filter(|known| known.0 >= allowance) {
            let affordable = ways.partition_point(|way| way.entry.price <= allowance);
            self.is_cut |= affordable < ways.len();
            return Ok(if affordable < ways.len() {
                ways[..affordable].into()
            } else {
                Rc::clone(ways)
            });
        }
        self.work.check()?;
        let Some(table) = self.round.table(bag) else { return Ok(Rc::default()) };
        let mut ways = Vec::new();
        for path in self.unary_paths(bag, table, value, allowance) {
            let leads_there = |core: &ValueEntry| {
                along(self.round, &path, *core).is_some_and(|end| end.state == state)
            };
            let mut cores = Vec::new();
            for ((literal, value), index) in table.literals.iter().zip(0..) {
                if *value == path.start {
                    let entry =
                        ValueEntry::literal(literal, index, *value, self.round.moves().ranking());
                    let items = vec![Item::Literal(literal.clone())];
                    cores.extend(leads_there(&entry).then_some(Way { entry, items }));
                }
            }
            let round = self.round;
            let mut pairs = self.pairs(bag, table, path.start)?.to_vec();
            pairs.retain(|pair| along(round, &path, *pair).is_some_and(|end| end.state == state));
            let left = allowance.less(path.price).unwrap_or_default();
            cores.splice(..0, self.expand_pairs(table, &pairs, left)?);
            ways.extend(cores.into_iter().filter_map(|Way { entry, mut items }| {
                let operators = path.steps.iter().rev().map(|&(at, _)| round.moves().unary[at].0);
                items.extend(operators.map(Item::Operator));
                Some(Way { entry: along(round, &path, entry)?, items })
            }));
        }
        self.is_cut |= ways.iter().any(|way| way.entry.price > allowance);
        ways.retain(|way| way.entry.price <= allowance);
        let ways: Rc<[Way]> = self.distinct(ways)?.into();
        self.ways.insert(key, (allowance, Rc::clone(&ways)));
        Ok(ways)
    }

    /// Every chain of unary operators that ends at `value`. None meets a value twice, except to
    /// use an operator that the rules require.
    fn unary_paths(
        &mut self,
        bag: Bag,
        table: &ValueTable,
        value: Value,
        allowance: Price,
    ) -> Vec<UnaryPath> {
        let moves = self.round.moves();
        let mut all = vec![UnaryPath { start: value, steps: Vec::new(), price: Price::ZERO }];
        let mut next = 0;
        while let Some(UnaryPath { start: result, steps, price }) = all.get(next).cloned() {
            next += 1;
            for (place, &(operator, _)) in moves.unary.iter().enumerate() {
                let price = price + moves.price_of(operator) + moves.ranking().of_step(result);
                let steps = [steps.as_slice(), &[(place, result)]].concat();
                let is_required = |&(place, _): &(usize, Value)| {
                    let uses = steps.iter().filter(|step| step.0 == place).count();
                    uses as u32 <= moves.constraints.required_uses(moves.unary[place].0)
                };
                for start in self.operands(bag, table, place, result) {
                    let repeat = steps.iter().rposition(|&(_, later)| later == start);
                    let is_needless =
                        repeat.is_some_and(|from| !steps[from..].iter().any(is_required));
                    if is_needless || moves.apply_unary(place, start).is_err() {
                        continue;
                    }
                    let Some(known) = table.find(start).next() else { continue };
                    if table.entries[known].price + price > allowance {
                        self.is_cut = true;
                    } else if steps.len() <= Chain::MAX_LENGTH {
                        all.push(UnaryPath { start, steps: steps.clone(), price });
                    }
                }
            }
        }
        all
    }

    /// The operands from which the unary operator at `place` gives `result`.
    fn operands(
        &mut self,
        bag: Bag,
        table: &ValueTable,
        place: usize,
        result: Value,
    ) -> SmallVec<[Value; 2]> {
        let moves = self.round.moves();
        let operation = &moves.unary[place].1;
        if operation.is_invertible() {
            return operation.undo(result).unwrap_or_default();
        }
        let inverse = self.inverses.entry((bag, place)).or_insert_with(|| {
            let mut inverse: HashMap<Value, HashSet<Value>> = HashMap::new();
            for entry in &table.entries {
                if let Ok(result) = moves.apply_unary(place, entry.value) {
                    inverse.entry(result).or_default().insert(entry.value);
                }
            }
            inverse
        });
        let mut operands: SmallVec<[Value; 2]> =
            inverse.get(&result).into_iter().flatten().copied().collect();
        sort_by(&mut operands, Value::cmp);
        operands
    }

    /// Every way to write each of `pairs`, with every way to make its operands.
    fn expand_pairs(
        &mut self,
        table: &ValueTable,
        pairs: &[ValueEntry],
        allowance: Price,
    ) -> Result<Vec<Way>, Halt> {
        let (round, mut ways) = (self.round, Vec::new());
        let moves = round.moves();
        for pair in pairs {
            let Core::Pair { split, .. } = pair.core else { continue };
            let Some((step, [(_, left), (_, right)])) = round.operands(table, pair.core) else {
                continue;
            };
            // A dearer way to make an operand may save a comma and some brackets.
            let most = moves.ranking().as_good_as(allowance + Price::CHARACTER);
            let Some(slack) = most.less(pair.price) else {
                self.is_cut = true;
                break;
            };
            let split = table.splits[usize::from(split)];
            let (left_bag, right_bag) = step.arrange(split.small, split.large);
            let lefts = self.ways(left_bag, left.value, left.state, left.price + slack)?;
            let rights = self.ways(right_bag, right.value, right.state, right.price + slack)?;
            // The nth of one list and the mth of the other come after n times m better pairs.
            for (left, rank) in lefts.iter().zip(1..) {
                for right in rights.iter().take(self.max_ways.saturating_mul(2) / rank) {
                    let price = moves.price(step, &left.entry, &right.entry, pair.value);
                    if price > allowance {
                        self.is_cut = true;
                        continue;
                    }
                    let [on_left, on_right] = step.fused();
                    let items = left.items.iter().cloned().chain(on_left);
                    let items = items.chain(right.items.iter().cloned()).chain(on_right);
                    let items = items.chain([Item::Operator(step.operator)]).collect();
                    ways.push(Way { entry: ValueEntry { price, ..*pair }, items });
                }
            }
            if ways.len() > self.max_ways.saturating_mul(4) {
                ways = self.distinct(ways)?;
            }
        }
        Ok(ways)
    }

    /// Every pair of entries that makes `value`, cheapest first.
    fn pairs(
        &mut self,
        bag: Bag,
        table: &ValueTable,
        value: Value,
    ) -> Result<Rc<[ValueEntry]>, Halt> {
        if let Some(pairs) = self.pairs.get(&(bag, value)) {
            return Ok(Rc::clone(pairs));
        }
        let (round, found) = (self.round, Mutex::new(Vec::new()));
        let keep = |batch: &[ValueEntry]| {
            found.lock().unwrap_or_else(PoisonError::into_inner).extend_from_slice(batch);
        };
        let goals = Goals::exactly(vec![Goal { value, allowance: Price::UNLIMITED }], self.work);
        let meeting =
            Meeting::new(&goals, KeepPolicy::Every, round.max_lookups(bag, &table.splits), keep);
        for pairing in round.pairings(&table.splits) {
            meeting.run(&pairing, self.work)?;
        }
        let mut found = found.into_inner().unwrap_or_else(PoisonError::into_inner);
        sort_by_key(&mut found, ValueEntry::rank);
        found.dedup_by_key(|entry| entry.core);
        Ok(Rc::clone(self.pairs.entry((bag, value)).or_insert(found.into())))
    }

    /// The cheapest of each shape, up to `max_ways` of them.
    fn distinct(&self, mut ways: Vec<Way>) -> Result<Vec<Way>, Halt> {
        sort_by_key(&mut ways, |way| way.entry.price);
        let (rules, mut seen, mut kept) = (&self.round.moves().rules, HashSet::new(), Vec::new());
        for way in ways {
            self.work.check()?;
            if kept.len() < self.max_ways
                && seen.insert(Shape::under(rules, self.ignored, &way.items))
            {
                kept.push(way);
            }
        }
        Ok(kept)
    }
}

/// The entry at the end of `path`, if the rules let `start` take it.
fn along(round: &Round<'_>, path: &UnaryPath, start: ValueEntry) -> Option<ValueEntry> {
    let mut steps = path.steps.iter().rev();
    steps.try_fold(start, |entry, &(place, value)| round.moves().extend(&entry, place, value).ok())
}
