//! A worked example, to stand above a sheet's questions.

use super::{
    holes,
    phrase::{Fragment, Phrase, Side},
    problem::{Problem, free_value},
    question::Question,
    square::Square,
};
use crate::{
    lang::{
        budget::Budget,
        diagnostic::counted,
        eval,
        number::Number,
        operator::Operator,
        rules::RuleSet,
        syntax::{Expr, Item, Literal, Markup, misreading::Misconception},
    },
    school::teach::explain::Explanation,
};

/// One step shows no order, and many leave no room for the questions.
const STEPS: std::ops::RangeInclusive<usize> = 2..=5;

/// A line of working, and what is said beside it.
type WorkedLine = [Phrase; 2];

#[derive(Clone, Debug)]
pub(crate) struct Example {
    pub question: Question,
    pub introduction: Phrase,
    pub lines: Vec<WorkedLine>,
    /// Whether the order of its steps is worth showing, and each comes to between 1 and 100.
    pub(super) is_instructive: bool,
}

impl Example {
    /// `None` if `problem` makes a poor example.
    pub(super) fn new(problem: &Problem, rules: &RuleSet, budget: &Budget) -> Option<Self> {
        let Problem { question, model, .. } = problem;
        let asked = |before: &str, after: &str| -> Phrase {
            [vec![before.into()], question.asked(), vec![after.into()]].concat()
        };
        let free = &RuleSet::unrestricted();
        let filled = holes::ways(question, budget).into_iter().next();
        let (model, rules) = (
            model.as_ref().or(filled.as_ref()),
            if filled.is_some() || model.is_none() { free } else { rules },
        );
        let worked = |before: &str, after: &str| {
            Some((asked(before, after), working(model.or(question.expr())?, rules, budget)?))
        };
        let (introduction, lines) = match question {
            Question::Make(_) => worked("Make ", ".")?,
            Question::Evaluate(_) => worked("Work out ", ".")?,
            Question::Fraction(_) => worked("A bar groups as brackets do. Work out ", ".")?,
            Question::Mistake(_) => worked("", " goes wrong. It should be:")?,
            Question::Operators { .. } => worked("", " needs these operators:")?,
            Question::Needless { .. } => worked("", " has the same steps with fewer brackets:")?,
            Question::Greatest { .. } => worked("", " is greatest like this:")?,
            Question::Brackets { line, .. } => {
                let (mut introduction, lines) = worked("", " is false, as its left side makes ")?;
                introduction.extend([
                    Side::Value(free_value(line, budget)?).into(),
                    ". With brackets:".into(),
                ]);
                (introduction, lines)
            }
            Question::FromRpn(expr) | Question::ToRpn(expr) => {
                let rpn = Fragment::Rpn(expr.clone());
                (vec!["Read ".into(), rpn, " one operator at a time.".into()], conversion(expr)?)
            }
            Question::Ducci(square) => game(*square)?,
        };
        let expr = model.or(question.expr());
        let is_instructive = expr.is_none_or(|expr| is_instructive(expr, rules, budget));
        Some(Self { question: question.clone(), introduction, lines, is_instructive })
    }

    pub(super) fn gives_away(&self, question: &Question) -> bool {
        self.question == *question
            || question.expr().is_some_and(|it| self.question.expr() == Some(it))
    }
}

fn is_instructive(expr: &Expr, rules: &RuleSet, budget: &Budget) -> bool {
    let values = eval::trace(expr, rules, budget).0;
    let is_small = |value: &Number| matches!(value.to_i64(), Some(1..=100));
    let is_out_of_turn = Misconception::LeftToRight.readings(expr).next().is_some();
    (is_out_of_turn || (0..=expr.root()).any(|node| has_brackets(expr, node)))
        && values.iter().all(is_small)
}

fn has_brackets(expr: &Expr, node: usize) -> bool {
    (0..expr.operands(node).len()).any(|position| expr.needs_brackets(node, position))
}

/// `expr` after each step, beside the step that comes next. Every value must be a whole number.
fn working(expr: &Expr, rules: &RuleSet, budget: &Budget) -> Option<Vec<WorkedLine>> {
    let steps = Explanation::new(expr, rules, Markup::Unicode, budget).ok()?.steps();
    if !STEPS.contains(&steps.len()) {
        return None;
    }
    let values = eval::trace(expr, rules, budget).0;
    let (mut lines, mut done) = (Vec::new(), Vec::new());
    for step in steps {
        let mut line: Phrase = Vec::from_iter((!done.is_empty()).then(|| "= ".into()));
        line.push(Side::InLine(part_after(expr, expr.root(), &done, &values)?).into());
        let part = Side::InLine(part_after(expr, step.node, &done, &values)?);
        let result = Side::Value(values.get(step.node)?.as_rational()?.clone());
        lines.push([
            line,
            vec![Fragment::Maths(vec![part, result]), format!(" ({})", step.rule).into()],
        ]);
        done.push(step.node);
    }
    let value = Side::InLine(part_after(expr, expr.root(), &done, &values)?);
    lines.push([vec!["= ".into(), value.into()], Phrase::new()]);
    Some(lines)
}

/// The part of `expr` that ends at node `last`, with each node that is `done` put as its value.
pub(super) fn part_after(
    expr: &Expr,
    last: usize,
    done: &[usize],
    values: &[Number],
) -> Option<Expr> {
    let is_inside = |node: usize| done.iter().any(|&it| (expr.start_of(it)..it).contains(&node));
    let mut items = Vec::new();
    for node in (expr.start_of(last)..=last).filter(|&node| !is_inside(node)) {
        if done.contains(&node) {
            let value = values.get(node)?.to_i64()?;
            items.push(Item::Literal(Literal::whole(value.unsigned_abs())));
            items.extend((value < 0).then_some(Item::Operator(Operator::Negate)));
        } else {
            items.push(expr.nodes()[node].item.clone());
        }
    }
    Expr::from_postfix(items)
}

/// What each operator has built, in both notations.
fn conversion(expr: &Expr) -> Option<Vec<WorkedLine>> {
    let operators = (0..=expr.root()).filter(|&node| expr.operator_at(node).is_some());
    let lines = Vec::from_iter(operators.map(|node| expr.part(node)).map(|part| {
        [vec![Fragment::Rpn(part.clone())], vec!["is ".into(), Side::InLine(part).into()]]
    }));
    STEPS.contains(&lines.len()).then_some(lines)
}

fn game(square: Square) -> Option<(Phrase, Vec<WorkedLine>)> {
    let [a, b, ..] = square.0;
    let inner = square.inner_squares();
    // With a zero or a repeat, the first difference could be mistaken for a corner.
    if a.min(b) == 0 || a == b || a.abs_diff(b) == a.min(b) || !STEPS.contains(&inner.len()) {
        return None;
    }
    let introduction = format!(
        "The first side has {a} and {b}, so its middle is {} − {} = {}. This square takes {}.",
        a.max(b),
        a.min(b),
        a.abs_diff(b),
        counted(inner.len(), "step"),
    );
    let names = ["start".to_owned()].into_iter().chain((1..).map(|step| format!("step {step}")));
    let line = |(name, row): (String, &Square)| [vec![name.into()], vec![row.to_string().into()]];
    Some((vec![introduction.into()], names.zip([square].iter().chain(&inner)).map(line).collect()))
}
