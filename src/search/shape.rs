//! What is left of an expression when the order of its sums and products is forgotten.

use crate::{operator::Operator, syntax::Item};

/// Equal for two expressions that differ only in how they arrange sums, products and signs, as
/// `4-(4-44)` and `44+4-4` do.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Shape {
    Number(String),
    /// Sorted terms, each with whether it is subtracted.
    Sum(Vec<Flagged>),
    /// Sorted factors, each with whether it divides.
    Product(Vec<Flagged>),
    /// Operands in order, each with whether it is negated.
    Call(Operator, Vec<Flagged>),
}

type Flagged = (Shape, bool);

impl Shape {
    /// The shape of a postfix expression, without its sign.
    pub fn of<'a>(items: impl IntoIterator<Item = &'a Item>) -> Option<Self> {
        let mut stack: Vec<Flagged> = Vec::new();
        for item in items {
            let signed = match item {
                Item::Literal(literal) => (Self::Number(literal.to_string()), false),
                Item::Operator(operator) => {
                    let operands = stack.split_off(stack.len().checked_sub(operator.arity())?);
                    Self::apply(*operator, operands)?
                }
            };
            stack.push(signed);
        }
        stack.pop().map(|(shape, _)| shape)
    }

    fn apply(operator: Operator, mut operands: Vec<Flagged>) -> Option<Flagged> {
        let is_inverse = matches!(operator, Operator::Subtract | Operator::Divide);
        let inverted = [false, is_inverse];
        Some(match operator {
            Operator::Negate => operands.pop().map(|(shape, is_negated)| (shape, !is_negated))?,
            Operator::Add | Operator::Subtract => {
                let terms =
                    operands.into_iter().zip(inverted).flat_map(|((shape, sign), flips)| {
                        let terms =
                            if let Self::Sum(terms) = shape { terms } else { vec![(shape, false)] };
                        flipped(terms, sign != flips)
                    });
                let terms = flipped(terms.collect(), false);
                let negated = flipped(terms.clone(), true);
                if negated < terms { (Self::Sum(negated), true) } else { (Self::Sum(terms), false) }
            }
            Operator::Multiply | Operator::Divide => {
                let is_negated = operands.iter().filter(|(_, sign)| *sign).count() == 1;
                let factors = operands.into_iter().zip(inverted).flat_map(|((shape, _), flips)| {
                    let factors =
                        if let Self::Product(all) = shape { all } else { vec![(shape, false)] };
                    flipped(factors, flips)
                });
                (Self::Product(flipped(factors.collect(), false)), is_negated)
            }
            Operator::And | Operator::Or | Operator::Xor => {
                let parts = operands.into_iter().flat_map(|operand| match operand {
                    (Self::Call(inner, parts), false) if inner == operator => parts,
                    other => vec![other],
                });
                (Self::Call(operator, flipped(parts.collect(), false)), false)
            }
            _ => (Self::Call(operator, operands), false),
        })
    }
}

/// Sorts `parts`, after turning over each flag if `flips`.
fn flipped(mut parts: Vec<Flagged>, flips: bool) -> Vec<Flagged> {
    parts.iter_mut().for_each(|(_, flag)| *flag ^= flips);
    parts.sort_unstable();
    parts
}
