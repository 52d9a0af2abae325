//! An explanation, as the page steps through it.

use serde::Serialize;
use ts_rs::TS;

use super::{Explain, Explained};
use crate::{
    app::{
        answer,
        page::{Formula, Page, PageCall, Problem, sentence},
        state::Options,
    },
    lang::{
        rules::RuleSet,
        syntax::{Item, Markup, Printer},
    },
};

/// More would bury the working.
const MAX_TRAPS: usize = 2;

#[derive(Serialize, TS)]
pub(crate) struct Working {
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

#[derive(Serialize, TS)]
struct WorkingStep {
    /// The part that is done next has the class `next`.
    line: Formula,
    node: usize,
    rule: String,
    result: Option<String>,
}

#[derive(Serialize, TS)]
struct TreeNode {
    label: String,
    value: Option<String>,
    operands: Vec<usize>,
}

/// The expression is as in the answer box, or else the infix of a [`Formula`].
impl PageCall for Explain {
    type Reply = Working;

    fn call(self, page: &mut Page) -> Result<Working, Problem> {
        let rules = &*page.rules();
        let typed = self.expression.text();
        let answer = answer::read(&typed, rules, page.setup.rpn, &page.budget());
        let answer = answer.map_err(|error| error.in_argument(&typed))?;
        let text = answer.joined.unwrap_or_else(|| answer.expr.span().of(&typed).to_owned());
        let options = Options { notation: Some(answer.notation), ..Options::default() };
        let explained = page.run_with(&options, Self { expression: text.into(), ..self })?;
        Ok(Working::new(&explained, rules))
    }
}

impl Working {
    fn new(Explained { explanation, traps, .. }: &Explained, rules: &RuleSet) -> Self {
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
        let traps = traps.misreadings.iter().filter_map(|trap| {
            let (reading, value) =
                (&trap.misreading, trap.value.as_ref().filter(|_| !trap.is_lucky)?);
            let (doing, value) = (reading.misconception.doing(), expr.quote(value));
            Some(format!("Watch out: {doing} would give {value}. {}", sentence(&reading.rule())))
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
