//! `names`.

use super::{Context, Flow, Perform};
use crate::{
    app::output::{Cell, Failure, Output, Table},
    lang::syntax::{Definition, Expr, Names as Definitions},
};

/// List the values and functions that are defined
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  fours names")]
pub(crate) struct Names;

impl Perform for Names {
    fn run(self, context: &mut Context<'_>) -> Result<Flow, Failure> {
        super::require_session("names", context.mode)?;
        let (names, stock) = (&context.state.names, &context.rules().stock);
        let mut table = Table::new("Names", ["name", "definition", "used", "comment"]);
        let value = |name: &str, expr: &Expr| {
            [
                Cell::Code(name.to_owned()),
                Cell::Expr(expr.clone()),
                Cell::Count(stock.spent_by(expr)),
            ]
        };
        for name in names.all() {
            let cells = match names.get(name) {
                Some(Definition::Value(expr)) => value(name, expr),
                Some(Definition::Function(function)) => {
                    let source = &function.source;
                    let [head, body] =
                        [source.head, source.body].map(|part| part.of(&source.text).to_owned());
                    [Cell::Code(head), Cell::Code(body), Cell::Empty]
                }
                None => continue,
            };
            let comment = names.comment(name).map(|comment| Cell::Text(comment.to_owned()));
            table.push(cells.into_iter().chain(comment));
        }
        if let Some(last) =
            names.last_result().filter(|_| names.get(Definitions::LAST_RESULT).is_none())
        {
            table.push(value(Definitions::LAST_RESULT, last));
        }
        match table.rows.is_empty() {
            true => context.note("nothing is defined yet; `let` defines a name or a function")?,
            false => context.show(Output::Table(&table))?,
        }
        Ok(Flow::DONE)
    }
}
