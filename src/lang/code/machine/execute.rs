//! What each instruction does.
//!
//! `execute` has the instructions that a busy loop is made of, and keeps all that they need at hand.
//! The rest go to `execute_rare`.

use std::{mem, sync::Arc};

use super::{BYTES_PER_AUDIT, Frame, MAX_CALLS, Machine, Pause, Walking, end_walk, take_all};
use crate::lang::{
    code::{
        builtin::BUILTINS,
        error::{CodeError, Outcome},
        gauge::Gauge,
        instruction::{Instruction, Operand, Run, Slot},
        source::leading_word,
        value::{self, Function, Kind, List, Value, Walk},
    },
    operator::Operator,
};

/// What the operands of one frame stand for.
struct Window<'a> {
    registers: &'a mut [Value],
    constants: &'a [Value],
}

impl Window<'_> {
    #[inline(always)]
    fn get(&self, operand: Operand) -> &Value {
        match operand {
            Operand::Register(register) => &self.registers[register as usize],
            Operand::Constant(constant) => &self.constants[constant as usize],
        }
    }

    #[inline(always)]
    fn set(&mut self, register: u32, value: Value) {
        self.registers[register as usize].set(value);
    }

    #[inline(always)]
    fn slot<'a>(&'a mut self, slot: Slot, globals: &'a mut [Value]) -> &'a mut Value {
        match slot {
            Slot::Register(register) => &mut self.registers[register as usize],
            Slot::Global(global) => &mut globals[global as usize],
        }
    }
}

