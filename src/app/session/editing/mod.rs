//! Help with the line that is being typed, for any editor.

mod complete;
mod highlight;
mod preview;

use std::sync::Arc;

use crate::{
    app::{
        output::editing::{Completions, Highlight, Preview},
        state::{Settings, State},
    },
    lang::{
        budget::Budget,
        syntax::{Expr, Names},
    },
};

/// What an editor knows of a session. It shares the names, so drop it before the next request,
/// or each `let` will copy them all.
#[derive(Clone)]
pub(crate) struct Assistant {
    pub settings: Settings,
    names: Arc<Names>,
    stack: Option<Vec<Expr>>,
}

impl Assistant {
    pub(super) fn new(state: &State) -> Self {
        let stack = state.stack.as_ref().map(|stack| stack.exprs().into_iter().cloned().collect());
        Self { settings: state.settings.clone(), names: Arc::clone(&state.names), stack }
    }

    /// `typed` is the line up to the cursor.
    pub fn complete(&self, typed: &str) -> Completions {
        complete::completions(typed, &self.names, &self.settings.rules)
    }

    /// `text` may have many lines, and `cursor` is a byte in it.
    pub fn highlight(&self, text: &str, cursor: Option<usize>) -> Vec<Highlight> {
        highlight::highlights(text, cursor)
    }

    /// `None` unless the line has a value, found within `budget`.
    pub fn preview(&self, line: &str, budget: &Budget) -> Option<Preview> {
        let stack: Option<Vec<&Expr>> = self.stack.as_ref().map(|stack| stack.iter().collect());
        preview::of(line, &self.settings, &self.names, stack.as_deref(), budget)
    }
}
