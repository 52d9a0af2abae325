//! The compiler's own bookkeeping: names, registers, constants and jumps.

use std::sync::Arc;

use super::{Compiler, Local, Mention, MentionKind};
use crate::lang::{
    code::{
        error::{CodeError, LineError},
        instruction::{Instruction, Operand, Register, RegisterRun, Site, Slot, Target},
        value::Value,
    },
    diagnostic::Span,
};

impl Compiler<'_> {
    pub(super) fn text(&self, span: Span) -> &str {
        span.of(&self.line.text)
    }

    pub(super) fn local(&self, name: Span) -> Option<&Local> {
        self.body.locals.iter().rfind(|local| local.name == self.text(name))
    }

    pub(super) fn declare(&mut self, span: Span) -> Register {
        let (register, mention) = (self.reserve(1).first, self.mentions.len());
        self.body.locals.push(Local { name: self.text(span).to_owned(), register, mention });
        self.resolve(span, MentionKind::Assigned);
        register
    }

    pub(super) fn resolve(&mut self, span: Span, kind: MentionKind) -> Slot {
        let found = self.local(span).map(|local| (local.register, local.mention));
        self.mention(span, kind, found.map(|(_, mention)| mention));
        match found {
            Some((register, _)) => Slot::Register(register),
            None => Slot::Global(self.globals.slot(span.of(&self.line.text))),
        }
    }

    pub(super) fn mention(&mut self, span: Span, kind: MentionKind, local: Option<usize>) {
        let (line, is_in_function) = (Arc::clone(&self.line), self.body.is_function);
        self.mentions.push(Mention { line, span, kind, local, is_in_function });
    }

    /// The slot of a name that must have a value here.
    pub(super) fn resolve_assigned(&mut self, span: Span, kind: MentionKind) -> Slot {
        let slot = self.resolve(span, kind);
        if let Slot::Register(register) = slot
            && !self.body.assigned.contains(&register)
        {
            self.emit(Instruction::Require(register), span);
        }
        slot
    }

    pub(super) fn reserve(&mut self, count: usize) -> RegisterRun {
        let run = RegisterRun { first: self.body.free, count: count as u32 };
        self.body.free += run.count;
        // An empty run still leaves its result in its first register.
        self.body.routine.registers = self.body.routine.registers.max(self.body.free + 1);
        run
    }

    pub(super) fn constant(&mut self, value: Value) -> Operand {
        self.body.routine.constants.push(value);
        Operand::Constant(self.body.routine.constants.len() as u32 - 1)
    }

    pub(super) fn emit(&mut self, instruction: Instruction, span: Span) -> usize {
        self.emit_on(instruction, span, [span; 2])
    }

    pub(super) fn emit_on(
        &mut self,
        instruction: Instruction,
        span: Span,
        operands: [Span; 2],
    ) -> usize {
        let (line, is_in_loop) = (Arc::clone(&self.line), !self.body.loops.is_empty());
        self.body.routine.sites.push(Site { line, span, operands, is_in_loop });
        self.body.routine.instructions.push(instruction);
        self.body.routine.instructions.len() - 1
    }

    /// The register that the last instruction leaves its result in, if it can be any.
    pub(super) fn last_result(&mut self) -> Option<&mut Register> {
        match self.body.routine.instructions.last_mut()? {
            Instruction::Add { to, .. }
            | Instruction::Subtract { to, .. }
            | Instruction::Multiply { to, .. }
            | Instruction::Apply { to, .. }
            | Instruction::Index { to, .. }
            | Instruction::FinishList { to } => Some(to),
            _ => None,
        }
    }

    pub(super) fn here(&self) -> Target {
        self.body.routine.instructions.len() as Target
    }

    /// Makes each of `jumps` go to the next instruction.
    pub(super) fn land(&mut self, jumps: impl IntoIterator<Item = usize>) {
        let here = self.here();
        for jump in jumps {
            if let Instruction::Jump(target)
            | Instruction::JumpUnless { target, .. }
            | Instruction::JumpUnlessCompared { target, .. }
            | Instruction::JumpIfIs { target, .. } = &mut self.body.routine.instructions[jump]
            {
                *target = here;
            }
        }
    }

    pub(super) fn refuse(&mut self, error: CodeError, span: Span) {
        self.mistakes.push(LineError::of_mistakes(vec![(error, span)], Arc::clone(&self.line)));
    }
}
