//! A player's board, and hints.

pub(crate) mod grid;
mod listing;
mod table;

use serde_json::json;

use super::{Renderer, Tone};
use crate::{
    app::output::{Failure, InputMode, board::BoardOutput},
    lang::{diagnostic::excerpt, number::Rational, rules::RuleSet},
    school::teach::{
        board::{Entered, Entry},
        hint::LAST,
    },
};

pub(super) fn show(output: BoardOutput<'_>, out: &mut Renderer<'_>) -> Result<(), Failure> {
    let (rules, style) = (out.rules(), out.style());
    match output {
        BoardOutput::Own { player, own, given, best } => {
            listing::own(player, own, given, best, out)
        }
        BoardOutput::Given { player, given } => listing::given(player, given, out),
        BoardOutput::Boards(boards) => listing::boards(boards, out),
        BoardOutput::Entered { target, expr, entered, is_asked: true } if out.is_json() => {
            let mut line = json!({
                "target": target.to_string(),
                "infix": expr.to_string(),
                "rpn": expr.rpn(rules.dialect()),
                "length": expr.length(),
                "outcome": word(&entered.entry),
                "solved": entered.solved,
            });
            if let Entry::AnotherWay { count, .. } = entered.entry {
                line["ways"] = count.into();
            }
            out.print_json(&line)
        }
        BoardOutput::Entered { target, entered, is_asked, .. } => {
            let words = announcement(target, entered, rules);
            let tone = match entered.entry {
                Entry::NoBetter { .. } if !is_asked => return Ok(()),
                _ if out.is_json() => return out.note(&words),
                Entry::New | Entry::Better { .. } | Entry::AnotherWay { .. } => Tone::Good,
                _ => Tone::Dim,
            };
            out.print(&style.paint(tone, style.wrap("", &words)))
        }
        BoardOutput::Hint { target, step, text, .. } if out.is_json() => {
            out.print_json(&json!({ "target": target.to_string(), "step": step, "text": text }))
        }
        BoardOutput::Hint { step, text, can_be_made, .. } => {
            let lead =
                can_be_made.then(|| style.paint(Tone::Strong, format!("Hint {step} of {LAST}: ")));
            out.print(&style.wrap(&lead.unwrap_or_default(), text))?;
            if can_be_made && step == LAST - 1 && out.mode() != InputMode::Script {
                out.print(&style.paint(Tone::Dim, "The next hint is the answer."))?;
            }
            Ok(())
        }
    }
}

/// "new: 73, 58 of 101".
pub(super) fn announcement(target: &Rational, entered: &Entered, rules: &RuleSet) -> String {
    let all = rules.targets.to_vec().len();
    let details = match &entered.entry {
        Entry::New if entered.solved == all => format!("{all} of {all}: the board is full!"),
        Entry::New => format!("{} of {all}", entered.solved),
        Entry::Better { than } => format!("in place of {}", excerpt(&than.to_string())),
        Entry::AnotherWay { best, count } => {
            let best = excerpt(&best.to_string());
            return format!(
                "another way: {target}, {count} ways so far; your best is still {best}"
            );
        }
        Entry::NoBetter { than } => format!("you have {} already", excerpt(&than.to_string())),
        Entry::Copied => "but you were shown this answer; another way counts as yours".to_owned(),
    };
    format!("{}: {target}, {details}", word(&entered.entry))
}

fn word(entry: &Entry) -> &'static str {
    match entry {
        Entry::New => "new",
        Entry::Better { .. } => "better",
        Entry::AnotherWay { .. } | Entry::NoBetter { .. } => "kept",
        Entry::Copied => "given",
    }
}
