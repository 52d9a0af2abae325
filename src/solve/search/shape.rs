//! Which answers count as the same.

use super::value::{Operation, Value};
use crate::lang::{operator::Operator, rules::RuleSet, syntax::Item};

/// Which differences between two answers are ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ignored {
    /// How they arrange sums, products and signs, as in `4-(4-44)` and `44+4-4`.
    #[cfg_attr(not(feature = "session"), expect(dead_code))]
    Arrangement,
    /// That, and each choice that changes nothing: to multiply or divide by 1, to add or subtract
    /// 0, or the sign of a number that is squared.
    IdleChoices,
}

/// Equal for two expressions that differ only in what is [`Ignored`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Shape(Signed);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Tree {
    Number(String),
    /// Sorted terms, each with whether it is subtracted.
    Sum(Vec<Part>),
    /// Sorted factors, each with whether it divides.
    Product(Vec<Part>),
    /// Operands in order, each with whether it is negated.
    Call(Operator, Vec<Signed>),
}

/// A tree, and whether it is negated.
type Signed = (Tree, bool);

/// A term or a factor, and whether it is subtracted or divides: `None` where that changes nothing.
type Part = (Tree, Option<bool>);

/// A finished operand.
struct Operand {
    tree: Tree,
    is_negated: bool,
    /// With its sign. `None` if the search cannot hold it, or if idle choices are not looked for.
    value: Option<Value>,
}

impl Shape {
    /// The shape of a postfix expression, without its sign.
    #[cfg_attr(not(feature = "session"), expect(dead_code))]
    pub fn of<'a>(items: impl IntoIterator<Item = &'a Item>) -> Option<Self> {
        read(items, Ignored::IdleChoices).map(|whole| Self((whole.tree, false)))
    }

    /// The same, but rules without brackets tell `1+2-3` from `-1-2+3`, as their puzzles do.
    pub(super) fn under<'a>(
        rules: &RuleSet,
        ignored: Ignored,
        items: impl IntoIterator<Item = &'a Item>,
    ) -> Option<Self> {
        read(items, ignored).map(|whole| Self((whole.tree, whole.is_negated && !rules.brackets)))
    }
}

fn read<'a>(items: impl IntoIterator<Item = &'a Item>, ignored: Ignored) -> Option<Operand> {
    let finds_idle_choices = ignored == Ignored::IdleChoices;
    let mut stack: Vec<Operand> = Vec::new();
    for item in items {
        let ((tree, is_negated), value) = match item {
            Item::Literal(literal) => {
                let value = Value::of_literal(literal).ok().filter(|_| finds_idle_choices);
                ((Tree::Number(literal.to_string()), false), value)
            }
            Item::Operator(operator) => {
                let operands = stack.split_off(stack.len().checked_sub(operator.arity())?);
                let values = operands.first()?.value.zip(operands.last()?.value);
                let value = values.and_then(|(a, b)| Operation::of(*operator).apply(a, b).ok());
                (combine(*operator, operands, ignored)?, value)
            }
        };
        stack.push(Operand { tree, is_negated, value });
    }
    stack.pop()
}

fn combine(operator: Operator, mut operands: Vec<Operand>, ignored: Ignored) -> Option<Signed> {
    let is_inverse = [false, matches!(operator, Operator::Subtract | Operator::Divide)];
    let is_even = |operand: &Operand| operand.whole().is_some_and(|whole| whole % 2 == 0);
    Some(match operator {
        Operator::Negate => operands.pop().map(|operand| (operand.tree, !operand.is_negated))?,
        Operator::Add | Operator::Subtract => {
            let terms =
                operands.into_iter().zip(is_inverse).flat_map(|(one, flips)| one.terms(flips));
            let terms = flipped(terms.collect(), false);
            let negated = flipped(terms.clone(), true);
            if negated < terms { (Tree::Sum(negated), true) } else { (Tree::Sum(terms), false) }
        }
        Operator::Multiply | Operator::Divide => {
            let is_negated = operands.iter().filter(|one| one.is_negated).count() == 1;
            let factors =
                operands.into_iter().zip(is_inverse).flat_map(|(one, flips)| one.factors(flips));
            (Tree::Product(flipped(factors.collect(), false)), is_negated)
        }
        Operator::And | Operator::Or | Operator::Xor => {
            let parts = operands.into_iter().flat_map(|operand| match operand.signed() {
                (Tree::Call(inner, parts), false) if inner == operator => parts,
                other => vec![other],
            });
            let mut parts: Vec<Signed> = parts.collect();
            parts.sort_unstable();
            (Tree::Call(operator, parts), false)
        }
        _ => {
            // The sign of a base is lost in an even power, and moves outside an odd one.
            let is_square = operator == Operator::Square && ignored == Ignored::IdleChoices;
            let is_whole_power = operator == Operator::Power && operands[1].whole().is_some();
            let is_odd = is_whole_power && !is_even(&operands[1]);
            let was_negated =
                (is_square || is_whole_power) && std::mem::take(&mut operands[0].is_negated);
            let operands = operands.into_iter().map(Operand::signed).collect();
            (Tree::Call(operator, operands), was_negated && is_odd)
        }
    })
}

impl Operand {
    fn whole(&self) -> Option<i64> {
        self.value?.as_whole()
    }

    fn signed(self) -> Signed {
        let is_negated = self.is_negated && self.whole() != Some(0);
        (self.tree, is_negated)
    }

    fn terms(self, is_subtracted: bool) -> Vec<Part> {
        let (flips, is_zero) = (self.is_negated != is_subtracted, self.whole() == Some(0));
        match self.tree {
            Tree::Sum(terms) => flipped(terms, flips),
            tree => vec![(tree, (!is_zero).then_some(flips))],
        }
    }

    fn factors(self, divides: bool) -> Vec<Part> {
        let is_one = matches!(self.whole(), Some(1 | -1));
        match self.tree {
            Tree::Product(factors) => flipped(factors, divides),
            tree => vec![(tree, (!is_one).then_some(divides))],
        }
    }
}

/// Sorts `parts`, after turning over each flag if `flips`.
fn flipped(mut parts: Vec<Part>, flips: bool) -> Vec<Part> {
    parts.iter_mut().filter_map(|(_, flag)| flag.as_mut()).for_each(|flag| *flag ^= flips);
    parts.sort_unstable();
    parts
}
