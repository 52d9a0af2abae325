//! What the entries of two tables make together.
//!
//! Think of a grid with a row for each entry of the large bag's table, and a column for each entry
//! of the small bag's. Both are cheapest first, so a limit on the price keeps one corner of it.

use smallvec::SmallVec;

use super::{
    bag::{Bag, Split},
    entry::{Chain, Core, ValueEntry},
    moves::Moves,
    omissions::Omissions,
    price::Price,
    step::FusedStep,
    table::ValueTable,
    work::Work,
};
use crate::{
    lang::operator::Operator,
    solve::search::{
        error::Halt,
        value::{ARITHMETIC, Arithmetic, Binary, Made, Power, Ratio, Value},
    },
};

/// A column and a row: the places of two operands in the small bag's table and in the large one's.
pub(super) type Places = (usize, usize);

/// Where candidates go.
pub(super) trait Sink: Sync {
    /// The most that any value may cost.
    fn ceiling(&self) -> Price;

    /// The entry to keep, if any, for the value that `step` makes of two entries.
    fn consider(
        &self,
        pairing: &Pairing<'_>,
        step: FusedStep,
        at: Places,
        made: Made,
    ) -> Option<ValueEntry>;

    fn keep(&self, batch: &[ValueEntry]);
}

/// The two tables of one split.
#[derive(Clone, Copy)]
pub(super) struct Pairing<'a> {
    pub moves: &'a Moves,
    pub omissions: &'a Omissions,
    pub split: Split,
    /// Its place among the bag's splits.
    pub number: u16,
    pub small: &'a ValueTable,
    pub large: &'a ValueTable,
}

/// Whether `roots` square roots of `base`, to the power of `exponent`, make a negative number.
pub(super) fn is_negative_power(base: Value, roots: u8, exponent: Ratio) -> Option<bool> {
    if base.is_negative() { exponent.keeps_sign().filter(|_| roots == 0) } else { Some(false) }
}

impl<'a> Pairing<'a> {
    /// The pairings of those `splits` whose tables `table` knows.
    pub fn of_each(
        moves: &'a Moves,
        splits: &[Split],
        table: impl Fn(Bag) -> Option<&'a ValueTable>,
        omissions: &'a Omissions,
    ) -> Vec<Self> {
        if splits.len() > u16::MAX.into() {
            omissions.record(Price::ZERO);
        }
        let pairing = |(&split, number): (&Split, u16)| {
            let (small, large) = (table(split.small)?, table(split.large)?);
            Some(Self { moves, omissions, split, number, small, large })
        };
        splits.iter().zip(0..u16::MAX).filter_map(pairing).collect()
    }

    /// `None` if the constraints keep these two entries apart.
    #[inline]
    pub fn entry(
        &self,
        step: FusedStep,
        (small, large): Places,
        value: Value,
    ) -> Option<ValueEntry> {
        let (left, right) = step.arrange(&self.small.entries[small], &self.large.entries[large]);
        let state = self.moves.constraints.after(step.operator, &[left.state, right.state])?;
        let (small, large) = (small as u32, large as u32);
        let core = Core::Pair { step: step.pack(), split: self.number, small, large };
        let price = self.moves.price(step, left, right, value);
        Some(ValueEntry { value, price, state, core, chain: Chain::default() })
    }

    /// No step joins these two entries for less.
    #[inline]
    pub fn least(&self, (small, large): Places) -> Price {
        let operands = self.small.entries[small].price + self.large.entries[large].price;
        operands + self.moves.cheapest_operator
    }

    /// What `ceiling` leaves for the partner of an operand that costs `price`.
    #[inline]
    pub fn left_for_partner(&self, ceiling: Price, price: Price) -> Option<Price> {
        ceiling.less(price + self.moves.cheapest_operator)
    }

    /// Whether both operands come from one table and may swap sides. Then the pair (a, b) makes
    /// all that (b, a) does, and only the half of the grid with `column <= row` is tried.
    #[inline]
    pub fn is_symmetric(&self) -> bool {
        self.split.small == self.split.large && self.split.small_first.is_none()
    }

    /// How many entries of the large table have a partner within `ceiling`.
    pub fn rows(&self, ceiling: Price) -> usize {
        self.large.within(self.left_for_partner(ceiling, self.small.cheapest()))
    }

    /// How many entries of the small table to pair with entry `row` of the large.
    #[inline]
    pub fn columns(&self, row: usize, ceiling: Price) -> usize {
        let allowance = self.left_for_partner(ceiling, self.large.entries[row].price);
        let affordable = self.small.within(allowance);
        if self.is_symmetric() { affordable.min(row + 1) } else { affordable }
    }

    /// About how many pairs lie within `ceiling`.
    pub fn pairs(&self, ceiling: Price) -> usize {
        let partners =
            |entry: &ValueEntry| self.large.within(self.left_for_partner(ceiling, entry.price));
        let all = self.small.entries.iter().map(partners).fold(0, usize::saturating_add);
        all.div_ceil(1 + usize::from(self.is_symmetric()))
    }

    /// Most powers and logarithms are skipped untried, and so count as passed over.
    pub fn record_inexact_operators(&self) {
        if self.moves.has_inexact_operators() {
            let size = self.split.small.size() + self.split.large.size();
            self.omissions.record(Price::of_length(size + 2));
        }
    }

    /// Records that some pairs are left untried to save time.
    pub fn record_skipped_pairs(&self) {
        self.omissions.record(self.small.cheapest() + self.large.cheapest());
    }

