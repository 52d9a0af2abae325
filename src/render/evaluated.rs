//! An expression and its value, as JSON.

use serde::Serialize;

use crate::{eval::Evaluation, rules::RuleSet, syntax::Expr};

/// The fields that `eval` prints, and that `explain` adds to.
#[derive(Serialize)]
pub(crate) struct Evaluated {
    value: Option<String>,
    approx: String,
    used: usize,
    infix: String,
    rpn: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    counts_as: Option<String>,
}

impl Evaluated {
    pub fn new(expr: &Expr, result: &Evaluation, rules: &RuleSet) -> Self {
        Self {
            value: result.value.as_rational().map(ToString::to_string),
            approx: result.value.approx(),
            used: rules.stock.spent_by(expr),
            infix: expr.infix(),
            rpn: expr.rpn(rules.dialect()),
            level: rules.level(expr),
            counts_as: result.counts_as.as_ref().map(ToString::to_string),
        }
    }
}
