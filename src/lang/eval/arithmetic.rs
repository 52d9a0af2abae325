//! The arithmetic of each operator.

use crate::lang::{
    number::{Fault, Meter, Number},
    operator::{BodyStep, Operator},
};

/// `b` is unused by an operator of one operand.
pub(crate) fn apply(
    operator: Operator,
    a: &Number,
    b: &Number,
    meter: &mut Meter<'_>,
) -> Result<Number, Fault> {
    match operator {
        Operator::Add => a.add(b, meter),
        Operator::Subtract => a.sub(b, meter),
        Operator::Multiply => a.mul(b, meter),
        Operator::Divide => a.div(b, meter),
        Operator::Power => a.pow(b, meter),
        Operator::Negate => a.neg(meter),
        Operator::Sqrt => a.sqrt(meter),
        Operator::Factorial => a.factorial(meter),
        Operator::DoubleFactorial => a.double_factorial(meter),
        Operator::Percent => a.percent(meter),
        Operator::Root => a.root(b, meter),
        Operator::Gamma => a.gamma(meter),
        Operator::Square => a.square(meter),
        Operator::And => a.bit_and(b, meter),
        Operator::Xor => a.bit_xor(b, meter),
        Operator::Or => a.bit_or(b, meter),
        Operator::ShiftLeft => a.shl(b, meter),
        Operator::ShiftRight => a.shr(b, meter),
        Operator::Subfactorial => a.subfactorial(meter),
        Operator::Floor => a.floor(meter),
        Operator::Ceiling => a.ceil(meter),
        Operator::Log => a.log(b, meter),
        Operator::Ln => a.ln(meter),
        Operator::Lg => a.lg(meter),
        Operator::Modulo => a.modulo(b, meter),
        Operator::Choose => a.choose(b, meter),
        Operator::Join => a.join(b, meter),
        Operator::Defined(defined) => apply_body(defined.body(), [a, b], meter),
    }
}

/// No rule on values applies inside the body of a defined operator.
fn apply_body(
    body: &[BodyStep],
    operands: [&Number; 2],
    meter: &mut Meter<'_>,
) -> Result<Number, Fault> {
    let mut stack: Vec<Number> = Vec::new();
    for step in body {
        let value = match step {
            BodyStep::Constant(value) => Number::rational(value.clone()),
            BodyStep::Operand(position) => operands[*position].clone(),
            BodyStep::Apply(operator) => {
                let taken = stack.split_off(stack.len() - operator.arity());
                apply(*operator, &taken[0], &taken[taken.len() - 1], meter)?
            }
        };
        stack.push(value);
    }
    Ok(stack.swap_remove(0))
}
