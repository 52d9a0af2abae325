//! Backward: the values that a bag would have to make for a target to follow.

use std::sync::OnceLock;

use hashbrown::HashSet;

use super::{
    Price,
    bag::Split,
    entry::Step,
    moves::Moves,
    pairing::is_negative_power,
    pool::{Pool, Pooled},
    sieve::Prints,
    table::Table,
    work::{Lease, Omissions, Work},
};
use crate::{
    operator::Operator,
    search::{
        Halt,
        value::{ARITHMETIC, Arithmetic, Made, Ratio, Residue, Root, Value},
    },
};

/// A value that would be of use, at no more than a price.
#[derive(Clone, Copy, Debug)]
pub(in crate::search) struct Want {
    pub value: Value,
    pub allowance: Price,
}

impl Pooled for Want {
    fn value(&self) -> Value {
        self.value
    }

    fn beats(&self, other: &Self) -> bool {
        self.allowance > other.allowance
    }
}

/// All that is wanted of one bag, in no particular order.
pub(super) struct Wanted {
    pub wants: Vec<Want>,
    pub prints: Prints,
    /// The highest allowance.
    pub ceiling: Price,
    roots: OnceLock<HashSet<Root>>,
    lease: Lease,
}

impl Wanted {
    pub fn exactly(wants: Vec<Want>, work: &Work<'_>) -> Self {
        let each = size_of::<Want>() + size_of::<Price>() + Prints::BYTES_EACH;
        Self {
            prints: Prints::of(&wants),
            ceiling: wants.iter().map(|want| want.allowance).max().unwrap_or_default(),
            roots: OnceLock::new(),
            lease: work.memory.lease(wants.len() * each),
            wants,
        }
    }

    /// The wants in `pool`, and whatever unary operators would turn into those.
    pub fn closing(
        pool: Pool<Want>,
        moves: &Moves,
        omissions: &Omissions,
        work: &Work<'_>,
    ) -> Result<Self, Halt> {
        pool.close(work, |want, batch| {
            let Some(allowance) = want.allowance.less(moves.operation) else { return };
            // A minus in front of a negative can always be moved inward for no more.
            let is_idle =
                |one| one == Operator::Negate && moves.turns_signs && !want.value.is_negative();
            for &operator in
                moves.unary.iter().filter(|&&one| moves.may_follow(one, false) && !is_idle(one))
            {
                let operands = omissions.sift(want.value.undo_unary(operator), Price::ZERO);
                for operand in operands.into_iter().flatten() {
                    let value = omissions.sift(moves.admit(operand), Price::ZERO);
                    batch.extend(value.map(|value| Want { value, allowance }));
                }
            }
        })?;
        Ok(Self::exactly(pool.into_items(), work))
    }

    pub fn len(&self) -> usize {
        self.wants.len()
    }

    /// The roots of which the wants are powers.
    pub fn roots(&self) -> &HashSet<Root> {
        let root = |want: &Want| want.value.factored().map(|power| power.root);
        self.roots.get_or_init(|| {
            let roots: HashSet<Root> = self.wants.iter().filter_map(root).collect();
            self.lease.grow(roots.allocation_size());
            roots
        })
    }

    #[inline]
    pub fn find(&self, value: Value) -> impl Iterator<Item = usize> {
        let alike = self.prints.index().find(Residue::of(value));
        alike.filter(move |&place| self.wants[place].value.might_equal(value))
    }
}

/// Undoes the operators of one split, knowing the operand from its small bag.
pub(super) struct Undoing<'a> {
    pub moves: &'a Moves,
    pub split: Split,
    pub small: &'a Table,
}

