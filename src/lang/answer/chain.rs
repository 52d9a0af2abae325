//! The sides of a chain of `=`: which is the result, which are answers, and which only working.

use smallvec::{SmallVec, smallvec};

use super::{Puzzle, Remark, number};
use crate::lang::{
    number::{Number, Rational},
    syntax::{Expr, Item},
};

/// How much a side looks like a result, most first.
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
pub(crate) enum Known<'a> {
    Nothing,
    /// A number that gives way to one in the chain.
    Label(&'a Rational),
    /// The target of the question.
    Given(&'a Rational),
}

/// One thing that a chain says: that an expression makes a number.
#[derive(Clone, Debug, Default)]
pub(crate) struct Equation {
    /// Which side is the expression. There is none in a chain that only names a target.
    pub side: Option<usize>,
    /// The expression, if it is pieced together from a run such as `4+4 = 8+4 = 12`.
    pub run: Option<Expr>,
    pub target: Option<Rational>,
    /// The number after or before its `=`, which may stand for it in another step, and its side.
    pub result: Option<(Rational, usize)>,
    pub remarks: Vec<Remark>,
}

/// Sides that have `=` between them, each with the number that it is, if it is one.
pub(crate) struct Chain<'a>(SmallVec<[Side<'a>; 2]>);

struct Side<'a> {
    text: &'a str,
    number: Option<(Plainness, Rational)>,
}

impl<'a> Side<'a> {
    fn new(text: &'a str, puzzle: Puzzle) -> Self {
        let levelled = number::read_levelled(text).map(|(number, level)| {
            let is_product = puzzle.can_spend(level);
            (if is_product { Plainness::Ambiguous } else { Plainness::Number }, number)
        });
        let plainness = |number: &Rational| {
            if matches!(text, "-0" | "−0") {
                Plainness::Unreduced
            } else if !text.contains('/') {
                Plainness::Number
            } else if number.to_string() == text.replace('−', "-") {
                Plainness::Ambiguous
            } else {
                Plainness::Unreduced
            }
        };
        Self {
            text,
            number: levelled.or_else(|| number::read(text).map(|it| (plainness(&it), it))),
        }
    }

    fn plain(&self) -> Option<&Rational> {
        self.number.as_ref().filter(|number| number.0 == Plainness::Number).map(|number| &number.1)
    }
}

impl<'a> Chain<'a> {
    pub fn new(sides: impl Iterator<Item = &'a str>, puzzle: Puzzle) -> Self {
        Self(sides.map(|text| Side::new(text, puzzle)).collect())
    }

    pub fn has_number(&self) -> bool {
        self.0.iter().any(|side| side.number.is_some())
    }

    pub fn has_plain_number(&self) -> bool {
        self.0.iter().any(|side| side.plain().is_some())
    }

    /// Takes side `index` as `number`, however it is spelt.
    pub fn set_number(&mut self, index: usize, number: Rational) {
        self.0[index].number = Some((Plainness::Number, number));
    }

    /// The side that looks most like a result. That comes first, or else last: the numbers between
    /// are the results of steps.
    fn plainest(&self, puzzle: Puzzle) -> Option<(Plainness, usize)> {
        // In `2/5 = .4`, the answer is the side that the puzzle can make.
        if let [left, right] = &self.0[..]
            && let (Some((plainness, value)), Some(other)) = (&left.number, right.plain())
            && *plainness == Plainness::Ambiguous
            && value == other
            && puzzle.can_spend(right.text)
            && !puzzle.can_spend(left.text)
        {
            return Some((Plainness::Ambiguous, 0));
        }
        let order = (0..self.0.len()).take(1).chain((1..self.0.len()).rev());
        order.filter_map(|at| Some((self.0[at].number.as_ref()?.0, at))).min_by_key(|one| one.0)
    }

    /// What the chain says. There is at least one equation.
    pub fn read(mut self, known: Known, puzzle: Puzzle) -> SmallVec<[Equation; 1]> {
        let is_equation = self.0.len() > 1;
        let stated = self.plainest(puzzle).filter(|&(plainness, _)| match known {
            Known::Nothing => plainness == Plainness::Number || is_equation,
            Known::Label(_) | Known::Given(_) => plainness < Plainness::Unreduced && is_equation,
        });
        let stated = stated.and_then(|(_, at)| Some((self.0[at].number.as_ref()?.1.clone(), at)));
        let (target, named) = match (known, &stated) {
            (Known::Given(target), _) | (Known::Label(target), None) => {
                (Some(target.clone()), None)
            }
            (_, Some((number, at))) => (Some(number.clone()), Some(*at)),
            (Known::Nothing, None) => (None, None),
        };
        let result = stated.filter(|_| is_equation);
        if let Some((number, at)) = result.as_ref().filter(|_| named.is_none()) {
            self.set_number(*at, number.clone());
        }
        let stated_at = result.as_ref().map(|result| result.1);
        let mut rest: SmallVec<[usize; 2]> =
            (0..self.0.len()).filter(|&at| Some(at) != named).collect();
        let first = (rest.iter().position(|&at| self.0[at].plain().is_none()))
            .or_else(|| rest.iter().rposition(|&at| Some(at) != stated_at));
        let side = first.map(|first| rest.remove(first));
        rest.retain(|at| self.0[*at].plain().is_none_or(|number| Some(number) != target.as_ref()));
        let equation = Equation { side, target, result, ..Equation::default() };
        match side {
            Some(side) if !rest.is_empty() => {
                self.with_further_sides(equation, side, &rest, puzzle)
            }
            _ => smallvec![equation],
        }
    }

