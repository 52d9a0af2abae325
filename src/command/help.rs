//! `help`.

use super::{Context, Flow, Invocation, Parsed, Perform, Place, definition};
use crate::{
    console::Failure,
    operator::Operator,
    render::{Cell, Table, Tone},
};

pub(crate) const TOPICS: [&str; 2] = ["operators", "rpn"];

const LINES: &str = "  44/4 - 4          an expression, in infix
  4,4!+4/           or in RPN, also written 4 4 ! + 4 /
  7 = (4+4!)/4      a claim, which is checked
  let nine = 4/.4_  a name for an expression; .4_ is 0.444...";

const RPN: &str = "\
RPN needs no brackets. Each number goes on a stack, and each operator takes its
values from the top of the stack and puts the result back.

Spaced RPN is as on a calculator:  4 4 ! + 4 /  is (4+4!)/4, which is 7.
Compact RPN leaves out the spaces:

  4,4!+4/  7      a comma separates two numbers
  44       44     digits that touch are one number
  4R       2      R is the square root
  4.4*     8/5    a point after a number goes in front of it: .4 * 4
  4_       4/9    _ makes a digit recur
  4P4      22/5   P is a point between digits
  4N       -4     N negates

The length of an answer is the number of characters in its compact RPN.";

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
        let place = context.place;
        match self.topic.as_deref().map(|topic| topic.trim_start_matches(':')) {
            None if place != Place::Shell => overview(context)?,
            Some("rpn") => context.console.print(RPN)?,
            Some("operators") => context.print_table(&operators(context))?,
            command => {
                match Invocation::parse(command.into_iter().chain(["-h"]).map(Into::into), place)? {
                    Parsed::Text(help) => context.console.print(&help)?,
                    _ => {
                        let name = command.unwrap_or_default();
                        return Err(place.unknown_command(name).suggesting(name, TOPICS).into());
                    }
                }
            }
        }
        Ok(Flow::DONE)
    }
}

fn overview(context: &mut Context<'_>) -> Result<(), Failure> {
    let look = context.look();
    let mut lines = vec![
        look.paint(Tone::Strong, "Type one of these:"),
        LINES.to_owned(),
        String::new(),
        look.paint(Tone::Strong, "Or a command:"),
    ];
    for command in definition(context.place).get_subcommands().filter(|one| !one.is_hide_set()) {
        let about = command.get_about().map(ToString::to_string).unwrap_or_default();
        lines.push(look.wrap(&format!("  :{:11}", command.get_name()), &about));
    }
    lines.push(
        "\n:help NAME gives examples. Tab completes, Ctrl-C stops, and Ctrl-D leaves.".to_owned(),
    );
    context.console.print(&lines.join("\n"))
}

fn operators(context: &Context<'_>) -> Table {
    let mut table =
        Table::new("Operators", ["operator", "example", "spaced RPN", "compact", "in these rules"]);
    for &operator in Operator::ALL {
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
