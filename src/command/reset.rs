//! `--reset` and `--undo`, for whatever a player has stored.

use serde_json::json;

use super::Context;
use crate::{
    console::Failure,
    diagnostic::Diagnostic,
    render::text,
    storage::{Kept, Reset, Store},
};

pub(super) fn reset<T: Kept>(store: &Store<T>, context: &mut Context<'_>) -> Result<(), Failure> {
    let (noun, is_json) = (T::NOUN, context.wants_json()?);
    let words = match store.reset(&context.budget)? {
        Reset::NothingStored => format!("The {noun} is empty already."),
        Reset::Undoable => {
            let undo = context.place.typed(&format!("{} --undo", T::COMMAND));
            format!("The {noun} is empty now. `{undo}` brings it back.")
        }
        Reset::Damaged(path) => {
            format!("The {noun} is empty now. The damaged one is kept as {}", path.display())
        }
    };
    tell(&words, is_json, context)
}

pub(super) fn undo<T: Kept>(store: &Store<T>, context: &mut Context<'_>) -> Result<(), Failure> {
    let (noun, is_json) = (T::NOUN, context.wants_json()?);
    if !store.undo_reset(&context.budget)? {
        return Err(Diagnostic::usage(format!("this {noun} has no reset to undo")).into());
    }
    tell(&format!("The {noun} is back, with all that was added since."), is_json, context)
}

fn tell(words: &str, is_json: bool, context: &mut Context<'_>) -> Result<(), Failure> {
    if is_json {
        return context.console.print_json(&json!({ "message": words }));
    }
    context.console.print(&context.look().wrap("", &text::safe(words)))
}
