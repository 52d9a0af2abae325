//! The rules that depend on how a value was made: counts of operators, no brackets, and the need
//! for an operator.
//!
//! Under these, the cheapest way to make a value may be of no use where a dearer one is. So every
//! entry of a table carries a [`State`], and the table keeps the best entry for each value in each state.

use crate::{
    lang::{
        operator::Operator,
        rules::{RuleSet, Uses, fits_without_brackets, works_something_out},
    },
    solve::search::error::SearchError,
};

/// All that the constraints need to know about an expression. A number alone has the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct State(pub u32);

/// The bits of a state that say which row of [`Constraints::fits`] its last operator has.
const CLASS: u32 = (1 << 6) - 1;
const HAS_MINUS: u32 = 1 << 6;
const HAS_OPERATOR: u32 = 1 << 7;
/// The counts of operators take the bits from here up.
const FIRST_COUNT_BIT: u32 = 8;

const _: () = assert!(Operator::COUNT <= CLASS as usize);

/// More uses of one operator than any expression that the search makes can have.
const UNREACHABLE_COUNT: u32 = 2047;

/// The bits of a state that count one operator.
#[derive(Debug)]
struct Counter {
    operator: Operator,
    uses: Uses,
    /// Counting stops here, since more makes no difference or is not allowed.
    cap: u32,
    shift: u32,
}

impl Counter {
    fn bits(&self) -> u32 {
        u32::BITS - self.cap.leading_zeros()
    }

    fn read(&self, state: State) -> u32 {
        state.0 >> self.shift & ((1 << self.bits()) - 1)
    }
}

/// For the left operand and for the right, one bit for each operator that takes an expression
/// there without brackets.
type Fit = [u32; 2];

#[derive(Debug, Default)]
pub(super) struct Constraints {
    counters: Vec<Counter>,
    /// Each different fit, first that of a number. Empty where brackets are allowed.
    fits: Vec<Fit>,
    /// By the index of an expression's last operator, its place in `fits`.
    classes: [u8; Operator::COUNT],
    needs_operator: bool,
}

impl Constraints {
    pub fn new(rules: &RuleSet) -> Result<Self, SearchError> {
        let mut constraints = Self { needs_operator: rules.needs_operator, ..Self::default() };
        let mut shift = FIRST_COUNT_BIT;
        for (&operator, &uses) in &rules.uses {
            let cap = if uses.most < UNREACHABLE_COUNT { uses.most } else { uses.least };
            let counter = Counter { operator, uses, cap: cap.min(UNREACHABLE_COUNT), shift };
            shift += counter.bits().max(1);
            if shift > u32::BITS {
                return Err(SearchError::TooManyCounts);
            }
            constraints.counters.push(counter);
        }
        if !rules.brackets {
            constraints.classify(rules);
        }
        Ok(constraints)
    }

    /// Gives operators that fit in the same places one class, so that tables keep fewer entries.
    fn classify(&mut self, rules: &RuleSet) {
        let fit = |inner: Option<Operator>| {
            [0, 1].map(|position| {
                let takes = |outer: &Operator| {
                    position < outer.arity()
                        && inner.is_none_or(|inner| fits_without_brackets(*outer, position, inner))
                };
                rules.operators().filter(takes).fold(0, |bits, outer| bits | 1 << outer.index())
            })
        };
        self.fits.push(fit(None));
        for operator in rules.operators() {
            let fit = fit(Some(operator));
            let class = self.fits.iter().position(|&known| known == fit).unwrap_or_else(|| {
                self.fits.push(fit);
                self.fits.len() - 1
            });
            self.classes[operator.index()] = class as u8;
        }
    }

    /// Whether every expression has the default state.
    #[inline]
    pub fn is_empty(&self) -> bool {
        !self.needs_operator && !self.restricts_parts()
    }

    /// Whether some parts cannot be put together.
    #[inline]
    pub fn restricts_parts(&self) -> bool {
        !self.counters.is_empty() || !self.fits.is_empty()
    }

    /// Whether `operator` may be used any number of times, anywhere.
    pub fn leaves_free(&self, operator: Operator) -> bool {
        self.fits.is_empty() && self.counters.iter().all(|counter| counter.operator != operator)
    }

    /// How many uses of `operator` an answer needs, if only to have them: 1 = 1! has an operator.
    pub fn required_uses(&self, operator: Operator) -> u32 {
        let counter = self.counters.iter().find(|counter| counter.operator == operator);
        let least = counter.map_or(0, |counter| counter.uses.least);
        least.max((self.needs_operator && works_something_out(operator)).into())
    }

    /// The state of `operator` applied to operands in these states; `None` if that breaks a rule.
    #[inline]
    pub fn after(&self, operator: Operator, operands: &[State]) -> Option<State> {
        if self.is_empty() { Some(State::default()) } else { self.combine(operator, operands) }
    }

    fn combine(&self, operator: Operator, operands: &[State]) -> Option<State> {
        let mut bits =
            operands.iter().fold(0, |bits, one| bits | one.0) & (HAS_MINUS | HAS_OPERATOR);
        if self.needs_operator && works_something_out(operator) {
            bits |= HAS_OPERATOR;
        }
        if !self.fits.is_empty() {
            for (position, operand) in operands.iter().enumerate() {
                let fit = self.fits[(operand.0 & CLASS) as usize][position];
                let has_inner_minus = position > 0 && operand.0 & HAS_MINUS != 0;
                if fit >> operator.index() & 1 == 0 || has_inner_minus {
                    return None;
                }
            }
            bits |= u32::from(self.classes[operator.index()]);
            bits |= if operator == Operator::Negate { HAS_MINUS } else { 0 };
        }
        for counter in &self.counters {
            let below: u32 = operands.iter().map(|&operand| counter.read(operand)).sum();
            let count = below + u32::from(counter.operator == operator);
            if count > counter.uses.most {
                return None;
            }
            bits |= count.min(counter.cap) << counter.shift;
        }
        Some(State(bits))
    }

    /// Whether an expression in this state may be a whole answer.
    pub fn accepts(&self, state: State) -> bool {
        (!self.needs_operator || state.0 & HAS_OPERATOR != 0)
            && self.counters.iter().all(|counter| counter.read(state) >= counter.uses.least)
    }
}
