//! Remedies, in the terms of the command line.

use crate::lang::diagnostic::{Diagnostic, Remedy};

/// The help of `error`, and then its remedy.
pub(crate) fn help(error: &Diagnostic) -> Option<String> {
    let Some(remedy) = error.remedy() else { return error.help().map(str::to_owned) };
    let (link, words) = worded(remedy);
    Some(match error.help() {
        Some(advice) => format!("{advice}{link}{words}"),
        None => words,
    })
}

/// What joins the remedy to the advice before it, and the remedy's own words.
fn worded(remedy: Remedy) -> (&'static str, String) {
    const OR: &str = ", or ";
    const ASIDE: &str = "; ";
    match remedy {
        Remedy::MoreTime => (OR, "allow longer with --timeout SECONDS".into()),
        Remedy::FewerThreads => (OR, "ask for fewer with --threads".into()),
        Remedy::MoreFours(count) => (OR, format!("allow more with --fours {count}")),
        Remedy::UseAtMost => (OR, "allow fewer with --use at-most".into()),
        Remedy::OtherTiles => (ASIDE, "--tiles picks others".into()),
        Remedy::ChooseStock => {
            (OR, "say what to spend with --digits or --tiles, or choose other --rules".into())
        }
        Remedy::PresetWithFeature(preset) => (ASIDE, format!("the `{preset}` rules have it")),
        Remedy::FreeRules => (ASIDE, "the `free` rules allow any number".into()),
        Remedy::NoValueLimits => (ASIDE, "the `classic` rules have no such limit".into()),
        Remedy::Define { is_function } => {
            let example = if is_function { "f(x) = x+4" } else { "eight = 4+4" };
            (OR, format!("define it first, as in `let {example}`"))
        }
        Remedy::Explain => {
            (ASIDE, "`explain` shows how it is worked out, one step at a time".into())
        }
        Remedy::LongestGame => {
            (ASIDE, "--longest finds the best game for far larger corners".into())
        }
        Remedy::OtherSheet => {
            (OR, "try other targets, digits or --rules, or another --difficulty".into())
        }
        Remedy::RulesOutsideLesson => (OR, "leave this out and use --rules".into()),
        Remedy::Reset { command } => (
            OR,
            format!("use `{command} --reset`, which keeps it under another name and starts afresh"),
        ),
    }
}
