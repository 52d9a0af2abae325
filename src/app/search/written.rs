//! What every kind of result prints an answer or a table with.

use serde::Serialize;

use crate::{
    app::{
        output::{Cell, Charset, Failure, Format, Table},
        render::{Renderer, Tone},
    },
    lang::{
        operator::Operator,
        rules::RuleSet,
        syntax::{Dialect, Expr, Markup, Printer},
    },
};

/// The ways to write one expression, and its measures.
#[derive(Serialize)]
pub(super) struct Written {
    pub infix: String,
    pub rpn: String,
    pub used: usize,
    pub length: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<u8>,
}

impl Written {
    pub fn new(expr: &Expr, rules: &RuleSet) -> Self {
        // Of a dialect, only this bears on RPN, and a whole one is slow to make for each row.
        let double_factorial = rules.allows(Operator::DoubleFactorial);
        let (dialect, infix) = (Dialect { double_factorial, ..Dialect::default() }, expr.infix());
        let rpn = expr.rpn(dialect);
        // Only a dialect with `!!` ever adds a comma that the length does not count.
        let length = if double_factorial { expr.length() } else { rpn.len() };
        Self { infix, rpn, used: rules.stock.spent_by(expr), length, level: rules.level(expr) }
    }
}

/// Infix for a person. It is ASCII, which can be typed back, unless the user asks for Unicode.
pub(super) fn readable(expr: &Expr, out: &Renderer<'_>) -> String {
    let markup = if out.charset() == Charset::Unicode { Markup::Unicode } else { Markup::Ascii };
    Printer::new(markup).print(expr)
}

/// Prints `lead`, then `left` and `expr`, and below them its RPN, its measures and `remark`.
pub(super) fn print_equation(
    (lead, left): (&str, &str),
    expr: &Expr,
    remark: &str,
    out: &mut Renderer<'_>,
) -> Result<(), Failure> {
    let (style, rules) = (out.style(), out.rules());
    let Written { rpn, used, length, level, .. } = Written::new(expr, rules);
    let level = level.map_or(String::new(), |level| format!(", level {level}"));
    let details =
        format!("RPN {rpn}  ({}, length {length}{level}{remark})", rules.stock.counted(used));
    out.print(&style.wrap(lead, &format!("{left} {}", readable(expr, out))))?;
    out.print(&style.paint(Tone::Dim, style.wrap(&" ".repeat(lead.len() + 2), &details)))
}

/// A table with a column for the puzzle in front, if its rows come `from_list`.
pub(super) fn table(title: &str, from_list: bool, headings: &[&str], rules: &RuleSet) -> Table {
    let headings = from_list.then_some("puzzle").into_iter().chain(headings.iter().copied());
    Table::new(format!("{title} under the {} rules", rules.name), headings)
}

pub(super) fn puzzle_cell(puzzle: Option<&str>) -> impl Iterator<Item = Cell> + use<> {
    puzzle.map(|name| Cell::Text(name.to_owned())).into_iter()
}

pub(super) fn yes_or_no(holds: bool) -> Cell {
    Cell::Text(if holds { "yes" } else { "no" }.to_owned())
}

/// Prints one batch of a table. CSV has its headings only once.
pub(super) fn print_batch(
    table: &Table,
    is_first: bool,
    out: &mut Renderer<'_>,
) -> Result<(), Failure> {
    if is_first || out.format() != Format::Csv {
        return out.print_table(table);
    }
    let lines = table.render(Format::Csv, out.style());
    lines.split_once('\n').map_or(Ok(()), |(_, rows)| out.print_verbatim(rows))
}
