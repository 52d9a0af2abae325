//! Help with the commands and the language.

use super::{Renderer, TermStyle, Tone, text};
use crate::{
    app::output::{Failure, help::HelpOutput},
    lang::{diagnostic::excerpt, eval, operator::Operator, rules::RuleSet},
};

const LINES: &str = "  44/4 - 4          an expression, in infix
  4,4!+4/           or in RPN, also written 4 4 ! + 4 /
  7 = (4+4!)/4      a claim, which is checked
  let nine = 4/.4_  a name for an expression; .4_ is 0.444...
  let f(x) = x+x    a function, which spends x twice
  ans + 4           ans is the last result
  for n in 1..9     repeats the lines up to `end`; in a command, write $n";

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

pub(super) fn show(help: HelpOutput<'_>, out: &mut Renderer<'_>) -> Result<(), Failure> {
    match help {
        HelpOutput::Banner => out.print(&banner(out.rules(), out.style())),
        HelpOutput::Overview(commands) => out.print(&overview(commands, out.style())),
        HelpOutput::Command(text) => out.print(text),
        HelpOutput::Rpn => out.print(RPN),
    }
}

fn overview(commands: &[(String, String)], style: TermStyle) -> String {
    let mut lines = vec![
        style.paint(Tone::Strong, "Type one of these:"),
        LINES.to_owned(),
        String::new(),
        style.paint(Tone::Strong, "Or a command:"),
    ];
    lines.extend(commands.iter().map(|(name, about)| style.wrap(&format!("  :{name:12}"), about)));
    lines.push(
        "\n:help NAME gives examples. Tab completes, Ctrl-C stops, and Ctrl-D leaves.".to_owned(),
    );
    lines.join("\n")
}

fn banner(rules: &RuleSet, style: TermStyle) -> String {
    let goal = match rules.targets.is_empty() {
        true => "an exact calculator, for".to_owned(),
        false => format!("make {} from", excerpt(&rules.targets.to_string())),
    };
    let strong = |words: &str| style.paint(Tone::Strong, words);
    let lines = [
        format!(
            "{}: {goal} {} ({} rules).",
            strong(concat!("fours ", env!("CARGO_PKG_VERSION"))),
            rules.spending(),
            text::safe(&rules.name),
        ),
        suggestions(rules, style),
        format!(
            "{} is a short course, {} lists the rest, and Ctrl-D leaves.",
            strong(":learn"),
            strong(":help"),
        ),
    ];
    style.wrap("", &lines.join("\n"))
}

/// What to type first. It keeps the rules in force.
fn suggestions(rules: &RuleSet, style: TermStyle) -> String {
    /// The smallest number that four fours make only with an effort.
    const HARD_TARGET: i64 = 73;
    let strong = |words: &str| style.paint(Tone::Strong, words);
    let example = eval::example(rules);
    let made = example.as_ref().and_then(|(_, result)| result.made());
    let first = || rules.targets.to_vec().into_iter().next();
    let is_roomy = rules.allows(Operator::Factorial) && rules.allows(Operator::Sqrt);
    let target = [is_roomy.then(|| HARD_TARGET.into()), made]
        .into_iter()
        .flatten()
        .find(|it| rules.targets.contains(it));
    let command = target
        .or_else(first)
        .map_or(":explain 2+3*4".to_owned(), |target| format!(":search {target}"));
    let commands = format!("{} or {}", strong(&excerpt(&command)), strong(":ducci 5 9 13 7"));
    match example.filter(|(expr, _)| expr.nodes().len() < 20) {
        Some((expr, _)) => {
            let (infix, rpn) = (strong(&expr.infix()), strong(&expr.rpn(rules.dialect())));
            format!("Try {infix} or, in RPN, {rpn}. Then {commands}.")
        }
        None => format!("Try {commands}."),
    }
}