impl Machine {
    pub(super) fn execute(&mut self) -> Outcome<Pause> {
        use Instruction as I;
        'frame: loop {
            if self.gauge.allocated > BYTES_PER_AUDIT {
                self.audit()?;
            }
            let Self { globals, routines, registers, frames, walks, lists, gauge, .. } = self;
            let depth = frames.len();
            let Some(frame) = frames.last_mut() else { return Ok(Pause::Finished) };
            let (routine, base, mut next) = (&routines[frame.routine], frame.base, frame.next);
            let end = base + routine.registers as usize;
            if registers.len() < end {
                gauge.allocated += (end - registers.len()) * size_of::<Value>();
                registers.resize(end, Value::Unset);
            }
            let window =
                &mut Window { registers: &mut registers[base..end], constants: &routine.constants };
            let instructions = &routine.instructions[..];

            let rare = loop {
                let instruction = &instructions[next];
                next += 1;
                // An error finds its place from this.
                frame.next = next;
                match *instruction {
                    I::Copy { to, from } => window.set(to, window.get(from).copied()),
                    I::Read { to, from } => match &globals.values[from as usize] {
                        Value::Unset => break *instruction,
                        value => window.set(to, value.copied()),
                    },
                    I::Write { to, from } => {
                        globals.values[to as usize].set(window.get(from).copied())
                    }
                    I::Require(register)
                        if !matches!(window.registers[register as usize], Value::Unset) => {}
                    I::Increase { slot, by } => {
                        let Value::Whole(more) = window.registers[by as usize] else {
                            break *instruction;
                        };
                        match window.slot(slot, &mut globals.values) {
                            Value::Whole(whole) if whole.checked_add(more).is_some() => {
                                *whole += more
                            }
                            _ => break *instruction,
                        }
                    }

                    I::Add { to, left, right } => {
                        window.set(to, value::add(window.get(left), window.get(right), gauge)?)
                    }
                    I::Subtract { to, left, right } => {
                        window.set(to, value::subtract(window.get(left), window.get(right), gauge)?)
                    }
                    I::Multiply { to, left, right } => {
                        window.set(to, value::multiply(window.get(left), window.get(right), gauge)?)
                    }
                    I::Apply { operator, to, left, right } => window.set(
                        to,
                        value::apply(operator, window.get(left), window.get(right), gauge)?,
                    ),
                    I::Compare { comparison, to, left, right } => {
                        let holds =
                            value::compare(comparison, window.get(left), window.get(right), gauge)?;
                        window.set(to, Value::Truth(holds));
                    }
                    I::Not { to, from } => {
                        window.set(to, Value::Truth(!window.get(from).to_truth(0)?))
                    }
                    I::Index { to, left, right } => {
                        window.set(to, window.get(left).item(window.get(right), gauge)?)
                    }

                    I::List(items) => {
                        let list = List::of(take_all(&mut window.registers[items.range()]))?;
                        window.set(items.first, list.finish(gauge)?);
                    }
                    I::BeginList => lists.push(List::default()),
                    I::Append(item) => {
                        let item = window.get(item).copied();
                        lists.last_mut().map(|list| list.push(item)).transpose()?;
                    }
                    I::FinishList { to } => {
                        window.set(to, lists.pop().unwrap_or_default().finish(gauge)?)
                    }
                    I::Unpack { to, from } => {
                        let list = unpacked(window.get(from), to, gauge)?;
                        let pairs = window.registers[to.range()].iter_mut().zip(list.items());
                        pairs.for_each(|(register, item)| register.set(item.copied()));
                    }

                    I::Jump(target) => {
                        gauge.tick()?;
                        next = target as usize;
                    }
                    I::JumpUnless { condition, target } => {
                        if !window.get(condition).to_truth(0)? {
                            next = target as usize;
                        }
                    }
                    I::JumpUnlessCompared { comparison, left, right, target } => {
                        if !value::compare(comparison, window.get(left), window.get(right), gauge)?
                        {
                            next = target as usize;
                        }
                    }
                    I::JumpIfIs { truth, left, target } => {
                        if matches!(window.registers[left as usize], Value::Truth(it) if it == truth)
                        {
                            next = target as usize;
                        }
                    }

                    I::WalkRange { first, last } => {
                        let walk = Walk::range(window.get(first), window.get(last), gauge)?;
                        walks.push(Walking { walk, hidden: Vec::new() });
                    }
                    I::Next { to, target } => {
                        if let Some(Walking { walk, .. }) = walks.last_mut()
                            && let Some(item) = walk.next(gauge)?
                        {
                            window.slot(to, &mut globals.values).set(item);
                            next = target as usize;
                        }
                    }
                    I::EndWalk => end_walk(walks, globals),

                    I::Call { function, arguments, has_options: false } => {
                        match *window.slot(function, &mut globals.values) {
                            Value::Function(Function::Defined(routine)) => {
                                let callee = &routines[routine as usize];
                                if callee.parameters != arguments.count || depth >= MAX_CALLS {
                                    break *instruction;
                                }
                                gauge.tick()?;
                                let base = base + arguments.first as usize;
                                // Its names must not start with what an earlier call left there.
                                let names =
                                    registers.iter_mut().skip(base).take(callee.named as usize);
                                names
                                    .skip(callee.parameters as usize)
                                    .for_each(|it| it.set(Value::Unset));
                                let (walks, lists) = (walks.len(), lists.len());
                                frames.push(Frame {
                                    routine: routine as usize,
                                    next: 0,
                                    base,
                                    walks,
                                    lists,
                                });
                                continue 'frame;
                            }
                            Value::Function(Function::Builtin(builtin)) => {
                                let builtin = &BUILTINS[builtin as usize];
                                let values = &window.registers[arguments.range()];
                                check_count(builtin.name, builtin.takes, values.len())?;
                                window.set(arguments.first, (builtin.run)(values, gauge)?);
                            }
                            _ => break *instruction,
                        }
                    }
                    I::Return(result) => {
                        window.set(0, window.get(result).copied());
                        // The loops of a function hide no global.
                        if walks.len() > frame.walks {
                            walks.truncate(frame.walks);
                        }
                        frames.pop();
                        continue 'frame;
                    }
                    _ => break *instruction,
                }
                if gauge.allocated > BYTES_PER_AUDIT {
                    self.audit()?;
                    self.frames[depth - 1].next = next;
                    continue 'frame;
                }
            };
            if let Some(pause) = self.execute_rare(rare, base)? {
                return Ok(pause);
            }
        }
    }

    /// `base` is the position of the frame's first register.
    #[inline(never)]
    fn execute_rare(&mut self, instruction: Instruction, base: usize) -> Outcome<Option<Pause>> {
        use Instruction as I;
        // A register that is no longer in use may still hold a list, which would then be copied.
        match instruction {
            I::Increase { by: last, .. } => self.registers.truncate(base + last as usize + 1),
            I::SetItem { from, .. } => self.registers.truncate(base + from.range().end),
            _ => {}
        }
        let Self { globals, routines, registers, frames, walks, gauge, awaiting, .. } = self;
        let Some(frame) = frames.last_mut() else { return Ok(Some(Pause::Finished)) };
        let routine = &routines[frame.routine];
        let window =
            &mut Window { registers: &mut registers[base..], constants: &routine.constants };
        let written = || {
            let site = &routine.sites[frame.next - 1];
            site.span.of(&site.line.text).to_owned()
        };
        let mut begin_walk = |walk| walks.push(Walking { walk, hidden: Vec::new() });
        match instruction {
            I::Read { to, from } => {
                *awaiting = Some(Slot::Register(to));
                return Ok(Some(Pause::Unknown(globals.names[from as usize].clone())));
            }
            I::Require(_) => return Err(CodeError::Unassigned(written()).into()),
            I::Increase { slot: Slot::Global(global), .. }
            | I::SetItem { slot: Slot::Global(global), .. }
                if matches!(globals.values[global as usize], Value::Unset) =>
            {
                *awaiting = Some(Slot::Global(global));
                return Ok(Some(Pause::Unknown(globals.names[global as usize].clone())));
            }
            I::Increase { slot, by } => {
                let more = mem::take(&mut window.registers[by as usize]);
                window.slot(slot, &mut globals.values).increase(&more, gauge)?;
            }
            I::SetItem { slot, from } => {
                let mut indices: Vec<_> = take_all(&mut window.registers[from.range()]).collect();
                let new = indices.pop().unwrap_or_default();
                window.slot(slot, &mut globals.values).set_item(&indices, new, gauge)?;
            }
            I::Range { to, left, right } => {
                let walk = Walk::range(window.get(left), window.get(right), gauge)?;
                window.set(to, walk.into_value(gauge)?);
            }
            I::In { truth, to, left, right } => window
                .set(to, Value::Truth(window.get(left).is_in(window.get(right), gauge)? == truth)),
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
            // `for n in 4` is a list of one, as it is for `search`.
            I::Walk(list) if window.get(list).kind() == Kind::Number => {
                begin_walk(Walk::over(&Value::list([window.get(list).clone()])?, 0)?)
            }
            I::Walk(list) => begin_walk(Walk::over(window.get(list), 0)?),
            I::WalkEach(lists) => {
                let each = window.registers[lists.range()].iter().rev().map(|it| Walk::over(it, 0));
                begin_walk(Walk::Each(each.collect::<Outcome<_>>()?));
            }
            I::Hide(global) => {
                let hidden = (global, globals.values[global as usize].clone());
                walks.last_mut().into_iter().for_each(|it| it.hidden.push(hidden.clone()));
            }
            I::Call { function, arguments, has_options } => {
                let name = leading_word(written().trim_start_matches(['(', ' '])).to_owned();
                let mut values: Vec<_> =
                    take_all(&mut window.registers[arguments.range()]).collect();
                let options = values.pop_if(|_| has_options);
                let result = match *window.slot(function, &mut globals.values) {
                    Value::Unset => {
                        *awaiting = Some(Slot::Register(arguments.first));
                        return Ok(Some(Pause::Call { name, arguments: values, options }));
                    }
                    Value::Function(_) if has_options => Err(CodeError::TakesNoOptions(name)),
                    Value::Function(Function::Operator(index)) => {
                        let operator = Operator::ALL[index as usize];
                        check_count(&name, (operator.arity(), operator.arity()), values.len())?;
                        Ok(value::apply(operator, &values[0], &values[values.len() - 1], gauge)?)
                    }
                    Value::Function(Function::Defined(routine)) => {
                        let parameters = routines[routine as usize].parameters as usize;
                        check_count(&name, (parameters, parameters), values.len())?;
                        Err(CodeError::CallsTooDeep(MAX_CALLS))
                    }
                    ref other => Err(CodeError::NotAFunction { name, found: other.kind() }),
                };
                window.set(arguments.first, result?);
            }
            I::Print(values) => {
                return Ok(Some(Pause::Print(
                    take_all(&mut window.registers[values.range()]).collect(),
                )));
            }
            I::Command(values) => {
                return Ok(Some(Pause::Command(
                    take_all(&mut window.registers[values.range()]).collect(),
                )));
            }
            I::Assert(values) => {
                let holds = window.registers[values.first as usize].to_truth(usize::MAX)?;
                let compared = take_all(&mut window.registers[values.range()]).skip(1).collect();
                return Ok(Some(Pause::Assert { holds, compared }));
            }
            I::Bare => return Ok(Some(Pause::Bare)),
            I::Finish => return Ok(Some(Pause::Finished)),
            _ => unreachable!("`execute` finishes every other instruction itself"),
        }
        Ok(None)
    }
}

#[inline]
fn check_count(name: &str, (least, most): (usize, usize), given: usize) -> Outcome<()> {
    if (least..=most).contains(&given) {
        return Ok(());
    }
    Err(CodeError::ArgumentCount { name: name.to_owned(), least, most, given }.into())
}

/// The items of `list`, which must be as many as `names`.
fn unpacked(list: &Value, names: Run, gauge: &mut Gauge) -> Outcome<Arc<List>> {
    let list = list.to_list(0, gauge)?;
    let (names, items) = (names.count as usize, list.items().len());
    if names == items { Ok(list) } else { Err(CodeError::WrongLength { names, items }.into()) }
}
