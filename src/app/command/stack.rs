//! `stack`.

use std::sync::Arc;

use super::{Context, Flow, Perform};
use crate::{
    app::output::{Failure, InputMode, Output, statement::StatementOutput},
    lang::diagnostic::Diagnostic,
};

/// Keep values on a stack from line to line, as on an RPN calculator
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  fours stack on
  fours stack undo
  fours stack off")]
pub(crate) struct Stack {
    /// With none, the stack is shown
    action: Option<Action>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Action {
    /// Keep what each line leaves, and show the stack after it
    On,
    /// Forget the stack, so that each line is one expression again
    Off,
    /// Empty the stack
    Clear,
    /// Take back the last step
    Undo,
}

impl Perform for Stack {
    fn run(self, context: &mut Context<'_>) -> Result<Flow, Failure> {
        super::require_session("stack", context.mode)?;
        let is_typed = context.mode == InputMode::Prompt;
        match (self.action, &mut context.state.stack) {
            (Some(Action::Off), stack) => *stack = None,
            (Some(Action::On), stack) => {
                stack.get_or_insert_default();
                if is_typed {
                    context.note("values now stay on the stack: type 4 4, and then +")?;
                }
            }
            (Some(Action::Clear), Some(stack)) => stack.clear(),
            (Some(Action::Undo), Some(stack)) => {
                stack.undo().map_err(Diagnostic::from)?;
                if let Some(top) = stack.values().last() {
                    Arc::make_mut(&mut context.state.names).set_last_result(top.expr.clone());
                }
            }
            (Some(Action::Clear), None) | (None, Some(_)) => {}
            (Some(Action::Undo) | None, None) => {
                return Err(Diagnostic::usage("the stack is off")
                    .with_help("`:stack on` turns it on")
                    .into());
            }
        }
        if matches!(self.action, None | Some(Action::Undo))
            || is_typed && self.action == Some(Action::Clear)
        {
            show(&[], context)?;
        }
        Ok(Flow::DONE)
    }
}

/// Shows the stack, if it is on, with the `notes` on the line that changed it.
pub(crate) fn show(notes: &[String], context: &mut Context<'_>) -> Result<(), Failure> {
    // It is taken out while it is shown, since showing borrows the whole context.
    let Some(stack) = context.state.stack.take() else { return Ok(()) };
    let line = context.source.text;
    let shown = context.show(Output::Statement(StatementOutput::Stack {
        line,
        values: stack.values(),
        notes,
    }));
    context.state.stack = Some(stack);
    shown
}
