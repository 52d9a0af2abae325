//! Which signs of a row may be done next, and why another may not.
//!
//! A sign may be done when the numbers beside it are its own. In `10 + 5 - 2` that is true of both
//! signs, since the order never changes the value. In `10 - 5 + 2` the 5 belongs to the minus.

use std::ops::RangeInclusive;

use super::row::{PracticeRow, RowToken};
use crate::lang::{
    diagnostic::{Message, message},
    number::Rational,
    operator::Operator::{self, Add, Divide, Multiply, Negate, Power, Sqrt, Subtract},
    syntax::misreading::Misconception,
};

/// Why a sign must wait.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    /// One of its numbers is still being worked out in brackets.
    Brackets,
    /// This sign, on its right, comes before it.
    Later(Operator),
    /// This sign, on its left, comes before it.
    Earlier(Operator),
    /// In RPN, the signs before it have not yet given it its numbers.
    Stack,
}

/// How tightly a sign holds its numbers.
fn rank(sign: Operator) -> u8 {
    match sign {
        Add | Subtract => 0,
        Multiply | Divide => 1,
        Negate => 2,
        Power => 3,
        _ => 4,
    }
}

impl PracticeRow {
    /// The places of the sign `at` and its numbers, if it may be done next.
    pub fn step(&self, at: usize) -> Result<RangeInclusive<usize>, Obstacle> {
        let sign = self.sign(at).ok_or(Obstacle::Stack)?;
        if self.is_rpn {
            let first = at.checked_sub(sign.arity()).ok_or(Obstacle::Stack)?;
            let has_numbers = (first..at).all(|place| self.number(place).is_some());
            return has_numbers.then_some(first..=at).ok_or(Obstacle::Stack);
        }
        let first = at + 1 - sign.arity();
        let is_bracketed =
            |place: usize| matches!(self.tokens[place], RowToken::Open | RowToken::Close);
        if is_bracketed(first) || is_bracketed(at + 1) {
            return Err(Obstacle::Brackets);
        }
        let after =
            self.sign(at + 2).filter(|&it| rank(it) > rank(sign) || it == Power && sign == Power);
        if let Some(later) = self.sign(at + 1).or(after) {
            return Err(Obstacle::Later(later));
        }
        let before =
            first.checked_sub(1).filter(|_| sign.arity() == 2).and_then(|it| self.sign(it));
        match before {
            Some(earlier @ (Subtract | Divide)) if rank(earlier) == rank(sign) => {
                Err(Obstacle::Earlier(earlier))
            }
            Some(earlier) if rank(earlier) > rank(sign) => Err(Obstacle::Earlier(earlier)),
            _ => Ok(first..=at + 1),
        }
    }

    /// The sign that is taught as next: the innermost brackets, the tightest sign, the leftmost.
    pub fn next_sign(&self) -> Option<usize> {
        let depth = |at: usize| {
            let count =
                |bracket: RowToken| self.tokens[..at].iter().filter(|it| **it == bracket).count();
            count(RowToken::Open) - count(RowToken::Close)
        };
        let urgency = |&at: &usize| {
            (depth(at), self.sign(at).map(rank).filter(|_| !self.is_rpn), usize::MAX - at)
        };
        self.signs().filter(|&at| self.step(at).is_ok()).max_by_key(urgency)
    }

    /// The row as someone reads it who does the sign `at` first, and the places of what they do.
    pub fn read_with_first(&self, at: usize) -> Option<(Self, RangeInclusive<usize>)> {
        let is_number = |&place: &usize| self.number(place).is_some();
        let last = (at..self.tokens.len()).find(is_number).filter(|_| !self.is_rpn)?;
        let first = if self.sign(at)?.arity() == 2 { (0..at).rfind(is_number)? } else { at };
        if (first..last).any(|place| place != at && self.sign(place).is_some()) {
            return None;
        }
        // Any bracket between the sign and its numbers is overlooked, and so is its partner.
        let overlooked =
            Vec::from_iter((first..last).filter_map(|it| Some([it, self.partner(it)?])).flatten());
        let (mut tokens, mut start) = (Vec::new(), 0);
        for (place, token) in
            self.tokens.iter().enumerate().filter(|(it, _)| !overlooked.contains(it))
        {
            if place == first {
                start = tokens.len() + 1;
                tokens.push(RowToken::Open);
            }
            tokens.push(token.clone());
            tokens.extend((place == last).then_some(RowToken::Close));
        }
        Some((Self { tokens, is_rpn: false }, start..=start + self.sign(at)?.arity()))
    }

