//! `names`.

use crate::{
    app::{
        command::{Command, Context, Flow, require_session},
        output::{Cell, Failure, Table},
    },
    lang::interpreter::Named,
};

/// List the values and functions that are defined
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  fours names")]
pub(crate) struct Names;

impl Command for Names {
    type Response = Flow;

    fn run(self, context: &mut Context<'_>) -> Result<Flow, Failure> {
        require_session("names", context.mode)?;
        let mut table = Table::new("Names", ["name", "definition", "used", "comment"]);
        for (named, comment) in context.state.interpreter.listing() {
            let cells = match named {
                Named::Answer { name, expr } => {
                    let used = context.rules().stock.spent_by(expr);
                    [Cell::Code(name.to_owned()), Cell::Expr(expr.clone()), Cell::Count(used)]
                }
                Named::Other { head, body } => [Cell::Code(head), Cell::Code(body), Cell::Empty],
            };
            table.push(cells.into_iter().chain(comment.map(|it| Cell::Text(it.to_owned()))));
        }
        if table.rows.is_empty() {
            context.note("nothing is defined yet; `let` and `:=` define names and functions")?;
        } else {
            context.show(&table)?;
        }
        Ok(Flow::DONE)
    }
}
