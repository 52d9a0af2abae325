//! Putting answers on the board, and saying so.

use serde::Serialize;

use super::store;
use crate::{
    app::{
        command::{Context, Response},
        output::{Failure, Format, InputMode, as_string},
        render::{Renderer, Tone},
    },
    lang::{
        answer::{Puzzle, Working},
        budget::Budget,
        diagnostic::{Diagnostic, ErrorKind, excerpt},
        eval::Evaluation,
        number::Rational,
        rules::RuleSet,
        syntax::Expr,
    },
    school::{
        marking,
        teach::board::{Board, Entered, Placing},
    },
};

/// A right answer that was offered to the board.
#[derive(Serialize)]
pub(super) struct Offered {
    #[serde(serialize_with = "as_string")]
    target: Rational,
    infix: String,
    rpn: String,
    length: usize,
    outcome: &'static str,
    solved: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    ways: Option<usize>,
    #[serde(skip)]
    pub entered: Entered,
}

impl Offered {
    fn new(target: Rational, expr: &Expr, entered: Entered, rules: &RuleSet) -> Self {
        Self {
            target,
            infix: expr.to_string(),
            rpn: expr.rpn(rules.dialect()),
            length: expr.length(),
            outcome: word(&entered.placing),
            solved: entered.solved,
            ways: match entered.placing {
                Placing::AnotherWay { count, .. } => Some(count),
                _ => None,
            },
            entered,
        }
    }
}

/// Records a valid expression, if it was typed at the prompt and hits a target.
pub(crate) fn note_typed(
    expr: &Expr,
    result: &Evaluation,
    context: &mut Context<'_>,
) -> Result<(), Failure> {
    let rules = context.rules();
    let made = (context.mode == InputMode::Prompt).then(|| result.made()).flatten();
    let Some(target) = made.filter(|made| rules.targets.contains(made)) else { return Ok(()) };
    match keep(context, |board, budget| board.enter(&target, expr, rules, budget))? {
        None | Some(Entered { placing: Placing::NoBetter { .. }, .. }) => Ok(()),
        // The line's own record is all that a program expects.
        Some(entered) if context.settings.appearance.format == Format::Json => {
            context.note(announcement(&target, &entered, rules))
        }
        Some(entered) => context.show(&Offered::new(target, expr, entered, rules)),
    }
}

/// Records the answers that a command showed.
pub(crate) fn note_given<'a>(
    answers: impl IntoIterator<Item = (&'a Rational, &'a Expr)>,
    context: &mut Context<'_>,
) -> Result<(), Failure> {
    let rules = context.rules();
    let mut answers =
        answers.into_iter().filter(|(target, _)| rules.targets.contains(target)).peekable();
    if answers.peek().is_some() {
        keep(context, |board, _| {
            answers.for_each(|(target, expr)| board.give(target, expr, rules));
            Ok(())
        })?;
    }
    Ok(())
}

/// Changes the board for a command whose own work goes on if that fails; the failure is shown.
pub(crate) fn keep<R>(
    context: &mut Context<'_>,
    change: impl FnOnce(&mut Board, &Budget) -> Result<R, Diagnostic>,
) -> Result<Option<R>, Failure> {
    // A search may have used up its time, and what it found is still to be recorded.
    context.renew_budget();
    let budget = &context.budget;
    match store(context).and_then(|store| store.update(budget, |board| change(board, budget))) {
        Ok(result) => Ok(Some(result)),
        Err(error) if error.kind() == ErrorKind::Interrupted => Err(error.into()),
        Err(error) => {
            let more = context.mode.typed("board");
            let more = error.document().map(|_| format!("; `{more}` says more"));
            context.note(format!("not saved on the board: {error}{}", more.unwrap_or_default()))?;
            Ok(None)
        }
    }
}

/// Puts a right answer on the board, or fails.
pub(super) fn add(
    target: Rational,
    expr: Expr,
    context: &Context<'_>,
) -> Result<Offered, Diagnostic> {
    let (rules, budget) = (context.rules(), &context.budget);
    let entered =
        store(context)?.update(budget, |board| board.enter(&target, &expr, rules, budget))?;
    Ok(Offered::new(target, &expr, entered, rules))
}

/// The target that `line` makes, and its answer. It may be a claim, or be written in steps.
pub(crate) fn read_for_board(
    line: &str,
    context: &mut Context<'_>,
) -> Result<(Rational, Expr), Failure> {
    let rules = context.rules();
    let puzzle = Puzzle { rules, reader: context.reader(), budget: &context.budget };
    let answer = Working::default().read(line, None, puzzle)?;
    let result = marking::judge_with_advice(&answer, puzzle);
    answer.all_notes().iter().try_for_each(|note| context.note(note))?;
    let result = result?;
    result.tolerance_note(rules).map_or(Ok(()), |note| context.note(&note))?;
    let target = result.made().filter(|value| rules.targets.contains(value)).ok_or_else(|| {
        Diagnostic::rule(format!("this makes {}, which is not a target", result.value.brief()))
            .with_help(format!("the board is for {}", excerpt(&rules.targets.to_string())))
    })?;
    Ok((target, answer.expr))
}

impl Response for Offered {
    fn text(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        let (style, words) = (out.style(), announcement(&self.target, &self.entered, out.rules()));
        let tone = if self.entered.placing.counts() { Tone::Good } else { Tone::Dim };
        out.print(&style.paint(tone, style.wrap("", &words)))
    }
}

/// "new: 73, 58 of 101".
pub(crate) fn announcement(target: &Rational, entered: &Entered, rules: &RuleSet) -> String {
    let all = rules.targets.to_vec().len();
    let details = match &entered.placing {
        Placing::New if entered.solved == all => format!("{all} of {all}: the board is full!"),
        Placing::New => format!("{} of {all}", entered.solved),
        Placing::Better { than } => format!("in place of {}", excerpt(&than.to_string())),
        Placing::AnotherWay { best, count } => {
            let best = excerpt(&best.to_string());
            return format!(
                "another way: {target}, {count} ways so far; your best is still {best}"
            );
        }
        Placing::NoBetter { than } => format!("you have {} already", excerpt(&than.to_string())),
        Placing::Copied => "but you were shown this answer; another way counts as yours".to_owned(),
    };
    format!("{}: {target}, {details}", word(&entered.placing))
}

fn word(placing: &Placing) -> &'static str {
    match placing {
        Placing::New => "new",
        Placing::Better { .. } => "better",
        Placing::AnotherWay { .. } | Placing::NoBetter { .. } => "kept",
        Placing::Copied => "given",
    }
}
