//! What the compiler makes and the machine runs.
//!
//! Each call has its own *registers*: its parameters, then its other names, then the parts of the
//! expression being worked out. So `n*n + 1`, in a function of `n`, is
//!
//! ```text
//! Multiply { to: 1, left: Register(0), right: Register(0) }
//! Add      { to: 1, left: Register(1), right: Constant(0) }
//! ```

use std::{ops::Range, sync::Arc};

use super::{source::SourceLine, token::Comparison, value::Value};
use crate::lang::{diagnostic::Span, operator::Operator};

pub(super) type Register = u32;
/// The slot of a name outside every function.
pub(crate) type Global = u32;
/// The position of an instruction in its routine.
pub(super) type Target = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operand {
    Register(Register),
    Constant(u32),
}

/// Where a name keeps its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Slot {
    Register(Register),
    Global(Global),
}

/// Registers that follow one another. An instruction that takes them leaves its result in the first.
#[derive(Clone, Copy, Debug)]
pub(super) struct RegisterRun {
    pub first: Register,
    pub count: u32,
}

impl RegisterRun {
    pub fn range(self) -> Range<usize> {
        self.first as usize..(self.first + self.count) as usize
    }
}

// A tag of its own, and a size that is a power of two, make each one quicker to find and tell apart.
#[derive(Clone, Copy, Debug)]
#[repr(u8, align(32))]
#[rustfmt::skip]
pub(super) enum Instruction {
    Copy { to: Register, from: Operand },
    Read { to: Register, from: Global },
    Write { to: Global, from: Operand },
    /// Fails unless a function's own name has been given a value.
    Require(Register),
    /// `xs := xs + more`, which adds to a list or a text where it is. The registers from `unused` on
    /// hold nothing that is needed.
    Increase { slot: Slot, by: Operand, unused: Register },
    /// `xs[i][j] := value`, from the indices and then the value.
    SetItem { slot: Slot, from: RegisterRun, unused: Register },
    Unpack { to: RegisterRun, from: Operand },

    Add { to: Register, left: Operand, right: Operand },
    Subtract { to: Register, left: Operand, right: Operand },
    Multiply { to: Register, left: Operand, right: Operand },
    /// Any other operator. One that takes one value has it as both operands.
    Apply { operator: Operator, to: Register, left: Operand, right: Operand },
    Compare { comparison: Comparison, to: Register, left: Operand, right: Operand },
    Not { to: Register, from: Operand },
    Range { to: Register, left: Operand, right: Operand },
    In { truth: bool, to: Register, left: Operand, right: Operand },
    Index { to: Register, left: Operand, right: Operand },

    List(RegisterRun),
    Text(RegisterRun),
    /// From each field's name and its value, in turn.
    Record(RegisterRun),
    /// A comprehension begins a list, appends to it and finishes it.
    BeginList,
    Append(Operand),
    FinishList { to: Register },

    Jump(Target),
    JumpUnless { condition: Operand, target: Target },
    JumpUnlessCompared { comparison: Comparison, left: Operand, right: Operand, target: Target },
    /// Skips the right of an `and` or an `or`, if the left is this truth.
    JumpIfIs { truth: bool, left: Register, target: Target },

    /// A `for` begins a walk, takes its next item at each pass, and ends it.
    Walk(Operand),
    WalkRange { first: Operand, last: Operand },
    /// Walks each of these lists in turn.
    WalkEach(RegisterRun),
    /// Keeps what a global holds, to put it back when the walk ends.
    Hide(Global),
    /// Goes back to `target` if there is another item.
    Next { to: Slot, target: Target },
    EndWalk,

    /// With `has_options`, the last argument is the record of those that have names.
    Call { function: Slot, arguments: RegisterRun, has_options: bool },
    Return(Operand),

    // These five pause the machine.
    Print(RegisterRun),
    /// From the truth, and then the values that were compared.
    Assert(RegisterRun),
    /// From the value of each `${...}`.
    Command(RegisterRun),
    Bare,
    Finish,
}

/// A function, or the statement that is being run.
#[derive(Debug, Default)]
pub(super) struct Routine {
    /// Empty for a statement.
    pub name: String,
    pub parameters: u32,
    /// How many registers belong to names, with the parameters.
    pub named: u32,
    pub registers: u32,
    pub instructions: Vec<Instruction>,
    pub constants: Vec<Value>,
    /// For each instruction.
    pub sites: Vec<Site>,
    pub variables: Vec<Variable>,
    /// The lines that define a function.
    pub lines: Vec<Arc<SourceLine>>,
}

impl Routine {
    /// A function's own names must not start with what an earlier call left in their registers.
    #[inline]
    pub fn unset_names(&self, registers: &mut [Value], base: usize) {
        if self.named > self.parameters {
            let names = registers.iter_mut().take(base + self.named as usize);
            names.skip(base + self.parameters as usize).for_each(|name| name.set(Value::Unset));
        }
    }
}

/// Where an instruction was written.
#[derive(Clone, Debug)]
pub(super) struct Site {
    pub line: Arc<SourceLine>,
    pub span: Span,
    pub operands: [Span; 2],
    pub is_in_loop: bool,
}

/// A name in a routine, for the answers that use it and the errors that show it.
#[derive(Debug)]
pub(super) struct Variable {
    pub name: String,
    pub slot: Slot,
    /// The instructions that see it.
    pub scope: Range<usize>,
    /// Whether an error shows its value, as it does for a parameter and a loop's variable.
    pub is_shown: bool,
}
