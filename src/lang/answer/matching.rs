//! Joining steps: a search for the numbers that stand for the results of other steps.
//!
//! With the cards 1, 3, 5 and 9, the step `9×1 = 9` makes a new 9. The 9 of `15+9` may then be the
//! card or that result, and only the second reading spends every card. Each reading is tried, so
//! an answer is right if any of them makes it so. A step is used at most once.

use std::sync::LazyLock;

use smallvec::{SmallVec, smallvec};

use super::{Puzzle, Remark};
use crate::lang::{
    eval::evaluate,
    number::Rational,
    operator::Operator::{Divide, Negate},
    rules::{RuleSet, Usage},
    sort::sort_by_key,
    syntax::Expr,
};

/// The most steps that one answer can build on.
pub(crate) const MAX_STEPS: usize = 32;
/// The most numbers and operators that are searched, in all the steps together.
const MAX_NODES: usize = 1000;
/// After this many choices, the search finishes the readings that it has begun and no others.
const MAX_CHOICES: usize = 4000;

/// An expression, and the number that it is said to make.
#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub expr: Expr,
    pub result: Rational,
    /// What it really makes, if that is another number.
    true_value: Option<Rational>,
    /// Whether it was written as a part of this answer. Any other step is used only if need be.
    pub is_expected: bool,
}

impl Step {
    pub fn new(expr: Expr, result: Rational, is_expected: bool, puzzle: Puzzle) -> Self {
        let true_value = exact(&expr, puzzle).filter(|value| *value != result);
        Self { expr, result, true_value, is_expected }
    }

    /// What to say if the step is false.
    pub fn fault(&self) -> Option<Remark> {
        let (value, stated) = (self.true_value.clone()?, self.result.to_string());
        Some(Remark::FalseStep { step: self.expr.clone(), value, stated })
    }
}

/// How well an expression keeps the rules, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fit {
    Answer,
    /// It could be a part of an answer.
    Part,
    BreaksRules,
}

/// An expression with steps in place of their results.
#[derive(Debug)]
pub(crate) struct Matching {
    pub expr: Expr,
    /// The places of those steps.
    pub used: Vec<usize>,
    pub fit: Fit,
}

/// The best way to build `last` on some of `steps`, which stand nearest first. It is `None` if
/// `last` is best as it is.
pub(crate) fn join(last: &Expr, steps: &[&Step], puzzle: Puzzle) -> Option<Matching> {
    let own_digits = exact(last, puzzle).and_then(|value| puzzle.rules.for_target(&value).ok());
    let within = Puzzle { rules: own_digits.as_deref().unwrap_or(puzzle.rules), ..puzzle };
    let best = Search::new(last, steps, within, |_| true)?.run()?;
    if best.fit < Fit::BreaksRules {
        return Some(best);
    }
    // Where no step mends `last`, one is put in only for a number that the puzzle lacks. And after
    // `1 = 44/44`, the mistake in `5 = 4+1` is its 1, and not a fifth 4.
    let is_needed = |step: &Step| {
        !within.can_spend(&step.result.to_string())
            && (step.is_expected || !puzzle.is_spent_by(&step.expr))
    };
    Search::new(last, steps, within, is_needed)?.run()
}

/// The whole number or fraction that `expr` makes, whether or not the rules allow that.
pub(super) fn exact(expr: &Expr, puzzle: Puzzle) -> Option<Rational> {
    static ARITHMETIC: LazyLock<RuleSet> = LazyLock::new(RuleSet::unrestricted);
    let rules = if puzzle.rules.zero_to_the_zero { puzzle.rules } else { &ARITHMETIC };
    evaluate(expr, rules, puzzle.budget).ok()?.value.as_rational().cloned()
}

