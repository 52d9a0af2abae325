//! A function's definition to a routine of its own.

use std::{mem, sync::Arc};

use super::{Body, Compiler, MentionKind};
use crate::lang::{
    code::{
        error::CodeError,
        instruction::{Instruction, Slot, Variable},
        source::SourceLine,
        tree::{Code, Form, Statement},
        value::{CodeFunction, Value},
    },
    diagnostic::Span,
};

impl Compiler<'_> {
    pub(super) fn function(&mut self, name: Span, parameters: &[Span], value: Option<&Code>) {
        let head = Arc::clone(&self.line);
        if self.body.is_function {
            self.refuse(CodeError::FunctionInFunction, name);
        }
        let slot = self.resolve(name, MentionKind::Defined(parameters.len()));
        let outer = mem::replace(&mut self.body, Body { is_function: true, ..Body::default() });
        for &parameter in parameters {
            if self.local(parameter).is_some() {
                self.refuse(CodeError::RepeatedName(self.text(parameter).to_owned()), parameter);
            }
            let register = self.declare(parameter);
            self.body.assigned.push(register);
        }
        let mut lines = vec![Arc::clone(&head)];
        if value.is_none() {
            self.declare_assigned_names(&mut lines);
        }
        let variables = self.body.locals.iter().map(|local| Variable {
            name: local.name.clone(),
            slot: Slot::Register(local.register),
            scope: 0..usize::MAX,
            is_shown: (local.register as usize) < parameters.len(),
        });
        let routine = &mut self.body.routine;
        (routine.name, routine.lines) = (name.of(&head.text).to_owned(), lines);
        (routine.parameters, routine.named) = (parameters.len() as u32, self.body.free);
        routine.variables = variables.collect();
        // The result needs a register, even where there is no parameter.
        routine.registers = routine.registers.max(1);
        self.line = Arc::clone(&head);
        if value.is_none() {
            self.block();
        }
        self.give_back(value);

        let function = CodeFunction::Defined(self.routines.len() as u32);
        self.routines.push(mem::replace(&mut self.body, outer).routine);
        self.line = head;
        let from = self.constant(Value::Function(function));
        if let Slot::Global(to) = slot {
            self.emit(Instruction::Write { to, from }, name);
        }
    }

    /// Every name that a function's body assigns to is its own, from its first line on.
    fn declare_assigned_names(&mut self, lines: &mut Vec<Arc<SourceLine>>) {
        let mut depth = 1;
        for (line, statement) in self.lines.clone() {
            self.line = Arc::clone(line);
            lines.push(Arc::clone(line));
            let names = match statement {
                Statement::Assign(pattern, _) => pattern.names(),
                Statement::AssignItem { list, .. } => vec![*list],
                _ => Vec::new(),
            };
            for name in names {
                if self.local(name).is_none() {
                    self.declare(name);
                }
            }
            depth += usize::from(statement.opens_block());
            depth -= usize::from(matches!(statement, Statement::End));
            if depth == 0 {
                break;
            }
        }
    }

    pub(super) fn give_back(&mut self, value: Option<&Code>) {
        // Each side returns by itself, which spares a recursive function a copy and a jump.
        if let Some(Form::If(parts)) = value.map(|value| &value.form) {
            let skip = self.jump_unless(&parts[0]);
            self.give_back(Some(&parts[1]));
            self.land([skip]);
            return self.give_back(Some(&parts[2]));
        }
        let free = self.body.free;
        let result = match value {
            Some(value) => self.operand(value),
            None => self.constant(Value::None),
        };
        self.emit(Instruction::Return(result), self.line.trimmed());
        self.body.free = free;
    }
}
