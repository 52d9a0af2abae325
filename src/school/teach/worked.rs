//! Worked examples, from the real evaluator.

use std::iter;

use crate::{
    lang::{
        budget::Budget,
        diagnostic::{Diagnostic, Message, math, message},
        number::Number,
        rules::RuleSet,
        syntax::{Expr, Markup},
    },
    school::teach::explain::Explanation,
    solve::ducci::Game,
};

pub(crate) type Worked = Vec<WorkedLine>;

/// A line in two columns.
#[derive(Clone, Debug)]
pub(crate) struct WorkedLine {
    /// An expression, a word of RPN, or the number of a step.
    pub subject: String,
    /// The subject in MathML, if it is an expression.
    pub math: Option<String>,
    /// It may be empty.
    pub remark: Message,
}

impl WorkedLine {
    fn plain(subject: String, remark: String) -> Self {
        Self { subject, math: None, remark: remark.into() }
    }

    /// Both columns in one.
    pub fn message(&self) -> Message {
        let gap = if self.remark.is_empty() { "" } else { "   " };
        message!("{}{gap}{}", Message::from(&self.subject), &self.remark)
    }
}

/// `loose + row*rows` and `(loose + row)*rows`, each as a picture of counters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Counters {
    pub loose: usize,
    pub row: usize,
    pub rows: usize,
}

impl Counters {
    const MOST: usize = 10;

    /// Reads a calculation such as `3+4*2`.
    pub fn read(text: &str) -> Result<Self, Diagnostic> {
        let number = |text: &str| text.trim().parse().ok().filter(|n| (1..=Self::MOST).contains(n));
        let read = || {
            let (loose, product) = text.split_once('+')?;
            let (row, rows) = product.split_once(['*', '×'])?;
            Some(Self { loose: number(loose)?, row: number(row)?, rows: number(rows)? })
        };
        read().ok_or_else(|| {
            Diagnostic::usage("counters can show only a number plus a product").with_help(message!(
                "write one such as 3+4*2, with numbers from 1 to {}",
                Self::MOST.to_string()
            ))
        })
    }

    /// The two pictures. Each row has so many loose counters, and so many of the row that is repeated.
    pub fn pictures(self) -> [Vec<(usize, usize)>; 2] {
        let Self { loose, row, rows } = self;
        [
            (0..rows).map(|at| (if at == 0 { loose } else { 0 }, row)).collect(),
            vec![(loose, row); rows],
        ]
    }

    /// What stands under each of the two pictures.
    pub fn captions(self) -> [Message; 2] {
        let Self { loose, row, rows } = self;
        let plain = math(format!("{loose}+{row}*{rows} = {}", loose + row * rows));
        let bracketed = math(format!("({loose}+{row})*{rows} = {}", (loose + row) * rows));
        [
            message!("{}: only the {row} is multiplied.", plain),
            message!("{}: the {loose} is multiplied too.", bracketed),
        ]
    }
}

/// Each line of working, beside what is done next and why. The last line is the value.
pub(crate) fn steps(expr: &Expr, rules: &RuleSet, budget: &Budget) -> Result<Worked, Diagnostic> {
    let explanation = explain(expr, rules, budget)?;
    let leads = iter::once("First").chain(iter::repeat("Then"));
    let lines = explanation.steps().into_iter().zip(leads).map(|(step, lead)| {
        let remark = message!(
            "{lead} {}   ({})",
            math(step.result.unwrap_or_default()),
            Message::from(&step.rule)
        );
        WorkedLine { subject: step.line, math: Some(step.math), remark }
    });
    let value = explanation.shown(expr.root()).map(|subject| WorkedLine {
        subject,
        math: explanation.typeset_value(),
        remark: Message::default(),
    });
    Ok(lines.chain(value).collect())
}

/// Each word of spaced RPN, beside the stack after it.
pub(crate) fn stacks(expr: &Expr, rules: &RuleSet, budget: &Budget) -> Result<Worked, Diagnostic> {
    let line = |(word, stack): (String, Vec<String>)| {
        WorkedLine::plain(word, format!("stack is {}", stack.join("  ")))
    };
    Ok(explain(expr, rules, budget)?.stacks().into_iter().map(line).collect())
}

pub(crate) fn game(game: &Game) -> Worked {
    const MAX_ROWS: usize = 40;
    let rows = game.rows().take(MAX_ROWS).zip(1..);
    let rows = rows.map(|(corners, step)| WorkedLine::plain(format!("step {step}"), row(&corners)));
    iter::once(WorkedLine::plain("start".to_owned(), row(game.start()))).chain(rows).collect()
}

pub(crate) fn row(numbers: &[Number]) -> String {
    numbers.iter().map(Number::brief).collect::<Vec<_>>().join(" ")
}

/// Fails for an expression that has no value.
fn explain(expr: &Expr, rules: &RuleSet, budget: &Budget) -> Result<Explanation, Diagnostic> {
    let explanation = Explanation::new(expr, rules, Markup::Ascii, budget)?;
    explanation.outcome.as_ref().map_err(Diagnostic::clone)?;
    Ok(explanation)
}
