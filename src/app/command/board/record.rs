//! Putting answers on the board, and saying so.

use super::store;
use crate::{
    app::{
        command::Context,
        output::{Failure, InputMode, Output, board::BoardOutput},
        storage::Store,
    },
    lang::{
        answer::{Puzzle, Working},
        budget::Budget,
        diagnostic::{Diagnostic, ErrorKind, excerpt},
        eval::Evaluation,
        number::Rational,
        syntax::Expr,
    },
    school::teach::board::Board,
};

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
        None => Ok(()),
        Some(entered) => context.show(Output::Board(BoardOutput::Entered {
            target: &target,
            expr,
            entered: &entered,
            is_asked: false,
        })),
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
pub(in crate::app::command) fn keep<R>(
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
            context
                .note(&format!("not saved on the board: {error}{}", more.unwrap_or_default()))?;
            Ok(None)
        }
    }
}

/// `board --add`.
pub(super) fn add(
    line: &str,
    store: &Store<'_, Board>,
    context: &mut Context<'_>,
) -> Result<(), Failure> {
    context.require_text_or_json()?;
    let (rules, line) = (context.rules(), line.trim());
    let (target, expr) = judge(line, context).map_err(|failure| failure.in_argument(line))?;
    let budget = &context.budget;
    let entered = store.update(budget, |board| board.enter(&target, &expr, rules, budget))?;
    context.show(Output::Board(BoardOutput::Entered {
        target: &target,
        expr: &expr,
        entered: &entered,
        is_asked: true,
    }))
}

/// The target that `line` makes, and its answer. It may be written in steps.
pub(crate) fn judge(line: &str, context: &mut Context<'_>) -> Result<(Rational, Expr), Failure> {
    let rules = context.rules();
    let puzzle = Puzzle { rules, reader: context.reader(), budget: &context.budget };
    let answer = Working::default().read(line, None, puzzle)?;
    let result = answer.judge(puzzle);
    answer.all_notes().iter().try_for_each(|note| context.note(note))?;
    let result = result?;
    result.tolerance_note(rules).map_or(Ok(()), |note| context.note(&note))?;
    let target = result.made().filter(|value| rules.targets.contains(value)).ok_or_else(|| {
        Diagnostic::rule(format!("this makes {}, which is not a target", result.value.brief()))
            .with_help(format!("the board is for {}", excerpt(&rules.targets.to_string())))
    })?;
    Ok((target, answer.expr))
}
