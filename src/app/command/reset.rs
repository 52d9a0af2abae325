//! `--reset` and `--undo`, for whatever a player has stored.

use serde::Serialize;

use super::{Context, Response};
use crate::{
    app::{
        output::Failure,
        render::{Renderer, text},
        state::Options,
        storage::{Reset, Store, Stored},
    },
    lang::diagnostic::Diagnostic,
};

/// The command puts its other actions in the group `action` too.
#[derive(Debug, clap::Args)]
pub(crate) struct Resetting {
    /// Start afresh; a copy is kept
    #[arg(long, group = "action")]
    reset: bool,
    /// Bring back what the last reset took
    #[arg(long, group = "action")]
    undo: bool,
}

impl Resetting {
    pub fn is_asked(&self) -> bool {
        self.reset || self.undo
    }

    pub fn run<T: Stored>(
        &self,
        store: &Store<'_, T>,
        context: &mut Context<'_>,
    ) -> Result<(), Failure> {
        context.require_text_or_json()?;
        let (noun, command) = (T::NOUN, T::COMMAND.unwrap_or_default());
        let outcome = if !self.undo {
            store.reset(&context.budget)?
        } else if store.undo_reset(&context.budget)? {
            Reset::Undone
        } else {
            return Err(Diagnostic::usage(format!("this {noun} has no reset to undo")).into());
        };
        let message = match outcome {
            Reset::WasEmpty => format!("The {noun} is empty already."),
            Reset::Emptied => {
                let undo = context.mode.typed(&format!("{command} --undo"));
                let has_options = *context.options != Options::default();
                let how = if has_options { " with the same options" } else { "" };
                format!("The {noun} is empty now. `{undo}`{how} brings it back.")
            }
            Reset::SetAside(path) => {
                format!("The {noun} is empty now. The damaged one is kept as {}", path.display())
            }
            Reset::Undone => format!("The {noun} is back, with all that was added since."),
        };
        context.show(&ResetDone { message })
    }
}

#[derive(Serialize)]
struct ResetDone {
    message: String,
}

impl Response for ResetDone {
    fn text(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        out.print(&out.style().wrap("", &text::safe(&self.message)))
    }
}
