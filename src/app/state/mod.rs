//! What lasts from one line to the next.

mod journal;
mod options;
mod settings;

use std::{collections::HashMap, sync::Arc};

use journal::Journal;
pub(crate) use options::Options;
pub(crate) use settings::{RuleFile, Settings};

use crate::{
    lang::{eval::Stack, syntax::Names},
    school::teach::board::Board,
    solve::search::Solver,
};

pub(crate) struct State {
    pub settings: Settings,
    pub names: Arc<Names>,
    /// `None` unless values stay on the stack from line to line.
    pub stack: Option<Stack>,
    pub journal: Journal,
    /// Its tables last until the rules change.
    pub solver: Option<Solver>,
    /// By player and puzzle: the hints seen where the stored board is not to be touched.
    pub unsaved_boards: HashMap<(Option<String>, String), Board>,
}

impl State {
    pub fn new(settings: Settings) -> Self {
        Self {
            settings,
            names: Arc::default(),
            stack: None,
            journal: Journal::default(),
            solver: None,
            unsaved_boards: HashMap::new(),
        }
    }
}
