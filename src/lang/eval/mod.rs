//! Expressions to exact values, under a rule set.

mod arithmetic;
mod claim;
mod evaluation;
mod example;
mod fault;
mod stack;
mod step;

pub(crate) use self::{
    arithmetic::apply,
    claim::{check_answer, judge_claim},
    evaluation::{Evaluation, evaluate, evaluate_freely, judge, judge_part, trace},
    example::example,
    stack::{Stack, StackValue},
};
