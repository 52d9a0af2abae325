//! The expressions that are kept, because longer ones take them as operands.

use std::{collections::BTreeMap, ops::Range};

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::{
    Allowance, JOBS_PER_BATCH, Unfinished,
    numerals::{Bag, Numerals},
    steps::Steps,
};
use crate::{
    lang::{
        operator::Operator,
        rules::{RuleSet, Usage},
        syntax::{Expr, Item, Literal},
    },
    solve::{
        known::{Fraction, Known},
        parallel,
    },
};

/// About a millisecond.
const STEPS_PER_JOB: u64 = 20_000;

/// What keeping an expression counts as, beside working it out.
const KEEPING_STEPS: u64 = 3;

/// An entry, with its share of the index of fractions and of the room to grow.
const BYTES_PER_ENTRY: usize = 3 * size_of::<Kept>();

/// The last step of an expression. Its operands are indices of kept expressions.
#[derive(Clone, Copy, Debug)]
pub(super) enum Recipe {
    /// The index of a written number.
    Number(u32),
    Unary(Operator, u32),
    Binary(Operator, u32, u32),
}

impl Recipe {
    pub fn operator(self) -> Option<Operator> {
        match self {
            Self::Number(_) => None,
            Self::Unary(operator, _) | Self::Binary(operator, ..) => Some(operator),
        }
    }
}

/// An expression and its range. One whose sign is not known is kept once for each sign.
#[derive(Clone, Copy, Debug)]
pub(super) struct Kept {
    pub value: Known,
    pub recipe: Recipe,
    /// Whether every step was exact, so that it surely has this value.
    is_exact: bool,
}

/// The kept expressions of one length that spend one bag.
struct LengthTable {
    bag: Bag,
    /// As a left operand, which needs a comma after it if it ends in a digit.
    left_length: usize,
    entries: Range<u32>,
}

/// What a [`LazyExpressions`] does with its rows.
#[derive(Clone, Debug)]
enum Last {
    Nothing,
    Unary,
    /// With each of these on the right. If `is_symmetric`, only those that are not before the row.
    Binary {
        operator: Operator,
        columns: Range<u32>,
        is_symmetric: bool,
    },
}

/// Some expressions of one length and one bag, which are worked out when they are wanted.
#[derive(Clone, Debug)]
pub(super) struct LazyExpressions {
    pub bag: Bag,
    pub length: usize,
    rows: Range<u32>,
    last: Last,
}

impl LazyExpressions {
    /// A low estimate of the work for one row, with unary operators added up to `length`.
    fn steps_per_row(&self, length: usize) -> u64 {
        let columns = if let Last::Binary { columns, .. } = &self.last { columns.len() } else { 1 };
        (columns as u64).max(1) * (1 + length - self.length) as u64
    }

    pub fn least_steps(&self, length: usize) -> u64 {
        self.steps_per_row(length).saturating_mul(self.rows.len() as u64) / 2
    }

    /// The same expressions, as jobs for the threads.
    pub fn in_parts(&self, length: usize) -> impl Iterator<Item = Self> {
        let rows = (STEPS_PER_JOB / self.steps_per_row(length)).max(1) as u32;
        let starts = self.rows.clone().step_by(rows as usize);
        starts
            .map(move |start| Self { rows: start..self.rows.end.min(start + rows), ..self.clone() })
    }
}

pub(super) struct Tables<'a> {
    pub steps: Steps<'a>,
    numerals: Numerals<'a>,
    literals: Vec<Literal>,
    /// Written numbers whose length has not come yet, by length, bag and length on the left.
    waiting: BTreeMap<(usize, Bag, usize), Vec<Literal>>,
    entries: Vec<Kept>,
    /// By length.
    tables: Vec<Vec<LengthTable>>,
    /// For each fraction, the length and place of each table that surely has it.
    fractions: HashMap<Fraction, SmallVec<[(u32, u32); 2]>>,
    /// Expressions that only unary operators can follow, which are never kept.
    unkept: Vec<LazyExpressions>,
}

impl<'a> Tables<'a> {
    pub fn new(rules: &'a RuleSet) -> Self {
        Self {
            steps: Steps::new(rules),
            numerals: Numerals::new(rules),
            literals: Vec::new(),
            waiting: BTreeMap::new(),
            entries: Vec::new(),
            tables: vec![Vec::new()],
            fractions: HashMap::new(),
            unkept: Vec::new(),
        }
    }