/// Each number that is written from node `start` on, as `8`, `-8`, `1/3` or `-1/3`, with its last node.
fn numbers_at(expr: &Expr, start: usize, puzzle: Puzzle) -> SmallVec<[(Rational, usize); 1]> {
    let signs: SmallVec<[_; 4]> =
        expr.nodes()[start..].iter().take(4).map(|it| it.item.operator()).collect();
    let number = |length: usize| match signs[..length] {
        [None]
        | [None, Some(Negate)]
        | [None, None, Some(Divide)]
        | [None, None, Some(Divide), Some(Negate)]
        | [None, Some(Negate), None, Some(Divide)] => {
            let end = start + length - 1;
            let value = exact(&expr.part(end), puzzle)?;
            (length < 3 || !value.is_int()).then_some((value, end))
        }
        _ => None,
    };
    (1..=signs.len()).rev().filter_map(number).collect()
}

/// The last expression, or one of the steps, as the search sees it.
struct WorkingPart<'a> {
    expr: &'a Expr,
    /// For each node, the parts that may take the place of a number that starts there.
    options: Vec<SmallVec<[Replacement; 2]>>,
}

#[derive(Clone, Copy)]
struct Replacement {
    part: usize,
    /// The last node of the number that it replaces.
    end: usize,
}

/// A reading that is built from left to right, in postfix order.
#[derive(Clone)]
struct PartialReading {
    /// The part and the node of each item so far.
    items: Vec<(u16, u16)>,
    /// The parts that are begun, innermost last, each with its next node.
    open: SmallVec<[(usize, usize); 8]>,
    /// A bit for each part that is taken.
    used: u64,
    spent: usize,
}

/// Lower is better: the fit, the false steps used, the expected steps left out, and the others used.
type Rank = (Fit, usize, usize, usize);

struct Search<'a> {
    /// Part 0 is the last expression, and part `n + 1` is step `n`.
    parts: Vec<WorkingPart<'a>>,
    steps: &'a [&'a Step],
    puzzle: Puzzle<'a>,
}

