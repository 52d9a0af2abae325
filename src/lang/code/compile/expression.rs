//! An expression to instructions.

use super::{Compiler, MentionKind};
use crate::lang::{
    code::{
        error::CodeError,
        instruction::{Instruction, Operand, Register, RegisterRun, Slot},
        token::unescaped,
        tree::{Clause, Code, Form, Sign},
        value::Value,
    },
    diagnostic::Span,
    operator::Operator,
};

impl Compiler<'_> {
    /// Where the value of `code` is to be found. A number or a function's own name needs no work.
    pub(super) fn operand(&mut self, code: &Code) -> Operand {
        match &code.form {
            Form::Number(span) => self.number(*span, false),
            Form::Truth(truth) => self.constant(Value::Truth(*truth)),
            Form::None => self.constant(Value::None),
            Form::Characters(span) => self.constant(Value::text(unescaped(self.text(*span)))),
            Form::Name(name) => match self.resolve_assigned(*name, MentionKind::Read) {
                Slot::Register(register) => Operand::Register(register),
                Slot::Global(from) => {
                    let to = self.reserve(1).first;
                    self.emit(Instruction::Read { to, from }, *name);
                    Operand::Register(to)
                }
            },
            _ => Operand::Register(self.in_new_register(code)),
        }
    }

    /// As [`Self::operand`], for a value that is kept: a decimal then remembers how it was written,
    /// since `1.5` and `3/2` spend different digits in an answer.
    pub(super) fn kept_value(&mut self, code: &Code) -> Operand {
        match &code.form {
            Form::Number(span) => self.number(*span, true),
            Form::Unary(Operator::Negate, inside) if matches!(inside.form, Form::Number(_)) => {
                self.number(code.span, true)
            }
            _ => self.operand(code),
        }
    }

    fn number(&mut self, span: Span, is_kept: bool) -> Operand {
        let written = self.text(span).replace([' ', '(', ')'], "").replace('−', "-");
        let value = Value::numeral(&written, is_kept).unwrap_or_else(|error| {
            self.refuse(*error, span);
            Value::None
        });
        self.constant(value)
    }

    pub(super) fn in_new_register(&mut self, code: &Code) -> Register {
        let register = self.reserve(1).first;
        self.value_into(code, register);
        register
    }

    /// Works out `values` into registers that follow one another.
    pub(super) fn run<'c>(&mut self, values: impl IntoIterator<Item = &'c Code>) -> RegisterRun {
        let first = self.reserve(0).first;
        values.into_iter().for_each(|value| _ = self.in_new_register(value));
        RegisterRun { first, count: self.body.free - first }
    }

    /// Works out `code` into `to`, which is the last register in use.
    pub(super) fn value_into(&mut self, code: &Code, to: Register) {
        // Nothing needs the register until the end, so the parts of `code` may start in it.
        self.body.free = to;
        let span = code.span;
        match &code.form {
            Form::Number(_) | Form::Truth(_) | Form::None | Form::Characters(_) | Form::Name(_) => {
                let from = self.kept_value(code);
                if from != Operand::Register(to) {
                    self.emit(Instruction::Copy { to, from }, span);
                }
            }
            Form::Unary(Operator::Negate, inside) if matches!(inside.form, Form::Number(_)) => {
                let from = self.kept_value(code);
                self.emit(Instruction::Copy { to, from }, span);
            }
            Form::Unary(operator, inside) => {
                let (operator, value) = (*operator, self.operand(inside));
                let instruction = Instruction::Apply { operator, to, left: value, right: value };
                self.emit_on(instruction, span, [inside.span; 2]);
            }
            Form::Not(inside) => {
                let from = self.operand(inside);
                self.emit(Instruction::Not { to, from }, inside.span);
            }
            Form::Binary(sign, sides) => self.binary(*sign, sides, to, span),
            Form::Field(record, name) => {
                let left = self.operand(record);
                let right = self.constant(Value::text(self.text(*name).to_owned()));
                self.emit_on(Instruction::Index { to, left, right }, span, [record.span, *name]);
            }
            Form::If(parts) => {
                let skip = self.jump_unless(&parts[0]);
                self.value_into(&parts[1], to);
                let end = self.emit(Instruction::Jump(0), span);
                self.land([skip]);
                self.value_into(&parts[2], to);
                self.land([end]);
            }
            Form::Text(parts) => {
                let parts = self.run(parts);
                self.emit(Instruction::Text(parts), span);
            }
            Form::List(items) => {
                let items = self.run(items);
                self.emit(Instruction::List(items), span);
            }
            Form::Record(fields) => self.record(fields.iter().map(|(name, it)| (*name, it)), span),
            Form::Comprehension(item, clauses) => {
                self.emit(Instruction::BeginList, span);
                self.clauses(clauses, item);
                self.emit(Instruction::FinishList { to }, span);
            }
            Form::Call(name, arguments) => self.call(*name, arguments, span),
        }
        self.body.free = to;
        self.reserve(1);
    }

    fn binary(&mut self, sign: Sign, [first, second]: &[Code; 2], to: Register, span: Span) {
        let mut skip = None;
        let left = if let Sign::Operator(operator @ (Operator::And | Operator::Or)) = sign {
            self.value_into(first, to);
            let truth = operator == Operator::Or;
            skip = Some(self.emit(Instruction::JumpIfIs { truth, left: to, target: 0 }, span));
            Operand::Register(to)
        } else {
            self.operand(first)
        };
        let right = self.operand(second);
        self.emit_on(joining(sign, to, left, right), span, [first.span, second.span]);
        self.land(skip);
    }

    fn record<'c>(&mut self, fields: impl Iterator<Item = (Span, &'c Code)>, span: Span) {
        let (first, mut names) = (self.reserve(0).first, Vec::new());
        for (name, value) in fields {
            let text = self.text(name).to_owned();
            if names.contains(&text) {
                self.refuse(CodeError::RepeatedName(text.clone()), name);
            }
            names.push(text.clone());
            let (to, from) = (self.reserve(1).first, self.constant(Value::text(text)));
            self.emit(Instruction::Copy { to, from }, name);
            self.in_new_register(value);
        }
        self.emit(Instruction::Record(RegisterRun { first, count: self.body.free - first }), span);
    }

    fn call(&mut self, name: Span, arguments: &[(Option<Span>, Code)], span: Span) {
        let function = self.resolve_assigned(name, MentionKind::Called(arguments.len()));
        let plain = arguments.iter().filter(|(name, _)| name.is_none()).map(|(_, value)| value);
        let options = arguments.iter().filter_map(|(name, value)| Some(((*name)?, value)));
        let (mut run, has_options) = (self.run(plain), options.clone().next().is_some());
        if has_options {
            options.clone().for_each(|(option, _)| {
                self.mention(option, MentionKind::Option { command: name }, None)
            });
            self.record(options, span);
            run.count += 1;
        }
        let operand = |index: usize| arguments.get(index).map_or(span, |(_, value)| value.span);
        let instruction = Instruction::Call { function, arguments: run, has_options };
        self.emit_on(instruction, span, [operand(0), operand(1)]);
    }

    /// The rest of a comprehension, from `clauses` on.
    fn clauses(&mut self, clauses: &[Clause], item: &Code) {
        match clauses {
            [] => {
                let value = self.operand(item);
                self.emit(Instruction::Append(value), item.span);
            }
            [Clause::If(condition), rest @ ..] => {
                let skip = self.jump_unless(condition);
                self.clauses(rest, item);
                self.land([skip]);
            }
            [Clause::For(pattern, list), rest @ ..] => {
                self.begin_walk(std::slice::from_ref(list));
                self.each(pattern, false, |compiler| compiler.clauses(rest, item));
            }
        }
    }

    pub(super) fn begin_walk(&mut self, parts: &[Code]) {
        let free = self.body.free;
        match parts {
            [Code { form: Form::Binary(Sign::Range, ends), span }] => {
                let (first, last) = (self.operand(&ends[0]), self.operand(&ends[1]));
                let operands = [ends[0].span, ends[1].span];
                self.emit_on(Instruction::WalkRange { first, last }, *span, operands);
            }
            [list] => {
                let operand = self.kept_value(list);
                self.emit(Instruction::Walk(operand), list.span);
            }
            _ => {
                for part in parts {
                    let first = self.in_new_register(part);
                    if !matches!(part.form, Form::Binary(Sign::Range, _)) {
                        self.emit(Instruction::List(RegisterRun { first, count: 1 }), part.span);
                    }
                }
                let lists = RegisterRun { first: free, count: parts.len() as u32 };
                self.emit(Instruction::WalkEach(lists), self.line.trimmed());
            }
        }
        self.body.free = free;
    }

    /// Goes on if `condition` is true. Otherwise it takes the jump that it gives.
    pub(super) fn jump_unless(&mut self, condition: &Code) -> usize {
        let (free, span) = (self.body.free, condition.span);
        let jump = if let Form::Binary(Sign::Comparison(comparison), sides) = &condition.form {
            let (comparison, left, right) =
                (*comparison, self.operand(&sides[0]), self.operand(&sides[1]));
            let jump = Instruction::JumpUnlessCompared { comparison, left, right, target: 0 };
            self.emit_on(jump, span, [sides[0].span, sides[1].span])
        } else {
            let condition = self.operand(condition);
            self.emit(Instruction::JumpUnless { condition, target: 0 }, span)
        };
        self.body.free = free;
        jump
    }
}

/// The instruction for `sign`.
pub(super) fn joining(sign: Sign, to: Register, left: Operand, right: Operand) -> Instruction {
    match sign {
        Sign::Operator(Operator::Add) => Instruction::Add { to, left, right },
        Sign::Operator(Operator::Subtract) => Instruction::Subtract { to, left, right },
        Sign::Operator(Operator::Multiply) => Instruction::Multiply { to, left, right },
        Sign::Operator(operator) => Instruction::Apply { operator, to, left, right },
        Sign::Comparison(comparison) => Instruction::Compare { comparison, to, left, right },
        Sign::Range => Instruction::Range { to, left, right },
        Sign::In | Sign::NotIn => Instruction::In { truth: sign == Sign::In, to, left, right },
        Sign::Index => Instruction::Index { to, left, right },
    }
}
