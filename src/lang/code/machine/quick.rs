//! The inner loop. It does only the common case of each instruction that a busy loop is made of,
//! mostly on small numbers, and leaves every other case to `full`.

use super::{Frame, MAX_CALLS, Machine, Window, end_walk};
use crate::lang::{
    code::{
        builtin::{ABS, BUILTINS},
        error::Outcome,
        gauge::Gauge,
        instruction::{Instruction, Slot},
        value::{CodeFunction, List, Value, Walk},
    },
    operator::Operator,
};

impl Machine {
    /// Runs up to an instruction that it cannot do, and gives that. It gives `None` when the frame
    /// lacks registers, or memory is due to be added up.
    #[inline(never)]
    pub(super) fn run_quickly(&mut self) -> Outcome<Option<Instruction>> {
        let Self { globals, routines, registers, frames, walks, hidden, lists, gauge, .. } = self;
        'frame: loop {
            let depth = frames.len();
            let Some(frame) = frames.last_mut() else { return Ok(Some(Instruction::Finish)) };
            let (routine, base, mut next) = (&routines[frame.routine], frame.base, frame.next);
            let Some(own) = registers.get_mut(base..base + routine.registers as usize) else {
                return Ok(None);
            };
            let mut window = Window { registers: own, constants: &routine.constants };
            let instructions = &routine.instructions[..];

            loop {
                let instruction = &instructions[next];
                next += 1;
                /// The value inside, or else the instruction is left to `full`.
                macro_rules! quick {
                    ($case:expr) => {
                        match $case {
                            Some(value) => value,
                            None => break,
                        }
                    };
                }
                match *instruction {
                    Instruction::Copy { to, from } => window.copy(to, from),
                    Instruction::Read { to, from } => match &globals.values[from as usize] {
                        Value::Unset => break,
                        value => window.registers[to as usize].set_copy(value),
                    },
                    Instruction::Write { to, from } => {
                        globals.values[to as usize].set_copy(window.get(from))
                    }
                    Instruction::Require(register) => {
                        if matches!(window.registers[register as usize], Value::Unset) {
                            break;
                        }
                    }
                    Instruction::Increase { slot, by, .. } => {
                        let more = quick!(window.whole(by));
                        let Value::Whole(whole) = window.slot(slot, &mut globals.values) else {
                            break;
                        };
                        *whole = quick!(whole.checked_add(more));
                    }

                    Instruction::Add { to, left, right } => {
                        quick!(window.apply(Operator::Add, to, (left, right), i64::checked_add))
                    }
                    Instruction::Subtract { to, left, right } => {
                        quick!(window.apply(
                            Operator::Subtract,
                            to,
                            (left, right),
                            i64::checked_sub
                        ))
                    }
                    Instruction::Multiply { to, left, right } => {
                        quick!(window.apply(
                            Operator::Multiply,
                            to,
                            (left, right),
                            i64::checked_mul
                        ))
                    }
                    Instruction::Apply { operator, to, left, right } => {
                        let remainder = |left, right| {
                            (operator == Operator::Modulo && left >= 0 && right > 0)
                                .then(|| left % right)
                        };
                        quick!(window.apply(operator, to, (left, right), remainder))
                    }
                    Instruction::Compare { comparison, to, left, right } => {
                        let (left, right) = quick!(window.wholes(left, right));
                        window.set(to, Value::Truth(comparison.holds_for(left.cmp(&right))));
                    }
                    Instruction::Index { to, left, right } => {
                        let Value::List(list) = window.get(left) else { break };
                        let position = quick!(
                            usize::try_from(quick!(window.whole(right)).wrapping_sub(1)).ok()
                        );
                        let Some(&Value::Whole(item)) = list.items().get(position) else { break };
                        window.set_whole(to, item);
                    }

                    Instruction::BeginList => lists.push(List::default()),
                    Instruction::Append(item) => {
                        quick!(quick!(lists.last_mut()).push_whole(quick!(window.whole(item))))
                    }

                    Instruction::Jump(target) => {
                        quick!(gauge.quick_tick());
                        next = target as usize;
                    }
                    Instruction::JumpUnless { condition, target } => match window.get(condition) {
                        Value::Truth(true) => {}
                        Value::Truth(false) => next = target as usize,
                        _ => break,
                    },
                    Instruction::JumpUnlessCompared { comparison, left, right, target } => {
                        let (left, right) = quick!(window.wholes(left, right));
                        if !comparison.holds_for(left.cmp(&right)) {
                            next = target as usize;
                        }
                    }
                    Instruction::JumpIfIs { truth, left, target } => {
                        if matches!(window.registers[left as usize], Value::Truth(it) if it == truth)
                        {
                            next = target as usize;
                        }
                    }

                    Instruction::WalkRange { first, last } => {
                        let (first, last) = quick!(window.wholes(first, last));
                        walks.push(Walk::Range(first..=last));
                    }
                    Instruction::Next { to, target } => {
                        if quick!(advance(walks, window.slot(to, &mut globals.values), gauge)) {
                            next = target as usize;
                        }
                    }
                    Instruction::EndWalk => end_walk(walks, hidden, globals),

                    Instruction::Call {
                        function: Slot::Global(global),
                        arguments,
                        has_options: false,
                    } => {
                        let Value::Function(function) = globals.values[global as usize] else {
                            break;
                        };
                        match (function, &mut window.registers[arguments.range()]) {
                            (CodeFunction::Builtin(ABS), [Value::Whole(whole)]) => {
                                *whole = quick!(whole.checked_abs())
                            }
                            (CodeFunction::Builtin(builtin), values) => {
                                frame.next = next;
                                let result = BUILTINS[builtin as usize].call(values, gauge)?;
                                window.set(arguments.first, result);
                                if gauge.is_due_for_audit() {
                                    return Ok(None);
                                }
                            }
                            (CodeFunction::Defined(routine), _) => {
                                let (routine, base) =
                                    (routine as usize, base + arguments.first as usize);
                                let callee = &routines[routine];
                                quick!(
                                    (callee.parameters == arguments.count && depth < MAX_CALLS)
                                        .then_some(())
                                );
                                quick!(gauge.quick_tick());
                                frame.next = next;
                                callee.unset_names(registers, base);
                                frames.push(Frame { routine, next: 0, base, walks: walks.len() });
                                continue 'frame;
                            }
                            (CodeFunction::Operator(_), _) => break,
                        }
                    }
                    Instruction::Return(result) => {
                        window.copy(0, result);
                        // The loops of a function hide no global.
                        if walks.len() > frame.walks {
                            walks.truncate(frame.walks);
                        }
                        frames.pop();
                        continue 'frame;
                    }
                    _ => break,
                }
            }
            frame.next = next;
            return Ok(Some(instructions[next - 1]));
        }
    }
}

/// Gives `variable` the next item of the innermost walk, and says whether there was one. If it were
/// inlined, the compiler would fetch the walk before every instruction.
#[inline(never)]
fn advance(walks: &mut [Walk], variable: &mut Value, gauge: &mut Gauge) -> Option<bool> {
    gauge.quick_tick()?;
    let item = match walks.last_mut()? {
        Walk::Range(range) => range.next().map(|whole| variable.set_whole(whole)),
        Walk::List { list, next } => {
            *next += 1;
            list.items().get(*next - 1).map(|item| variable.set_copy(item))
        }
        _ => return None,
    };
    Some(item.is_some())
}
