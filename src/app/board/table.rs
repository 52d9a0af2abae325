//! A board's answers, beside the best that can be done.

use std::collections::BTreeMap;

use crate::{
    app::output::{Cell, Table},
    lang::{
        number::Rational,
        rules::{Best, RuleSet},
        syntax::Expr,
    },
};

pub(super) type Answers = BTreeMap<Rational, Expr>;

/// A column's heading, and what it counts in an answer.
type Measure = (&'static str, fn(&Expr, &RuleSet) -> usize);

pub(super) fn measured(
    answers: &Answers,
    best: Option<&Answers>,
    title: String,
    rules: &RuleSet,
) -> Table {
    let is_compared = best.is_some();
    let measures = measures(rules);
    let mut headings = ["target", "infix", "rpn"].map(str::to_owned).to_vec();
    for (name, _) in &measures {
        headings.push((*name).to_owned());
        headings.extend(is_compared.then(|| format!("best_{name}")));
    }
    let mut table = Table::new(title, headings);
    for (target, expr) in answers {
        // The search has bounds, so a player can beat it.
        let best = best
            .and_then(|best| best.get(target))
            .map(|found| std::cmp::min_by_key(expr, found, |it| rules.cost(it)));
        let rpn = expr.rpn(rules.dialect());
        let mut row =
            vec![Cell::Value(target.to_string()), Cell::Expr(expr.clone()), Cell::Code(rpn)];
        for (_, measure) in &measures {
            let cell = |expr| Cell::Count(measure(expr, rules));
            row.push(cell(expr));
            row.extend(is_compared.then(|| best.map_or(Cell::Empty, cell)));
        }
        table.push(row);
    }
    table
}

/// Without RPN or its length, which play no part where the plainest answer is the best.
pub(super) fn plain(answers: &Answers, best: Option<&Answers>, rules: &RuleSet) -> Table {
    let mut table = Table::new("", ["target", "answer", ""]);
    for (target, expr) in answers {
        let found = best.and_then(|best| best.get(target));
        let remark = if found.is_some_and(|found| rules.cost(found) < rules.cost(expr)) {
            Cell::Text("there is a plainer way".to_owned())
        } else {
            Cell::Empty
        };
        table.push([Cell::Value(target.to_string()), Cell::Expr(expr.clone()), remark]);
    }
    table
}

/// The length, and whatever the rules rank above it.
fn measures(rules: &RuleSet) -> Vec<Measure> {
    let length: Measure = ("length", |expr, _| expr.length());
    match rules.best {
        Best::FewestDigits => vec![length, ("used", |expr, rules| rules.stock.spent_by(expr))],
        Best::Purest if rules.has_levels() => {
            vec![length, ("level", |expr, rules| rules.level(expr).unwrap_or(0).into())]
        }
        _ => vec![length],
    }
}
