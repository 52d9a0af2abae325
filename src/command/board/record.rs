//! Putting answers on the board, and saying so.

use serde_json::json;

use super::store;
use crate::{
    budget::Budget,
    command::{Context, Place},
    console::Failure,
    diagnostic::{Diagnostic, ErrorKind, excerpt},
    eval::{self, Evaluation},
    number::Rational,
    render::{Format, Tone},
    storage::Store,
    syntax::{Expr, Statement},
    teach::board::{Board, Entered, Outcome},
};

/// Records a valid expression, if it was typed at the prompt and hits a target.
pub(crate) fn note_typed(
    expr: &Expr,
    result: &Evaluation,
    context: &mut Context<'_>,
) -> Result<(), Failure> {
    let rules = context.rules();
    let counts = |value: &Rational| context.place == Place::Prompt && rules.targets.contains(value);
    let Some(target) = result.made().filter(counts) else { return Ok(()) };
    match keep(context, |board, budget| board.enter(&target, expr, rules, budget))? {
        None | Some(Entered { outcome: Outcome::NoBetter { .. }, .. }) => Ok(()),
        Some(entered) if context.settings.format == Format::Json => {
            context.note(&announcement(&target, &entered, context))
        }
        Some(entered) => announce(&target, &entered, context),
    }
}

/// Records the answers that a command showed, if it was typed at the prompt.
pub(crate) fn note_given<'a>(
    answers: impl IntoIterator<Item = (&'a Rational, &'a Expr)>,
    context: &mut Context<'_>,
) -> Result<(), Failure> {
    let rules = context.rules();
    let mut answers =
        answers.into_iter().filter(|(target, _)| rules.targets.contains(target)).peekable();
    if context.place == Place::Prompt && answers.peek().is_some() {
        keep(context, |board, _| {
            answers.for_each(|(target, expr)| board.give(target, expr, rules));
            Ok(())
        })?;
    }
    Ok(())
}

/// Changes the board for a command whose own work goes on if that fails; the failure is shown.
pub(in crate::command) fn keep<R>(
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
            let more = context.place.typed("board");
            let more = error.document().map(|_| format!("; `{more}` says more"));
            context
                .note(&format!("not saved on the board: {error}{}", more.unwrap_or_default()))?;
            Ok(None)
        }
    }
}

/// `board --add`.
pub(super) fn add(
    line: &str,
    store: &Store<Board>,
    context: &mut Context<'_>,
) -> Result<(), Failure> {
    let (rules, is_json, line) = (context.rules(), context.wants_json()?, line.trim());
    let (target, expr) = judge(line, context).map_err(|failure| failure.in_argument(line))?;
    let budget = &context.budget;
    let entered = store.update(budget, |board| board.enter(&target, &expr, rules, budget))?;
    if !is_json {
        return announce(&target, &entered, context);
    }
    context.console.print_json(&json!({
        "target": target.to_string(),
        "infix": expr.to_string(),
        "rpn": expr.rpn(rules.dialect()),
        "length": expr.length(),
        "outcome": word(&entered.outcome),
        "solved": entered.solved,
    }))
}

/// The target that `line` makes, and its answer.
fn judge(line: &str, context: &mut Context<'_>) -> Result<(Rational, Expr), Failure> {
    let (rules, budget) = (context.rules(), context.budget.clone());
    let (claimed, answer) = match context.reader().statement(line)? {
        Statement::Claim { target, answer } => (Some(target), answer),
        _ => (None, context.reader().expression(line)?),
    };
    context.show_notes(&answer.notes)?;
    let result = match claimed {
        Some(target) => eval::judge_claim(&answer.expr, &target.expr, rules, &budget)?,
        None => eval::judge(&answer.expr, rules, &budget)?,
    };
    result.tolerance_note(rules).map_or(Ok(()), |note| context.note(&note))?;
    let target = result.made().filter(|value| rules.targets.contains(value)).ok_or_else(|| {
        Diagnostic::rule(format!("this makes {}, which is not a target", result.value.brief()))
            .with_help(format!("the board is for {}", excerpt(&rules.targets.to_string())))
    })?;
    Ok((target, answer.expr))
}

fn announce(
    target: &Rational,
    entered: &Entered,
    context: &mut Context<'_>,
) -> Result<(), Failure> {
    let is_stored = matches!(entered.outcome, Outcome::New | Outcome::Better { .. });
    let (look, tone) = (context.look(), if is_stored { Tone::Good } else { Tone::Dim });
    let words = look.wrap("", &announcement(target, entered, context));
    context.console.print(&look.paint(tone, words))
}

/// "new: 73, 58 of 101".
pub(in crate::command) fn announcement(
    target: &Rational,
    entered: &Entered,
    context: &Context<'_>,
) -> String {
    let all = context.rules().targets.to_vec().len();
    let details = match &entered.outcome {
        Outcome::New if entered.solved == all => format!("{all} of {all}: the board is full!"),
        Outcome::New => format!("{} of {all}", entered.solved),
        Outcome::Better { than } => format!("in place of {}", excerpt(&than.to_string())),
        Outcome::NoBetter { than } => format!("you have {} already", excerpt(&than.to_string())),
        Outcome::Copied => "but you were shown this answer; another way counts as yours".to_owned(),
    };
    format!("{}: {target}, {details}", word(&entered.outcome))
}

fn word(outcome: &Outcome) -> &'static str {
    match outcome {
        Outcome::New => "new",
        Outcome::Better { .. } => "better",
        Outcome::NoBetter { .. } => "kept",
        Outcome::Copied => "given",
    }
}
