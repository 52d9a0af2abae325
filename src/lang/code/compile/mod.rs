//! A block to instructions. Every name is resolved here, to a register or a global's slot.

mod emit;
mod expression;
mod function;

use std::{slice, sync::Arc};

use super::{
    block::Block,
    error::{CodeError, LineError},
    globals::Globals,
    instruction::{Instruction, Operand, Register, RegisterRun, Routine, Slot, Variable},
    source::SourceLine,
    tree::{Code, Form, Pattern, Sign, Statement},
};
use crate::lang::{diagnostic::Span, operator::Operator};

type Lines<'a> = slice::Iter<'a, (Arc<SourceLine>, Statement)>;

/// A name where it was written, for an editor.
#[derive(Clone, Debug)]
pub(crate) struct Mention {
    pub line: Arc<SourceLine>,
    pub span: Span,
    pub kind: MentionKind,
    /// For a name of a function's own, the position among the mentions of the one that made it.
    pub local: Option<usize>,
    pub is_in_function: bool,
}

impl Mention {
    pub fn name(&self) -> &str {
        self.span.of(&self.line.text)
    }

    /// The number of its line, and where it is in that.
    pub fn place(&self) -> (usize, Span) {
        self.line.place(self.span)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MentionKind {
    Assigned,
    /// A list or a record, one item of which is assigned.
    Changed,
    /// The name of a function, with this many parameters.
    Defined(usize),
    Read,
    /// With this many arguments.
    Called(usize),
    /// The name of an argument, in a call of what stands at `command`.
    Option {
        command: Span,
    },
}

/// What a block compiles to.
pub(super) struct Compiled {
    pub routine: Routine,
    pub mistakes: Vec<LineError>,
    pub mentions: Vec<Mention>,
}

/// The functions that `block` defines are added to `routines`.
pub(super) fn compile(
    block: &Block,
    globals: &mut Globals,
    routines: &mut Vec<Routine>,
) -> Compiled {
    let mut compiler = Compiler {
        lines: block.lines.iter(),
        line: block.lines.first().map(|(line, _)| Arc::clone(line)).unwrap_or_default(),
        globals,
        routines,
        body: Body::default(),
        mistakes: Vec::new(),
        mentions: Vec::new(),
    };
    while let Some(stray) = compiler.statements() {
        // A stray `end` was reported as the lines were gathered.
        if matches!(stray, Statement::Else(_)) {
            compiler.refuse(CodeError::Misplaced("else"), compiler.line.trimmed());
        }
    }
    compiler.emit(Instruction::Finish, Span::default());
    let Compiler { body, mistakes, mentions, .. } = compiler;
    Compiled { routine: body.routine, mistakes, mentions }
}

struct Compiler<'a> {
    lines: Lines<'a>,
    /// The line that is being compiled.
    line: Arc<SourceLine>,
    globals: &'a mut Globals,
    routines: &'a mut Vec<Routine>,
    body: Body,
    mistakes: Vec<LineError>,
    mentions: Vec<Mention>,
}

/// The routine that is being compiled.
#[derive(Default)]
struct Body {
    routine: Routine,
    is_function: bool,
    /// The names in registers that can be seen from here, with the innermost last.
    locals: Vec<Local>,
    /// The registers of the names that have a value on every path to here.
    assigned: Vec<Register>,
    /// The first register that is not in use.
    free: Register,
    loops: Vec<Exits>,
}

struct Local {
    name: String,
    register: Register,
    mention: usize,
}

/// The jumps out of a loop's pass, whose targets are not known yet.
#[derive(Default)]
struct Exits {
    breaks: Vec<usize>,
    continues: Vec<usize>,
}

impl<'a> Compiler<'a> {
    /// Compiles lines up to an `else` or an `end`, which it takes and gives.
    fn statements(&mut self) -> Option<&'a Statement> {
        let assigned = self.body.assigned.len();
        let closing = loop {
            let Some((line, statement)) = self.lines.next() else { break None };
            self.line = Arc::clone(line);
            if matches!(statement, Statement::Else(_) | Statement::End) {
                break Some(statement);
            }
            let free = self.body.free;
            self.statement(statement);
            self.body.free = free;
        };
        self.body.assigned.truncate(assigned);
        closing
    }

