//! All the different ways to make one value, cheapest first.
//!
//! A table knows the least that each part can cost, so the listing meets no dead ends.

use std::{
    collections::{HashMap, HashSet},
    rc::Rc,
    sync::{Mutex, PoisonError},
};

use super::{
    Price,
    bag::Bag,
    entry::{Chain, Core, Entry},
    meeting::{Harvest, Meeting},
    moves::awkwardness,
    round::Round,
    table::Table,
    wanted::{Want, Wanted},
    work::Work,
};
use crate::{
    search::{Halt, shape::Shape, value::Value},
    syntax::{Expr, Item},
};

#[derive(Clone)]
struct Way {
    entry: Entry,
    items: Vec<Item>,
}

/// The unary operators that lead from `start` to a value, with the price that they add.
#[derive(Clone)]
struct Ascent {
    start: Value,
    /// The places of the operators in the rules' list and their results, last first.
    steps: Vec<(usize, Value)>,
    price: Price,
}

/// A value to make from exactly one bag.
type Goal = (Bag, Value);

struct Lister<'a> {
    round: &'a Round<'a>,
    work: &'a Work<'a>,
    /// The most ways kept for any one value.
    most: usize,
    pairs: HashMap<Goal, Rc<[Entry]>>,
    /// With the allowance under which they were listed.
    ways: HashMap<Goal, (Price, Rc<[Way]>)>,
    /// Whether an allowance has left something out.
    is_cut: bool,
}

impl Round<'_> {
    /// The cheapest `most` different ways to make a target that this round looked for.
    pub fn every(&self, want: Want, most: usize, work: &Work<'_>) -> Result<Vec<Expr>, Halt> {
        let Some((mut allowance, _)) = self.best(want) else { return Ok(Vec::new()) };
        let (pairs, ways) = Default::default();
        let mut lister = Lister { round: self, work, most, pairs, ways, is_cut: false };
        loop {
            allowance = allowance.or_alike().min(want.allowance);
            lister.ways.clear();
            lister.is_cut = false;
            let mut found = Vec::new();
            for &bag in &self.tops {
                found.extend_from_slice(&lister.ways(bag, want.value, allowance)?);
            }
            let found = distinct(found, most);
            if found.len() == most || !lister.is_cut || allowance == want.allowance {
                return Ok(found
                    .into_iter()
                    .filter_map(|way| Expr::from_postfix(way.items))
                    .collect());
            }
            allowance = allowance + self.space.moves.operation;
        }
    }
}

