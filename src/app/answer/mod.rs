//! The page's answer box: reading what is in it, and previewing it as it grows.

mod keys;
mod preview;
#[cfg(test)]
mod tests;

pub(crate) use preview::{Preview, PreviewAnswer};

use crate::{
    app::page::Problem,
    lang::{
        answer::{Answer, Puzzle, Working},
        budget::Budget,
        diagnostic::{Diagnostic, Remedy, excerpt},
        eval::Evaluation,
        number::Rational,
        rules::RuleSet,
        syntax::{Notation, Reader},
    },
    school::marking::{self, Mark},
};

/// Reads `typed` in the notation that the page's switch asks for, or else in the other. A mistake is
/// told in terms of the first, so that no message speaks of RPN to a pupil who has not asked for it.
pub(crate) fn read(
    typed: &str,
    rules: &RuleSet,
    is_rpn: bool,
    budget: &Budget,
) -> Result<Answer, Diagnostic> {
    let read_as = |is_rpn| {
        Working::default().read(
            typed,
            None,
            Puzzle { rules, reader: reader(rules, is_rpn), budget },
        )
    };
    // `4.` is RPN for .4, but is more likely half typed.
    read_as(is_rpn)
        .or_else(|error| read_as(!is_rpn).ok().filter(|it| it.expr.root() > 0).ok_or(error))
}

/// Reads and judges `typed`. If it is meant to make a target, `aim`, it fails with advice unless it does.
pub(crate) fn accepted(
    typed: &str,
    aim: Option<&Rational>,
    is_rpn: bool,
    puzzle: Puzzle,
) -> Result<(Answer, Evaluation), Problem> {
    let placed = |error| problem(&error, typed);
    let answer = read(typed, puzzle.rules, is_rpn, puzzle.budget).map_err(placed)?;
    let result = marking::judge_with_advice(&answer, puzzle).map_err(placed)?;
    let miss = aim.and_then(|target| fault(&Mark::of(&answer, target, puzzle), typed));
    miss.map_or(Ok((answer, result)), Err)
}

/// What is wrong with the reply `typed`, with advice that does not give the answer away.
pub(crate) fn fault(mark: &Mark, typed: &str) -> Option<Problem> {
    let help = mark.advice().map(|advice| Box::new(advice.sentence()));
    Some(Problem { help, ..problem(mark.diagnostic()?, typed) })
}

/// `error` with its labels in `typed`, or with the joined steps quoted if they point into those.
pub(crate) fn problem(error: &Diagnostic, typed: &str) -> Problem {
    let problem = if error.document().is_some() {
        error.clone().into()
    } else {
        Problem::within(error, typed)
    };
    match (error.remedy(), error.span().and_then(|span| typed.get(span))) {
        // An answer box has no functions or names to define.
        (Some(Remedy::Define { .. }), Some(word)) => {
            let message = format!("`{}` is not a number or a sign.", excerpt(word)).into();
            Problem { message, help: None, ..problem }
        }
        _ => problem,
    }
}

fn reader(rules: &RuleSet, is_rpn: bool) -> Reader<'static> {
    let notation = if is_rpn { Notation::Rpn } else { Notation::Infix };
    Reader { notation, ..Reader::new(rules.dialect()) }
}
