//! Reading what is in the answer box.

use crate::{
    lang::{
        budget::Budget,
        number::Rational,
        rules::{RuleSet, Targets},
        syntax::{Notation, Reader},
    },
    school::marking::join_steps,
};

/// One expression to mark.
pub(crate) struct Answer {
    pub text: String,
    /// What it claims to make.
    pub target: Option<Rational>,
    /// If so, `text` is made from steps, and its places are not those of what was typed.
    pub is_joined: bool,
    pub notes: Vec<String>,
}

/// The box takes one notation at a time, so no message speaks of the other.
pub(crate) fn reader(rules: &RuleSet, is_rpn: bool) -> Reader<'static> {
    let notation = if is_rpn { Notation::Rpn } else { Notation::Infix };
    Reader { notation, ..Reader::new(rules.dialect()) }
}

impl Answer {
    /// `typed` is an expression, with or without its target on one side of `=`, or working in steps.
    pub fn read(typed: &str, rules: &RuleSet, reader: &Reader<'_>, budget: &Budget) -> Self {
        let steps = typed.contains('=').then(|| join_steps(typed, None, rules, reader, budget));
        if let Some(steps) = steps.flatten() {
            let (text, target, notes) = (steps.expression, steps.target, steps.notes);
            return Self { text, target, is_joined: true, notes };
        }
        let target = |side: &str| Targets::parse_one(side.trim()).ok();
        let (text, target) = match typed.split_once('=') {
            Some((left, right)) if right.trim().is_empty() => (left.to_owned(), None),
            Some((left, right)) => match (target(left), target(right)) {
                // `44/4 = 11` has a target on each side, and the plainer one is meant.
                (_, Some(target)) if target.is_int() || left.trim().parse::<u64>().is_err() => {
                    (left.to_owned(), Some(target))
                }
                (Some(target), _) => (" ".repeat(left.len() + 1) + right, Some(target)),
                _ => (typed.to_owned(), None),
            },
            None => (typed.to_owned(), None),
        };
        Self { text, target, is_joined: false, notes: Vec::new() }
    }
}