    /// Adds the tables of `length`. Gives the sources of all answers of that length, once unary
    /// operators are added to the shorter ones. `horizons` has the greatest length that matters,
    /// for each number of pieces.
    pub fn grow(
        &mut self,
        length: usize,
        horizons: &[usize],
        allowance: &mut Allowance<'_>,
    ) -> Result<Vec<LazyExpressions>, Unfinished> {
        self.tables.push(Vec::new());
        self.keep_numbers(length, allowance)?;
        let (stock, must_spend_all) =
            (self.numerals.stock.clone(), self.steps.rules.usage == Usage::Exactly);
        // An operand is followed by at least one more piece, and an operator.
        let is_operand = |bag: &Bag| {
            let more = if must_spend_all { stock.size() - bag.size() } else { 1 };
            *bag != stock && length + more < horizons[bag.size() + 1]
        };
        let mut by_bag: BTreeMap<Bag, Vec<LazyExpressions>> = BTreeMap::new();
        for source in self.sources(length, allowance)? {
            if is_operand(&source.bag) {
                by_bag.entry(source.bag.clone()).or_default().push(source);
            } else {
                self.unkept.push(source);
            }
        }
        for (bag, sources) in by_bag {
            self.keep_results(bag, &sources, allowance)?;
        }
        let has_unary = !self.steps.unary.is_empty();
        self.unkept.retain(|source| {
            length <= horizons[source.bag.size()]
                && (!must_spend_all || source.bag == stock)
                && (has_unary || source.length == length)
        });
        let kept = self.tables[length].iter().filter(|table| !must_spend_all || table.bag == stock);
        let kept = kept.map(|LengthTable { bag, entries, .. }| LazyExpressions {
            bag: bag.clone(),
            length,
            rows: entries.clone(),
            last: Last::Nothing,
        });
        Ok(kept.chain(self.unkept.iter().cloned()).collect())
    }

    fn keep_numbers(
        &mut self,
        length: usize,
        allowance: &mut Allowance<'_>,
    ) -> Result<(), Unfinished> {
        for (literal, bag) in self.numerals.next(length, allowance)? {
            let mut text = String::new();
            literal.write_compact(&mut text);
            let comma = usize::from(text.ends_with(|last: char| last.is_ascii_digit()));
            self.waiting.entry((text.len(), bag, text.len() + comma)).or_default().push(literal);
        }
        while let Some(first) = self.waiting.first_entry().filter(|first| first.key().0 == length) {
            let ((_, bag, left_length), literals) = first.remove_entry();
            self.start_table(bag, left_length);
            for literal in literals {
                let (value, recipe) =
                    (Known::from(&literal), Recipe::Number(self.literals.len() as u32));
                self.literals.push(literal);
                self.keep(Kept { value, recipe, is_exact: value.exact().is_some() });
            }
        }
        Ok(())
    }

    /// Every way to put one more operator on kept expressions, and come to `length`.
    fn sources(
        &self,
        length: usize,
        allowance: &mut Allowance<'_>,
    ) -> Result<Vec<LazyExpressions>, Unfinished> {
        let source = |bag, rows: &Range<u32>, last| LazyExpressions {
            bag,
            length,
            rows: rows.clone(),
            last,
        };
        let shorter = self.tables[length - 1].iter();
        let mut sources: Vec<LazyExpressions> =
            shorter.map(|table| source(table.bag.clone(), &table.entries, Last::Unary)).collect();
        for (left_own, left) in
            (0..length).flat_map(|n| self.tables[n].iter().map(move |it| (n, it)))
        {
            let Some(right_own) = length.checked_sub(left.left_length + 1) else { continue };
            allowance.spend(self.tables[right_own].len() as u64)?;
            allowance
                .hold((sources.len() + self.unkept.len()) * 2 * size_of::<LazyExpressions>())?;
            for right in &self.tables[right_own] {
                let Some(bag) = left.bag.joined(&right.bag, &self.numerals.stock) else { continue };
                // Of two orders, the one without a comma is the shorter.
                let order = (left.left_length - left_own, left.entries.start, left.entries.end)
                    .cmp(&(right.left_length - right_own, right.entries.start, right.entries.end));
                for &operator in &self.steps.binary {
                    let commutes = self.steps.commutes(operator);
                    if !commutes || order.is_le() {
                        let (columns, is_symmetric) =
                            (right.entries.clone(), commutes && order.is_eq());
                        let last = Last::Binary { operator, columns, is_symmetric };
                        sources.push(source(bag.clone(), &left.entries, last));
                    }
                }
            }
        }
        Ok(sources)
    }