impl Undoing<'_> {
    /// Offers to `pool` what the large bag must make, beside one of the first `most` entries of the
    /// small table, for anything `wanted` to follow.
    pub fn pass_on(
        &self,
        wanted: &Wanted,
        most: usize,
        pool: &Pool<Want>,
        omissions: &Omissions,
        work: &Work<'_>,
    ) -> Result<(), Halt> {
        let Self { moves, split, small } = *self;
        let is_open = ARITHMETIC.map(|way| split.steps(moves, way.undone()).next().is_some());
        let shortest = Price::of_length(split.large.size());
        let make = |row: usize, batch: &mut Vec<Want>| {
            let want = wanted.wants[row];
            let affordable = small.within(want.allowance.less(shortest + moves.operation));
            if affordable > most {
                omissions.note(shortest);
            }
            let mut need = |column: usize, made: Made| {
                let value = omissions.sift(made.and_then(|value| moves.admit(value)), shortest);
                let allowance = want.allowance.less(small.entries[column].price + moves.operation);
                batch.extend(
                    value.zip(allowance).map(|(value, allowance)| Want { value, allowance }),
                );
            };
            let columns = affordable.min(most);
            for (column, known) in small.entries[..columns].iter().enumerate() {
                let operands = Arithmetic::apply_all(want.value, known.value).into_iter();
                operands.zip(is_open).filter(|one| one.1).for_each(|(made, _)| need(column, made));
            }
            self.powers(want.value, columns, |_, column, value| need(column, Ok(value)));
            self.bitwise(want.value, columns, need);
        };
        work.gather(wanted.len(), 4 * small.len().min(most), make, |batch| pool.offer(batch))
    }

    /// Tells `partner` each base or exponent that makes `result` with one of the first `columns`
    /// entries, and by what step.
    pub fn powers(
        &self,
        result: Value,
        columns: usize,
        mut partner: impl FnMut(Step, usize, Value),
    ) {
        let Self { moves, split, small } = *self;
        if moves.spellings.is_empty() || columns == 0 {
            return;
        }
        let Some(power) = moves.factor(result) else { return };
        // While the square of the result is wanted too, a root on top does as well as one below.
        let square = result.times(result).and_then(|square| moves.admit(square));
        let has_square = square.and_then(|square| moves.permit(Operator::Power, square)).is_ok();
        let most_roots = if has_square { 0 } else { moves.most_roots };
        let mut offer = |step: Step, column: usize, base: Value, exponent: Ratio, value: Value| {
            if is_negative_power(base, step.roots, exponent) == Some(result.is_negative())
                && split.permits(moves, step)
                && moves.permit(step.operator, result).is_ok()
            {
                partner(step, column, value);
            }
        };
        for exponent in small.exponents(moves).iter().take_while(|one| one.place < columns) {
            for (roots, base) in
                power.bases_for(exponent.ratio, most_roots.min(exponent.most_roots))
            {
                let step = exponent.spelling.step(false, roots);
                for base in
                    [base, -base].into_iter().take(1 + usize::from(moves.scope.bounds.negatives))
                {
                    offer(step, exponent.place, base, exponent.ratio, base);
                }
            }
        }
        for &(base, column) in small.bases_of(&power).filter(|&&(_, column)| column < columns) {
            for roots in 0..=most_roots {
                let exponent = power.log(&base).and_then(|log| log.times(Value::small(1 << roots)));
                let Some((exponent, ratio)) = exponent.ok().and_then(|e| Some((e, Ratio::of(e)?)))
                else {
                    continue;
                };
                for spelling in &moves.spellings {
                    let signed = if spelling.negates { -exponent } else { exponent };
                    if spelling.negates && signed.is_negative() {
                        continue;
                    }
                    let is_root = spelling.operator == Operator::Root;
                    if let Ok(operand) = if is_root { signed.reciprocal() } else { Ok(signed) } {
                        let step = spelling.step(true, roots);
                        offer(step, column, small.entries[column].value, ratio, operand);
                    }
                }
            }
        }
    }

    /// Of the bit operators only `xor` and `<<` lose nothing, and so can be undone.
    fn bitwise(&self, result: Value, columns: usize, mut partner: impl FnMut(usize, Made)) {
        let Some(result) = result.as_whole().filter(|_| !self.moves.bitwise.is_empty()) else {
            return;
        };
        let twos = result.trailing_zeros();
        for &(known, column) in self.small.wholes().iter().take_while(|one| one.1 < columns) {
            if self.moves.allows(Operator::Xor) {
                partner(column, Value::bitwise(Operator::Xor, result, known));
            }
            if self.moves.allows(Operator::ShiftLeft) && result != 0 {
                if (0..=twos.into()).contains(&known) {
                    partner(column, Value::bitwise(Operator::ShiftRight, result, known));
                }
                let places = twos.checked_sub(known.trailing_zeros());
                if let Some(places) = places.filter(|&places| result >> places == known) {
                    partner(column, Value::whole(places.into()));
                }
            }
        }
    }
}
