//! What a paused machine can tell: where it stands, and what its names hold.

use std::sync::Arc;

use super::{Frame, Machine};
use crate::lang::{
    code::{
        instruction::{Site, Slot, Variable},
        source::SourceLine,
        value::{CodeFunction, Value},
    },
    diagnostic::{Diagnostic, Label, Related, Relation, Span},
    number::with_commas,
};

/// How many calls an error shows, from the innermost. The outermost is always among them.
const CALLS_SHOWN: usize = 4;

impl Machine {
    pub(super) fn site(&self) -> &Site {
        self.site_of(self.frames.last().expect("a paused machine has a frame"))
    }

    fn site_of(&self, frame: &Frame) -> &Site {
        &self.routines[frame.routine].sites[frame.next.saturating_sub(1)]
    }

    /// The line at which it has paused.
    pub fn line(&self) -> Arc<SourceLine> {
        Arc::clone(&self.site().line)
    }

    /// The code at which it has paused, and that of its first two operands.
    pub fn spans(&self) -> (Span, [Span; 2]) {
        (self.site().span, self.site().operands)
    }

    pub fn is_in_loop(&self) -> bool {
        self.frames.iter().any(|frame| self.site_of(frame).is_in_loop)
    }

    /// Whether code has used any name at all.
    pub fn has_names(&self) -> bool {
        !self.globals.names.is_empty()
    }

    /// The value of `name` where the machine stands.
    pub fn variable(&self, name: &str) -> Option<&Value> {
        let local = self.frames.last().and_then(|frame| {
            let named = self.variables(frame).filter(|variable| variable.name == name);
            Some(self.value(named.max_by_key(|variable| variable.scope.start)?, frame))
        });
        let value = local.or_else(|| Some(&self.globals.values[self.globals.find(name)? as usize]));
        value.filter(|value| !matches!(value, Value::Unset))
    }

    /// The names of the function and the loops where the machine stands.
    pub fn local_names(&self) -> impl Iterator<Item = &str> {
        let variables = self.frames.last().into_iter().flat_map(|frame| self.variables(frame));
        variables.map(|variable| variable.name.as_str())
    }

    /// Gives a global a value. With [`Value::Unset`], it leaves the name to `let`.
    pub fn set(&mut self, name: &str, value: Value) {
        let slot = self.globals.slot(name);
        self.globals.values[slot as usize] = value;
    }

    /// Each global that code has given a value.
    pub fn assigned(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.globals.assigned()
    }

    /// The lines that define `function`, if it is one that code defined.
    pub fn definition(&self, function: &Value) -> Option<&[Arc<SourceLine>]> {
        let Value::Function(CodeFunction::Defined(routine)) = function else { return None };
        Some(&self.routines[*routine as usize].lines)
    }

    fn variables(&self, frame: &Frame) -> impl Iterator<Item = &Variable> {
        let position = frame.next.saturating_sub(1);
        let all = self.routines[frame.routine].variables.iter();
        all.filter(move |variable| variable.scope.contains(&position))
    }

    fn value(&self, variable: &Variable, frame: &Frame) -> &Value {
        match variable.slot {
            Slot::Global(global) => &self.globals.values[global as usize],
            Slot::Register(register) => {
                self.registers.get(frame.base + register as usize).unwrap_or(&Value::Unset)
            }
        }
    }

    /// The name and the value of each parameter and each loop's variable, from the outermost.
    fn shown(&self, frame: &Frame) -> Vec<(String, String)> {
        let mut shown = Vec::new();
        // Loops are recorded as they end, so an inner one comes before the one around it.
        for variable in self.variables(frame).filter(|variable| variable.is_shown) {
            let position = shown.partition_point(|(start, _)| *start <= variable.scope.start);
            let pair = (variable.name.clone(), self.value(variable, frame).brief());
            shown.insert(position, (variable.scope.start, pair));
        }
        shown.into_iter().map(|(_, pair)| pair).collect()
    }

    /// Adds to `error` the values of the loops around it, and of its function's parameters.
    pub fn with_variables(&self, error: Diagnostic) -> Diagnostic {
        let is_shown = |&(position, frame): &(usize, &Frame)| {
            position + 1 == self.frames.len() || self.routines[frame.routine].name.is_empty()
        };
        let frames = self.frames.iter().enumerate().filter(is_shown);
        error.with_variables(frames.flat_map(|(_, frame)| self.shown(frame)).collect())
    }

    /// Adds to `error` the calls that led to it. Those that recur from one place are shown once.
    pub fn with_calls(&self, error: Diagnostic) -> Diagnostic {
        let is_function = |frame: &&Frame| !self.routines[frame.routine].name.is_empty();
        let count = self.frames.iter().rev().take_while(is_function).count();
        let pairs: Vec<_> = self.frames.windows(2).rev().take(count).collect();
        let place = |pair: &[Frame]| (pair[0].routine, pair[0].next);
        let mut calls: Vec<_> = pairs.chunk_by(|one, other| place(one) == place(other)).collect();
        if calls.len() > CALLS_SHOWN {
            calls.drain(CALLS_SHOWN - 1..calls.len() - 1);
        }
        calls.into_iter().fold(error, |error, repeats| {
            let (caller, callee) = (&repeats[0][0], &repeats[0][1]);
            let (Site { line, span, .. }, name) =
                (self.site_of(caller), &self.routines[callee.routine].name);
            let times = match repeats.len() {
                1 => String::new(),
                times => format!(", {} calls deep", with_commas(times as u64)),
            };
            error.with_related(Related {
                relation: Relation::Call,
                file: line.file.as_deref().map(str::to_owned),
                line: line.number,
                text: line.text.clone(),
                label: Label { span: *span, text: format!("in `{name}`{times}").into() },
            })
        })
    }
}
