//! Which answers count as the same.
//!
//! An answer is first *arranged*: sums and products are flattened and sorted, and signs move
//! outward. Its *idle* parts, such as a factor of 1, are then taken out and kept beside it, so that
//! it no longer matters where they stood. Where the order of the pieces is a rule, nothing moves.
//!
//! | difference | these are one answer |
//! |---|---|
//! | the order or grouping of a sum or product | `4+4*4` and `4*4+4`; `4-(4-44)` and `44+4-4` |
//! | where a minus sign stands | `(4-5)*(2-3)` and `(5-4)*(3-2)` |
//! | where a 1 multiplies or divides, or a pair such as `4/4` | `3*1+4` and `(3+4)/1` |
//! | where a 0 is added or subtracted, or a pair such as `4-4` | `(5+4-4)*7` and `5*7-4+4` |
//! | the sign of a number that is squared | `(-5)^2` and `5^2` |
//!
//! All others are different, even if they have the same steps by chance, as `2+2` and `2*2` do. An
//! operator that leads back to a value it has had, as in `1!` or `--4`, makes no new answer unless
//! the rules require it. Where any number of digits may be spent, only the fewest are counted.

use super::value::{Operation, Value};
use crate::lang::{
    operator::Operator,
    rules::{Order, RuleSet},
    sort::sort_by,
    syntax::Item,
};

/// A shape is a tree that code recurses over, so a longer answer than this is taken as written.
const MAX_ITEMS: usize = 500;

/// Which differences between two answers are ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ignored {
    Nothing,
    /// How they arrange sums, products and signs, as in `4-(4-44)` and `44+4-4`.
    Arrangement,
    /// That, and each choice that changes nothing: where to multiply or divide by 1, where to add
    /// or subtract 0, or the sign of a number that is squared.
    IdleChoices,
}

/// Equal for two expressions that differ only in what is [`Ignored`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Shape {
    whole: Part,
    /// The factors of 1 and terms of 0 that were taken out, sorted.
    idle: Vec<Tree>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Tree {
    /// A number, or a whole answer in which nothing is merged.
    Written(String, Option<Value>),
    Sum(Vec<Part>),
    Product(Vec<Part>),
    Call(Operator, Vec<Part>),
}

/// A tree, and whether it is turned over: for a factor that it divides, and else that it is negated.
type Part = (Tree, bool);

impl Shape {
    /// The shape of a postfix expression, without its sign.
    pub fn of<'a>(items: impl IntoIterator<Item = &'a Item>) -> Option<Self> {
        let shape = Arranger::new(Order::Any).shape(Ignored::IdleChoices, items)?;
        Some(Self { whole: (shape.whole.0, false), ..shape })
    }

    /// The same, but rules without brackets tell `1+2-3` from `-1-2+3`, as their puzzles do, and
    /// rules of order tell `4+4-4/4` from `4-4/4+4`.
    pub(super) fn under<'a>(
        rules: &RuleSet,
        ignored: Ignored,
        items: impl IntoIterator<Item = &'a Item>,
    ) -> Option<Self> {
        let mut shape = Arranger::new(rules.order).shape(ignored, items)?;
        shape.whole.1 &= !rules.brackets;
        Some(shape)
    }
}

struct Arranger {
    keeps_places: bool,
    idle: Vec<Tree>,
}

impl Arranger {
    fn new(order: Order) -> Self {
        Self { keeps_places: order == Order::Kept, idle: Vec::new() }
    }