impl Lister<'_> {
    /// Recurses no deeper than there are pieces.
    fn ways(&mut self, bag: Bag, value: Value, allowance: Price) -> Result<Rc<[Way]>, Halt> {
        if let Some((_, ways)) = self.ways.get(&(bag, value)).filter(|known| known.0 >= allowance) {
            self.is_cut |= ways.last().is_some_and(|way| way.entry.price > allowance);
            return Ok(ways
                .iter()
                .take_while(|way| way.entry.price <= allowance)
                .cloned()
                .collect());
        }
        self.work.check()?;
        let Some(table) = self.round.table(bag) else { return Ok(Rc::default()) };
        let mut ways = Vec::new();
        for ascent in self.ascents(table, value, allowance) {
            let left = allowance.less(ascent.price).unwrap_or_default();
            let mut cores = self.paired_ways(bag, table, ascent.start, left)?;
            for ((literal, value), index) in table.literals.iter().zip(0..) {
                if *value == ascent.start {
                    let entry = Entry::literal(literal, index, *value);
                    cores.push(Way { entry, items: vec![Item::Literal(literal.clone())] });
                }
            }
            ways.extend(cores.into_iter().filter_map(|core| self.ascend(core, &ascent)));
        }
        self.is_cut |= ways.iter().any(|way| way.entry.price > allowance);
        ways.retain(|way| way.entry.price <= allowance);
        let ways: Rc<[Way]> = distinct(ways, self.most).into();
        self.ways.insert((bag, value), (allowance, Rc::clone(&ways)));
        Ok(ways)
    }

    /// Every chain of unary operators that ends at `value` and meets no value twice.
    fn ascents(&mut self, table: &Table, value: Value, allowance: Price) -> Vec<Ascent> {
        let moves = &self.round.space.moves;
        let mut all = vec![Ascent { start: value, steps: Vec::new(), price: Price::ZERO }];
        let mut next = 0;
        while let Some(Ascent { start: result, steps, price }) = all.get(next).cloned() {
            next += 1;
            let price = price + moves.operation + awkwardness(result);
            for (place, &operator) in moves.unary.iter().enumerate() {
                let steps = [steps.as_slice(), &[(place, result)]].concat();
                for start in result.undo_unary(operator).unwrap_or_default() {
                    let is_new = steps.iter().all(|&(_, later)| later != start);
                    let is_sound = is_new && moves.unary(operator, start).is_ok();
                    let Some(known) = table.find(start).filter(|_| is_sound) else { continue };
                    if table.entries[known].price + price > allowance {
                        self.is_cut = true;
                    } else if steps.len() <= Chain::LONGEST {
                        all.push(Ascent { start, steps: steps.clone(), price });
                    }
                }
            }
        }
        all
    }

    fn ascend(&self, mut way: Way, ascent: &Ascent) -> Option<Way> {
        let moves = &self.round.space.moves;
        for &(place, value) in ascent.steps.iter().rev() {
            let operator = moves.unary[place];
            let chain = way.entry.chain.then(place);
            way.entry.chain =
                chain.filter(|_| moves.may_follow(operator, way.entry.is_literal()))?;
            way.entry.value = value;
            way.items.push(Item::Operator(operator));
        }
        way.entry.price = way.entry.price + ascent.price;
        Some(way)
    }

    /// The ways that end in a binary operator.
    fn paired_ways(
        &mut self,
        bag: Bag,
        table: &Table,
        value: Value,
        allowance: Price,
    ) -> Result<Vec<Way>, Halt> {
        let (round, mut ways) = (self.round, Vec::new());
        let moves = &round.space.moves;
        for pair in &*self.pairs(bag, table, value)? {
            let Core::Pair { step, split, .. } = pair.core else { continue };
            let Some([(_, left), (_, right)]) = round.operands(table, pair.core) else { continue };
            // A dearer way to make an operand may save a comma and some brackets.
            let Some(slack) = (allowance + Price::CHARACTER).or_alike().less(pair.price) else {
                self.is_cut = true;
                break;
            };
            let split = table.splits[split as usize];
            let (left_bag, right_bag) = step.arrange(split.small, split.large);
            let lefts = self.ways(left_bag, left.value, left.price + slack)?;
            let rights = self.ways(right_bag, right.value, right.price + slack)?;
            // The nth of one list and the mth of the other come after n times m better pairs.
            for (left, rank) in lefts.iter().zip(1..) {
                for right in rights.iter().take(2 * self.most / rank) {
                    let price = moves.price(step, &left.entry, &right.entry, value);
                    if price > allowance {
                        self.is_cut = true;
                        continue;
                    }
                    let [first, second] = step.dressings();
                    let items = left.items.iter().cloned().chain(first);
                    let items = items.chain(right.items.iter().cloned()).chain(second);
                    let items = items.chain([Item::Operator(step.operator)]).collect();
                    ways.push(Way { entry: Entry { price, ..*pair }, items });
                }
            }
            if ways.len() > 4 * self.most {
                self.work.check()?;
                ways = distinct(ways, self.most);
            }
        }
        Ok(ways)
    }

    /// Every pair of entries that makes `value`, cheapest first.
    fn pairs(&mut self, bag: Bag, table: &Table, value: Value) -> Result<Rc<[Entry]>, Halt> {
        if let Some(pairs) = self.pairs.get(&(bag, value)) {
            return Ok(Rc::clone(pairs));
        }
        let (round, found) = (self.round, Mutex::new(Vec::new()));
        let keep = |batch: &[Entry]| {
            found.lock().unwrap_or_else(PoisonError::into_inner).extend_from_slice(batch);
        };
        let wanted = Wanted::exactly(vec![Want { value, allowance: Price::UNLIMITED }], self.work);
        let meeting =
            Meeting::new(&wanted, Harvest::Every, round.most_pairs(bag, &table.splits), keep);
        for pairing in round.space.pairings(&table.splits, |bag| round.table(bag), &round.omissions)
        {
            meeting.run(&pairing, self.work)?;
        }
        let mut found = found.into_inner().unwrap_or_else(PoisonError::into_inner);
        found.sort_unstable_by_key(Entry::rank);
        found.dedup_by_key(|entry| entry.core);
        Ok(Rc::clone(self.pairs.entry((bag, value)).or_insert(found.into())))
    }
}

/// The cheapest `most`, of which no two only reorder a sum or product.
fn distinct(mut ways: Vec<Way>, most: usize) -> Vec<Way> {
    ways.sort_by_key(|way| way.entry.price);
    let mut seen = HashSet::new();
    ways.into_iter().filter(|way| seen.insert(Shape::of(&way.items))).take(most).collect()
}
