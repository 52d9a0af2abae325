//! Every case of each instruction that `quick` does not always finish.

use std::sync::Arc;

use super::{Frame, Hidden, MAX_CALLS, Machine, Pause, Window, take_all};
use crate::lang::{
    code::{
        builtin::{BUILTINS, check_count},
        error::{CodeError, Outcome},
        instruction::{Instruction, RegisterRun, Slot},
        source::leading_word,
        value::{self, CodeFunction, List, Value, ValueKind, Walk},
    },
    operator::Operator,
};

impl Machine {
    pub(super) fn run_in_full(&mut self, instruction: Instruction) -> Outcome<Option<Pause>> {
        use Instruction as I;
        let Self {
            globals,
            routines,
            registers,
            frames,
            walks,
            hidden,
            lists,
            gauge,
            awaiting,
            ..
        } = self;
        let Some(frame) = frames.last_mut() else { return Ok(Some(Pause::Finished)) };
        // A register that is no longer in use may still hold a list, which would then be copied.
        if let I::Increase { unused, .. } | I::SetItem { unused, .. } = instruction {
            registers.truncate(frame.base + unused as usize);
        }
        let constants = &routines[frame.routine].constants;
        let mut window = Window { registers: &mut registers[frame.base..], constants };
        let mut apply = |operator, to, left, right| {
            value::apply(operator, window.get(left), window.get(right), gauge)
                .map(|it| window.set(to, it))
        };
        match instruction {
            I::Add { to, left, right } => apply(Operator::Add, to, left, right)?,
            I::Subtract { to, left, right } => apply(Operator::Subtract, to, left, right)?,
            I::Multiply { to, left, right } => apply(Operator::Multiply, to, left, right)?,
            I::Apply { operator, to, left, right } => apply(operator, to, left, right)?,
            I::Compare { comparison, to, left, right } => {
                let holds = value::compare(comparison, window.get(left), window.get(right), gauge)?;
                window.set(to, Value::Truth(holds));
            }
            I::Not { to, from } => window.set(to, Value::Truth(!window.get(from).to_truth(0)?)),
            I::Range { to, left, right } => {
                let walk = Walk::range(window.get(left), window.get(right), gauge)?;
                window.set(to, walk.into_value(gauge)?);
            }
            I::In { truth, to, left, right } => {
                let is_in = window.get(left).is_in(window.get(right), gauge)?;
                window.set(to, Value::Truth(is_in == truth));
            }
            I::Index { to, left, right } => {
                window.set(to, window.get(left).item(window.get(right), gauge)?)
            }

            I::Read { to, from } => {
                *awaiting = Some(Slot::Register(to));
                return Ok(Some(Pause::Unknown(globals.names[from as usize].clone())));
            }
            I::Require(_) => return Err(CodeError::Unassigned(self.word()).into()),
            I::Increase { slot: Slot::Global(global), .. }
            | I::SetItem { slot: Slot::Global(global), .. }
                if matches!(globals.values[global as usize], Value::Unset) =>
            {
                *awaiting = Some(Slot::Global(global));
                return Ok(Some(Pause::Unknown(globals.names[global as usize].clone())));
            }
            I::Increase { slot, by, .. } => {
                let more = window.get(by).clone();
                window.slot(slot, &mut globals.values).increase(&more, gauge)?;
            }
            I::SetItem { slot, from, .. } => {
                let mut indices: Vec<_> = take_all(&mut window.registers[from.range()]).collect();
                let new = indices.pop().unwrap_or_default();
                window.slot(slot, &mut globals.values).set_item(&indices, new, gauge)?;
            }
            I::Unpack { to, from } => {
                let list = window.get(from).to_list(0, gauge)?;
                let (names, items) = (to.count as usize, list.items().len());
                if names != items {
                    return Err(CodeError::WrongLength { names, items }.into());
                }
                let pairs = window.registers[to.range()].iter_mut().zip(list.items());
                pairs.for_each(|(register, item)| register.set_copy(item));
            }

            I::List(items) => {
                let list = List::of(take_all(&mut window.registers[items.range()]))?;
                window.set(items.first, list.finish(gauge)?);
            }
            I::Text(parts) => {
                let mut text = String::new();
                for part in &window.registers[parts.range()] {
                    part.write_plain(&mut text, gauge)?;
                }
                window.set(parts.first, Value::new_text(text, gauge)?);
            }
            I::Record(fields) => {
                let record = List::of(take_all(&mut window.registers[fields.range()]))?;
                gauge.allocate(record.own_bytes())?;
                window.set(fields.first, Value::Record(Arc::new(record)));
            }
            I::Append(item) => {
                _ = lists.last_mut().map(|it| it.push(window.get(item).clone())).transpose()?
            }
            I::FinishList { to } => window.set(to, lists.pop().unwrap_or_default().finish(gauge)?),

            I::Jump(target) => {
                gauge.tick()?;
                frame.next = target as usize;
            }
            I::JumpUnless { condition, target } => {
                if !window.get(condition).to_truth(0)? {
                    frame.next = target as usize;
                }
            }
            I::JumpUnlessCompared { comparison, left, right, target } => {
                if !value::compare(comparison, window.get(left), window.get(right), gauge)? {
                    frame.next = target as usize;
                }
            }

            // `for n in 4` is a list of one, as it is for `search`.
            I::Walk(list) if window.get(list).kind() == ValueKind::Number => {
                walks.push(Walk::over(&Value::list([window.get(list).clone()])?, 0)?)
            }
            I::Walk(list) => walks.push(Walk::over(window.get(list), 0)?),
            I::WalkRange { first, last } => {
                walks.push(Walk::range(window.get(first), window.get(last), gauge)?)
            }
            I::WalkEach(lists) => {
                let each = window.registers[lists.range()].iter().rev().map(|it| Walk::over(it, 0));
                walks.push(Walk::Each(each.collect::<Outcome<_>>()?));
            }
            I::Hide(global) => {
                let value = globals.values[global as usize].clone();
                hidden.push(Hidden { walks: walks.len(), global, value });
            }
            I::Next { to, target } => {
                if let Some(item) =
                    walks.last_mut().map(|walk| walk.next(gauge)).transpose()?.flatten()
                {
                    window.slot(to, &mut globals.values).set(item);
                    frame.next = target as usize;
                }
            }

            I::Call { function, arguments, has_options } => {
                let function = window.slot(function, &mut globals.values).clone();
                return self.call(&function, arguments, has_options);
            }
            I::Print(values) => return Ok(Some(Pause::Print(window.take(values)))),
            I::Command(values) => return Ok(Some(Pause::Command(window.take(values)))),
            I::Assert(values) => {
                let mut compared = window.take(values);
                let holds = compared.remove(0).to_truth(usize::MAX)?;
                return Ok(Some(Pause::Assert { holds, compared }));
            }
            I::Bare => return Ok(Some(Pause::Bare)),
            I::Finish => return Ok(Some(Pause::Finished)),
            I::Copy { .. }
            | I::Write { .. }
            | I::BeginList
            | I::JumpIfIs { .. }
            | I::EndWalk
            | I::Return(_) => {
                unreachable!("these have only a quick case")
            }
        }
        Ok(None)
    }

