//! The questions that have something to put in or take out. `fill` finds their answers, and shows
//! that a question has few of them.

use std::ops::ControlFlow;

use super::{
    problem::free_value,
    question::{Question, as_typed, read_expr},
};
use crate::{
    lang::{
        budget::Budget,
        rules::Stock,
        sort::{sort, sort_by_key},
        syntax::{Expr, Markup, Notation, Printer},
    },
    school::teach::{dice::Dice, skill::Difficulty},
    solve::fill::{Extreme, Options, Template},
};

/// With more right answers, a question can be guessed.
const MAX_WAYS: usize = 2;
/// The most pairs of brackets that a question may need.
const MAX_PAIRS: usize = 3;

/// The right answers to `question`, those with the fewest brackets first. Empty if it has no holes.
pub(super) fn ways(question: &Question, budget: &Budget) -> Vec<Expr> {
    const MAX_LISTED: usize = 200;
    const MAX_STEPS: u64 = 2_000_000;
    let usual = Options { max_steps: MAX_STEPS, ..Options::default() };
    let (template, options) = match question {
        Question::Brackets { line, value } => {
            (format!("{line} = {value}"), Options { brackets: MAX_PAIRS, ..usual })
        }
        Question::Operators { shape, value } => (format!("{shape} = {value}"), usual),
        Question::Needless { expr, .. } => {
            let Some(value) = free_value(expr, budget) else { return Vec::new() };
            let brackets = pairs(&expr.infix()).min(MAX_PAIRS);
            (format!("{} = {value}", expr.unbracketed()), Options { brackets, ..usual })
        }
        Question::Greatest { shape, digits } => {
            let stock = Stock::Digits(digits.clone());
            (shape.clone(), Options { stock, extreme: Some(Extreme::Greatest), ..usual })
        }
        _ => return Vec::new(),
    };
    let mut ways = Vec::new();
    let listed = template.parse::<Template>().and_then(|template| {
        template.list(&options, budget, &mut |way| {
            ways.extend(
                way.infix.split('=').next().and_then(|side| read_expr(side, Notation::Infix)),
            );
            if ways.len() < MAX_LISTED { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })
    });
    // The best value of a search that was cut short may not be the greatest.
    if !listed.is_ok_and(|tally| options.extreme.is_none() || tally.is_complete()) {
        return Vec::new();
    }
    sort_by_key(&mut ways, |way| pairs(&way.infix()));
    ways
}

/// How many pairs of brackets `text` has.
pub(super) fn pairs(text: &str) -> usize {
    text.matches(['(', '[', '{']).count()
}

/// `3?(4?2)`, for `3*(4+2)`.
pub(super) fn without_operators(expr: &Expr) -> String {
    as_typed(expr).replace(['+', '-', '*', '/'], "?")
}

/// `_*(_+_)`, for `3*(4+2)`.
pub(super) fn without_digits(expr: &Expr) -> String {
    as_typed(expr).replace(|c: char| c.is_ascii_digit(), "_")
}

/// An equation that is false until the brackets of `expr` are put back.
pub(super) fn brackets(expr: &Expr, budget: &Budget) -> Option<Question> {
    let (line, value) =
        (read_expr(&expr.unbracketed(), Notation::Infix)?, free_value(expr, budget)?);
    let question = Question::Brackets { line, value };
    let ways = Vec::from_iter(ways(&question, budget).iter().map(|way| pairs(&way.infix())));
    let fewest = *ways.first()?;
    let plainest = ways.iter().filter(|&&count| count == fewest).count();
    (fewest > 0 && plainest <= MAX_WAYS).then_some(question)
}

pub(super) fn operators(expr: &Expr, budget: &Budget) -> Option<Question> {
    let value = free_value(expr, budget)?;
    let question = Question::Operators { shape: without_operators(expr), value };
    (1..=MAX_WAYS).contains(&ways(&question, budget).len()).then_some(question)
}

/// `expr` with one or two more pairs of brackets. All of its own must be needed for its value.
pub(super) fn needless(expr: &Expr, dice: &mut Dice, budget: &Budget) -> Option<Question> {
    let is_spare = |&(parent, position, node): &(usize, usize, usize)| {
        expr.operator_at(node).is_some() && !expr.needs_brackets(parent, position)
    };
    let operands = (0..=expr.root()).flat_map(|parent| {
        expr.operands(parent).into_iter().enumerate().map(move |(at, node)| (parent, at, node))
    });
    let mut spare = Vec::from_iter(operands.filter(is_spare).map(|(.., node)| node));
    dice.shuffle(&mut spare);
    spare.truncate(1 + dice.below(2));
    let typed = Printer { bracketed: &spare, ..Printer::new(Markup::Ascii) }.print(expr);
    let question = Question::Needless { typed, expr: expr.clone() };
    (!spare.is_empty() && ways(&question, budget).first() == Some(expr)).then_some(question)
}

pub(super) fn greatest(length: Difficulty, dice: &mut Dice) -> Question {
    let shapes: &[&str] = match length {
        Difficulty::Easy => &["_+_*_", "_*_-_", "(_+_)*_", "_*(_-_)"],
        Difficulty::Medium => &["_*_+_*_", "(_+_)*_-_", "_+_*_-_", "_+_*(_-_)"],
        Difficulty::Hard => &["(_+_)*(_-_)", "(_+_)*(_+_)", "_*(_+_)-_*_", "(_-_)*_+_*_"],
    };
    let shape = shapes[dice.below(shapes.len())].to_owned();
    let mut digits = Vec::from_iter(1..=9);
    dice.shuffle(&mut digits);
    digits.truncate(shape.matches('_').count());
    sort(&mut digits);
    Question::Greatest { shape, digits }
}