    fn shape<'a>(
        mut self,
        ignored: Ignored,
        items: impl IntoIterator<Item = &'a Item>,
    ) -> Option<Shape> {
        let items: Vec<&Item> = items.into_iter().collect();
        let whole = match ignored {
            _ if items.len() > MAX_ITEMS => (as_written(&items), false),
            Ignored::Nothing => (as_written(&items), false),
            Ignored::Arrangement => self.arrange(&items)?,
            Ignored::IdleChoices => self.without_idle_choices(self.arrange(&items)?),
        };
        sort_by(&mut self.idle, Tree::cmp);
        Some(Shape { whole, idle: self.idle })
    }

    fn arrange(&self, items: &[&Item]) -> Option<Part> {
        let mut stack: Vec<Part> = Vec::new();
        for item in items {
            let mut operands = stack.split_off(stack.len().checked_sub(item.arity())?);
            stack.push(match **item {
                Item::Literal(ref literal) => {
                    (Tree::Written(literal.to_string(), Value::of_literal(literal).ok()), false)
                }
                Item::Operator(Operator::Negate) => turned(operands.pop()?, true),
                Item::Operator(operator @ (Operator::Add | Operator::Subtract)) => {
                    operands[1].1 ^= operator == Operator::Subtract;
                    self.sum(self.terms(operands))
                }
                Item::Operator(operator @ (Operator::Multiply | Operator::Divide)) => {
                    let divides = [false, operator == Operator::Divide];
                    let (factors, is_negated) = self.factors(operands.into_iter().zip(divides));
                    (Tree::Product(factors), is_negated)
                }
                Item::Operator(operator) => self.call(operator, operands),
            });
        }
        stack.pop()
    }

    fn sorted(&self, mut parts: Vec<Part>) -> Vec<Part> {
        if !self.keeps_places {
            sort_by(&mut parts, Part::cmp);
        }
        parts
    }

    /// The terms of `operands` added together, with no sum left among them.
    fn terms(&self, operands: Vec<Part>) -> Vec<Part> {
        let mut terms = Vec::with_capacity(operands.len());
        for operand in operands {
            match operand {
                (Tree::Sum(inner), turns) => terms.extend(each_turned(inner, turns)),
                term => terms.push(term),
            }
        }
        self.sorted(terms)
    }

    /// `a-b` and `-(b-a)` get one tree.
    fn sum(&self, terms: Vec<Part>) -> Part {
        let negated = self.sorted(each_turned(terms.clone(), true).collect());
        if negated < terms { (Tree::Sum(negated), true) } else { (Tree::Sum(terms), false) }
    }

    /// The factors of `operands`, each of which comes with whether it divides; and whether their
    /// product is negated.
    fn factors(&self, operands: impl Iterator<Item = (Part, bool)>) -> (Vec<Part>, bool) {
        let (mut factors, mut is_negated) = (Vec::new(), false);
        for ((tree, has_minus), divides) in operands {
            is_negated ^= has_minus;
            match tree {
                Tree::Product(inner) => factors.extend(each_turned(inner, divides)),
                tree => factors.push((tree, divides)),
            }
        }
        (self.sorted(factors), is_negated)
    }

    fn call(&self, operator: Operator, operands: Vec<Part>) -> Part {
        if !matches!(operator, Operator::And | Operator::Or | Operator::Xor) {
            return (Tree::Call(operator, operands), false);
        }
        let parts = operands.into_iter().flat_map(|operand| match operand {
            (Tree::Call(inner, parts), false) if inner == operator => parts,
            other => vec![other],
        });
        (Tree::Call(operator, self.sorted(parts.collect())), false)
    }

    /// This works on the arranged tree, so it never parts two answers that arranging has merged.
    fn without_idle_choices(&mut self, (tree, is_negated): Part) -> Part {
        let part = match tree {
            Tree::Written(..) => (tree, false),
            Tree::Sum(terms) => self.without_zeros(terms),
            Tree::Product(factors) => self.without_ones(factors),
            Tree::Call(operator, operands) => self.without_lost_signs(operator, operands),
        };
        turned(part, is_negated)
    }

    fn without_zeros(&mut self, terms: Vec<Part>) -> Part {
        let operands = terms.into_iter().map(|term| self.without_idle_choices(term)).collect();
        let terms = self.terms(operands);
        let is_zero = |tree: &Tree| tree.whole() == Some(0);
        if self.keeps_places {
            let turns = terms.iter().find(|term| !is_zero(&term.0)).is_some_and(|term| term.1);
            let signed = |(tree, has_minus): Part| {
                let has_minus = has_minus != turns && !is_zero(&tree);
                (tree, has_minus)
            };
            return (Tree::Sum(terms.into_iter().map(signed).collect()), turns);
        }
        match <[Part; 1]>::try_from(self.take_idle(terms, is_zero, Tree::Sum)) {
            Ok([only]) => only,
            Err(terms) => self.sum(terms),
        }
    }

    fn without_ones(&mut self, factors: Vec<Part>) -> Part {
        let operand = |(tree, divides)| (self.without_idle_choices((tree, false)), divides);
        let operands: Vec<_> = factors.into_iter().map(operand).collect();
        let (mut factors, mut is_negated) = self.factors(operands.into_iter());
        let is_one = |tree: &Tree| matches!(tree.whole(), Some(1 | -1));
        if self.keeps_places {
            factors.iter_mut().for_each(|(tree, divides)| *divides &= !is_one(tree));
            return (Tree::Product(factors), is_negated);
        }
        let before = self.idle.len();
        let factors = self.take_idle(factors, is_one, Tree::Product);
        self.idle[before..].iter().for_each(|tree| is_negated ^= tree.whole() == Some(-1));
        match <[Part; 1]>::try_from(factors) {
            Ok([(only, false)]) => (only, is_negated),
            Ok(divisor) => (Tree::Product(divisor.into()), is_negated),
            Err(factors) => (Tree::Product(factors), is_negated),
        }
    }

    /// The sign of a base is lost in an even power, and moves outside an odd one.
    fn without_lost_signs(&mut self, operator: Operator, operands: Vec<Part>) -> Part {
        let mut operands: Vec<Part> =
            operands.into_iter().map(|operand| self.without_idle_choices(operand)).collect();
        operands.iter_mut().for_each(|(tree, has_minus)| {
            *has_minus = *has_minus && tree.whole() != Some(0);
        });
        let exponent = match operator {
            Operator::Square => Some(2),
            Operator::Power => operands[1].0.whole(),
            _ => None,
        };
        let is_negated = exponent.is_some_and(|n| std::mem::take(&mut operands[0].1) && n % 2 != 0);
        turned(self.call(operator, operands), is_negated)
    }

    /// Takes out of a sum or product each part that `is_neutral`, and each pair that cancels, as in
    /// `+4-4`; `join` makes a tree of such a pair. If all are idle, the longest stays.
    fn take_idle(
        &mut self,
        parts: Vec<Part>,
        is_neutral: impl Fn(&Tree) -> bool,
        join: fn(Vec<Part>) -> Tree,
    ) -> Vec<Part> {
        let (mut kept, mut idle): (Vec<Part>, Vec<Vec<Part>>) = Default::default();
        for (tree, is_turned) in parts {
            if is_neutral(&tree) {
                idle.push(vec![(tree, false)]);
            } else if let Some(twin) = kept.pop_if(|last| last.0 == tree && last.1 != is_turned) {
                idle.push(vec![twin, (tree, is_turned)]);
            } else {
                kept.push((tree, is_turned));
            }
        }
        if kept.is_empty() {
            let longest = (0..idle.len()).max_by_key(|&place| count_numbers(&idle[place]));
            kept = idle.swap_remove(longest.unwrap_or(0));
        }
        self.idle.extend(idle.into_iter().map(|parts| match <[Part; 1]>::try_from(parts) {
            Ok([(tree, _)]) => tree,
            Err(pair) => join(pair),
        }));
        kept
    }
}