    /// The equations of a chain in which the `rest` of the sides follow the expression at `side`.
    fn with_further_sides(
        &self,
        equation: Equation,
        side: usize,
        rest: &[usize],
        puzzle: Puzzle,
    ) -> SmallVec<[Equation; 1]> {
        let worked = |at: usize| {
            Worked::new(Equation { side: Some(at), ..equation.clone() }, &self.0[at], puzzle)
        };
        let (mut equations, mut answer) = (SmallVec::new(), worked(side));
        for (index, &at) in rest.iter().enumerate() {
            if let Some(other) = answer.take(worked(at), &self.0[at], index + 1 == rest.len()) {
                equations.push(std::mem::replace(&mut answer, other).finish());
            }
        }
        equations.push(answer.finish());
        equations
    }
}

/// An answer, worked out once, to which the later sides of its chain are compared.
struct Worked {
    equation: Equation,
    /// The items so far, once a run of equals signs has added to the first side.
    run: Vec<Item>,
    /// The numbers in it that the puzzle lacks.
    foreign: Vec<Rational>,
    /// The values of its parts, from its first number on.
    parts: Vec<Rational>,
    /// The last step so far and its value.
    step: Option<Expr>,
    value: Option<Rational>,
}

impl Worked {
    fn new(equation: Equation, side: &Side<'_>, puzzle: Puzzle) -> Self {
        let step = puzzle.parse(side.text);
        let values = step.as_ref().map_or_else(Vec::new, |expr| puzzle.values(expr));
        let is_foreign = |item: &Item| {
            Expr::from_postfix([item.clone()]).is_some_and(|number| !puzzle.allows(&number))
        };
        let foreign = step.iter().flat_map(Expr::items).zip(&values).filter(|it| is_foreign(it.0));
        Self {
            foreign: foreign.filter_map(|(_, value)| value.as_rational().cloned()).collect(),
            parts: values.iter().filter_map(Number::as_rational).cloned().collect(),
            value: side.plain().or(values.last().and_then(Number::as_rational)).cloned(),
            run: Vec::new(),
            step,
            equation,
        }
    }

    fn numbers(&self) -> usize {
        self.step.as_ref().map_or(0, |step| step.literals().count())
    }

    /// Takes the `next` side as working or as a further step, or gives it back as another answer.
    fn take(&mut self, next: Self, side: &Side<'_>, is_last: bool) -> Option<Self> {
        let (start, is_number) = (next.parts.first().cloned(), side.plain().is_some());
        let differs = self.value.is_some() && next.value.is_some() && self.value != next.value;
        // Once the target is made, a last side with another value is a slip, and no new step.
        let may_go_on = differs && !is_number && !(is_last && self.value == self.equation.target);
        let is_working = is_number
            || !next.foreign.is_empty()
                && (next.numbers() < self.numbers()
                    || next.foreign.iter().all(|number| self.parts.contains(number)));
        let starts_foreign = start.is_some() && next.foreign.as_slice() == start.as_slice();
        if may_go_on
            && (start == self.value || starts_foreign && !is_working)
            && let (Some(first), Some(step)) = (self.step.clone(), &next.step)
        {
            self.check_step(
                start.as_ref(),
                start.as_ref().map(ToString::to_string).unwrap_or_default(),
            );
            if self.run.is_empty() {
                self.run.extend(first.items().cloned());
                Remark::RunOfEquals { first, next: step.clone() }
                    .add_to(&mut self.equation.remarks);
            }
            // The first number of an expression is its first item in postfix order, too.
            self.run.extend(step.items().skip(1).cloned());
            self.parts.extend(next.parts);
            (self.step, self.value) = (next.step, next.value);
        } else if is_working {
            if let Some(step) = next.step.filter(|_| !differs && !is_number) {
                Remark::Working(step).add_to(&mut self.equation.remarks);
            }
            self.check_step(next.value.as_ref(), side.text.to_owned());
        } else {
            return Some(next);
        }
        None
    }

    fn check_step(&mut self, stated_value: Option<&Rational>, stated: String) {
        if let (Some(step), Some(value)) = (&self.step, &self.value)
            && stated_value.is_some_and(|stated| stated != value)
        {
            let (step, value) = (step.clone(), value.clone());
            Remark::FalseStep { step, value, stated }.add_to(&mut self.equation.remarks);
        }
    }

    fn finish(self) -> Equation {
        Equation { run: Expr::from_postfix(self.run), ..self.equation }
    }
}
