//! What the rules and the bounds let the search do, and at what price.

use super::{
    bag::{Pieces, Split},
    entry::{Chain, Top, ValueEntry},
    omissions::Omissions,
    price::{Price, Ranking},
    scope::{Scope, can_move_minus},
    step::{ExponentForm, FusedStep, PackedStep},
};
use crate::{
    lang::{
        operator::Operator,
        rules::{Form, RuleSet, ValueLimit},
    },
    solve::search::{
        constraints::Constraints,
        error::SearchError,
        tuning::MAX_FUSED_ROOTS,
        value::{Arithmetic, Binary, Made, Miss, Operation, Power, Unary, Value},
    },
};

// `Moves::allowed` has one bit for each operator.
const _: () = assert!(Operator::COUNT <= u32::BITS as usize);
// Only a rule file's own operators can overfill a chain, which `check_capacity` refuses.
const _: () = assert!(Operator::UNARY_COUNT <= Chain::MAX_OPERATORS);

/// Fails for rules that the engine's packed entries cannot follow.
pub(in crate::solve::search) fn check_capacity(rules: &RuleSet) -> Result<(), SearchError> {
    let max = Chain::MAX_OPERATORS;
    if rules.operators().filter(|operator| operator.arity() == 1).count() > max {
        return Err(SearchError::TooManyUnaryOperators { max });
    }
    Constraints::new(rules).map(drop)
}

#[derive(Debug)]
pub(super) struct Moves {
    /// The rules, without what the scope leaves out.
    pub rules: RuleSet,
    pub scope: Scope,
    pub pieces: Pieces,
    pub constraints: Constraints,
    pub unary: Vec<(Operator, Unary)>,
    pub binary: Vec<(Operator, Binary)>,
    pub exponent_forms: Vec<ExponentForm>,
    /// The most square roots to take of a power's base beyond those that tables hold.
    pub max_roots: u8,
    /// The least that any operator adds to a price.
    pub cheapest_operator: Price,
    /// Whether a positive value is never best made as the negation of a negative one, since
    /// `-(a-b)` is `b-a`.
    pub can_swap_operands: bool,
    /// Whether full tables leave out the negatives that are only a minus in front of an entry.
    /// Such a minus does as well further out, unless it is on an exponent.
    pub implies_negations: bool,
    /// Whether a search backward can undo every operator.
    pub is_invertible: bool,
    /// Whether a number of several digits can be a fraction, or zero.
    has_points_or_zeros: bool,
    /// One bit for each operator that is allowed.
    allowed: u32,
    /// One bit for each operator whose result the rules limit.
    limited: u32,
    /// By the operator's index.
    prices: [Price; Operator::COUNT],
}

impl Moves {
    /// The rules have passed [`check_capacity`].
    pub fn new(rules: &RuleSet, scope: Scope) -> Self {
        use Operator::{Negate, Power, Root, Sqrt};
        let rules = scope.tier.narrow(rules);
        let constraints = Constraints::new(&rules).unwrap_or_default();
        let (mut unary, mut binary, mut is_invertible) = (Vec::new(), Vec::new(), true);
        let mut prices = [Price::ZERO; Operator::COUNT];
        for operator in rules.operators() {
            prices[operator.index()] = scope.ranking.of_operator(operator);
            let operation = Operation::of(operator);
            is_invertible &= operation.is_invertible();
            match operation {
                Operation::Unary(operation) => unary.push((operator, operation)),
                Operation::Binary(operation) => binary.push((operator, operation)),
            }
        }
        // A fused operator's result is in no table, so no rule may need to see it.
        let can_fuse = |operator| {
            rules.allows(operator) && constraints.leaves_free(operator) && !rules.limits.whole_steps
        };
        let can_move_minus = can_move_minus(&rules) && !scope.spells_minuses;
        let implies_negations = can_move_minus && scope.bounds.has_negatives;
        let fuses_minus = can_fuse(Negate) && (implies_negations || !scope.bounds.has_negatives);
        let signs: &[bool] = if fuses_minus { &[false, true] } else { &[false] };
        let forms = |operator| signs.iter().map(move |&negates| ExponentForm { operator, negates });
        let powers = [Power, Root].into_iter().filter(|&operator| rules.allows(operator));
        let bit = |operator: Operator| 1u32 << operator.index();
        let is_limited = |&operator: &Operator| rules.limits.on_result(operator).next().is_some();
        Self {
            pieces: Pieces::new(&rules, scope.in_order),
            exponent_forms: powers.flat_map(forms).collect(),
            max_roots: if can_fuse(Sqrt) { MAX_FUSED_ROOTS } else { 0 },
            cheapest_operator: scope.ranking.cheapest_operator(),
            can_swap_operands: can_move_minus && !scope.in_order,
            allowed: rules.operators().map(bit).sum(),
            limited: rules
                .operators()
                .chain([Operator::Add])
                .filter(is_limited)
                .map(bit)
                .fold(0, |all, one| all | one),
            has_points_or_zeros: (Form::ALL.into_iter())
                .any(|form| form != Form::Joining && rules.allows(form)),
            implies_negations,
            is_invertible,
            unary,
            binary,
            prices,
            constraints,
            rules,
            scope,
        }
    }