impl Tree {
    fn whole(&self) -> Option<i64> {
        self.value()?.as_whole()
    }

    /// `None` if the search cannot hold it.
    fn value(&self) -> Option<Value> {
        let signed =
            |(tree, has_minus): &Part| tree.value().map(|x| if *has_minus { -x } else { x });
        match self {
            Self::Written(_, value) => *value,
            Self::Sum(terms) => {
                terms.iter().try_fold(Value::ZERO, |sum, term| sum.plus(signed(term)?).ok())
            }
            Self::Product(factors) => factors.iter().try_fold(Value::ONE, |product, factor| {
                let value = factor.0.value()?;
                if factor.1 { product.over(value) } else { product.times(value) }.ok()
            }),
            Self::Call(operator, operands) => {
                let (operation, first) = (Operation::of(*operator), signed(operands.first()?)?);
                let apply = |left, right| operation.apply(left, right).ok();
                match &operands[1..] {
                    [] => apply(first, first),
                    rest => rest.iter().try_fold(first, |left, right| apply(left, signed(right)?)),
                }
            }
        }
    }
}

fn count_numbers(parts: &[Part]) -> usize {
    let count = |(tree, _): &Part| match tree {
        Tree::Written(..) => 1,
        Tree::Sum(parts) | Tree::Product(parts) | Tree::Call(_, parts) => count_numbers(parts),
    };
    parts.iter().map(count).sum()
}

fn turned((tree, is_turned): Part, turns: bool) -> Part {
    (tree, is_turned != turns)
}

fn each_turned(parts: Vec<Part>, turns: bool) -> impl Iterator<Item = Part> {
    parts.into_iter().map(move |part| turned(part, turns))
}

fn as_written(items: &[&Item]) -> Tree {
    let mut text = String::new();
    for item in items {
        match item {
            Item::Literal(literal) => literal.write_compact(&mut text),
            Item::Operator(operator) => text.push_str(operator.key()),
        }
        text.push(' ');
    }
    Tree::Written(text, None)
}
