//! One expression, worked in the order taught at school, with the traps that it holds.

mod order;
mod result;
mod traps;

pub(crate) use traps::{Trap, Traps, traps};

use crate::lang::{
    budget::Budget,
    diagnostic::{Diagnostic, Span},
    eval::{self, Evaluation},
    number::Number,
    operator::{Operator, Precedence},
    rules::RuleSet,
    syntax::{Expr, Item, Markup, Printer, StandIn},
};
use order::Agenda;

/// Every step prints the whole expression, so the working grows as the square of this.
const MAX_NODES: usize = 200;

/// One line of working.
#[derive(Clone, Debug)]
pub(crate) struct WorkedStep {
    /// The node that is done.
    pub node: usize,
    /// The expression so far.
    pub line: String,
    /// The part of the line that is done next.
    pub part: Span,
    /// The line in MathML, with that part marked.
    pub math: String,
    /// The rule that makes it next.
    pub rule: String,
    /// Such as `3! = 3 × 2 × 1 = 6`; `None` for the step that fails.
    pub result: Option<String>,
}

#[derive(Clone)]
pub(crate) struct Explanation {
    expr: Expr,
    rules: RuleSet,
    printer: Printer<'static>,
    /// By node, up to the first that has none.
    values: Vec<Number>,
    pub outcome: Result<Evaluation, Diagnostic>,
}

impl Explanation {
    /// An expression without a value is explained as far as it goes.
    pub fn new(
        expr: &Expr,
        rules: &RuleSet,
        markup: Markup,
        budget: &Budget,
    ) -> Result<Self, Diagnostic> {
        if expr.nodes().len() > MAX_NODES {
            return Err(Diagnostic::limit(format!(
                "an explanation can follow at most {MAX_NODES} numbers and operators"
            ))
            .with_help("ask about one part at a time"));
        }
        let (values, failure) = eval::trace(expr, rules, budget);
        let outcome = failure.map_or_else(|| eval::evaluate(expr, rules, budget), Err);
        budget.check()?;
        let printer = Printer { in_line: true, ..Printer::for_dialect(markup, rules.dialect()) };
        Ok(Self { expr: expr.clone(), rules: rules.clone(), printer, values, outcome })
    }

    /// The same explanation, to be written in `markup`.
    pub fn in_markup(&self, markup: Markup) -> Self {
        let printer = Printer { markup, ..self.printer };
        Self { printer, ..self.clone() }
    }

    pub fn expr(&self) -> &Expr {
        &self.expr
    }

    pub fn printer(&self) -> Printer<'static> {
        self.printer
    }

    pub fn steps(&self) -> Vec<WorkedStep> {
        let failing = self.values.len();
        let mut stand_ins = vec![None; self.expr.nodes().len()];
        let mut agenda = Agenda::new(&self.expr, self.printer);
        let mut steps = Vec::new();
        while let Some((node, rule)) = agenda.next_up_to(failing, |node| self.is_signed(node)) {
            let printer = Printer { stand_ins: &stand_ins, ..self.printer };
            let (line, part) = printer.print_finding(&self.expr, node);
            let math = printer.typeset_marking(&self.expr, node);
            let result = self.result(node, part.of(&line));
            steps.push(WorkedStep { node, line, part, math, rule, result });
            let Some(stand_in) = self.stand_in(node) else { break };
            stand_ins[node] = Some(stand_in);
        }
        steps
    }

    /// Each word of spaced RPN, and the stack after it, from the bottom.
    pub fn stacks(&self) -> Vec<(String, Vec<String>)> {
        let mut stack = Vec::new();
        let after = |(node, item): (usize, &Item)| {
            stack.truncate(stack.len() - self.expr.operands(node).len());
            stack.push(self.shown(node)?);
            Some((item.spaced_rpn(), stack.clone()))
        };
        self.expr.items().enumerate().map_while(after).collect()
    }

    /// The value of a node in short.
    pub fn shown(&self, node: usize) -> Option<String> {
        self.stand_in(node).map(|stand_in| stand_in.text)
    }

    /// The value of the whole in MathML.
    pub fn typeset_value(&self) -> Option<String> {
        let mut stand_ins = vec![None; self.expr.root()];
        stand_ins.push(Some(self.stand_in(self.expr.root())?));
        Some(Printer { stand_ins: &stand_ins, ..Printer::new(Markup::MathMl) }.print(&self.expr))
    }

    /// A decimal that ends stays as it was written.
    fn stand_in(&self, node: usize) -> Option<StandIn> {
        let value = self.value(node)?;
        Some(match &self.expr.nodes()[node].item {
            Item::Literal(literal) if literal.recurring() == 0 => {
                StandIn { text: literal.to_string(), precedence: Precedence::Atom }
            }
            _ => self.stand_in_for(value),
        })
    }

    fn stand_in_for(&self, value: &Number) -> StandIn {
        let stand_in = self.expr.stand_in(value);
        StandIn { text: self.with_minus(&stand_in.text), ..stand_in }
    }

    /// `text` with the printer's minus sign, so that one line has only one kind.
    fn with_minus(&self, text: &str) -> String {
        text.replace('-', self.printer.sign(Operator::Subtract))
    }

    fn value(&self, node: usize) -> Option<&Number> {
        match &self.outcome {
            Ok(whole) if node == self.expr.root() => Some(&whole.value),
            _ => self.values.get(node),
        }
    }

    /// Whether `node` is a minus before a plain number, which leaves nothing to work out.
    fn is_signed(&self, node: usize) -> bool {
        self.expr.nodes()[node].item == Item::Operator(Operator::Negate)
            && node < self.values.len()
            && self.stand_in(node - 1).is_some_and(|it| it.precedence == Precedence::Atom)
    }
}
