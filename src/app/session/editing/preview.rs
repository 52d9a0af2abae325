//! The value of the line so far.

use crate::{
    app::{output::editing::Preview, state::Settings},
    lang::{
        budget::Budget,
        eval,
        syntax::{Expr, Names, Statement},
    },
};

const MAX_LINE_BYTES: usize = 1000;

pub(super) fn of(
    line: &str,
    settings: &Settings,
    names: &Names,
    stack: Option<&[&Expr]>,
    budget: &Budget,
) -> Option<Preview> {
    if line.len() > MAX_LINE_BYTES || line.contains('\n') {
        return None;
    }
    let rules = &settings.rules;
    let expr = match settings.reader(names).statement_on(line, stack).ok()? {
        Statement::Expression(answer)
        | Statement::Claim { answer, .. }
        | Statement::Let { value: answer, .. } => answer.expr,
        Statement::Stack(mut change) => change.pushed.pop()?,
        _ => return None,
    };
    Some(Preview {
        result: eval::evaluate(&expr, rules, budget).ok()?,
        spent: rules.stock.spent_by(&expr),
        breaks_rules: rules.check_part(&expr).is_err(),
    })
}
