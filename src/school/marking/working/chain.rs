//! The sides of a chain of `=`: which is the target, which are answers, and which only working.

use std::collections::HashSet;

use super::claim::Claim;
use crate::{
    lang::{
        number::{Number, Rational},
        syntax::{Expr, Item},
    },
    school::marking::{line::Side, note::Note, puzzle::Puzzle, target},
};

/// How much a side looks like a target, most first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Plainness {
    Number,
    /// `3/2` or `4 (4)`, which may be an answer as well.
    Ambiguous,
    /// `8/6`, which is more likely a division.
    Unreduced,
}

/// What is known of the target before a chain is read.
#[derive(Clone, Copy)]
pub(super) enum Known<'a> {
    Nothing,
    /// A number that gives way to one in the chain.
    Label(&'a Rational),
    /// The target of a table's row or column.
    Given(&'a Rational),
}

fn as_number(text: &str, puzzle: Puzzle) -> Option<(Plainness, Rational)> {
    if let Some((number, level)) = target::read_levelled(text) {
        let is_product = puzzle.can_spend(level);
        return Some((if is_product { Plainness::Ambiguous } else { Plainness::Number }, number));
    }
    let number = target::read(text)?;
    let plainness = match text.contains('/') {
        false => Plainness::Number,
        true if number.to_string() == text => Plainness::Ambiguous,
        true => Plainness::Unreduced,
    };
    Some((plainness, number))
}

/// Targets that only the other sides show to be numbers: the `0,5` of `0,5 = √4/4`, which is no
/// RPN, and the `7!` of `44/4 - 4 = 7!`, whose value shows that the `!` is only glee.
fn unusual_number(sides: &[Side], blank: &mut Claim, puzzle: Puzzle) -> Option<(usize, Rational)> {
    let [first, .., last] = sides else { return None };
    for (index, side) in [(0, first), (sides.len() - 1, last)] {
        let with_point = side.text.contains(',').then(|| side.text.replace(',', "."));
        if let Some(number) = with_point.as_deref().and_then(target::read_number) {
            blank.note(Note::DecimalComma);
            return Some((index, number));
        }
    }
    let number = target::read_number(last.text.strip_suffix('!')?.trim_end_matches('!'))?;
    (puzzle.value(&first.text)? == number).then_some((sides.len() - 1, number))
}

/// Adds the claims of one chain, each a copy of `blank`. There is at least one.
pub(super) fn read(
    sides: Vec<Side>,
    known: Known,
    mut blank: Claim,
    puzzle: Puzzle,
    claims: &mut Vec<Claim>,
) {
    let mut numbers: Vec<_> = sides.iter().map(|side| as_number(&side.text, puzzle)).collect();
    if !numbers.iter().any(is_plain)
        && let Some((index, number)) = unusual_number(&sides, &mut blank, puzzle)
    {
        numbers[index] = Some((Plainness::Number, number));
    }
    // A target comes first, or else last: the numbers between are the results of steps.
    let order = (0..sides.len()).take(1).chain((1..sides.len()).rev());
    let plainest =
        order.filter_map(|at| Some((numbers[at].as_ref()?.0, at))).min_by_key(|one| one.0);
    let named = plainest.filter(|&(plainness, _)| match known {
        Known::Nothing => plainness == Plainness::Number || sides.len() > 1,
        Known::Label(_) => plainness == Plainness::Number && sides.len() > 1,
        Known::Given(_) => false,
    });
    let number_at = |(_, at): (_, usize)| Some(numbers[at].as_ref()?.1.clone());
    blank.result = plainest.filter(|_| sides.len() > 1).and_then(number_at);
    blank.target = match (known, named.and_then(number_at)) {
        (Known::Label(label), Some(named)) if named != *label => {
            blank.note(Note::ListNumber);
            Some(named)
        }
        (Known::Label(target) | Known::Given(target), _) => Some(target.clone()),
        (Known::Nothing, named) => named,
    };
    let mut rest: Vec<_> = sides.into_iter().zip(numbers).collect();
    if let Some((_, at)) = named {
        rest.remove(at);
    }
    if rest.is_empty() {
        return claims.push(blank);
    }
    let first = rest.iter().position(|(_, number)| !is_plain(number)).unwrap_or(rest.len() - 1);
    let with_side = |side: Side| Claim { source: side.source, side, ..blank.clone() };
    let claim = with_side(rest.remove(first).0);
    rest.retain(|(_, number)| {
        !is_plain(number) || number.as_ref().map(|(_, number)| number) != blank.target.as_ref()
    });
    if rest.is_empty() {
        return claims.push(claim);
    }
    let mut answer = Worked::new(claim, puzzle);
    let last = rest.len() - 1;
    for (index, (side, number)) in rest.into_iter().enumerate() {
        let next = Worked::new(with_side(side), puzzle);
        if let Some(other) = answer.take(next, is_plain(&number), index == last, puzzle) {
            claims.push(std::mem::replace(&mut answer, other).finish(puzzle));
        }
    }
    claims.push(answer.finish(puzzle));
}

fn is_plain(number: &Option<(Plainness, Rational)>) -> bool {
    matches!(number, Some((Plainness::Number, _)))
}

/// An answer, worked out once, to which the later sides of its chain are compared.
struct Worked {
    claim: Claim,
    /// Empty if it cannot be read. A run of equals signs adds to them.
    items: Vec<Item>,
    /// The numbers in it that the puzzle lacks, and how many numbers it has in all.
    foreign: Vec<Rational>,
    numbers: usize,
    /// The values of its parts.
    parts: HashSet<Rational>,
    /// The text and the value of the last step so far.
    step: String,
    value: Option<Rational>,
}

impl Worked {
    fn new(claim: Claim, puzzle: Puzzle) -> Self {
        let expr = puzzle.parse(&claim.side.text);
        let items: Vec<Item> = expr.iter().flat_map(Expr::items).cloned().collect();
        let values = expr.as_ref().map_or_else(Vec::new, |expr| puzzle.values(expr));
        let is_foreign = |item: &Item| {
            Expr::from_postfix([item.clone()]).is_some_and(|number| !puzzle.allows(&number))
        };
        let foreign = items.iter().zip(&values).filter(|(item, _)| is_foreign(item));
        Self {
            foreign: foreign.filter_map(|(_, value)| value.as_rational().cloned()).collect(),
            numbers: items.iter().filter(|item| item.operator().is_none()).count(),
            parts: values.iter().filter_map(Number::as_rational).cloned().collect(),
            value: values.last().and_then(Number::as_rational).cloned(),
            step: claim.side.text.to_string(),
            items,
            claim,
        }
    }

    /// Takes the `next` side as working or as a further step, or gives it back as another answer.
    fn take(&mut self, next: Self, is_number: bool, is_last: bool, puzzle: Puzzle) -> Option<Self> {
        let start = next.items.first().and_then(|first| Expr::from_postfix([first.clone()]));
        let start = start.and_then(|start| puzzle.values(&start).pop()?.as_rational().cloned());
        let differs = self.value.is_some() && next.value.is_some() && self.value != next.value;
        // Once the target is made, a last side with another value is a slip, and no new step.
        let may_go_on = differs && !is_number && !(is_last && self.value == self.claim.target);
        let is_working = is_number
            || !next.foreign.is_empty()
                && (next.numbers < self.numbers
                    || next.foreign.iter().all(|number| self.parts.contains(number)));
        let starts_foreign = start.is_some() && next.foreign.as_slice() == start.as_slice();
        if may_go_on && (start == self.value || starts_foreign && !is_working) {
            self.check_step(&start, start.as_ref().map(ToString::to_string).unwrap_or_default());
            if self.claim.steps == 0 {
                let (first, next) = (self.step.clone(), next.step.clone());
                self.claim.note(Note::RunOfEquals { first, next });
            }
            // The first number of an expression is its first item in postfix order, too.
            self.items.extend(next.items.into_iter().skip(1));
            self.parts.extend(next.parts);
            (self.step, self.value, self.numbers) = (next.step, next.value, next.numbers);
            self.claim.steps += 1;
        } else if is_working {
            if !differs && !is_number {
                self.claim.note(Note::Working(next.step.clone()));
            }
            self.check_step(&next.value, next.step);
        } else {
            return Some(next);
        }
        None
    }

    fn check_step(&mut self, stated_value: &Option<Rational>, stated: String) {
        if let (Some(value), Some(stated_value)) = (&self.value, stated_value)
            && value != stated_value
        {
            self.claim.note(Note::FalseStep {
                step: self.step.clone(),
                value: value.clone(),
                stated,
            });
        }
    }

    fn finish(mut self, puzzle: Puzzle) -> Claim {
        if self.claim.steps > 0 {
            self.claim.rewrite(self.items, puzzle);
        }
        self.claim
    }
}
