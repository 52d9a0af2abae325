//! Runs instructions, and pauses for whatever is not code.

mod full;
mod inspect;
mod quick;
mod window;

use std::{collections::HashSet, iter, mem};

use self::window::Window;
use super::{
    block::Block,
    compile::{Compiled, Mention, compile},
    error::{CodeError, LineError, Outcome},
    gauge::Gauge,
    globals::Globals,
    instruction::{Global, Routine, Slot},
    value::{List, Value, Walk},
};
use crate::lang::budget::Budget;

const MAX_CALLS: usize = 100_000;
const MAX_BYTES: usize = 400 << 20;

#[derive(Debug, Default)]
pub(crate) struct Machine {
    globals: Globals,
    routines: Vec<Routine>,
    /// The registers of every frame. A call's arguments are the first registers of its frame.
    registers: Vec<Value>,
    /// The innermost is last. A script that a command runs has its frames above the command's.
    frames: Vec<Frame>,
    /// The `for`s that are open.
    walks: Vec<Walk>,
    hidden: Vec<Hidden>,
    /// The comprehensions that are being built.
    lists: Vec<List>,
    /// For each block that is loaded, how many of those were open before it.
    lists_before: Vec<usize>,
    gauge: Gauge,
    /// Where [`Self::reply`] puts its value.
    awaiting: Option<Slot>,
}

/// A routine that is being run.
#[derive(Clone, Copy, Debug)]
struct Frame {
    routine: usize,
    /// The position of its next instruction.
    next: usize,
    /// The position of its first register.
    base: usize,
    /// How many walks were open before it.
    walks: usize,
}

/// What a loop's variable held before the loop.
#[derive(Debug)]
struct Hidden {
    /// How many walks are open, with that of the loop.
    walks: usize,
    global: Global,
    value: Value,
}

/// Why the machine has stopped. Unless it is finished, [`Machine::run`] goes on from there.
#[derive(Debug)]
pub(crate) enum Pause {
    Finished,
    /// The line is an answer, a claim, a `let` or `exit`.
    Bare,
    /// The line is a command, with these values in its `${...}`s.
    Command(Vec<Value>),
    Print(Vec<Value>),
    /// `compared` has the two sides of a comparison, or nothing.
    Assert {
        holds: bool,
        compared: Vec<Value>,
    },
    /// Code has given this name no value. It needs [`Machine::reply`] or [`Machine::fail`].
    Unknown(String),
    /// Code has no function of this name. It needs the same.
    Call {
        name: String,
        arguments: Vec<Value>,
        options: Option<Value>,
    },
}

impl Machine {
    /// Compiles `block` as the next thing to run, and gives the names in it.
    pub fn load(&mut self, block: &Block) -> Result<Vec<Mention>, Vec<LineError>> {
        let Compiled { routine, mistakes, mentions } =
            compile(block, &mut self.globals, &mut self.routines);
        if !mistakes.is_empty() {
            return Err(mistakes);
        }
        let (base, walks) = (self.registers_in_use(), self.walks.len());
        self.frames.push(Frame { routine: self.routines.len(), next: 0, base, walks });
        self.routines.push(routine);
        self.lists_before.push(self.lists.len());
        Ok(mentions)
    }

    /// The mistakes of `block` and the names in it, with nothing run.
    pub fn check(block: &Block) -> (Vec<LineError>, Vec<Mention>) {
        let compiled = compile(block, &mut Globals::default(), &mut Vec::new());
        (compiled.mistakes, compiled.mentions)
    }

    /// An error ends the block that was loaded last.
    pub fn run(&mut self, budget: &Budget) -> Result<Pause, LineError> {
        self.gauge.budget = budget.clone();
        let pause = self.gauge.poll().and_then(|()| self.execute());
        if let Ok(Pause::Finished) = pause {
            self.abandon();
        }
        pause.map_err(|error| self.fail(*error))
    }

