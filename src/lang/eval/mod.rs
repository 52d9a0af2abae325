//! Expressions to exact values, under a rule set.

mod arithmetic;
mod claim;
mod evaluation;
#[cfg(feature = "session")]
mod example;
mod fault;
#[cfg(feature = "session")]
mod stack;
mod step;

pub(crate) use arithmetic::apply;
pub(crate) use claim::check_answer;
pub(crate) use evaluation::{Evaluation, evaluate, judge, trace};

#[cfg(feature = "session")]
pub(crate) use self::{
    claim::judge_claim,
    evaluation::judge_part,
    example::example,
    stack::{Stack, StackValue},
};
