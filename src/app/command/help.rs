//! `help`.

use super::{Context, Flow, Invocation, Parsed, Perform, definition, unknown_command};
use crate::{
    app::output::{Cell, Failure, InputMode, Output, Table, help::HelpOutput},
    lang::operator::Operator,
};

pub(crate) const TOPICS: [&str; 2] = ["operators", "rpn"];

/// Explain a command, `operators` or `rpn`
#[derive(Debug, clap::Args)]
#[command(aliases = ["h", "?"], after_help = "Examples:
  fours help search
  fours help operators")]
pub(crate) struct Help {
    /// A command, `operators` or `rpn`
    topic: Option<String>,
}

impl Perform for Help {
    fn run(self, context: &mut Context<'_>) -> Result<Flow, Failure> {
        let mode = context.mode;
        match self.topic.as_deref().map(|topic| topic.trim_start_matches(':')) {
            None if mode != InputMode::Shell => {
                context.show(Output::Help(HelpOutput::Overview(&commands(mode))))?
            }
            Some("rpn") => context.show(Output::Help(HelpOutput::Rpn))?,
            Some("operators") => context.show(Output::Table(&operators(context)))?,
            command => {
                match Invocation::parse(command.into_iter().chain(["-h"]).map(Into::into), mode)? {
                    Parsed::Text(help) => context.show(Output::Help(HelpOutput::Command(&help)))?,
                    _ => {
                        let name = command.unwrap_or_default();
                        return Err(unknown_command(name, mode).suggesting(name, TOPICS).into());
                    }
                }
            }
        }
        Ok(Flow::DONE)
    }
}

/// The name of each command, and what it does.
fn commands(mode: InputMode) -> Vec<(String, String)> {
    let described = |one: &clap::Command| {
        (one.get_name().to_owned(), one.get_about().map(ToString::to_string).unwrap_or_default())
    };
    definition(mode).get_subcommands().filter(|one| !one.is_hide_set()).map(described).collect()
}

fn operators(context: &Context<'_>) -> Table {
    let mut table =
        Table::new("Operators", ["operator", "example", "spaced RPN", "compact", "in these rules"]);
    for operator in Operator::ALL.iter().copied().chain(context.rules().dialect().defined.iter()) {
        let row = operator.row();
        table.push([
            Cell::Text(row.name.to_owned()),
            Cell::Code(format!("{} = {}", row.example.0, row.example.1)),
            Cell::Code(operator.key().to_owned()),
            Cell::Code(row.compact.to_string()),
            Cell::Text(if context.rules().allows(operator) { "yes" } else { "no" }.to_owned()),
        ]);
    }
    table
}
