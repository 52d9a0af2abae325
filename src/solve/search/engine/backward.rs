//! From a goal and one operand, to the value that the other operand must have.

use super::{
    bag::Split,
    goals::{Goal, Goals},
    moves::Moves,
    omissions::Omissions,
    pairing::is_negative_power,
    pool::Pool,
    price::Price,
    step::FusedStep,
    table::ValueTable,
    work::Work,
};
use crate::{
    lang::operator::Operator,
    solve::search::{
        error::Halt,
        value::{ARITHMETIC, Arithmetic, Binary, Made, Ratio, Value},
    },
};

/// Undoes the operators of one split, knowing the operand from its small bag.
pub(super) struct Undoing<'a> {
    pub moves: &'a Moves,
    pub split: Split,
    pub small: &'a ValueTable,
}

impl Undoing<'_> {
    /// How many entries of the small table leave the large bag enough of a goal's allowance.
    fn affordable(&self, goal: &Goal) -> usize {
        let least = Price::of_length(self.split.large.size()) + self.moves.cheapest_operator;
        self.small.within(goal.allowance.less(least))
    }

    /// How many pairs of a goal and an entry [`Self::derive_goals`] would try.
    pub fn pairs(&self, goals: &Goals) -> usize {
        goals.all.iter().map(|goal| self.affordable(goal)).fold(0, usize::saturating_add)
    }

    /// Offers to `pool` what the large bag must make, beside one of the first `max_columns` entries
    /// of the small table, for any of `goals` to follow.
    pub fn derive_goals(
        &self,
        goals: &Goals,
        max_columns: usize,
        pool: &Pool<Goal>,
        omissions: &Omissions,
        work: &Work<'_>,
    ) -> Result<(), Halt> {
        let Self { moves, split, small } = *self;
        let is_allowed = ARITHMETIC.map(|way| moves.steps(split, way.inverse()).next().is_some());
        let shortest = Price::of_length(split.large.size());
        let make = |row: usize, batch: &mut Vec<Goal>| {
            let goal = goals.all[row];
            let affordable = self.affordable(&goal);
            if affordable > max_columns {
                omissions.record(shortest);
            }
            let mut add = |column: usize, made: Made| {
                let checked = made.and_then(|value| moves.check_goal(value));
                let spent = small.entries[column].price + moves.cheapest_operator;
                let derived =
                    omissions.ok_or_record(checked, shortest).zip(goal.allowance.less(spent));
                if let Some((value, allowance)) = derived {
                    batch.push(Goal { value, allowance });
                }
            };
            let columns = affordable.min(max_columns);
            for (column, known) in small.entries[..columns].iter().enumerate() {
                let operands = Arithmetic::apply_all(goal.value, known.value).into_iter();
                operands
                    .zip(is_allowed)
                    .filter(|one| one.1)
                    .for_each(|(made, _)| add(column, made));
            }
            self.powers(goal.value, columns, |_, column, value| add(column, Ok(value)));
            self.whole_operations(goal.value, columns, add);
        };
        let width = 4 * small.len().min(max_columns);
        work.gather(goals.len(), width, make, |batch| pool.offer(batch))
    }

    /// Tells `partner` each base or exponent that makes `result` with one of the first `columns`
    /// entries, and by what step.
    pub fn powers(
        &self,
        result: Value,
        columns: usize,
        mut partner: impl FnMut(FusedStep, usize, Value),
    ) {
        let Self { moves, split, small } = *self;
        if moves.exponent_forms.is_empty() || columns == 0 {
            return;
        }
        let Some(power) = moves.factor(result) else { return };
        // If the square of the result fits, it is a goal too. Then `√(x^y)` is found through that
        // goal, and there is no need to look for `√x^y`.
        let square = result.squared().and_then(|square| moves.check_bounds(square));
        let has_square = square.and_then(|one| moves.check_result(Operator::Power, one)).is_ok();
        let max_roots = if has_square { 0 } else { moves.max_roots };
        let mut offer =
            |step: FusedStep, column: usize, base: Value, exponent: Ratio, value: Value| {
                if is_negative_power(base, step.roots, exponent) == Some(result.is_negative())
                    && moves.permits(split, step)
                    && moves.check_result(step.operator, result).is_ok()
                {
                    partner(step, column, value);
                }
            };
        // The small table gives the exponent.
        let signs = 1 + usize::from(moves.scope.bounds.has_negatives);
        for exponent in small.exponents(moves).iter().take_while(|one| one.place < columns) {
            for (roots, base) in power.bases_for(exponent.ratio, max_roots.min(exponent.max_roots))
            {
                let step = exponent.form.step(false, roots);
                for base in [base, -base].into_iter().take(signs) {
                    offer(step, exponent.place, base, exponent.ratio, base);
                }
            }
        }
        // The small table gives the base.
        for &(base, column) in small.bases_of(&power).filter(|&&(_, column)| column < columns) {
            for roots in 0..=max_roots {
                let exponent = power.log(&base).and_then(|log| log.times(Value::small(1 << roots)));
                let Some((exponent, ratio)) = exponent.ok().and_then(|e| Some((e, Ratio::of(e)?)))
                else {
                    continue;
                };
                for form in &moves.exponent_forms {
                    let signed = if form.negates { -exponent } else { exponent };
                    if form.negates && signed.is_negative() {
                        continue;
                    }
                    let is_root = form.operator == Operator::Root;
                    if let Ok(operand) = if is_root { signed.reciprocal() } else { Ok(signed) } {
                        let base = small.entries[column].value;
                        offer(form.step(true, roots), column, base, ratio, operand);
                    }
                }
            }
        }
    }

    fn whole_operations(
        &self,
        result: Value,
        columns: usize,
        mut partner: impl FnMut(usize, Made),
    ) {
        let Some(result) = result.as_whole() else { return };
        for (operator, operation) in &self.moves.binary {
            let Binary::Whole(operation) = operation else { continue };
            let steps = FusedStep::both_orders(*operator).into_iter();
            for step in steps.filter(|&step| self.moves.permits(self.split, step)) {
                for &(known, column) in self.small.wholes().iter().take_while(|one| one.1 < columns)
                {
                    if let Some(other) = operation.undo(result, known, step.small_first) {
                        partner(column, Value::whole(other.into()));
                    }
                }
            }
        }
    }
}
