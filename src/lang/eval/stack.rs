//! A stack of values that lasts from line to line, as on an RPN calculator.

use std::collections::VecDeque;

use super::evaluation::{Evaluation, judge_part};
use crate::lang::{budget::Budget, diagnostic::Diagnostic, rules::RuleSet, syntax::Expr};

/// The whole stack is shown after each line, so it stays short.
const MAX_VALUES: usize = 100;

/// The most numbers and operators in all the values, and again in all that is kept for undoing.
const MAX_NODES: usize = 1_000_000;

const MAX_UNDONE_STEPS: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StackError {
    Full,
    NothingToUndo,
}

impl From<StackError> for Diagnostic {
    fn from(error: StackError) -> Self {
        match error {
            StackError::Full => Self::limit(format!(
                "the stack can hold {MAX_VALUES} values, with 1,000,000 numbers and operators in all"
            ))
            .with_help("join some values with an operator, or `drop` them"),
            StackError::NothingToUndo => Self::usage("there is no step on the stack to undo"),
        }
    }
}

/// A value, with the expression that made it, which says what it has spent.
#[derive(Clone, Debug)]
pub(crate) struct StackValue {
    pub expr: Expr,
    pub result: Evaluation,
}

/// How to undo one step: keep this many values, and put back those that it took.
#[derive(Clone, Debug)]
struct Undo {
    kept: usize,
    taken: Vec<StackValue>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Stack {
    values: Vec<StackValue>,
    /// The latest step is last.
    history: VecDeque<Undo>,
}

impl Stack {
    /// From the bottom.
    pub fn values(&self) -> &[StackValue] {
        &self.values
    }

    pub fn exprs(&self) -> Vec<&Expr> {
        self.values.iter().map(|value| &value.expr).collect()
    }

    /// Puts `pushed` in place of all but the lowest `kept` values. Each must keep the rules by
    /// itself, as a part of an answer. If one fails, nothing changes.
    pub fn replace(
        &mut self,
        kept: usize,
        pushed: Vec<Expr>,
        rules: &RuleSet,
        budget: &Budget,
    ) -> Result<(), Diagnostic> {
        let nodes = nodes(&self.values[..kept])
            + pushed.iter().map(|expr| expr.nodes().len()).sum::<usize>();
        if kept + pushed.len() > MAX_VALUES || nodes > MAX_NODES {
            return Err(StackError::Full.into());
        }
        let judged =
            |expr| judge_part(&expr, rules, budget).map(|result| StackValue { expr, result });
        let pushed = pushed.into_iter().map(judged).collect::<Result<_, _>>()?;
        self.replace_above(kept, pushed);
        Ok(())
    }

    /// This is a step too, and can be undone.
    pub fn clear(&mut self) {
        self.replace_above(0, Vec::new());
    }

    pub fn undo(&mut self) -> Result<(), StackError> {
        let Undo { kept, taken } = self.history.pop_back().ok_or(StackError::NothingToUndo)?;
        self.values.splice(kept.., taken);
        Ok(())
    }

    fn replace_above(&mut self, kept: usize, pushed: Vec<StackValue>) {
        let taken = self.values.splice(kept.., pushed).collect();
        self.history.push_back(Undo { kept, taken });
        while self.history.len() > MAX_UNDONE_STEPS
            || self.history.iter().map(|undo| nodes(&undo.taken)).sum::<usize>() > MAX_NODES
        {
            self.history.pop_front();
        }
    }
}

fn nodes(values: &[StackValue]) -> usize {
    values.iter().map(|value| value.expr.nodes().len()).sum()
}
