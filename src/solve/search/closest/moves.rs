//! What the rules let the search for a closest value do.

use super::step::{self, Interval, Intervals, OperandPlace};
use crate::{
    lang::{
        diagnostic::listed,
        operator::Operator,
        rules::{Order, RuleSet, Usage, ValueLimit, fits_without_brackets},
        syntax::Item,
    },
    solve::search::{constraints::Constraints, error::SearchError},
};

const NEGATE: Item = Item::Operator(Operator::Negate);

/// Where a binary operator has a minus sign that no table holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Minus {
    Nowhere,
    /// `a^-b`
    OnRight,
    /// `-(a-b)`, for pieces that cannot swap places.
    OnResult,
}

/// One way to combine two values.
#[derive(Clone, Copy, Debug)]
pub(super) struct Combination {
    pub operator: Operator,
    minus: Minus,
    /// Whether the order of its operands makes no difference.
    pub commutes: bool,
}

#[derive(Debug)]
pub(super) struct Moves<'a> {
    pub rules: &'a RuleSet,
    pub unary: Vec<Operator>,
    pub binary: Vec<Combination>,
    /// Whether only sizes are kept, since any value can be negated where it is needed.
    pub ignores_signs: bool,
    /// One way to make a value can stand in for any other that is in the same state.
    pub constraints: Constraints,
    /// By operator and side, a bit for each operator whose result may stand there.
    nestings: [[u32; 2]; Operator::COUNT],
}

impl<'a> Moves<'a> {
    pub fn new(rules: &'a RuleSet) -> Result<Self, SearchError> {
        use Operator::{Add, And, Multiply, Negate, Or, Power, Subtract, Xor};
        let constraints = Constraints::new(rules)?;
        let ignores_signs = constraints.is_empty()
            && !rules.limits.whole_steps
            && [Add, Subtract, Negate].into_iter().all(|operator| rules.allows(operator));
        let mut binary = Vec::new();
        for operator in rules.operators().filter(|operator| operator.arity() == 2) {
            let commutes = rules.brackets && matches!(operator, Add | Multiply | And | Or | Xor);
            let extra = match operator {
                Power => Some(Minus::OnRight),
                Subtract if rules.order == Order::Kept => Some(Minus::OnResult),
                _ => None,
            };
            let minuses = [Minus::Nowhere].into_iter().chain(extra.filter(|_| ignores_signs));
            binary.extend(minuses.map(|minus| Combination { operator, minus, commutes }));
        }
        let is_needed =
            |operator: &Operator| operator.arity() == 1 && !(ignores_signs && *operator == Negate);
        let unary = rules.operators().filter(is_needed).collect();
        Ok(Self { rules, unary, binary, ignores_signs, constraints, nestings: nestings(rules) })
    }

    /// Whether working backward from the target reaches every expression.
    pub fn undoes_everything(&self) -> bool {
        let any = Interval::between(1.0, 2.0);
        let undoes = |operator: Operator| match operator.arity() {
            1 => step::undo_unary(operator, any).is_some(),
            _ => step::undo(operator, OperandPlace::Left, 2.0, any).is_some(),
        };
        self.rules.operators().all(undoes)
            && (self.ignores_signs || !self.rules.allows(Operator::Power))
    }

    /// What a finished search may still have missed, as the bounds that it kept to, in words.
    pub fn bounds(&self, max_pieces: usize, unary_depth: usize) -> Vec<String> {
        use Operator::{
            Add, Divide, DoubleFactorial, Factorial, Lg, Ln, Log, Multiply, Negate, Power, Root,
            Sqrt, Subtract,
        };
        let rules = self.rules;
        let product: f64 = rules.stock.pieces().iter().map(|&piece| piece.max(2) as f64).product();
        let others: Vec<Operator> = rules
            .operators()
            .filter(|one| !matches!(one, Add | Subtract | Multiply | Divide | Negate))
            .collect();
        let is_rounded = !others.is_empty() || product >= step::LARGEST_WHOLE;
        let takes_negatives = |one: &&Operator| {
            !matches!(one, Power | Sqrt | Log | Ln | Lg | Factorial | DoubleFactorial)
        };
        let unsigned: Vec<&str> =
            others.iter().filter(takes_negatives).map(|one| one.row().name).collect();
        let bounds = [
            is_rounded
                .then(|| "steps that 15 digits tell apart, from 10^-300 to 10^300".to_owned()),
            self.unary
                .iter()
                .any(|&one| self.may_nest(one, OperandPlace::Left, Some(one)) || one != Negate)
                .then(|| format!("at most {unary_depth} unary operators in a row")),
            (self.ignores_signs && !unsigned.is_empty())
                .then(|| format!("no negative operand of {}", listed(&unsigned, "or"))),
            (!self.ignores_signs && (rules.allows(Power) || rules.allows(Root)))
                .then(|| "no root of a negative".to_owned()),
            (rules.usage == Usage::Any)
                .then(|| format!("at most {}", rules.stock.counted(max_pieces))),
        ];
        bounds.into_iter().flatten().collect()
    }

