//! `help`, for each command and for each word of the language.

mod banner;
mod words;

pub(crate) use banner::Banner;
pub(crate) use words::{about_word, words};

use crate::{
    app::{
        command::{Command, Context, Flow, Invocation, Parsed, definition},
        output::{Cell, Failure, InputMode, Show, Table},
        render::{Renderer, Tone},
    },
    lang::{
        code::BUILTINS,
        diagnostic::{Diagnostic, excerpt},
        operator::Operator,
    },
};

pub(crate) const TOPICS: [&str; 4] = ["code", "functions", "operators", "rpn"];

const LINES: &str = "  44/4 - 4          an answer, in infix
  4,4!+4/           or in RPN, also written 4 4 ! + 4 /
  7 = (4+4!)/4      a claim, which is checked
  let nine = 4/.4_  a name for an answer; .4_ is 0.444...
  ans + 4           ans is the last result
  n := 2^10         code, which spends nothing; `help code` has the rest
  print factors(n)  shows a value of code";

const CODE: &str = "\
Code is what follows := or one of the words below. It spends nothing, and no rule
set applies to it. Its numbers are exact.

  n := 7                       gives a name a value; also [a, b] := [b, a]
  f(n) := n*n                  defines a function; or write its body up to `end`
  if n > 5 ... else ... end    chooses lines, each on a line of its own
  for n in 1..9 ... end        repeats lines; so does `while n > 0`
  print \"{n} squared is {f(n)}\"
  assert f(3) == 9             is counted as passed or failed

  [1, 2], 1..9, [f(n) for n in xs if n > 2]    lists; xs[1] is the first item
  {n: 7, used: 3}                              a record, with r.used
  search(73).infix                             a command, as a function

In a command, $n or ${n + 1} is the value. `help functions` lists the functions,
and `help for` explains one word.";

const RPN: &str = "\
RPN needs no brackets. Each number goes on a stack, and each operator takes its
values from the top of the stack and puts the result back.

Spaced RPN is as on a calculator:  4 4 ! + 4 /  is (4+4!)/4, which is 7.
dup, swap, drop, over and rot rearrange the stack:  4 dup *  is 4*4.
After :stack on, the stack lasts from line to line, and is shown after each.

Compact RPN leaves out the spaces:

  4,4!+4/  7      a comma separates two numbers
  44       44     digits that touch are one number
  4R       2      R is the square root
  4.4*     8/5    a point after a number goes in front of it: .4 * 4
  4_       4/9    _ makes a digit recur
  4P4      22/5   P is a point between digits
  4N       -4     N negates

The length of an answer is the number of characters in its compact RPN.";

/// Explain a command, or a word or sign of the language
#[derive(Debug, clap::Args)]
#[command(aliases = ["h", "?"], after_help = "Examples:
  fours help search
  fours help sqrt
  fours help code")]
pub(crate) struct Help {
    /// A command, a word, a sign, or one of: code, functions, operators, rpn
    topic: Option<String>,
}

enum Advice {
    /// The kinds of line, and each command's name with what it does.
    Overview(Vec<(String, String)>),
    /// Lines that are laid out already.
    Page(String),
    /// Paragraphs, to be wrapped.
    Word(String),
    Table(Table),
}

impl Command for Help {
    type Response = Flow;

    fn run(self, context: &mut Context<'_>) -> Result<Flow, Failure> {
        let (mode, topic) = (context.mode, self.topic.as_deref().map(str::trim));
        let command = topic.map(|topic| topic.trim_start_matches(':'));
        let advice = match topic {
            None if mode != InputMode::Shell => Advice::Overview(commands(mode)),
            Some("code") => Advice::Page(CODE.to_owned()),
            Some("rpn") => Advice::Page(RPN.to_owned()),
            Some("functions") => Advice::Table(functions()),
            Some("operators") => Advice::Table(operators(context)),
            Some(word)
                if definition(mode).find_subcommand(word).is_none()
                    && let Some(about) = about_word(word, context.rules()) =>
            {
                Advice::Word(about)
            }
            _ => match Invocation::parse(command.into_iter().chain(["-h"]).map(Into::into), mode) {
                Ok(Parsed::Text(help)) => Advice::Page(help),
                _ => return Err(unknown_topic(command.unwrap_or_default(), mode).into()),
            },
        };
        context.show(&advice).map(|()| Flow::DONE)
    }
}

impl Show for Advice {
    fn show(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        let style = out.style();
        match self {
            Self::Overview(commands) => {
                out.print(&format!(
                    "{}\n{LINES}\n",
                    style.paint(Tone::Strong, "Type one of these:")
                ))?;
                out.print(&style.paint(Tone::Strong, "Or a command:"))?;
                for (name, about) in commands {
                    out.print(&style.wrap(&format!("  :{name:12}"), about))?;
                }
                out.print(
                    "\nhelp NAME gives examples. Tab completes, Ctrl-C stops, and Ctrl-D leaves.",
                )
            }
            Self::Page(lines) => out.print(lines),
            Self::Word(paragraphs) => out.print(&style.wrap("", paragraphs)),
            Self::Table(table) => out.print_table(table),
        }
    }
}

fn unknown_topic(topic: &str, mode: InputMode) -> Diagnostic {
    let commands = commands(mode);
    let known = commands.iter().map(|(name, _)| name.as_str()).chain(TOPICS);
    let error = Diagnostic::usage(format!("there is no command or word `{}`", excerpt(topic)))
        .with_help(format!("`{}` lists the commands", mode.typed("help")));
    error.suggesting(topic, known.chain(words().map(|word| -> &str { word }))).about_one_word()
}

/// What the command called `name` does, in one line.
pub(crate) fn about_command(name: &str) -> Option<String> {
    commands(InputMode::Script)
        .into_iter()
        .find(|(own, _)| own == name)
        .map(|(_, about)| about + ".")
}

/// The name of each command, and what it does.
fn commands(mode: InputMode) -> Vec<(String, String)> {
    let described = |one: &clap::Command| {
        (one.get_name().to_owned(), one.get_about().map(ToString::to_string).unwrap_or_default())
    };
    definition(mode).get_subcommands().filter(|one| !one.is_hide_set()).map(described).collect()
}

fn functions() -> Table {
    let mut table = Table::new("Functions", ["example", "gives", "which is"]);
    for builtin in BUILTINS {
        let (call, shown) = builtin.example;
        table.push([
            Cell::Code(call.into()),
            Cell::Code(shown.into()),
            Cell::Text(builtin.about.into()),
        ]);
    }
    table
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