    fn call(
        &mut self,
        function: &Value,
        arguments: RegisterRun,
        has_options: bool,
    ) -> Outcome<Option<Pause>> {
        let base = self.frames.last().map_or(0, |frame| frame.base) + arguments.first as usize;
        let (given, place) = (arguments.count as usize, base..base + arguments.count as usize);
        let check = |takes| check_count(takes, given, || self.word());
        self.registers[base] = match *function {
            Value::Unset => {
                self.awaiting = Some(Slot::Register(arguments.first));
                let mut arguments: Vec<_> = take_all(&mut self.registers[place]).collect();
                let options = arguments.pop_if(|_| has_options);
                return Ok(Some(Pause::Call { name: self.word(), arguments, options }));
            }
            Value::Function(_) if has_options => {
                return Err(CodeError::TakesNoOptions(self.word()).into());
            }
            Value::Function(CodeFunction::Builtin(index)) => {
                BUILTINS[index as usize].call(&self.registers[place], &mut self.gauge)?
            }
            Value::Function(CodeFunction::Operator(index)) => {
                let (operator, values) = (Operator::ALL[index as usize], &self.registers[place]);
                check((operator.arity(), operator.arity()))?;
                value::apply(operator, &values[0], &values[given - 1], &mut self.gauge)?
            }
            Value::Function(CodeFunction::Defined(routine)) => {
                let (routine, callee) = (routine as usize, &self.routines[routine as usize]);
                check((callee.parameters as usize, callee.parameters as usize))?;
                if self.frames.len() >= MAX_CALLS {
                    return Err(CodeError::CallsTooDeep(MAX_CALLS).into());
                }
                self.gauge.tick()?;
                callee.unset_names(&mut self.registers, base);
                self.frames.push(Frame { routine, next: 0, base, walks: self.walks.len() });
                return Ok(None);
            }
            _ => {
                return Err(
                    CodeError::NotAFunction { name: self.word(), found: function.kind() }.into()
                );
            }
        };
        Ok(None)
    }

    /// The name that the instruction being run was written with.
    fn word(&self) -> String {
        let site = self.site();
        leading_word(site.span.of(&site.line.text).trim_start_matches(['(', ' '])).to_owned()
    }
}
