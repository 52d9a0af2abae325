//! `hint`.

use std::slice;

use serde::Serialize;

use super::record::keep;
use crate::{
    app::{
        command::{Command, Context, Response, Within},
        output::{Failure, InputMode},
        render::{Renderer, Tone},
    },
    lang::{
        diagnostic::{Diagnostic, Message},
        number::Rational,
        rules::Targets,
        syntax::Expr,
    },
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
    pub(super) target: String,
    /// Which hint to give, from 1 to 5 [default: the next]
    #[arg(long, value_name = "K")]
    pub(super) step: Option<Within<1, { LAST as usize }>>,
}

#[derive(Serialize)]
pub(crate) struct GivenHint {
    target: String,
    step: u8,
    pub(super) text: Message,
    /// Only such a target has more than one hint.
    #[serde(skip)]
    pub(super) can_be_made: bool,
}

impl Command for Hint {
    type Response = GivenHint;

    fn run(self, context: &mut Context<'_>) -> Result<GivenHint, Failure> {
        context.require_text_or_json()?;
        let target = Targets::parse_one(&self.target)
            .map_err(|error| error.with_help("give one number, such as 73, -4 or 3/2"))?;
        let rules = context.rules().for_target(&target)?;
        let outcome = solve(&target, context)?;
        let answer = outcome.answer().map(|answer| &answer.expr);
        let step = match answer {
            Some(answer) => self.advance(&target, answer, context)?,
            None => self.asked().unwrap_or(1),
        };
        let text = hint::hint(step, &target, &outcome, &rules, &context.budget);
        Ok(GivenHint { target: target.to_string(), step, text, can_be_made: answer.is_some() })
    }
}

impl Response for GivenHint {
    fn text(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        let (style, step) = (out.style(), self.step);
        let lead =
            self.can_be_made.then(|| style.paint(Tone::Strong, format!("Hint {step} of {LAST}: ")));
        out.print(&style.wrap(&lead.unwrap_or_default(), &self.text))?;
        if self.can_be_made && step == LAST - 1 && out.mode() != InputMode::Script {
            out.print(&style.paint(Tone::Dim, "The next hint is the answer."))?;
        }
        Ok(())
    }
}

impl Hint {
    fn asked(&self) -> Option<u8> {
        self.step.map(|step| step.0 as u8)
    }

    /// Picks the step, and remembers it: on the board, or else for as long as the session lasts.
    fn advance(
        &self,
        target: &Rational,
        answer: &Expr,
        context: &mut Context<'_>,
    ) -> Result<u8, Failure> {
        let rules = context.rules();
        let see = |board: &mut Board| hint::advance(board, target, self.asked(), answer, rules);
        let stored = if context.mode != InputMode::Script && !rules.targets.is_empty() {
            keep(context, |board, _| Ok(see(board)))?
        } else {
            None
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
