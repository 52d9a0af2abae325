//! What lasts from one line to the next.

mod journal;
mod options;
mod settings;

use std::{
    collections::{HashMap, HashSet},
    path::PathBuf,
};

use journal::Journal;
pub(crate) use options::Options;
pub(crate) use settings::{RuleFile, Settings};

use crate::{
    app::command::CommandFunction,
    lang::interpreter::Interpreter,
    school::{classroom::OpenClassBoard, teach::board::Board},
    solve::search::Solver,
};

pub(crate) struct State {
    pub settings: Settings,
    pub interpreter: Interpreter,
    pub journal: Journal,
    /// Every script that has been run. The journal names them, so none may be saved over.
    pub scripts_run: HashSet<PathBuf>,
    /// Its tables last until the rules change.
    pub solver: Option<Solver>,
    /// By player and puzzle: the hints seen where the stored board is not to be touched.
    pub unsaved_boards: HashMap<(Option<String>, String), Board>,
    /// The class board that was last added to.
    pub class_board: Option<OpenClassBoard>,
}

impl State {
    pub fn new(settings: Settings) -> Self {
        Self {
            interpreter: Interpreter::for_prompt(
                &settings.rules,
                CommandFunction::all().map(CommandFunction::name).collect(),
            ),
            settings,
            journal: Journal::default(),
            scripts_run: HashSet::new(),
            solver: None,
            unsaved_boards: HashMap::new(),
            class_board: None,
        }
    }

    pub fn begin_statement(&mut self) {
        self.journal.begin_statement();
        self.interpreter.forget_changes();
    }

    pub fn conclude_statement(&mut self) {
        let stand_in = if self.journal.needs_stand_in() { self.effects() } else { Vec::new() };
        self.journal.conclude_statement(&stand_in);
    }

    /// Lines that leave the settings, the names, the stack and the last result as the latest
    /// statement left them, without doing its work again.
    pub fn effects(&self) -> Vec<String> {
        let (latest, interpreter) = (self.journal.latest(), &self.interpreter);
        let mut lines = [&latest.settings[..], &interpreter.restoring_lines()].concat();
        match interpreter.stack() {
            Some(stack) if latest.has_result || !latest.settings.is_empty() => {
                lines.retain(|line| !line.starts_with(":stack"));
                lines.extend([":stack on", ":stack clear"].map(str::to_owned));
                lines.extend(stack.values().iter().map(|value| value.expr.spaced_rpn()));
            }
            _ if latest.has_result => {
                lines.extend(interpreter.names().last_result().map(|it| interpreter.printed(it)));
            }
            _ => {}
        }
        lines
    }
}
