//! Under an assignment, whether `1.` and `Question 1` mean the target 1 or the first question.

use super::answers::SheetAnswer;
use crate::{lang::number::Rational, school::marking::puzzle::Puzzle};

/// The target that each of `answers` is for. They are one paper, from a pupil who was set `targets`
/// in that order.
///
/// The whole paper is read in one way. With the targets 7 and 3, `1. 44/4-4` and `2. 4-4/4` are
/// numbered, because 1 and 2 were not set, and because they make 7 and 3.
pub(crate) fn labels(
    answers: &[&SheetAnswer],
    targets: &[Rational],
    puzzle: Puzzle,
) -> Vec<Option<Rational>> {
    let by_number = |answer: &SheetAnswer| targets.get(answer.number?.checked_sub(1)?);
    let (mut as_targets, mut as_numbers) = (0, 0);
    for answer in answers.iter().filter(|answer| answer.number.is_some()) {
        let value = puzzle.value(answer.expression());
        let fit = |target: Option<&Rational>| {
            let is_made = target.is_some() && target == value.as_ref();
            usize::from(is_made) + 2 * usize::from(target.is_some_and(|it| targets.contains(it)))
        };
        as_targets += fit(answer.target.as_ref());
        as_numbers += fit(by_number(answer));
    }
    let label = |answer: &&SheetAnswer| {
        let numbered =
            by_number(answer).filter(|_| as_numbers > as_targets || answer.target.is_none());
        numbered.or(answer.target.as_ref()).cloned()
    };
    answers.iter().map(label).collect()
}
