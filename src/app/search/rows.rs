//! Answers as text and as tables.

use super::{
    answers::{AnswerRow, Answers, Batch, TargetStatus},
    written::{Written, print_batch, print_equation, puzzle_cell, readable, table, yes_or_no},
};
use crate::{
    app::{
        output::{Cell, Failure, Format, Table},
        render::Renderer,
    },
    lang::{
        rules::{Best, RuleSet, Stock},
        syntax::Expr,
    },
};

pub(super) fn show(batch: &Batch<'_>, out: &mut Renderer<'_>) -> Result<(), Failure> {
    let of_puzzle = |answers: &Answers<'_>| answers.puzzle.is_some();
    let (from_list, mut rows) = (batch.puzzles.iter().any(of_puzzle), Vec::new());
    for answers in batch.puzzles {
        rows.extend(answers.rows().into_iter().map(|row| (answers.puzzle, row)));
    }
    match (out.format(), batch.puzzles, rows.as_slice()) {
        (Format::Text, [Answers { only: None, plainest, .. }], [(None, row)]) if batch.is_first => {
            print_one(row, *plainest, out)
        }
        (Format::Text, _, []) => Ok(()),
        (Format::Text, ..) => {
            print_batch(&table_to_read(&rows, from_list, out), batch.is_first, out)
        }
        _ => print_batch(&table_of_data(&rows, from_list, out.rules()), batch.is_first, out),
    }
}

fn print_one(
    row: &AnswerRow<'_>,
    plainest: Option<&Expr>,
    out: &mut Renderer<'_>,
) -> Result<(), Failure> {
    let target = row.target;
    if let Some(expr) = row.expr {
        let remark = if row.is_in_order == Some(false) { ", not in order" } else { "" };
        print_equation(("", &format!("{target} =")), expr, remark, out)?;
        return plainest.map_or(Ok(()), |plain| {
            out.print(
                &out.style().wrap("plainest: ", &format!("{target} = {}", readable(plain, out))),
            )
        });
    }
    let verdict = match row.verdict {
        TargetStatus::NotFound if let Some(length) = row.none_up_to() => {
            format!("{target} is proved to have no answer up to length {length}")
        }
        TargetStatus::NotFound => format!("{target} was not found"),
        _ => format!("{target} is impossible: every way that the rules allow was tried"),
    };
    out.print(&out.style().wrap("", &verdict))?;
    row.nearest.iter().try_for_each(|near| {
        print_equation(("nearest: ", &format!("{} =", near.value)), &near.expr, "", out)
    })
}

/// The headings of [`measures`].
fn measure_headings(with_rpn: bool, rules: &RuleSet) -> Vec<&'static str> {
    let all = [
        with_rpn.then_some("rpn"),
        Some("used"),
        Some("length"),
        rules.has_levels().then_some("level"),
    ];
    all.into_iter().flatten().collect()
}

fn measures(expr: Option<&Expr>, with_rpn: bool, rules: &RuleSet) -> Vec<Cell> {
    let Some(expr) = expr else {
        return vec![Cell::Empty; measure_headings(with_rpn, rules).len()];
    };
    let Written { rpn, used, length, level, .. } = Written::new(expr, rules);
    let counts =
        [Some(used), Some(length), level.map(usize::from)].into_iter().flatten().map(Cell::Count);
    with_rpn.then_some(Cell::Code(rpn)).into_iter().chain(counts).collect()
}

fn nearest_values(row: &AnswerRow<'_>) -> String {
    let values: Vec<_> = row.nearest.iter().map(|near| near.value.to_string()).collect();
    values.join(", ")
}

fn table_to_read(
    rows: &[(Option<&str>, AnswerRow<'_>)],
    from_list: bool,
    out: &Renderer<'_>,
) -> Table {
    let rules = out.rules();
    // Nobody plays with tiles in RPN.
    let with_rpn = !matches!(rules.stock, Stock::Tiles(_));
    let gives_up_order = rows.iter().any(|(_, row)| row.is_in_order == Some(false));
    let mut headings = [vec!["target", "infix"], measure_headings(with_rpn, rules)].concat();
    headings.extend(gives_up_order.then_some("in order"));
    let mut table = table("Answers", from_list, &headings, rules);
    for (puzzle, row) in rows {
        let status = match (row.verdict, row.none_up_to()) {
            (TargetStatus::NotFound, Some(length)) => format!("none up to length {length}"),
            (verdict, _) => verdict.word().replace('-', " "),
        };
        let (words, measured) = match (row.expr, row.nearest) {
            (Some(expr), _) => (readable(expr, out), Some(expr)),
            (None, []) => (status, None),
            // Where the nearest value counts, it is the answer.
            (None, [near, ..]) if rules.nearest => (
                format!("{status}; {} = {}", near.value, readable(&near.expr, out)),
                Some(&near.expr),
            ),
            (None, _) => (format!("{status}; nearest {}", nearest_values(row)), None),
        };
        let first =
            puzzle_cell(*puzzle).chain([Cell::Value(row.target.to_string()), Cell::Text(words)]);
        table.push(
            first.chain(measures(measured, with_rpn, rules)).chain(row.is_in_order.map(yes_or_no)),
        );
    }
    table
}

fn table_of_data(
    rows: &[(Option<&str>, AnswerRow<'_>)],
    from_list: bool,
    rules: &RuleSet,
) -> Table {
    let mut headings =
        [vec!["target", "status", "infix"], measure_headings(true, rules), vec!["best", "nearest"]]
            .concat();
    headings.extend((rules.best == Best::InOrder).then_some("in_order"));
    let has_proofs = rows.iter().any(|(_, row)| row.proof.is_some());
    headings.extend(has_proofs.then_some("none_up_to"));
    let mut table = table("Answers", from_list, &headings, rules);
    for (puzzle, row) in rows {
        let first = [
            Cell::Value(row.target.to_string()),
            Cell::Text(row.verdict.word().to_owned()),
            row.expr.cloned().map_or(Cell::Empty, Cell::Expr),
        ];
        let best = row.best_word().map_or(Cell::Empty, |best| Cell::Text(best.to_owned()));
        let in_order = row.is_in_order.map_or(Cell::Empty, yes_or_no);
        let last = [best, Cell::Value(nearest_values(row))]
            .into_iter()
            .chain((rules.best == Best::InOrder).then_some(in_order))
            .chain(row.none_up_to().map(Cell::Count));
        table.push(
            puzzle_cell(*puzzle).chain(first).chain(measures(row.expr, true, rules)).chain(last),
        );
    }
    table
}
