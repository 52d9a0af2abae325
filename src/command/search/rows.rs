//! The results of a search, in each format.

use std::sync::Arc;

use hashbrown::HashMap;
use serde::Serialize;

use crate::{
    command::{Context, board},
    console::Failure,
    number::Rational,
    render::{Cell, Format, Table, Tone},
    rules::RuleSet,
    search::{Extent, Halt, Neighbour, Outcome},
    syntax::Expr,
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Found,
    Impossible,
    NotFound,
}

impl Status {
    fn word(self) -> &'static str {
        match self {
            Self::Found => "found",
            Self::Impossible => "impossible",
            Self::NotFound => "not-found",
        }
    }
}

/// A target with one answer, or with none.
pub(super) struct Row<'a> {
    target: &'a Rational,
    status: Status,
    expr: Option<&'a Expr>,
    /// `None` unless `expr` is offered as the best answer.
    is_proved_best: Option<bool>,
    nearest: &'a [Arc<Neighbour>],
}

impl<'a> Row<'a> {
    pub fn of(target: &'a Rational, outcome: &'a Outcome) -> Self {
        let status = match outcome {
            Outcome::Found(_) => Status::Found,
            Outcome::Impossible { .. } => Status::Impossible,
            Outcome::NotFound { .. } => Status::NotFound,
        };
        Self {
            target,
            status,
            expr: outcome.answer().map(|answer| &answer.expr),
            is_proved_best: outcome.answer().map(|answer| answer.proved_best),
            nearest: outcome.nearest(),
        }
    }

    /// One of several answers for `target`.
    pub fn listed(target: &'a Rational, expr: &'a Expr) -> Self {
        Self { target, status: Status::Found, expr: Some(expr), is_proved_best: None, nearest: &[] }
    }

    fn best(&self) -> Option<&'static str> {
        self.is_proved_best.map(|is_proved| if is_proved { "proved" } else { "within-bounds" })
    }

    fn nearest_values(&self) -> String {
        let values: Vec<_> = self.nearest.iter().map(|near| near.value.to_string()).collect();
        values.join(", ")
    }
}

/// The ways to write one expression, and its measures.
#[derive(Serialize)]
struct Written {
    infix: String,
    rpn: String,
    used: usize,
    length: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<u8>,
}

#[derive(Serialize)]
struct Near {
    value: String,
    infix: String,
}

#[derive(Serialize)]
struct Line<'a> {
    target: String,
    status: &'a str,
    #[serde(flatten)]
    written: Option<Written>,
    #[serde(skip_serializing_if = "Option::is_none")]
    best: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nearest: Option<Vec<&'a Near>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bounds: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stopped: Option<&'a str>,
}

pub(super) struct Rows<'a> {
    pub rules: &'a RuleSet,
    pub extent: Extent,
    pub stopped: Option<Halt>,
    pub all: Vec<Row<'a>>,
}

