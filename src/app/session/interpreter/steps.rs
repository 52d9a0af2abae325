//! Working in steps at the prompt. A script's claims are never joined, so that each stands alone.

use super::{Ended, Interpreter};
use crate::{
    app::{
        output::{Failure, InputMode},
        session::pending::Caller,
        storage::Line,
    },
    lang::{eval, syntax::Statement},
    school::marking::{Joined, join_steps},
};

impl Interpreter<'_> {
    /// The one answer that a typed line comes to, if it has several steps or goes on from the last
    /// result. `statement` is the line as it was read, if it could be.
    pub(super) fn joined(
        &self,
        statement: Option<&Statement<'_>>,
        caller: &Caller,
    ) -> Option<Joined> {
        if caller.mode != InputMode::Prompt || !self.pending.is_outermost() {
            return None;
        }
        let (settings, names) = (&caller.settings, &self.state.names);
        let (rules, budget) = (&settings.rules, &self.host.budget(settings.timeout));
        let steps = match statement {
            None if caller.text.matches('=').count() > 1 => caller.text.clone(),
            Some(Statement::Claim { answer, .. }) if rules.check_part(&answer.expr).is_err() => {
                let last = names.last_result()?;
                let made = eval::evaluate(last, rules, budget).ok()?.made()?;
                format!("{last} = {made}\n{}", caller.text)
            }
            _ => return None,
        };
        join_steps(&steps, None, rules, &settings.reader(names), budget)
    }

    /// Runs, and saves, the joined answer in place of the line that was typed.
    pub(super) fn run_joined(
        &mut self,
        joined: &Joined,
        caller: &Caller,
    ) -> Result<Ended, Failure> {
        self.context(caller).show_notes(&joined.notes)?;
        self.leave_unsaved();
        let caller = self.caller(Line { number: caller.number, ..Line::typed(joined.line()) });
        self.state.journal.begin(&caller.text);
        let read = caller.settings.reader(&self.state.names).statement(&caller.text);
        let outcome = read.map_err(Failure::from).and_then(|it| self.run_statement(it, &caller));
        self.conclude(outcome, &caller).map_err(Failure::Output)
    }
}