    /// The orders of operands in which `operator` may join these two bags.
    pub fn steps(&self, operator: Operator) -> impl Iterator<Item = FusedStep> {
        FusedStep::both_orders(operator)
            .into_iter()
            .filter(|&step| self.moves.permits(self.split, step))
    }

    #[inline]
    pub fn apply(&self, operation: &Binary, step: FusedStep, (small, large): Places) -> Made {
        let (left, right) = step.arrange(&self.small.entries[small], &self.large.entries[large]);
        self.moves.apply_binary(operation, left.value, right.value)
    }

    /// Applies every binary operator to one pair.
    pub fn try_all(&self, at: Places, mut made: impl FnMut(FusedStep, Made)) {
        for (operator, operation) in &self.moves.binary {
            self.steps(*operator).for_each(|step| made(step, self.apply(operation, step, at)));
        }
    }

    /// The steps that do each of [`ARITHMETIC`].
    pub fn arithmetic_steps(&self) -> [SmallVec<[FusedStep; 2]>; 6] {
        ARITHMETIC.map(|way| self.moves.steps(self.split, way).collect())
    }

    pub fn arithmetic(&self, sink: &impl Sink, work: &Work<'_>) -> Result<(), Halt> {
        let steps = self.arithmetic_steps();
        let make = |row: usize, batch: &mut Vec<ValueEntry>| {
            let x = self.large.entries[row].value;
            for column in 0..self.columns(row, sink.ceiling()) {
                let results = Arithmetic::apply_all(x, self.small.entries[column].value);
                for (steps, made) in steps.iter().zip(results) {
                    // `a+b` and `b+a` make one value, so only the cheaper is offered.
                    let mut cheapest: Option<ValueEntry> = None;
                    for &step in steps {
                        let entry = sink.consider(self, step, (column, row), made);
                        if entry.is_some_and(|new| cheapest.is_none_or(|old| new.price < old.price))
                        {
                            cheapest = entry;
                        }
                    }
                    if let Some(entry) = cheapest {
                        batch.push(entry);
                    }
                }
            }
        };
        work.gather(self.rows(sink.ceiling()), 4 * self.small.len(), make, |batch| sink.keep(batch))
    }

    /// The pairs in which one operand is 0, 1 or -1 and the other, one of the first `partners`,
    /// hardly matters, as in `0*x` and `1^x`. Neither factoring nor undoing finds these.
    pub fn trivial(&self, partners: usize, sink: &impl Sink) {
        // Under constraints the cheapest few partners may all be in the wrong state.
        let partners = if self.moves.constraints.restricts_parts() { usize::MAX } else { partners };
        let mut batch = Vec::new();
        for value in [Value::ZERO, Value::ONE, -Value::ONE] {
            let with = |own: &'a ValueTable, other: &ValueTable| {
                let count = other.len().min(partners);
                own.find(value).flat_map(move |place| (0..count).map(move |other| (place, other)))
            };
            let flipped = with(self.large, self.small).map(|(large, small)| (small, large));
            for at in with(self.small, self.large).chain(flipped) {
                self.try_all(at, |step, made| batch.extend(sink.consider(self, step, at, made)));
            }
        }
        sink.keep(&batch);
    }

    /// Each table in turn as the one that gives the base, with the one that gives the exponent and
    /// whether the base is from the small bag.
    pub fn sides(&self) -> impl Iterator<Item = (&ValueTable, &ValueTable, bool)> {
        let both = [(self.large, self.small, false), (self.small, self.large, true)];
        let is_possible = |&(.., base_is_small): &(&ValueTable, &ValueTable, bool)| {
            let mut forms = self.moves.exponent_forms.iter();
            forms.any(|form| self.moves.permits(self.split, form.step(base_is_small, 0)))
        };
        both.into_iter().take(if self.is_symmetric() { 1 } else { 2 }).filter(is_possible)
    }

    /// The powers of those bases that pass `is_useful`.
    pub fn powers(
        &self,
        is_useful: impl Fn(&Power) -> bool + Sync,
        sink: &impl Sink,
        work: &Work<'_>,
    ) -> Result<(), Halt> {
        let Self { moves, split, .. } = *self;
        for (bases, others, base_is_small) in self.sides() {
            let exponents = others.exponents(moves);
            let Some(first) = exponents.first() else { continue };
            let make = |row: usize, batch: &mut Vec<ValueEntry>| {
                let base = &bases.entries[row];
                let Some(power) = moves.factor(base.value).filter(&is_useful) else { return };
                let affordable = others.within(self.left_for_partner(sink.ceiling(), base.price));
                for exponent in exponents.iter().take_while(|one| one.place < affordable) {
                    // The fewest fused roots that fit. A chain adds any more.
                    let mut sizes = power.raised(exponent.ratio, exponent.max_roots);
                    let raised = sizes.find_map(|(roots, size)| {
                        let step = exponent.form.step(base_is_small, roots);
                        let is_negative = is_negative_power(base.value, roots, exponent.ratio)?;
                        let value = if is_negative { -size } else { size };
                        moves.check_bounds(moves.check_result(step.operator, value).ok()?).ok()?;
                        moves.permits(split, step).then_some((step, value))
                    });
                    let Some((step, value)) = raised else { continue };
                    let at =
                        if base_is_small { (row, exponent.place) } else { (exponent.place, row) };
                    batch.extend(sink.consider(self, step, at, Ok(value)));
                }
            };
            let cheapest = others.entries[first.place].price;
            let rows = bases.within(self.left_for_partner(sink.ceiling(), cheapest));
            work.gather(rows, 4 + exponents.len(), make, |batch| sink.keep(batch))?;
        }
        Ok(())
    }
}
