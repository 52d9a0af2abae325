//! An expression, worked a step at a time.

use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::{
    answer::{Answer, reader},
    engine::Engine,
    view::{Formula, Problem, Reply, reply, sentence},
};
use crate::{
    lang::{
        budget::Budget,
        rules::RuleSet,
        syntax::{Item, Markup, Printer},
    },
    school::teach::explain::{self, Explanation},
};

/// More would bury the working.
const MAX_TRAPS: usize = 2;

#[derive(Serialize, Tsify)]
pub struct Working {
    formula: Formula,
    steps: Vec<WorkingStep>,
    /// In postfix order.
    tree: Vec<TreeNode>,
    /// With its sign: `= 7`.
    value: Option<String>,
    /// Why it has no value.
    problem: Option<Problem>,
    /// What the likeliest misreadings would give.
    traps: Vec<String>,
}

#[derive(Serialize, Tsify)]
struct WorkingStep {
    /// The part that is done next has the class `next`.
    line: Formula,
    node: usize,
    rule: String,
    result: Option<String>,
}

#[derive(Serialize, Tsify)]
struct TreeNode {
    label: String,
    value: Option<String>,
    operands: Vec<usize>,
}

#[wasm_bindgen]
impl Engine {
    /// `typed` is as in the answer box, or else the infix of a [`Formula`].
    pub fn explain(&self, typed: &str) -> Reply<Working> {
        let (rules, budget) = (&*self.rules(), &self.budget());
        let chosen = reader(rules, self.setup.rpn);
        let text = &Answer::read(typed, rules, &chosen, budget).text;
        let reading = chosen.expression(text).or_else(|error| {
            reader(rules, false).expression(text).map_err(|_| Problem::quoting(&error, text))
        })?;
        let explanation = Explanation::new(&reading.expr, rules, Markup::Unicode, budget)?;
        reply(Working::new(&explanation, rules, budget))
    }
}

impl Working {
    pub(super) fn new(explanation: &Explanation<'_>, rules: &RuleSet, budget: &Budget) -> Self {
        let (expr, printer) = (explanation.expr(), explanation.printer());
        let steps = explanation.steps().into_iter().map(|step| WorkingStep {
            line: Formula::line(&step.line, Some(&step.math)),
            node: step.node,
            rule: sentence(&step.rule),
            result: step.result,
        });
        let node = |(index, item): (usize, &Item)| TreeNode {
            label: match item.operator() {
                Some(operator) => printer.sign(operator).to_owned(),
                None => Printer::new(Markup::Unicode).print(&expr.part(index)),
            },
            value: explanation.shown(index),
            operands: expr.operands(index).into_vec(),
        };
        let result = explanation.outcome.as_ref();
        let traps =
            result.iter().flat_map(|result| explain::traps(expr, &result.value, rules, budget));
        let traps = traps.filter_map(|trap| {
            let (reading, value) =
                (&trap.misreading, trap.value.as_ref().filter(|_| !trap.is_lucky)?);
            let (doing, value) = (reading.misconception.doing(), expr.quote(value));
            Some(format!("Watch out: {doing} would give {value}. {}", sentence(reading.rule())))
        });
        Self {
            formula: Formula::new(expr, rules),
            steps: steps.collect(),
            tree: expr.items().enumerate().map(node).collect(),
            value: result.ok().map(|result| result.predicate()),
            problem: result.err().map(|error| error.clone().into()),
            traps: traps.take(MAX_TRAPS).collect(),
        }
    }
}