    #[inline]
    pub fn allows(&self, operator: Operator) -> bool {
        self.allowed >> operator.index() & 1 == 1
    }

    #[inline]
    pub fn ranking(&self) -> Ranking {
        self.scope.ranking
    }

    #[inline]
    pub fn price_of(&self, operator: Operator) -> Price {
        self.prices[operator.index()]
    }

    pub fn unpack(&self, step: PackedStep) -> Option<FusedStep> {
        let mut operators = self.binary.iter().map(|&(operator, _)| operator);
        operators.find(|one| one.index() == step.operator_index()).map(|one| step.unpack(one))
    }

    /// Whether the operator of `step` is allowed, with the bags of `split` on those sides.
    #[inline]
    pub fn permits(&self, split: Split, step: FusedStep) -> bool {
        self.allows(step.operator) && split.small_first.is_none_or(|only| only == step.small_first)
    }

    /// The steps that do `way`, with `x` from the large bag of `split` and `y` from the small.
    pub fn steps(&self, split: Split, way: Arithmetic) -> impl Iterator<Item = FusedStep> {
        let (operator, orders): (_, &[bool]) = match way {
            Arithmetic::Sum => (Operator::Add, &[false, true]),
            Arithmetic::XMinusY => (Operator::Subtract, &[false]),
            Arithmetic::YMinusX => (Operator::Subtract, &[true]),
            Arithmetic::Product => (Operator::Multiply, &[false, true]),
            Arithmetic::XOverY => (Operator::Divide, &[false]),
            Arithmetic::YOverX => (Operator::Divide, &[true]),
        };
        let steps = orders.iter().map(move |&small_first| FusedStep::plain(operator, small_first));
        steps.filter(move |&step| self.permits(split, step))
    }

    /// Whether a search backward can undo every unary operator.
    pub fn can_undo_unary(&self) -> bool {
        self.unary.iter().all(|(_, operation)| operation.is_invertible())
    }

    /// Whether most results of some operator are never worked out, as with irrational powers.
    pub fn has_inexact_operators(&self) -> bool {
        !self.exponent_forms.is_empty() || self.allows(Operator::Log)
    }

    /// Whether a table that [implies negations](Self::implies_negations) can do without `entry`.
    pub fn is_implied(&self, entry: &ValueEntry) -> bool {
        // On a bare number, the minus takes the place of a comma.
        let saves_comma = |earlier| ValueEntry { chain: earlier, ..*entry }.is_bare();
        self.implies_negations
            && entry.value.is_negative()
            && entry.chain.split_last().is_some_and(|(earlier, last)| {
                self.unary[last].0 == Operator::Negate && !saves_comma(earlier)
            })
    }

    /// The negation of `entry`, if a table would leave it implied.
    pub fn implied_by(&self, entry: &ValueEntry) -> Option<ValueEntry> {
        let place = self.unary.iter().position(|&(one, _)| one == Operator::Negate)?;
        let (value, chain) = (-entry.value, entry.chain.then(place)?);
        let price = entry.price + self.price_of(Operator::Negate) + self.ranking().of_step(value);
        Some(ValueEntry { value, price, chain, ..*entry }).filter(|one| self.is_implied(one))
    }

    pub fn factor(&self, value: Value) -> Option<Power> {
        Power::of(value, &self.scope.bounds.sizes)
    }

    /// Checks a result of `operator` against the rules.
    #[inline]
    pub fn check_result(&self, operator: Operator, value: Value) -> Made {
        let is_limited = self.limited >> operator.index() & 1 == 1;
        if is_limited { self.check_limits(operator, value) } else { Ok(value) }
    }

    fn check_limits(&self, operator: Operator, value: Value) -> Made {
        self.rules.limits.on_result(operator).try_fold(value, check_limit)
    }

    #[inline]
    pub fn check_bounds(&self, value: Value) -> Made {
        if self.scope.bounds.hold(value) { Ok(value) } else { Err(Miss::OutOfBounds) }
    }

    /// Checks a value that a part would have to make, by whatever operator or as a written number.
    #[inline]
    pub fn check_goal(&self, value: Value) -> Made {
        // Even where steps must be positive and whole, written numbers need not be.
        match self.check_result(Operator::Add, value) {
            Err(miss) if !self.has_points_or_zeros || value.is_negative() => Err(miss),
            _ => self.check_bounds(value),
        }
    }