    /// The row with brackets round the step that is taught as next, to set beside a wrong reading.
    pub fn marking_next(&self) -> Self {
        let mut row = self.clone();
        if let Some(step) = self.next_sign().and_then(|at| self.step(at).ok()) {
            let (first, last) = (*step.start(), *step.end());
            let is_marked = first > 0 && self.partner(first - 1) == Some(last + 1);
            if !is_marked && self.sign(first) != Some(Sqrt) {
                row.tokens.insert(last + 1, RowToken::Close);
                row.tokens.insert(first, RowToken::Open);
            }
        }
        row
    }

    /// The row after `left sign right` is done on two numbers that may stand apart, as the 2 and the
    /// 8 of `2 + 7 + 8` do. The 4 and the 2 of `10 - 4 - 2` may be added, since both are taken away.
    pub fn gathering(
        &self,
        [left, right]: [&Rational; 2],
        sign: Operator,
        result: &Rational,
    ) -> Option<Self> {
        let (direct, inverse) = match sign {
            Add | Subtract if !self.is_rpn => (Add, Subtract),
            Multiply | Divide if !self.is_rpn => (Multiply, Divide),
            _ => return None,
        };
        // The start of the run of sums or of products that holds a number alone, and its sign there.
        let term = |at: usize, number: &Rational| {
            let before = at.checked_sub(1).and_then(|it| self.sign(it));
            let is_free =
                [before, self.sign(at + 1)].into_iter().flatten().all(|it| rank(it) <= rank(sign));
            (self.number(at) == Some(number) && is_free)
                .then(|| (self.run_start(at, sign), before == Some(inverse)))
        };
        let places = 0..self.tokens.len();
        let pairs = places.clone().flat_map(|one| places.clone().map(move |other| (one, other)));
        pairs.filter(|(one, other)| one != other).find_map(|(one, other)| {
            let ((run, is_inverse), (other_run, is_other_inverse)) =
                (term(one, left)?, term(other, right)?);
            if run != other_run || (is_inverse == is_other_inverse) != (sign == direct) {
                return None;
            }
            let (kept, dropped) = (one.min(other), one.max(other));
            let mut row = self.clone();
            row.tokens.drain(dropped - 1..=dropped);
            Some(row.replacing(kept..=kept, result.clone()))
                .filter(|row| row.value() == self.value())
        })
    }

    /// The first place of the run of signs like `sign` that the number `at` stands in.
    fn run_start(&self, mut at: usize, sign: Operator) -> usize {
        while at > 0 {
            at = match self.tokens[at - 1] {
                RowToken::Open => break,
                RowToken::Sign(before) if rank(before) < rank(sign) => break,
                RowToken::Close => self.partner(at - 1).unwrap_or(0),
                _ => at - 1,
            };
        }
        at
    }
}

impl Obstacle {
    /// The misconception of someone who does `sign` all the same, if it is one that has a name.
    pub fn misconception(self, sign: Operator) -> Option<Misconception> {
        Some(match (self, sign) {
            (Self::Brackets, Sqrt) => Misconception::RootTooShort,
            (Self::Brackets, _) => Misconception::IgnoresBrackets,
            (Self::Later(Power), Negate) => Misconception::MinusFirst,
            (Self::Later(_), _) => Misconception::LeftToRight,
            (Self::Earlier(Subtract), Add) => Misconception::AddFirst,
            (Self::Earlier(Divide), Multiply) => Misconception::MultiplyFirst,
            (Self::Earlier(Sqrt), _) => Misconception::RootTooFar,
            (Self::Earlier(_) | Self::Stack, _) => return None,
        })
    }

    /// The rule that keeps `sign` waiting, as a clause.
    pub fn rule(self, sign: Operator) -> Message {
        let name = |sign| match sign {
            Power => "a power".into(),
            Sqrt => "a root".into(),
            Negate => "a minus in front".into(),
            _ => Message::from(sign),
        };
        match self {
            Self::Brackets => "what is in brackets comes first".into(),
            Self::Stack => {
                "in RPN a sign waits until the two things just before it are numbers".into()
            }
            Self::Later(Power) if sign == Power => {
                "a tower of powers is worked from the top".into()
            }
            Self::Earlier(Subtract) => {
                message!("{} and {} are equals, and go from left to right", Add, Subtract)
            }
            Self::Earlier(Divide) if rank(sign) == rank(Divide) => {
                message!("{} and {} are equals, and go from left to right", Multiply, Divide)
            }
            Self::Later(first) | Self::Earlier(first) => {
                message!("{} comes before {}", name(first), name(sign))
            }
        }
    }
}
