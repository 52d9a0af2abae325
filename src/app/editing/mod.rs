//! Help with what is being typed, for the prompt, the playground and the language server alike.

mod analysis;
mod complete;
mod highlight;
mod lookup;
mod preview;
mod server;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub(crate) use self::{
    analysis::Analysis,
    complete::Completions,
    highlight::{TokenClass, highlights, paint},
    lookup::{Cursor, Mistake},
    server::Lsp,
};
use crate::{
    app::state::{Settings, State},
    lang::{
        code::{Block, SourceLine},
        syntax::{Expr, Names},
    },
};

/// What an editor knows of a session. It shares the names, so drop it before the next request,
/// or each `let` will copy them all.
#[derive(Clone)]
pub(crate) struct Assistant {
    pub settings: Settings,
    /// What an answer can use.
    names: Arc<Names>,
    /// The names that code has given values.
    assigned: Vec<String>,
    stack: Option<Vec<Expr>>,
}

impl Assistant {
    pub fn new(State { settings, interpreter, .. }: &State) -> Self {
        Self {
            settings: settings.clone(),
            names: interpreter.all_numerals(),
            assigned: interpreter.assigned().map(str::to_owned).collect(),
            stack: interpreter.stack().map(|stack| stack.exprs().into_iter().cloned().collect()),
        }
    }
}

/// How many `end`s the lines of `text` still need, or `None` if they can be run as they are. That
/// is 0 if they only break off inside brackets.
pub(crate) fn open_blocks(text: &str) -> Option<usize> {
    let mut block = Block::default();
    for line in text.split('\n') {
        if !block.is_open() {
            block = Block::default();
        }
        block.push(SourceLine { text: line.to_owned(), ..SourceLine::default() });
    }
    (block.is_open() && !block.is_broken_from_the_start()).then(|| block.depth())
}

/// `text`, cut into its statements, each with all the lines of its block.
pub(crate) fn statements(text: &str) -> Vec<String> {
    let (mut statements, mut block) = (Vec::<String>::new(), Block::default());
    for line in text.split('\n') {
        match statements.last_mut().filter(|_| block.is_open()) {
            Some(open) => open.extend(["\n", line]),
            None => {
                statements.push(line.to_owned());
                block = Block::default();
            }
        }
        block.push(SourceLine { text: line.to_owned(), ..SourceLine::default() });
    }
    statements
}

/// The byte of `text` that is this many UTF-16 units in, as browsers and editors count.
pub(crate) fn byte_offset(text: &str, mut units: usize) -> usize {
    let mut is_reached = |character: char| {
        let is_reached = units == 0;
        units = units.saturating_sub(character.len_utf16());
        is_reached
    };
    text.char_indices().find(|&(_, it)| is_reached(it)).map_or(text.len(), |(at, _)| at)
}
