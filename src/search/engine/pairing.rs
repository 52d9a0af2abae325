//! Forward: what the entries of two tables make together.

use super::{
    Price,
    bag::Split,
    entry::{Chain, Core, Entry, Step},
    moves::{Moves, Spelling},
    table::Table,
    work::{Omissions, Work},
};
use crate::{
    operator::Operator,
    search::{
        Halt,
        value::{ARITHMETIC, Arithmetic, Made, Power, Ratio, Value},
    },
};

/// The places of two operands: in the small bag's table, and in the large one's.
pub(super) type Places = (usize, usize);

/// Where candidates go.
pub(super) trait Sink: Sync {
    /// The most that any value may cost.
    fn ceiling(&self) -> Price;

    /// The entry to keep, if any, for the value that `step` makes of two entries.
    fn consider(&self, pairing: &Pairing<'_>, step: Step, at: Places, made: Made) -> Option<Entry>;

    fn keep(&self, batch: &[Entry]);
}

/// The two tables of one split.
#[derive(Clone, Copy)]
pub(super) struct Pairing<'a> {
    pub moves: &'a Moves,
    pub omissions: &'a Omissions,
    pub split: Split,
    /// Its place among the bag's splits.
    pub number: u32,
    pub small: &'a Table,
    pub large: &'a Table,
}

impl Split {
    pub fn permits(&self, moves: &Moves, step: Step) -> bool {
        moves.allows(step.operator) && self.small_first.is_none_or(|only| only == step.small_first)
    }

    /// The steps that do `way`, with `x` from the large bag and `y` from the small.
    pub fn steps(&self, moves: &Moves, way: Arithmetic) -> impl Iterator<Item = Step> {
        let (operator, orders): (_, &[bool]) = match way {
            Arithmetic::Sum => (Operator::Add, &[false, true]),
            Arithmetic::XMinusY => (Operator::Subtract, &[false]),
            Arithmetic::YMinusX => (Operator::Subtract, &[true]),
            Arithmetic::Product => (Operator::Multiply, &[false, true]),
            Arithmetic::XOverY => (Operator::Divide, &[false]),
            Arithmetic::YOverX => (Operator::Divide, &[true]),
        };
        let steps = orders.iter().map(move |&small_first| Step::plain(operator, small_first));
        steps.filter(move |&step| self.permits(moves, step))
    }
}

impl Spelling {
    /// The exponent that `operand` stands for; and the other way about.
    pub fn exponent(self, operand: Ratio) -> Ratio {
        let signed = if self.negates { operand.negated() } else { operand };
        if self.operator == Operator::Root { signed.reciprocal() } else { signed }
    }

    pub fn step(self, base_is_small: bool, roots: u8) -> Step {
        let small_first = base_is_small == (self.operator == Operator::Power);
        Step { roots, negates: self.negates, small_first, operator: self.operator }
    }
}

/// Whether `roots` square roots of `base`, to the power of `exponent`, make a negative number.
pub(super) fn is_negative_power(base: Value, roots: u8, exponent: Ratio) -> Option<bool> {
    if base.is_negative() { exponent.keeps_sign().filter(|_| roots == 0) } else { Some(false) }
}