impl Rows<'_> {
    pub fn print(&self, context: &mut Context<'_>) -> Result<(), Failure> {
        match (context.settings.format, self.all.as_slice()) {
            (Format::Json, _) => self.print_json(context),
            (Format::Text, [only]) => self.print_one(only, context),
            (Format::Text, _) => context.print_table(&self.table_to_read()),
            _ => context.print_table(&self.table_of_data()),
        }?;
        board::note_given(self.given_away(context.settings.format), context)
    }

    /// The answers that are printed, with those for nearby values where they are printed too.
    fn given_away(&self, format: Format) -> impl Iterator<Item = (&Rational, &Expr)> {
        let neighbours = match (format, self.all.len()) {
            (Format::Json, _) | (Format::Text, 1) => usize::MAX,
            (Format::Text, _) => self.rules.nearest.into(),
            _ => 0,
        };
        self.all.iter().flat_map(move |row| {
            let nearest = row.nearest.iter().take(neighbours).map(|near| (&near.value, &near.expr));
            row.expr.map(|expr| (row.target, expr)).into_iter().chain(nearest)
        })
    }

    fn written(&self, expr: &Expr) -> Written {
        let (dialect, infix) = (self.rules.dialect(), expr.infix());
        let rpn = expr.rpn(dialect);
        // Only a dialect with `!!` ever adds a comma that the length does not count.
        let length = if dialect.double_factorial { expr.length() } else { rpn.len() };
        Written {
            infix,
            rpn,
            used: self.rules.stock.spent_by(expr),
            length,
            level: self.rules.level(expr),
        }
    }

    fn print_json(&self, context: &mut Context<'_>) -> Result<(), Failure> {
        let (bounds, stopped) =
            (self.extent.to_string(), self.stopped.map(|halt| halt.to_string()));
        // One neighbour serves a whole run of missed targets, so it is written once.
        let mut written = HashMap::new();
        for near in self.all.iter().flat_map(|row| row.nearest) {
            let write = || Near { value: near.value.to_string(), infix: near.expr.infix() };
            written.entry(Arc::as_ptr(near)).or_insert_with(write);
        }
        let near = |near| written.get(&Arc::as_ptr(near));
        self.all.iter().try_for_each(|row| {
            context.console.print_json(&Line {
                target: row.target.to_string(),
                status: row.status.word(),
                written: row.expr.map(|expr| self.written(expr)),
                best: row.best(),
                nearest: row.expr.is_none().then(|| row.nearest.iter().filter_map(near).collect()),
                bounds: (row.status == Status::NotFound).then_some(&bounds),
                stopped: stopped.as_deref(),
            })
        })
    }

    fn print_one(&self, row: &Row<'_>, context: &mut Context<'_>) -> Result<(), Failure> {
        let (look, target) = (context.look(), row.target);
        let describe = |lead: &str, value: &Rational, expr: &Expr| {
            let Written { infix, rpn, used, length, level } = self.written(expr);
            let level = level.map_or(String::new(), |level| format!(", level {level}"));
            let spent = self.rules.stock.counted(used);
            let details = format!("RPN {rpn}  ({spent}, length {length}{level})");
            let equation = look.wrap(lead, &format!("{value} = {infix}"));
            format!(
                "{equation}\n{}",
                look.paint(Tone::Dim, look.wrap(&" ".repeat(lead.len() + 2), &details))
            )
        };
        if let Some(expr) = row.expr {
            return context.console.print(&describe("", target, expr));
        }
        let verdict = match row.status {
            Status::NotFound => format!("{target} was not found"),
            _ => format!("{target} is impossible: every way that the rules allow was tried"),
        };
        context.console.print(&look.wrap("", &verdict))?;
        row.nearest.iter().try_for_each(|near| {
            context.console.print(&describe("nearest: ", &near.value, &near.expr))
        })
    }

    /// `first` and `last` are the headings before and after those of [`Self::cells`].
    fn table(&self, first: &[&str], last: &[&str]) -> Table {
        let level: &[&str] = if self.rules.has_levels() { &["level"] } else { &[] };
        let headings = [first, &["infix", "rpn", "used", "length"], level, last].concat();
        Table::new(format!("Answers under the {} rules", self.rules.name), headings)
    }

    fn cells(&self, expr: Option<&Expr>) -> Vec<Cell> {
        let Some(expr) = expr else {
            return vec![Cell::Empty; 4 + usize::from(self.rules.has_levels())];
        };
        let Written { rpn, used, length, level, .. } = self.written(expr);
        let cells =
            [Cell::Expr(expr.clone()), Cell::Code(rpn), Cell::Count(used), Cell::Count(length)];
        cells.into_iter().chain(level.map(|level| Cell::Count(level.into()))).collect()
    }

    fn table_to_read(&self) -> Table {
        let mut table = self.table(&["target"], &[]);
        for row in &self.all {
            let (mut cells, status) = (self.cells(row.expr), row.status.word().replace('-', " "));
            match row.nearest {
                _ if row.expr.is_some() => {}
                [] => cells[0] = Cell::Text(status),
                // Where the nearest value counts, it is the answer.
                [near, ..] if self.rules.nearest => {
                    cells = self.cells(Some(&near.expr));
                    cells[0] = Cell::Text(format!("{status}; {} = {}", near.value, near.expr));
                }
                _ => cells[0] = Cell::Text(format!("{status}; nearest {}", row.nearest_values())),
            }
            table.push([Cell::Value(row.target.to_string())].into_iter().chain(cells));
        }
        table
    }

    fn table_of_data(&self) -> Table {
        let mut table = self.table(&["target", "status"], &["best", "nearest"]);
        for row in &self.all {
            let first =
                [Cell::Value(row.target.to_string()), Cell::Text(row.status.word().to_owned())];
            let best = row.best().map_or(Cell::Empty, |best| Cell::Text(best.to_owned()));
            let last = [best, Cell::Value(row.nearest_values())];
            table.push(first.into_iter().chain(self.cells(row.expr)).chain(last));
        }
        table
    }
}
