//! One step of an evaluation, under the rules on values.

use super::{arithmetic::apply, fault::diagnose};
use crate::lang::{
    diagnostic::{Diagnostic, Span, message},
    number::{Domain, Fault, Integer, Meter, Number},
    operator::Operator,
    rules::RuleSet,
    syntax::{Expr, Item},
};

pub(super) struct Stepper<'a> {
    pub expr: &'a Expr,
    pub rules: &'a RuleSet,
    pub meter: Meter<'a>,
}

impl Stepper<'_> {
    /// The value of node `index`, from those of its operands.
    pub fn step(&mut self, index: usize, operands: &[Number]) -> Result<Number, Diagnostic> {
        let node = &self.expr.nodes()[index];
        let value = match &node.item {
            Item::Operator(operator) => self.operate(*operator, index, operands),
            Item::Literal(literal) => {
                let decimals = literal.after_point().len();
                Number::decimal(literal.digits(), decimals, literal.recurring(), &mut self.meter)
                    .map_err(failed_at(node.span))
            }
        };
        value.map_err(|error| self.expr.point_at_definition(index, error))
    }

    fn operate(
        &mut self,
        operator: Operator,
        index: usize,
        operands: &[Number],
    ) -> Result<Number, Diagnostic> {
        let Self { expr, rules, ref mut meter } = *self;
        let (first, last) = (&operands[0], &operands[operands.len() - 1]);
        let (whole, last_operand) = (expr.nodes()[index].extent, expr.nodes()[index - 1].extent);
        rules
            .check_operand(operator, last, last_operand, meter)
            .map_err(failed_at(last_operand))??;
        let value = match (apply(operator, first, last, meter), operator) {
            (Ok(value), _) => value,
            // What failed is somewhere in the body, so neither operand can be blamed.
            (Err(fault), Operator::Defined(_)) => return Err(failed_at(whole)(fault)),
            (Err(Fault::Domain { why: Domain::ZeroToTheZero, .. }), _)
                if rules.zero_to_the_zero =>
            {
                1.into()
            }
            (Err(fault @ Fault::Domain { operand, .. }), _) => {
                let blamed = expr.nodes()[expr.operands(index)[operand]].extent;
                return Err(diagnose(fault, blamed, message!("this is {}", &operands[operand])));
            }
            (Err(fault), _) => return Err(failed_at(whole)(fault)),
        };
        rules.check_result(operator, &value, whole, meter).map_err(failed_at(whole))??;
        Ok(value)
    }

    /// The final form of the whole expression's `value`, and the whole number that it counts as
    /// under the rules' tolerance.
    pub fn conclude(mut self, value: Number) -> Result<(Number, Option<Integer>), Diagnostic> {
        let failed = |fault| {
            self.expr.point_at_definition(self.expr.root(), failed_at(self.expr.span())(fault))
        };
        let value = value.settled(&mut self.meter).map_err(failed)?;
        let is_whole = value.as_rational().is_some_and(|exact| exact.is_int());
        let counts_as = match self.rules.tolerance.filter(|_| !is_whole) {
            Some(decimals) => value.near_whole(decimals, &mut self.meter).map_err(failed)?,
            None => None,
        };
        Ok((value, counts_as))
    }
}

pub(super) fn failed_at(span: Span) -> impl Fn(Fault) -> Diagnostic {
    move |fault| diagnose(fault, span, "while working this out")
}