impl Pairing<'_> {
    #[inline]
    pub fn entry(&self, step: Step, (small, large): Places, value: Value) -> Entry {
        let (left, right) = step.arrange(&self.small.entries[small], &self.large.entries[large]);
        let core =
            Core::Pair { step, split: self.number, small: small as u32, large: large as u32 };
        let price = self.moves.price(step, left, right, value);
        Entry { value, price, core, chain: Chain::default() }
    }

    /// No step joins these two entries for less.
    #[inline]
    pub fn least(&self, (small, large): Places) -> Price {
        self.small.entries[small].price + self.large.entries[large].price + self.moves.operation
    }

    /// What `ceiling` leaves for the partner of an operand that costs `price`.
    pub fn change(&self, ceiling: Price, price: Price) -> Option<Price> {
        ceiling.less(price + self.moves.operation)
    }

    /// Whether both operands come from one table, so that half of the pairs are mirror images.
    pub fn is_twin(&self) -> bool {
        self.split.small == self.split.large
    }

    /// How many entries of the large table have a partner within `ceiling`.
    pub fn rows(&self, ceiling: Price) -> usize {
        self.large.within(self.change(ceiling, self.small.cheapest()))
    }

    /// How many entries of the small table to pair with entry `row` of the large.
    pub fn columns(&self, row: usize, ceiling: Price) -> usize {
        let affordable = self.small.within(self.change(ceiling, self.large.entries[row].price));
        if self.is_twin() { affordable.min(row + 1) } else { affordable }
    }

    /// About how many pairs lie within `ceiling`.
    pub fn pairs(&self, ceiling: Price) -> usize {
        let partners = |entry: &Entry| self.large.within(self.change(ceiling, entry.price));
        self.small
            .entries
            .iter()
            .map(partners)
            .sum::<usize>()
            .div_ceil(1 + usize::from(self.is_twin()))
    }

    /// Applies every binary operator to one pair.
    pub fn try_all(&self, at: Places, mut made: impl FnMut(Step, Made)) {
        let values = (self.small.entries[at.0].value, self.large.entries[at.1].value);
        for operator in self.moves.rules.operators().filter(|operator| operator.arity() == 2) {
            for step in [false, true].map(|small_first| Step::plain(operator, small_first)) {
                let (left, right) = step.arrange(values.0, values.1);
                if self.split.permits(self.moves, step) {
                    made(step, self.moves.binary(operator, left, right));
                }
            }
        }
    }

    pub fn arithmetic(&self, sink: &impl Sink, work: &Work<'_>) -> Result<(), Halt> {
        let steps = ARITHMETIC.map(|way| self.split.steps(self.moves, way).collect::<Vec<_>>());
        let make = |row: usize, batch: &mut Vec<Entry>| {
            let x = self.large.entries[row].value;
            for column in 0..self.columns(row, sink.ceiling()) {
                let results = Arithmetic::apply_all(x, self.small.entries[column].value);
                for (steps, made) in steps.iter().zip(results) {
                    let consider = |&step| sink.consider(self, step, (column, row), made);
                    batch.extend(steps.iter().filter_map(consider).min_by_key(|entry| entry.price));
                }
            }
        };
        work.gather(self.rows(sink.ceiling()), 4 * self.small.len(), make, |batch| sink.keep(batch))
    }

    /// The pairs in which one operand is 0, 1 or -1 and the other, one of the first `partners`,
    /// hardly matters, as in `0*x` and `1^x`. Neither factoring nor undoing finds these.
    pub fn trivial(&self, partners: usize, sink: &impl Sink) {
        let mut batch = Vec::new();
        for value in [Value::ZERO, Value::ONE, -Value::ONE] {
            let with = |own: &Table, other: &Table| {
                let place = own.find(value).into_iter();
                let count = other.len().min(partners);
                place.flat_map(move |place| (0..count).map(move |partner| (place, partner)))
            };
            let flipped = with(self.large, self.small).map(|(large, small)| (small, large));
            for at in with(self.small, self.large).chain(flipped) {
                self.try_all(at, |step, made| batch.extend(sink.consider(self, step, at, made)));
            }
        }
        sink.keep(&batch);
    }

    /// Each table in turn as the one that gives the base, and whether it is the small one.
    pub fn sides(&self) -> impl Iterator<Item = (&Table, &Table, bool)> {
        let both = [(self.large, self.small, false), (self.small, self.large, true)];
        both.into_iter().take(if self.is_twin() { 1 } else { 2 })
    }

    /// The powers of those bases that are `promising`.
    pub fn powers(
        &self,
        promising: impl Fn(&Power) -> bool + Sync,
        sink: &impl Sink,
        work: &Work<'_>,
    ) -> Result<(), Halt> {
        for (bases, others, base_is_small) in self.sides() {
            let exponents = others.exponents(self.moves);
            let Some(first) = exponents.first() else { continue };
            let make = |row: usize, batch: &mut Vec<Entry>| {
                let base = &bases.entries[row];
                let Some(power) = self.moves.factor(base.value).filter(&promising) else { return };
                let affordable = others.within(self.change(sink.ceiling(), base.price));
                for exponent in exponents.iter().take_while(|one| one.place < affordable) {
                    let mut sizes = power.raised(exponent.ratio, exponent.most_roots);
                    let raised = sizes.find_map(|(roots, size)| {
                        let step = exponent.spelling.step(base_is_small, roots);
                        let is_negative = is_negative_power(base.value, roots, exponent.ratio)?;
                        let value = if is_negative { -size } else { size };
                        let made = self
                            .moves
                            .permit(step.operator, value)
                            .and_then(|value| self.moves.admit(value));
                        Some((step, made.ok().filter(|_| self.split.permits(self.moves, step))?))
                    });
                    let Some((step, value)) = raised else { continue };
                    let at =
                        if base_is_small { (row, exponent.place) } else { (exponent.place, row) };
                    batch.extend(sink.consider(self, step, at, Ok(value)));
                }
            };
            let rows = bases.within(self.change(sink.ceiling(), others.entries[first.place].price));
            work.gather(rows, 4 + exponents.len(), make, |batch| sink.keep(batch))?;
        }
        Ok(())
    }

    pub fn logarithms(&self, sink: &impl Sink, work: &Work<'_>) -> Result<(), Halt> {
        if !self.moves.allows(Operator::Log) {
            return Ok(());
        }
        let make = |row: usize, batch: &mut Vec<Entry>| {
            let x = self.large.entries[row].value;
            let Some(power) = self.moves.factor(x) else { return };
            for &(_, column) in self.small.bases_of(&power) {
                for step in [false, true].map(|first| Step::plain(Operator::Log, first)) {
                    let (base, operand) = step.arrange(self.small.entries[column].value, x);
                    if self.split.permits(self.moves, step) {
                        let made = self.moves.binary(Operator::Log, base, operand);
                        batch.extend(sink.consider(self, step, (column, row), made));
                    }
                }
            }
        };
        work.gather(self.rows(sink.ceiling()), 64, make, |batch| sink.keep(batch))
    }

    /// The bit operators, on about `most_pairs` pairs at most.
    pub fn bitwise(
        &self,
        most_pairs: usize,
        sink: &impl Sink,
        work: &Work<'_>,
    ) -> Result<(), Halt> {
        let both = |&operator: &Operator| [false, true].map(|first| Step::plain(operator, first));
        let steps = self.moves.bitwise.iter().flat_map(both);
        let steps: Vec<Step> = steps.filter(|&step| self.split.permits(self.moves, step)).collect();
        if steps.is_empty() {
            return Ok(());
        }
        let (small, large) = (self.small.wholes(), self.large.wholes());
        let small = &small[..small.len().min(most_pairs.div_ceil(large.len().max(1)))];
        let make = |row: usize, batch: &mut Vec<Entry>| {
            let (x, row) = large[row];
            let columns = self.columns(row, sink.ceiling());
            for &(y, column) in small.iter().take_while(|&&(_, column)| column < columns) {
                for &step in &steps {
                    let (left, right) = step.arrange(y, x);
                    let made = Value::bitwise(step.operator, left, right);
                    batch.extend(sink.consider(self, step, (column, row), made));
                }
            }
        };
        work.gather(large.len(), small.len() * steps.len(), make, |batch| sink.keep(batch))
    }
}
