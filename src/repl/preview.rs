//! The value of the line so far, shown after the cursor.

use std::{
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};

use super::editor::View;
use crate::{
    budget::{Budget, Stop},
    diagnostic::excerpt,
    eval,
    syntax::Statement,
};

/// Less than the gap between two keys, even of one that is held down.
const PATIENCE: Duration = Duration::from_millis(15);
const LONGEST_LINE: usize = 1000;

/// Works on a thread that is left behind when time is up, since one step of big-number arithmetic
/// cannot be stopped.
pub(super) fn of(line: &str, view: &View) -> Option<String> {
    if line.len() > LONGEST_LINE || line.contains('\n') {
        return None;
    }
    let (line, view, deadline) = (line.to_owned(), view.clone(), Instant::now() + PATIENCE);
    let budget = Budget::stop_when(move || (Instant::now() >= deadline).then_some(Stop::TimedOut));
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || sender.send(work_out(&line, &view, &budget))).ok()?;
    receiver.recv_timeout(PATIENCE).ok()?
}

fn work_out(line: &str, view: &View, budget: &Budget) -> Option<String> {
    let rules = &view.settings.rules;
    let expr = match view.settings.reader(&view.names).statement(line).ok()? {
        Statement::Expression(answer)
        | Statement::Claim { answer, .. }
        | Statement::Let { value: answer, .. } => answer.expr,
        Statement::Nothing | Statement::Command(_) => return None,
    };
    let result = eval::evaluate(&expr, rules, budget).ok()?;
    let spent = rules.stock.counted(rules.stock.spent_by(&expr));
    let warning = if rules.check_part(&expr).is_err() { ", against the rules" } else { "" };
    Some(
        view.look
            .spell(&format!("   {}  ({spent}{warning})", excerpt(&result.predicate())))
            .into_owned(),
    )
}