    /// Applies the unary operator at `place`, under the rules.
    #[inline]
    pub fn apply_unary(&self, place: usize, operand: Value) -> Made {
        let (operator, operation) = &self.unary[place];
        if let Some(limit) = self.rules.limits.on_operand(*operator) {
            check_limit(operand, limit)?;
        }
        self.check_result(*operator, operation.apply(operand, &self.scope.bounds.sizes)?)
    }

    pub fn apply_binary(&self, operation: &Binary, left: Value, right: Value) -> Made {
        let is_zero_to_the_zero =
            matches!(operation, Binary::Power) && [left, right] == [Value::ZERO; 2];
        if is_zero_to_the_zero && self.rules.zero_to_the_zero {
            return Ok(Value::ONE);
        }
        operation.apply(left, right)
    }

    /// `entry` under the unary operator at `place`, which gives `value`.
    #[inline]
    pub fn extend(&self, entry: &ValueEntry, place: usize, value: Value) -> Made<ValueEntry> {
        let operator = self.unary[place].0;
        if !self.rules.limits.may_follow(operator, entry.is_literal()) {
            return Err(Miss::Undefined);
        }
        Ok(ValueEntry {
            value,
            price: entry.price + self.price_of(operator) + self.ranking().of_step(value),
            state: self.constraints.after(operator, &[entry.state]).ok_or(Miss::Undefined)?,
            core: entry.core,
            chain: entry.chain.then(place).ok_or(Miss::OutOfBounds)?,
        })
    }

    /// Gives `add` what each unary operator makes of `entry`, if `check` passes it. `check` is told
    /// the least that the result can cost.
    #[inline]
    pub fn follow(
        &self,
        entry: &ValueEntry,
        omissions: &Omissions,
        check: impl Fn(Value, Price) -> Made,
        mut add: impl FnMut(ValueEntry),
    ) {
        for (place, &(operator, _)) in self.unary.iter().enumerate() {
            if !self.rules.limits.may_follow(operator, entry.is_literal()) {
                continue;
            }
            let Some(state) = self.constraints.after(operator, &[entry.state]) else { continue };
            let least = entry.price + self.price_of(operator);
            let made = self.apply_unary(place, entry.value).and_then(|value| {
                let is_idle = (value, state) == (entry.value, entry.state);
                if is_idle { Err(Miss::Undefined) } else { check(value, least) }
            });
            let next = made.and_then(|value| self.extend(entry, place, value));
            omissions.ok_or_record(next, least).map(&mut add);
        }
    }

    /// The price of making `value` from `left` and `right`.
    #[inline]
    pub fn price(
        &self,
        step: FusedStep,
        left: &ValueEntry,
        right: &ValueEntry,
        value: Value,
    ) -> Price {
        let has_fused_left =
            if step.operator == Operator::Power { step.roots > 0 } else { step.negates };
        let commas = u32::from(left.is_bare() && !has_fused_left);
        // `a-(b-c)` and `a/(b*c)` read worse than `a-b+c` and `a/b/c`.
        let bracket_points = match (Top::of(step.operator.index()), left.top(), right.top()) {
            (Top::Sum, _, Top::Sum) | (Top::Product, _, Top::Product) => 4,
            (Top::Sum, ..) => 0,
            (Top::Product, left, right) => {
                u32::from(left == Top::Sum) + u32::from(right == Top::Sum)
            }
            (_, left, right) => {
                1 + u32::from(left != Top::Single) + u32::from(right != Top::Single)
            }
        };
        let (roots, minuses) = (u32::from(step.roots), u32::from(step.negates));
        let mut price = left.price + right.price + self.price_of(step.operator);
        if roots + minuses > 0 {
            price = price
                + self.price_of(Operator::Sqrt) * roots
                + self.price_of(Operator::Negate) * minuses;
        }
        price
            + Price::CHARACTER * commas
            + self.ranking().of_awkwardness(bracket_points + 3 * (roots + minuses))
            + self.ranking().of_step(value)
    }
}

/// The search's side of [`ValueLimit::admits`].
#[inline]
fn check_limit(value: Value, limit: ValueLimit) -> Made {
    let is_larger_than = |most: u64| match value.as_fraction() {
        Some((top, bottom)) => top.unsigned_abs().div_ceil(bottom) > most,
        None => value.approx().abs() > most as f64,
    };
    let is_broken = match limit {
        ValueLimit::Factorial(most) | ValueLimit::Power(most) => is_larger_than(most),
        ValueLimit::WholeSteps if value.has_factorial() => return Err(Miss::OutOfBounds),
        ValueLimit::WholeSteps => value.as_whole().is_none_or(|whole| whole < 1),
    };
    if is_broken { Err(Miss::Undefined) } else { Ok(value) }
}