    fn keep_results(
        &mut self,
        bag: Bag,
        sources: &[LazyExpressions],
        allowance: &mut Allowance<'_>,
    ) -> Result<(), Unfinished> {
        let length = self.tables.len() - 1;
        allowance.afford(sources.iter().map(|source| source.least_steps(length)).sum())?;
        let jobs: Vec<LazyExpressions> =
            sources.iter().flat_map(|source| source.in_parts(length)).collect();
        self.start_table(bag, length);
        for batch in jobs.chunks(JOBS_PER_BATCH) {
            let work_out = |job| {
                let mut results = Vec::new();
                self.for_each(job, |result| results.push(result));
                results
            };
            let results = parallel::map(batch, 1, work_out);
            let count: usize = results.iter().map(Vec::len).sum();
            allowance.spend(count as u64 * (1 + KEEPING_STEPS))?;
            let total = u32::try_from(self.entries.len() + count).map(|total| total as usize);
            allowance.hold(
                total.map_err(|_| Unfinished::OutOfMemory)?.saturating_mul(BYTES_PER_ENTRY),
            )?;
            results.into_iter().flatten().for_each(|result| self.keep(result));
        }
        Ok(())
    }

    fn start_table(&mut self, bag: Bag, left_length: usize) {
        let (end, length) = (self.entries.len() as u32, self.tables.len() - 1);
        self.tables[length].push(LengthTable { bag, left_length, entries: end..end });
    }

    /// Adds `entry` to the newest table, unless another can stand in for it or the rules refuse it.
    fn keep(&mut self, entry: Kept) {
        let length = self.tables.len() - 1;
        let place = self.tables[length].len() - 1;
        if !self.steps.goes_by_value {
            let expr = self.expr(entry.recipe, &[]);
            if expr.is_some_and(|expr| self.steps.rules.check_part(&expr).is_err()) {
                return;
            }
        } else if let Some(value) = entry.value.exact() {
            let (table, usage) = (&self.tables[length][place], self.steps.rules.usage);
            let can_stand_in = |&(length, place): &(u32, u32)| {
                let other = &self.tables[length as usize][place as usize];
                let has_pieces = other.bag == table.bag
                    || usage != Usage::Exactly && other.bag.is_within(&table.bag);
                has_pieces && other.left_length <= table.left_length
            };
            if self.fractions.get(&value).is_some_and(|others| others.iter().any(can_stand_in)) {
                return;
            }
            if entry.is_exact {
                self.fractions.entry(value).or_default().push((length as u32, place as u32));
            }
        }
        self.entries.push(entry);
        self.tables[length][place].entries.end += 1;
    }

    /// Works out each expression of `source`.
    #[inline]
    pub fn for_each(&self, source: &LazyExpressions, mut take: impl FnMut(Kept)) {
        let result = |value: Known, recipe, is_exact: bool| Kept {
            value,
            recipe,
            is_exact: is_exact && value.exact().is_some(),
        };
        for row in source.rows.clone() {
            let left = self.entries[row as usize];
            match source.last {
                Last::Nothing => take(left),
                Last::Unary => {
                    let is_useful =
                        |&&one: &&Operator| !self.steps.undoes(one, left.recipe.operator());
                    for &operator in self.steps.unary.iter().filter(is_useful) {
                        self.steps.apply(operator, [left.value; 2], false, |value| {
                            take(result(value, Recipe::Unary(operator, row), left.is_exact));
                        });
                    }
                }
                Last::Binary { operator, ref columns, is_symmetric } => {
                    for column in if is_symmetric { row } else { columns.start }..columns.end {
                        let right = &self.entries[column as usize];
                        let recipe = Recipe::Binary(operator, row, column);
                        self.steps.apply(
                            operator,
                            [left.value, right.value],
                            row == column,
                            |value| {
                                take(result(value, recipe, left.is_exact && right.is_exact));
                            },
                        );
                    }
                }
            }
        }
    }

    /// The expression of `recipe`, with the unary operators `after` on top.
    pub fn expr(&self, recipe: Recipe, after: &[Operator]) -> Option<Expr> {
        let mut items = Vec::new();
        self.write(recipe, &mut items);
        Expr::from_postfix(items.into_iter().chain(after.iter().copied().map(Item::Operator)))
    }

    fn write(&self, recipe: Recipe, items: &mut Vec<Item>) {
        let mut write_operand = |index: u32| self.write(self.entries[index as usize].recipe, items);
        match recipe {
            Recipe::Number(index) => {
                items.push(Item::Literal(self.literals[index as usize].clone()))
            }
            Recipe::Unary(_, operand) => write_operand(operand),
            Recipe::Binary(_, left, right) => [left, right].into_iter().for_each(write_operand),
        }
        items.extend(recipe.operator().map(Item::Operator));
    }
}