    fn execute(&mut self) -> Outcome<Pause> {
        loop {
            match self.run_quickly()? {
                Some(instruction) => {
                    if let Some(pause) = self.run_in_full(instruction)? {
                        return Ok(pause);
                    }
                }
                None => self.make_room(),
            }
            if self.gauge.is_due_for_audit() {
                self.audit()?;
            }
        }
    }

    /// Gives the innermost frame all its registers.
    fn make_room(&mut self) {
        let lacking = self.registers_in_use().saturating_sub(self.registers.len());
        self.gauge.allocated += lacking * size_of::<Value>();
        self.registers.extend(iter::repeat_n(Value::Unset, lacking));
    }

    /// Gives the value that the last pause asked for.
    pub fn reply(&mut self, value: Value) {
        let Some(frame) = self.frames.last_mut() else { return };
        self.gauge.allocated += value.bytes();
        match self.awaiting.take() {
            Some(Slot::Register(register)) => {
                self.registers[frame.base + register as usize] = value
            }
            // The instruction was to change the global, and can now be run again.
            Some(Slot::Global(global)) => {
                self.globals.values[global as usize] = value;
                frame.next -= 1;
            }
            None => {}
        }
    }

    pub fn is_awaiting_reply(&self) -> bool {
        self.awaiting.is_some()
    }

    /// Ends the block that was loaded last, with `error` at the place where it stands.
    pub fn fail(&mut self, error: CodeError) -> LineError {
        let site = self.site().clone();
        let error = self.with_calls(error.at(site.span, site.operands));
        let failure = LineError { error: self.with_variables(error), line: site.line };
        self.abandon();
        failure
    }

    /// Ends the block that was loaded last.
    pub fn abandon(&mut self) {
        let is_statement = |frame: &Frame| self.routines[frame.routine].name.is_empty();
        let Some(position) = self.frames.iter().rposition(is_statement) else { return };
        let frame = self.frames[position];
        while self.walks.len() > frame.walks {
            end_walk(&mut self.walks, &mut self.hidden, &mut self.globals);
        }
        self.frames.truncate(position);
        self.lists.truncate(self.lists_before.pop().unwrap_or(0));
        self.registers.truncate(frame.base);
        self.awaiting = None;
        // A function that a script defined meanwhile stands after it, and must keep its position.
        if frame.routine + 1 == self.routines.len() {
            self.routines.pop();
        }
    }

    /// For making text of a value, within the limits and the budget of the last run.
    pub fn gauge(&mut self) -> &mut Gauge {
        &mut self.gauge
    }

    fn registers_in_use(&self) -> usize {
        let end = |frame: &Frame| frame.base + self.routines[frame.routine].registers as usize;
        self.frames.last().map_or(0, end)
    }

    /// Refuses to go on if all values together are too large. A recursive function could otherwise
    /// keep a long list in each of its calls.
    #[cold]
    fn audit(&mut self) -> Outcome<()> {
        /// Smaller values are not worth remembering, and count each time that they are met.
        const SHARED_BYTES: usize = 256;
        self.gauge.allocated = 0;
        self.registers.truncate(self.registers_in_use());
        let held: Vec<Value> = self.walks.iter().flat_map(Walk::held).collect();
        let mut seen = HashSet::new();
        let values = self.registers.iter().chain(&self.globals.values).chain(&held);
        let bytes = values
            .filter(|value| value.bytes() < SHARED_BYTES || seen.insert(value.address()))
            .map(Value::bytes)
            .chain(self.lists.iter().map(List::bytes))
            .fold(size_of_val(&self.registers[..]), usize::saturating_add);
        if bytes > MAX_BYTES { Err(CodeError::OutOfMemory.into()) } else { Ok(()) }
    }
}

#[inline]
fn end_walk(walks: &mut Vec<Walk>, hidden: &mut Vec<Hidden>, globals: &mut Globals) {
    while let Some(Hidden { global, value, .. }) = hidden.pop_if(|it| it.walks == walks.len()) {
        globals.values[global as usize] = value;
    }
    walks.truncate(walks.len().saturating_sub(1));
}

fn take_all(values: &mut [Value]) -> impl Iterator<Item = Value> {
    values.iter_mut().map(mem::take)
}
