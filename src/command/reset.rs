//! `--reset` and `--undo`, for whatever a player has stored.

use serde_json::json;

use super::Context;
use crate::{
    console::Failure,
    diagnostic::Diagnostic,
    render::text,
    session::Options,
    storage::{Kept, Reset, Store},
};

/// The command puts its other actions in the group `action` too.
#[derive(Debug, clap::Args)]
pub(super) struct Resetting {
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

    pub fn run<T: Kept>(&self, store: &Store<T>, context: &mut Context<'_>) -> Result<(), Failure> {
        let is_json = context.wants_json()?;
        let words = if self.undo { undo(store, context) } else { reset(store, context) }?;
        if is_json {
            return context.console.print_json(&json!({ "message": words }));
        }
        context.console.print(&context.look().wrap("", &text::safe(&words)))
    }
}

fn reset<T: Kept>(store: &Store<T>, context: &Context<'_>) -> Result<String, Diagnostic> {
    let noun = T::NOUN;
    Ok(match store.reset(&context.budget)? {
        Reset::NothingStored => format!("The {noun} is empty already."),
        Reset::Undoable => {
            let undo = context.place.typed(&format!("{} --undo", T::COMMAND));
            let is_plain = *context.options == Options::default();
            let how = if is_plain { "" } else { " with the same options" };
            format!("The {noun} is empty now. `{undo}`{how} brings it back.")
        }
        Reset::Damaged(path) => {
            format!("The {noun} is empty now. The damaged one is kept as {}", path.display())
        }
    })
}

fn undo<T: Kept>(store: &Store<T>, context: &Context<'_>) -> Result<String, Diagnostic> {
    let noun = T::NOUN;
    if !store.undo_reset(&context.budget)? {
        return Err(Diagnostic::usage(format!("this {noun} has no reset to undo")));
    }
    Ok(format!("The {noun} is back, with all that was added since."))
}
