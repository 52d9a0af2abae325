//! A board's answers, beside the best that can be done.

use std::{collections::BTreeMap, time::Duration};

use crate::{
    budget::Stop,
    command::Context,
    console::Failure,
    number::Rational,
    render::{Cell, Format, Table, Tone},
    rules::{Best, RuleSet, Stock},
    search::{Halt, Options},
    syntax::Expr,
    teach::board::Origin,
};

/// Looking at a board must not turn into a long search, unless `--timeout` allows one.
const PATIENCE: Duration = Duration::from_secs(10);

type Answers = BTreeMap<Rational, Expr>;

/// A column's heading, and what it counts in an answer.
type Measure = (&'static str, fn(&Expr, &RuleSet) -> usize);

pub(super) fn print(
    answers: &Answers,
    origin: Origin,
    title: String,
    context: &mut Context<'_>,
) -> Result<(), Failure> {
    let rules = context.rules();
    let is_compared = origin == Origin::Own && rules.stock != Stock::Anything;
    let found = if is_compared { search(answers, context)? } else { Answers::new() };
    let measures = measures(rules);
    let mut headings = ["target", "infix", "rpn"].map(str::to_owned).to_vec();
    for (name, _) in &measures {
        headings.push((*name).to_owned());
        headings.extend(is_compared.then(|| format!("best_{name}")));
    }
    let mut table = Table::new(title, headings);
    for (target, expr) in answers {
        // The search has bounds, so a player can beat it.
        let best =
            found.get(target).map(|found| std::cmp::min_by_key(expr, found, |it| rules.cost(it)));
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
    context.print_table(&table)?;
    if is_compared && context.settings.format == Format::Text {
        let look = context.look();
        let key = "length counts the characters of the RPN; best_ is for the best answer known.";
        context.console.print(&look.paint(Tone::Dim, look.wrap("", key)))?;
    }
    Ok(())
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

/// The best answers to the same targets; none if the search cannot finish.
fn search(answers: &Answers, context: &mut Context<'_>) -> Result<Answers, Failure> {
    let targets: Vec<Rational> = answers.keys().cloned().collect();
    let options = Options::default();
    context.budget = context.console.budget(context.settings.timeout.or(Some(PATIENCE)));
    let report =
        context.with_solver(|solver, budget| solver.solve(&targets, &options, budget))??;
    match report.stopped {
        None => {
            let found = targets.into_iter().zip(&report.results);
            Ok(found.filter_map(|(target, it)| Some((target, it.answer()?.expr.clone()))).collect())
        }
        Some(Halt::Stopped(Stop::Interrupted)) => Err(Stop::Interrupted.into()),
        Some(halt) => {
            context.note(&format!("the best answers are not known, since {halt}"))?;
            Ok(Answers::new())
        }
    }
}
