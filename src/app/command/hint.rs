//! `hint`.

use std::slice;

use super::{Context, Flow, Perform, board};
use crate::{
    app::output::{Failure, InputMode, Output, board::BoardOutput},
    lang::{diagnostic::Diagnostic, number::Rational, rules::Targets, syntax::Expr},
    school::teach::{
        board::{Board, puzzle},
        hint::{self, LAST},
    },
    solve::search::{Options, Outcome},
};

/// Get a hint for a target: a little more each time
///
/// The five hints say whether it can be done, which operators to use, a useful piece, the shape
/// with blanks, and last the answer. They lead to the plainest answer, unless --best says otherwise.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  fours hint 73
  fours hint 73 --step 2")]
pub(crate) struct Hint {
    /// The number to make
    target: String,
    /// Which hint to give, from 1 to 5 [default: the next]
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u8).range(1..=i64::from(LAST)))]
    step: Option<u8>,
}

impl Perform for Hint {
    fn run(self, context: &mut Context<'_>) -> Result<Flow, Failure> {
        context.require_text_or_json()?;
        let target = Targets::parse_one(&self.target)
            .map_err(|error| error.with_help("give one number, such as 73, -4 or 3/2"))?;
        let rules = context.rules().for_target(&target)?;
        let outcome = solve(&target, context)?;
        let answer = outcome.answer().map(|answer| &answer.expr);
        let step = match answer {
            Some(answer) => self.advance(&target, answer, context)?,
            None => self.step.unwrap_or(1),
        };
        let text = hint::hint(step, &target, &outcome, &rules, &context.budget);
        let (target, can_be_made) = (&target, answer.is_some());
        context.show(Output::Board(BoardOutput::Hint {
            target,
            step,
            text: &text,
            can_be_made,
        }))?;
        Ok(Flow::DONE)
    }
}

impl Hint {
    /// Picks the step, and remembers it: on the board, or else for as long as the session lasts.
    fn advance(
        &self,
        target: &Rational,
        answer: &Expr,
        context: &mut Context<'_>,
    ) -> Result<u8, Failure> {
        let rules = context.rules();
        let see = |board: &mut Board| hint::advance(board, target, self.step, answer, rules);
        let stored = match context.mode != InputMode::Script && !rules.targets.is_empty() {
            true => board::keep(context, |board, _| Ok(see(board)))?,
            false => None,
        };
        let owner = (context.settings.player.clone(), puzzle(rules));
        Ok(stored.unwrap_or_else(|| see(context.state.unsaved_boards.entry(owner).or_default())))
    }
}

/// A search that is cut short is an error, since another might hint at a different answer.
fn solve(target: &Rational, context: &mut Context<'_>) -> Result<Outcome, Diagnostic> {
    let options = Options { nearest: context.rules().nearest, ..Options::default() };
    let mut settings = context.settings.clone();
    if settings.overrides.best.is_none() {
        settings.rules = hint::plain_rules(&settings.rules).into();
    }
    let report = context
        .with_settings(&settings)
        .with_solver(|solver, budget| solver.solve(slice::from_ref(target), &options, budget))??;
    Ok(report.finished()?.pop().unwrap_or(Outcome::NotFound { nearest: Vec::new() }))
}
