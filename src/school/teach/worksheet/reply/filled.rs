//! Replies that write out a line with its holes filled, or with its needless brackets gone.

use super::{error::ReplyError, misconception_giving, sides};
use crate::{
    lang::{
        budget::Budget,
        diagnostic::Diagnostic,
        eval::{check_answer, evaluate},
        number::{Number, Rational},
        rules::RuleSet,
        syntax::{Expr, Notation},
    },
    school::{
        marking::Mark,
        teach::worksheet::{Question, holes, problem::free_value, question::read_expr},
    },
};

/// The reply is the whole line, or only its operators in order.
pub(super) fn mark_operators(
    reply: &str,
    shape: &str,
    target: &Rational,
    rules: &RuleSet,
    budget: &Budget,
) -> Result<Mark, Diagnostic> {
    let signs = Vec::from_iter(reply.chars().filter(|&c| !c.is_whitespace() && !",;".contains(c)));
    let is_list = signs.len() == shape.matches('?').count() && !reply.contains(char::is_numeric);
    let line = if is_list { with_operators(shape, &signs) } else { reply.to_owned() };
    let changed = || ReplyError::NumbersChanged.about(reply);
    let sides = sides::read(&line, Notation::Infix)
        .map_err(|error| if is_list { changed() } else { error })?;
    // Brackets that its operators make idle may be left out.
    let has_shape = |side: &&Expr| {
        let signs = Vec::from_iter(side.infix().chars().filter(|&c| "+-*/".contains(c)));
        read_expr(&with_operators(shape, &signs), Notation::Infix).as_ref() == Some(side)
    };
    let given = the_only(sides.iter().filter(has_shape), reply)?.ok_or_else(changed)?;
    // Its spans would point into the filled line, which the pupil may not have typed.
    let given = &Expr::from_postfix(given.items().cloned()).ok_or_else(changed)?;
    let result = evaluate(given, rules, budget)?;
    let claim = check_answer(given, &result, &Number::rational(target.clone()), budget);
    let slip = misconception_giving(target, given, &result.value, rules, budget)
        .filter(|_| claim.is_err());
    let mark = Mark::from_check(claim).with_value(result.value);
    Ok(slip.into_iter().fold(mark, |mark, (slip, cause)| mark.with_slip(slip, cause)))
}

fn with_operators(shape: &str, signs: &[char]) -> String {
    signs.iter().fold(shape.to_owned(), |line, sign| line.replacen('?', &format!(" {sign} "), 1))
}

pub(super) fn mark_needless(
    reply: &str,
    question: &Question,
    expr: &Expr,
    budget: &Budget,
) -> Result<Mark, Diagnostic> {
    let pairs = |side: &Expr| holes::pairs(side.span().of(reply));
    let mut sides = sides::read(reply, Notation::Infix)?;
    sides.retain(|side| side.unbracketed() == expr.unbracketed());
    // The question may have been copied out before its answer.
    let given = sides.iter().min_by_key(|side| pairs(side));
    let given = given.ok_or_else(|| ReplyError::LineChanged(expr.clone()).about(reply))?;
    let fewest = holes::ways(question, budget).first().unwrap_or(expr).infix();
    if sides.iter().any(|side| free_value(side, budget) != free_value(expr, budget)) {
        Err(ReplyError::ValueChanged.about(reply))
    } else if pairs(given) > holes::pairs(&fewest) {
        Err(ReplyError::SpareBrackets.about(reply))
    } else {
        Ok(Mark::from_check(Ok(())))
    }
}

pub(super) fn mark_greatest(
    reply: &str,
    question: &Question,
    shape: &str,
    digits: &[u8],
    budget: &Budget,
) -> Result<Mark, Diagnostic> {
    let fills_boxes = |side: &&Expr| {
        let used = Vec::from_iter(side.literals().flat_map(|(number, _)| number.digits()).copied());
        let count = |list: &[u8], digit: &u8| list.iter().filter(|other| *other == digit).count();
        holes::without_digits(side) == shape
            && digits.iter().all(|it| count(&used, it) == count(digits, it))
    };
    let sides = sides::read(reply, Notation::Infix)?;
    let given = the_only(sides.iter().filter(fills_boxes), reply)?;
    let value = free_value(given.ok_or_else(|| ReplyError::NotTheDigits.about(reply))?, budget);
    let greatest = holes::ways(question, budget).first().and_then(|way| free_value(way, budget));
    budget.check()?;
    if value.is_none() || value < greatest {
        return Err(ReplyError::NotGreatest.about(reply));
    }
    Ok(Mark::from_check(Ok(())))
}

/// A list of guesses earns no mark.
pub(super) fn the_only<'a>(
    mut lines: impl Iterator<Item = &'a Expr>,
    reply: &str,
) -> Result<Option<&'a Expr>, Diagnostic> {
    let first = lines.next();
    if lines.any(|line| Some(line) != first) {
        return Err(ReplyError::SeveralAnswers.about(reply));
    }
    Ok(first)
}
