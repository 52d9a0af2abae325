//! What the operands of one frame stand for.

use std::hint;

use super::take_all;
use crate::lang::{
    code::{
        instruction::{Operand, Register, RegisterRun, Slot},
        value::{Value, apply_to_small},
    },
    operator::Operator,
};

pub(super) struct Window<'a> {
    pub registers: &'a mut [Value],
    pub constants: &'a [Value],
}

// Every method is inlined, so that the inner loop keeps both slices in the processor's registers.
impl Window<'_> {
    #[inline(always)]
    pub fn get(&self, operand: Operand) -> &Value {
        match operand {
            Operand::Register(register) => &self.registers[register as usize],
            Operand::Constant(constant) => &self.constants[constant as usize],
        }
    }

    #[inline(always)]
    pub fn whole(&self, operand: Operand) -> Option<i64> {
        if let Value::Whole(whole) = self.get(operand) { Some(*whole) } else { None }
    }

    #[inline(always)]
    pub fn wholes(&self, left: Operand, right: Operand) -> Option<(i64, i64)> {
        Some((self.whole(left)?, self.whole(right)?))
    }

    #[inline(always)]
    pub fn set(&mut self, to: Register, value: Value) {
        self.registers[to as usize].set(value);
    }

    #[inline(always)]
    pub fn set_whole(&mut self, to: Register, whole: i64) {
        self.registers[to as usize].set_whole(whole);
    }

    /// Sets `to` if all the numbers are small. `on_wholes` is the operator's commonest case.
    #[inline(always)]
    pub fn apply(
        &mut self,
        operator: Operator,
        to: Register,
        (left, right): (Operand, Operand),
        on_wholes: impl Fn(i64, i64) -> Option<i64>,
    ) -> Option<()> {
        match self.wholes(left, right).and_then(|(left, right)| on_wholes(left, right)) {
            Some(whole) => self.set_whole(to, whole),
            None => {
                hint::cold_path();
                self.set(to, apply_to_small(operator, self.get(left), self.get(right))?);
            }
        }
        Some(())
    }

    #[inline(always)]
    pub fn copy(&mut self, to: Register, from: Operand) {
        match self.get(from) {
            Value::Whole(whole) => self.set_whole(to, *whole),
            other => self.set(to, other.clone()),
        }
    }

    #[inline(always)]
    pub fn slot<'a>(&'a mut self, slot: Slot, globals: &'a mut [Value]) -> &'a mut Value {
        match slot {
            Slot::Register(register) => &mut self.registers[register as usize],
            Slot::Global(global) => &mut globals[global as usize],
        }
    }

    pub fn take(&mut self, run: RegisterRun) -> Vec<Value> {
        take_all(&mut self.registers[run.range()]).collect()
    }
}