impl<'a> Search<'a> {
    /// `None` if no number in `last` is the result of a step.
    fn new(
        last: &'a Expr,
        steps: &'a [&'a Step],
        puzzle: Puzzle<'a>,
        may_use: impl Fn(&Step) -> bool,
    ) -> Option<Self> {
        let mut room = MAX_NODES.checked_sub(last.nodes().len())?;
        let fits = |step: &&&Step| {
            room.checked_sub(step.expr.nodes().len()).map(|left| room = left).is_some()
        };
        let steps = &steps[..steps.iter().take(MAX_STEPS).take_while(fits).count()];
        let part = |own: usize, expr: &'a Expr| {
            let options = |start: usize| {
                let mut options = SmallVec::<[Replacement; 2]>::new();
                for (value, end) in numbers_at(expr, start, puzzle) {
                    // A step most likely builds on those that stand just before it.
                    let places = (own..steps.len()).chain(0..own.saturating_sub(1));
                    let makes_it = |&at: &usize| {
                        steps[at].result == value && steps[at].expr.root() > 0 && may_use(steps[at])
                    };
                    options.extend(
                        places.filter(makes_it).map(|at| Replacement { part: at + 1, end }),
                    );
                }
                options
            };
            WorkingPart { expr, options: (0..expr.nodes().len()).map(options).collect() }
        };
        let first = Some(part(0, last)).filter(|it| it.options.iter().any(|it| !it.is_empty()))?;
        let others = steps.iter().zip(1..).map(|(step, own)| part(own, &step.expr));
        Some(Self { parts: [first].into_iter().chain(others).collect(), steps, puzzle })
    }

    fn run(&self) -> Option<Matching> {
        let RuleSet { stock, usage, .. } = self.puzzle.rules;
        let pieces = Some(stock.pieces().len()).filter(|&count| count > 0 && *usage != Usage::Any);
        let mut waiting =
            vec![PartialReading { items: Vec::new(), open: smallvec![(0, 0)], used: 1, spent: 0 }];
        let (mut best, mut choices) = (None::<(Rank, Matching)>, 0);
        while let Some(mut reading) = waiting.pop() {
            if best.is_some() && pieces.is_some_and(|pieces| reading.spent > pieces) {
                continue;
            }
            if let Some(mut next) = self.advance(&mut reading) {
                choices += next.len();
                next.truncate(if choices > MAX_CHOICES { 1 } else { next.len() });
                waiting.extend(next.into_iter().rev());
                continue;
            }
            let (rank, matching) = self.finish(&reading)?;
            if best.as_ref().is_none_or(|best| rank < best.0) {
                best = Some((rank, matching));
            }
            if matches!(rank, (Fit::Answer, 0, 0, _)) {
                break;
            }
        }
        best.map(|best| best.1).filter(|matching| !matching.used.is_empty())
    }

    /// Carries `reading` on to its next choice, and gives the ways to go on, likeliest first.
    fn advance(&self, reading: &mut PartialReading) -> Option<Vec<PartialReading>> {
        loop {
            let &(part, node) = reading.open.last()?;
            let Some(options) = self.parts[part].options.get(node) else {
                reading.open.pop();
                continue;
            };
            let mut free: Vec<Replacement> = Vec::new();
            for &option in options.iter().filter(|it| (reading.used >> it.part) & 1 == 0) {
                // Two steps that are written alike are one choice.
                let is_alike =
                    |it: &Replacement| self.parts[it.part].expr == self.parts[option.part].expr;
                if !free.iter().any(is_alike) {
                    free.push(option);
                }
            }
            if free.is_empty() {
                self.keep(reading);
                continue;
            }
            // A number is more likely a tile than the result of a later step, or of an old one.
            let is_likely =
                |it: &Replacement| it.part > part && self.steps[it.part - 1].is_expected;
            sort_by_key(&mut free, |it| !is_likely(it));
            let mut ways: Vec<PartialReading> =
                free.iter().map(|&it| reading.replacing(it)).collect();
            if self.puzzle.allows(&self.parts[part].expr.part(node)) {
                let likely = free.iter().filter(|it| is_likely(it)).count();
                self.keep(ways.insert_mut(likely, reading.clone()));
            }
            return Some(ways);
        }
    }

    /// Takes the next node as it is written.
    fn keep(&self, reading: &mut PartialReading) {
        let Some((part, node)) = reading.open.last_mut() else { return };
        let expr = self.parts[*part].expr;
        if expr.operator_at(*node).is_none() {
            reading.spent += self.puzzle.rules.stock.spent_by(&expr.part(*node));
        }
        reading.items.push((*part as u16, *node as u16));
        *node += 1;
    }

    fn finish(&self, reading: &PartialReading) -> Option<(Rank, Matching)> {
        let item = |&(part, node): &(u16, u16)| {
            self.parts[usize::from(part)].expr.nodes()[usize::from(node)].item.clone()
        };
        let expr = Expr::from_postfix(reading.items.iter().map(item))?;
        let fit = if self.puzzle.rules.check(&expr).is_ok() {
            Fit::Answer
        } else if self.puzzle.allows(&expr) {
            Fit::Part
        } else {
            Fit::BreaksRules
        };
        let (used, unused): (Vec<usize>, Vec<usize>) =
            (0..self.steps.len()).partition(|at| (reading.used >> (at + 1)) & 1 == 1);
        let count = |places: &[usize], is_counted: fn(&Step) -> bool| {
            places.iter().filter(|&&at| is_counted(self.steps[at])).count()
        };
        let rank = (
            fit,
            count(&used, |step| step.true_value.is_some()),
            count(&unused, |step| step.is_expected && step.true_value.is_none()),
            count(&used, |step| !step.is_expected),
        );
        Some((rank, Matching { expr, used, fit }))
    }
}

impl PartialReading {
    fn replacing(&self, Replacement { part, end }: Replacement) -> Self {
        let mut next = self.clone();
        if let Some((_, node)) = next.open.last_mut() {
            *node = end + 1;
        }
        next.open.push((part, 0));
        next.used |= 1 << part;
        next
    }
}