    /// Compiles lines up to an `end`.
    fn block(&mut self) {
        while let Some(Statement::Else(_)) = self.statements() {
            self.refuse(CodeError::Misplaced("else"), self.line.trimmed());
        }
    }

    fn statement(&mut self, statement: &'a Statement) {
        let whole = self.line.trimmed();
        match statement {
            Statement::Assign(pattern, value) => self.assignment(pattern, value),
            Statement::AssignItem { list, indices, value } => {
                let slot = self.resolve_assigned(*list, MentionKind::Changed);
                let from = self.run(indices.iter().chain([value]));
                let index = indices.last().map_or(whole, |index| index.span);
                self.emit_on(
                    Instruction::SetItem { slot, from, unused: self.body.free },
                    whole,
                    [*list, index],
                );
            }
            Statement::Function { name, parameters, body } => {
                self.function(*name, parameters, body.as_ref())
            }
            Statement::If(condition) => self.choice(condition),
            Statement::For { pattern, parts } => {
                self.begin_walk(parts);
                let is_global = !self.body.is_function;
                self.each(pattern, is_global, Self::block);
            }
            Statement::While(condition) => {
                let (start, line) = (self.here(), Arc::clone(&self.line));
                let exit = self.jump_unless(condition);
                let exits = self.in_loop(Self::block);
                self.line = line;
                self.land(exits.continues);
                self.emit(Instruction::Jump(start), whole);
                self.land(exits.breaks.into_iter().chain([exit]));
            }
            Statement::Break | Statement::Continue => {
                let jump = self.emit(Instruction::Jump(0), whole);
                match (self.body.loops.last_mut(), statement) {
                    (Some(exits), Statement::Break) => exits.breaks.push(jump),
                    (Some(exits), _) => exits.continues.push(jump),
                    (None, Statement::Break) => self.refuse(CodeError::Misplaced("break"), whole),
                    (None, _) => self.refuse(CodeError::Misplaced("continue"), whole),
                }
            }
            Statement::Return(_) if !self.body.is_function => {
                self.refuse(CodeError::Misplaced("return"), whole)
            }
            Statement::Return(value) => self.give_back(value.as_ref()),
            Statement::Print(values) => {
                let values = self.run(values);
                self.emit(Instruction::Print(values), whole);
            }
            Statement::Assert(condition) => self.assertion(condition),
            Statement::Command(holes) => {
                let values = self.run(holes);
                self.emit(Instruction::Command(values), whole);
            }
            Statement::Bare => _ = self.emit(Instruction::Bare, whole),
            Statement::Else(_) | Statement::End => {}
        }
    }

    fn assignment(&mut self, pattern: &Pattern, value: &Code) {
        match (pattern, &value.form) {
            (Pattern::Name(name), Form::Binary(Sign::Operator(Operator::Add), sides))
                if self.text(sides[0].span) == self.text(*name) =>
            {
                let slot = self.resolve_assigned(sides[0].span, MentionKind::Read);
                let (by, unused) = (self.operand(&sides[1]), self.body.free);
                let operands = [sides[0].span, sides[1].span];
                self.emit_on(Instruction::Increase { slot, by, unused }, value.span, operands);
                self.resolve(*name, MentionKind::Assigned);
            }
            // `[a, b] := [b, a]` makes no list.
            (Pattern::List(names, _), Form::List(values)) if names.len() == values.len() => {
                let first = self.run(values).first;
                for (name, register) in names.iter().zip(first..) {
                    self.assign(name, Operand::Register(register));
                }
            }
            // The last step leaves its result in the name's own register, and so needs no copy.
            (Pattern::Name(name), form)
                if form.has_one_last_step() && self.local(*name).is_some() =>
            {
                self.in_new_register(value);
                if let (Slot::Register(own), Some(to)) =
                    (self.resolve(*name, MentionKind::Assigned), self.last_result())
                {
                    *to = own;
                    self.body.assigned.push(own);
                }
            }
            _ => {
                let value = self.kept_value(value);
                self.assign(pattern, value);
            }
        }
    }