    /// Whether it is any use to make the result of `inner` the operand on `side` of `outer`.
    /// `None` is a written number.
    #[inline]
    pub fn may_nest(&self, outer: Operator, side: OperandPlace, inner: Option<Operator>) -> bool {
        inner.is_none_or(|inner| {
            self.nestings[outer.index()][side as usize] >> inner.index() & 1 == 1
        })
    }

    /// `b` is unused by an operator of one operand.
    #[inline]
    pub fn apply(&self, operator: Operator, a: f64, b: f64) -> Option<f64> {
        let limits = &self.rules.limits;
        if !limits.on_operand(operator).is_none_or(|limit| admits(limit, a)) {
            return None;
        }
        let is_one =
            operator == Operator::Power && [a, b] == [0.0; 2] && self.rules.zero_to_the_zero;
        let value = if is_one { 1.0 } else { step::apply(operator, a, b)? };
        limits.on_result(operator).all(|limit| admits(limit, value)).then_some(value)
    }

    #[inline]
    pub fn combine(&self, combination: Combination, left: f64, right: f64) -> Option<f64> {
        match combination.minus {
            Minus::Nowhere => self.apply(combination.operator, left, right),
            Minus::OnRight => self.apply(combination.operator, left, -right),
            Minus::OnResult => {
                self.apply(combination.operator, left, right).map(|value| 0.0 - value)
            }
        }
    }

    /// The part of `interval` that tables can hold.
    #[inline]
    pub fn held(&self, interval: Interval) -> Option<Interval> {
        if self.ignores_signs { interval.non_negative() } else { Some(interval) }
    }
}

impl Combination {
    /// The values on the side `unknown` that give a result in `wanted`.
    #[inline]
    pub fn undo(self, unknown: OperandPlace, known: f64, wanted: Interval) -> Option<Intervals> {
        let negated = |interval: Interval| Interval { low: -interval.high, high: -interval.low };
        match (self.minus, unknown) {
            (Minus::Nowhere, _) => step::undo(self.operator, unknown, known, wanted),
            (Minus::OnResult, _) => step::undo(self.operator, unknown, known, negated(wanted)),
            (Minus::OnRight, OperandPlace::Left) => {
                step::undo(self.operator, unknown, -known, wanted)
            }
            (Minus::OnRight, OperandPlace::Right) => {
                let mut exponents = step::undo(self.operator, unknown, known, wanted)?;
                exponents.iter_mut().for_each(|interval| *interval = negated(*interval));
                Some(exponents)
            }
        }
    }

    /// Its characters in compact RPN.
    pub fn length(self) -> u8 {
        1 + u8::from(self.minus != Minus::Nowhere)
    }

    /// Appends what follows its two operands in postfix order.
    pub fn write(self, items: &mut Vec<Item>) {
        items.extend((self.minus == Minus::OnRight).then_some(NEGATE));
        items.push(Item::Operator(self.operator));
        items.extend((self.minus == Minus::OnResult).then_some(NEGATE));
    }
}

fn nestings(rules: &RuleSet) -> [[u32; 2]; Operator::COUNT] {
    use Operator::Negate;
    let mut nestings = [[0; 2]; Operator::COUNT];
    for (outer, inner) in
        rules.operators().flat_map(|outer| rules.operators().map(move |inner| (outer, inner)))
    {
        for (position, allowed) in nestings[outer.index()][..outer.arity()].iter_mut().enumerate() {
            let is_idle = [outer, inner] == [Negate; 2] && !rules.uses.contains_key(&Negate);
            let is_flat = || {
                fits_without_brackets(outer, position, inner) && (inner != Negate || position == 0)
            };
            let is_allowed = (rules.brackets || is_flat()) && rules.limits.may_follow(outer, false);
            *allowed |= u32::from(is_allowed && !is_idle) << inner.index();
        }
    }
    nestings
}

#[inline]
fn admits(limit: ValueLimit, value: f64) -> bool {
    match limit {
        ValueLimit::Factorial(most) => value <= most as f64,
        ValueLimit::Power(most) => value.abs() <= most as f64,
        ValueLimit::WholeSteps => value >= 1.0 && value.fract() == 0.0,
    }
}
