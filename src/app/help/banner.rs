//! What a prompt opens with.

use crate::{
    app::{
        output::{Failure, Show},
        render::{Renderer, TermStyle, Tone, text},
    },
    lang::{diagnostic::excerpt, eval, operator::Operator, rules::RuleSet},
};

pub(crate) struct Banner;

impl Show for Banner {
    fn show(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        out.print(&banner(out.rules(), out.style()))
    }
}

fn banner(rules: &RuleSet, style: TermStyle) -> String {
    let goal = if rules.targets.is_empty() {
        "an exact calculator, for".to_owned()
    } else {
        format!("make {} from", excerpt(&rules.targets.to_string()))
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