    fn assign(&mut self, pattern: &Pattern, from: Operand) {
        match pattern {
            Pattern::Name(name) => match self.resolve(*name, MentionKind::Assigned) {
                Slot::Global(to) => _ = self.emit(Instruction::Write { to, from }, *name),
                Slot::Register(to) => {
                    self.emit(Instruction::Copy { to, from }, *name);
                    self.body.assigned.push(to);
                }
            },
            Pattern::List(items, span) => {
                let to = self.reserve(items.len());
                self.emit(Instruction::Unpack { to, from }, *span);
                for (item, register) in items.iter().zip(to.first..) {
                    self.assign(item, Operand::Register(register));
                }
            }
        }
    }

    /// An `if`, with each `else` up to its `end`.
    fn choice(&mut self, mut condition: &'a Code) {
        let mut ends = Vec::new();
        loop {
            let skip = self.jump_unless(condition);
            let Some(Statement::Else(next)) = self.statements() else { break ends.push(skip) };
            ends.push(self.emit(Instruction::Jump(0), Span::default()));
            self.land([skip]);
            match next {
                Some(next) => condition = next,
                None => break self.block(),
            }
        }
        self.land(ends);
    }

    /// Repeats `body` for each item of the walk that has just begun. The names of `pattern` are
    /// the loop's own; as globals, they can be seen by the functions and scripts that it runs.
    fn each(&mut self, pattern: &Pattern, is_global: bool, body: impl FnOnce(&mut Self)) {
        let (line, locals, assigned) =
            (Arc::clone(&self.line), self.body.locals.len(), self.body.assigned.len());
        let names = pattern.names();
        let mut slots = Vec::new();
        for &name in &names {
            slots.push(if is_global {
                let global = self.globals.slot(name.of(&line.text));
                self.emit(Instruction::Hide(global), name);
                Slot::Global(global)
            } else {
                let register = self.declare(name);
                self.body.assigned.push(register);
                Slot::Register(register)
            });
        }
        let entry = self.emit(Instruction::Jump(0), line.trimmed());
        let target = self.here();
        let to = if let Pattern::Name(name) = pattern {
            self.resolve(*name, MentionKind::Assigned)
        } else {
            let item = self.reserve(1).first;
            self.assign(pattern, Operand::Register(item));
            Slot::Register(item)
        };
        let start = self.here() as usize;
        let exits = self.in_loop(body);
        self.line = line;
        for (name, slot) in names.into_iter().zip(slots) {
            let (name, scope) = (self.text(name).to_owned(), start..self.here() as usize);
            self.body.routine.variables.push(Variable { name, slot, scope, is_shown: true });
        }
        self.land(exits.continues.into_iter().chain([entry]));
        self.emit(Instruction::Next { to, target }, self.line.trimmed());
        self.land(exits.breaks);
        self.emit(Instruction::EndWalk, Span::default());
        self.body.locals.truncate(locals);
        self.body.assigned.truncate(assigned);
    }

    fn in_loop(&mut self, body: impl FnOnce(&mut Self)) -> Exits {
        self.body.loops.push(Exits::default());
        body(self);
        self.body.loops.pop().unwrap_or_default()
    }

    fn assertion(&mut self, condition: &Code) {
        let truth = self.reserve(1);
        let Form::Binary(sign @ (Sign::Comparison(_) | Sign::In | Sign::NotIn), sides) =
            &condition.form
        else {
            self.value_into(condition, truth.first);
            self.emit(Instruction::Assert(truth), condition.span);
            return;
        };
        let first = self.run(&sides[..]).first;
        let (left, right) = (Operand::Register(first), Operand::Register(first + 1));
        let operands = [sides[0].span, sides[1].span];
        self.emit_on(
            expression::joining(*sign, truth.first, left, right),
            condition.span,
            operands,
        );
        self.emit_on(
            Instruction::Assert(RegisterRun { count: 3, ..truth }),
            condition.span,
            operands,
        );
    }
}
