//! What one step comes to, as an equation: `3! = 3 × 2 × 1 = 6`.

use super::Explanation;
use crate::lang::{
    number::{Number, Shown},
    operator::{BodyStep, Defined, Operator, Precedence},
    syntax::{Expr, Item, Literal, Markup, Printer},
};

impl Explanation {
    /// `part` is node `node`, as it stands in the line.
    pub(super) fn result(&self, node: usize, part: &str) -> Option<String> {
        let value = self.value(node)?;
        // `√2` and `4/9` are their own values, which need not be written twice.
        let is_own_root = self.expr.operator_at(node) == Some(Operator::Sqrt)
            && self.value(node - 1).is_some_and(|operand| operand.to_i64().is_some())
            && self.stand_in(node).is_some_and(|it| it.precedence == Precedence::Prefix);
        if is_own_root || self.shown(node).is_some_and(|shown| shown == part) {
            return Some(self.with_minus(&value.to_string()));
        }
        let sides = [Some(part.to_owned()), self.written_out(node)];
        let sides = sides.into_iter().flatten().collect::<Vec<_>>().join(" = ");
        Some(format!("{sides} {}", self.predicate(value)))
    }

    /// `value` with its sign in front: `= 7`, `≈ 1.414214`.
    pub fn predicate(&self, value: &Number) -> String {
        self.with_minus(&match (self.expr.as_decimal(value), value.shown()) {
            (Some(text), _) | (None, Shown { text, is_rounded: false }) => format!("= {text}"),
            (None, Shown { text, .. }) => format!("≈ {text}"),
        })
    }

    /// The step in the plainer operators that it stands for, if that is short.
    fn written_out(&self, node: usize) -> Option<String> {
        let (operator, operands) = (self.expr.operator_at(node)?, self.expr.operands(node));
        if let Operator::Defined(defined) = operator {
            return self.substituted(defined, &operands);
        }
        let whole = |position: usize| self.value(*operands.get(position)?)?.to_i64();
        let product = |factors: &mut dyn Iterator<Item = i64>| {
            factors
                .map(|n| n.to_string())
                .collect::<Vec<_>>()
                .join(&self.spaced(Operator::Multiply))
        };
        Some(match (operator, whole(0)?, whole(1)) {
            (Operator::Factorial, n @ 2..=6, _) => product(&mut (1..=n).rev()),
            (Operator::DoubleFactorial, n @ 3..=12, _) => product(&mut (1..=n).rev().step_by(2)),
            (Operator::Gamma, n @ 3..=7, _) => product(&mut (1..n).rev()),
            (Operator::Square, n @ 0..=999, _) => product(&mut [n, n].into_iter()),
            (Operator::Power, n @ 0..=999, Some(times @ 2..=5)) => {
                product(&mut (0..times).map(|_| n))
            }
            (Operator::Modulo, n @ 0.., Some(divisor @ 1..)) if n >= divisor => {
                let taken = product(&mut [n / divisor, divisor].into_iter());
                format!("{n}{}{taken}", self.spaced(Operator::Subtract))
            }
            (Operator::Choose, n @ 0..=999, Some(k @ 2..=4)) if k <= n => {
                let above = product(&mut (n - k + 1..=n).rev());
                let below = product(&mut (1..=k).rev());
                format!("{above}{}({below})", self.spaced(Operator::Divide))
            }
            _ => return None,
        })
    }

    fn spaced(&self, operator: Operator) -> String {
        let gap = if self.printer.markup == Markup::Ascii { "" } else { " " };
        format!("{gap}{}{gap}", self.printer.sign(operator))
    }

    /// The body of a rule file's operator, with the values of `operands` put in.
    fn substituted(&self, defined: Defined, operands: &[usize]) -> Option<String> {
        const MAX_STEPS: usize = 16;
        let body = Some(defined.body()).filter(|body| (2..=MAX_STEPS).contains(&body.len()))?;
        let expr = Expr::from_postfix(body.iter().map(|step| match step {
            BodyStep::Apply(operator) => Item::Operator(*operator),
            BodyStep::Constant(_) | BodyStep::Operand(_) => Item::Literal(Literal::whole(0)),
        }))?;
        let stand_ins = Vec::from_iter(body.iter().map(|step| match step {
            BodyStep::Apply(_) => None,
            BodyStep::Constant(value) => Some(self.stand_in_for(&Number::rational(value.clone()))),
            BodyStep::Operand(position) => self.stand_in(operands[*position]),
        }));
        Some(Printer { stand_ins: &stand_ins, ..self.printer }.print(&expr))
    }
}
