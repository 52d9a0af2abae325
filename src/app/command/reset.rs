//! `--reset` and `--undo`, for whatever a player has stored.

use super::Context;
use crate::{
    app::{
        output::{Failure, Output, Reset},
        state::Options,
        storage::{Store, Stored},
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
        let outcome = &match self.undo {
            false => store.reset(&context.budget)?,
            true if store.undo_reset(&context.budget)? => Reset::Undone,
            true => {
                return Err(Diagnostic::usage(format!("this {noun} has no reset to undo")).into());
            }
        };
        let has_options = *context.options != Options::default();
        context.show(Output::Reset { outcome, noun, command, has_options })
    }
}
