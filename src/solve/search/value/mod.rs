//! Exact values of a fixed size, and their arithmetic.
//!
//! These cover far fewer numbers than the evaluator's, but take nanoseconds and no heap.

mod arithmetic;
mod exact;
mod functions;
mod limits;
mod operation;
mod power;
mod radical;
mod residue;
mod whole;

pub(super) use arithmetic::{ARITHMETIC, Arithmetic};
pub(super) use exact::{Made, Miss, Value};
pub(crate) use limits::SizeLimits;
pub(super) use operation::{Binary, Operation, Unary};
pub(super) use power::{Base, Power, Ratio};
pub(super) use residue::Residue;
pub(super) use whole::WholeOperation;
