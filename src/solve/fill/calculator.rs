//! Works out a line one token at a time, as a pocket calculator does, so that lines which begin
//! alike share the work on their beginning.

use smallvec::SmallVec;

use super::token::{Pair, TemplateToken};
use crate::{
    lang::operator::{Operator, Precedence},
    solve::known::{Fraction, Known},
};

/// What waits for the value to its right.
#[derive(Clone, Copy, Debug, Hash)]
enum Pending {
    /// With its left operand.
    Infix(Operator, Known),
    Prefix(Operator),
    /// With its first operand, after a comma.
    Call(Operator, Option<Known>),
    Open(Pair),
}

/// The value that is being read.
#[derive(Clone, Copy, Debug, Hash)]
enum Operand {
    Awaited,
    /// Its digits so far as a whole number, and how many of them follow a point.
    Number(Known, Option<u16>),
    Done(Known),
}

#[derive(Clone, Copy, Debug, Hash)]
struct Registers {
    operand: Operand,
    /// The value of the sides that have ended.
    value: Option<Known>,
    /// The loosest operator in the added pair that has just closed, if the pair is idle unless a
    /// tighter one follows.
    in_doubtful_pair: Option<Precedence>,
    /// Whether every step so far was exact.
    is_exact: bool,
    /// `a*(b*c)` is `a*b*c`, but `a*(b mod c)` is not `a*b mod c`.
    has_remainders: bool,
    /// Whether a second side is taken from the first, rather than compared with it.
    subtracts_sides: bool,
}

#[derive(Debug, Hash)]
pub(super) struct Calculator {
    pending: SmallVec<[Pending; 4]>,
    now: Registers,
}

impl Clone for Calculator {
    // The derived one would copy the stack an item at a time.
    #[inline]
    fn clone(&self) -> Self {
        Self { pending: SmallVec::from_slice(&self.pending), now: self.now }
    }
}

impl Calculator {
    pub fn new(has_remainders: bool) -> Self {
        let now = Registers {
            operand: Operand::Awaited,
            value: None,
            in_doubtful_pair: None,
            is_exact: true,
            has_remainders,
            subtracts_sides: false,
        };
        Self { pending: SmallVec::new(), now }
    }

    /// The value of the sides that have ended.
    pub fn value(&self) -> Option<Known> {
        self.now.value
    }

    /// If so, the line so far surely has a value, and its sides are surely equal.
    pub fn is_exact(&self) -> bool {
        self.now.is_exact
    }

    /// At the start of a term: the sum of those before it, and a calculator for the rest alone.
    /// Its value will be the rest of this side, less the next side if there is one.
    pub fn split_sum(&self) -> Option<(Fraction, Self)> {
        let [Pending::Infix(sign @ (Operator::Add | Operator::Subtract), sum)] = self.pending[..]
        else {
            return None;
        };
        let sum = sum.exact().filter(|_| self.now.is_exact)?;
        let now = Registers { value: None, subtracts_sides: true, ..self.now };
        Some((
            sum,
            Self { pending: SmallVec::from_slice(&[Pending::Infix(sign, Known::ZERO)]), now },
        ))
    }

    pub fn awaits_operand(&self) -> bool {
        matches!(self.now.operand, Operand::Awaited)
    }

    /// Whether the innermost open bracket is an added one.
    pub fn is_in_added_pair(&self) -> bool {
        let is_bracket = |one: &&Pending| matches!(one, Pending::Open(_) | Pending::Call(..));
        matches!(self.pending.iter().rfind(is_bracket), Some(Pending::Open(Pair::Added)))
    }

    /// The fewest operators that must still come, if no open added pair is to be idle. Such a pair
    /// needs one of its own inside, unless it follows a function.
    pub fn operators_owed(&self) -> usize {
        let is_empty = |index: usize| {
            matches!(self.pending[index], Pending::Open(Pair::Added))
                && matches!(self.pending.get(index + 1), None | Some(Pending::Open(Pair::Added)))
                && !matches!(self.pending[..index].last(), Some(Pending::Prefix(_)))
        };
        let needs_one_after = matches!(self.pending.first(), Some(Pending::Open(Pair::Added)));
        (0..self.pending.len()).filter(|&index| is_empty(index)).count()
            + usize::from(needs_one_after)
    }

    /// Reads a token that is not a hole. `None` if the line can no longer be a way: it has no
    /// value, two sides differ, a number begins with 0, or an added pair is plainly idle.
    #[inline]
    pub fn read(&mut self, token: TemplateToken) -> Option<()> {
        match token {
            TemplateToken::Piece(piece) => self.read_piece(piece.into())?,
            TemplateToken::Infix(operator) => {
                let left = self.take_operand(Some(operator))?;
                let (left, _) = self.reduce(left, Some(operator))?;
                self.pending.push(Pending::Infix(operator, left));
            }
            TemplateToken::Equals | TemplateToken::End => {
                let last = self.take_operand(None)?;
                let (side, _) = self.reduce(last, None)?;
                match self.now.value {
                    Some(value) if self.now.subtracts_sides => {
                        self.now.value = Some(self.noted(value.minus(side)));
                    }
                    Some(value) if !value.may_equal(side) => return None,
                    Some(Known::Exactly(_)) => {}
                    _ => self.now.value = Some(side),
                }
            }
            _ => self.read_rarer(token)?,
        }
        Some(())
    }

    fn read_rarer(&mut self, token: TemplateToken) -> Option<()> {
        match (token, self.now.operand) {
            (TemplateToken::Point, Operand::Awaited) => {
                self.now.operand = Operand::Number(Known::ZERO, Some(0));
            }
            (TemplateToken::Point, Operand::Number(digits, None)) => {
                self.now.operand = Operand::Number(digits, Some(0));
            }
            (TemplateToken::Recurring(recurring), Operand::Number(digits, Some(decimals))) => {
                let value = self.noted(Known::decimal(digits, decimals.into(), recurring));
                self.now.operand = Operand::Done(value);
            }
            (TemplateToken::Prefix(operator), _) => self.pending.push(Pending::Prefix(operator)),
            (TemplateToken::Call(function), _) => self.pending.push(Pending::Call(function, None)),
            (TemplateToken::Open(pair), _) => self.pending.push(Pending::Open(pair)),
            (TemplateToken::Postfix(operator), _) => {
                let operand = self.take_operand(Some(operator))?;
                self.now.operand = Operand::Done(self.apply(operator, operand, operand)?);
            }
            (TemplateToken::Comma, _) => {
                let last = self.take_operand(None)?;
                let (first, _) = self.reduce(last, None)?;
                let Pending::Call(function, _) = self.pending.pop()? else { return None };
                self.pending.push(Pending::Call(function, Some(first)));
            }
            (TemplateToken::Close(_), _) => self.close()?,
            // Joining has put a second point in a number.
            _ => return None,
        }
        Some(())
    }

    /// Reads a digit or a tile, which may be known only by its range.
    #[inline]
    pub fn read_piece(&mut self, piece: Known) -> Option<()> {
        self.now.operand = match self.now.operand {
            Operand::Awaited => Operand::Number(self.noted(piece), None),
            Operand::Number(digits, decimals) if digits != Known::ZERO || decimals.is_some() => {
                let digits = self.noted(digits.times(10.into()).plus(piece));
                Operand::Number(digits, decimals.map(|places| places + 1))
            }
            Operand::Number(..) | Operand::Done(_) => return None,
        };
        Some(())
    }

    /// Ends the operand that stands before `next`.
    #[inline]
    fn take_operand(&mut self, next: Option<Operator>) -> Option<Known> {
        if let Some(inside) = self.now.in_doubtful_pair.take()
            && !next.is_some_and(|next| takes_operand_from(next, inside))
        {
            return None;
        }
        match std::mem::replace(&mut self.now.operand, Operand::Awaited) {
            Operand::Awaited => None,
            Operand::Number(value, None) | Operand::Done(value) => Some(value),
            Operand::Number(digits, Some(decimals)) => {
                Some(self.noted(Known::decimal(digits, decimals.into(), 0)))
            }
        }
    }

    /// Does the operators that come before `next`, or all those in the innermost bracket. Gives
    /// their value, and the loosest of them.
    #[inline]
    fn reduce(&mut self, mut value: Known, next: Option<Operator>) -> Option<(Known, Precedence)> {
        let mut loosest = Precedence::Atom;
        loop {
            let (operator, left) = match self.pending.last() {
                Some(&Pending::Infix(operator, left)) => (operator, left),
                Some(&Pending::Prefix(operator)) => (operator, value),
                _ => break,
            };
            let precedence = operator.precedence().min(Precedence::Prefix);
            if next.is_some_and(|next| takes_operand_from(next, precedence)) {
                break;
            }
            self.pending.pop();
            (value, loosest) = (self.apply(operator, left, value)?, loosest.min(precedence));
        }
        Some((value, loosest))
    }

    fn close(&mut self) -> Option<()> {
        let last = self.take_operand(None)?;
        let (inside, loosest) = self.reduce(last, None)?;
        let value = match (self.pending.pop()?, self.pending.last().copied()) {
            (Pending::Call(function, first), _) => {
                self.apply(function, first.unwrap_or(inside), inside)?
            }
            // A function that is followed by a bracket ends with it.
            (_, Some(Pending::Prefix(function))) if function != Operator::Negate => {
                self.pending.pop();
                self.apply(function, inside, inside)?
            }
            (Pending::Open(Pair::Added), before) => {
                let may_be_needed = match before {
                    Some(Pending::Infix(Operator::Add, _)) => loosest < Precedence::Sum,
                    Some(Pending::Infix(Operator::Multiply, _)) if !self.now.has_remainders => {
                        loosest < Precedence::Product
                    }
                    Some(Pending::Infix(operator, _) | Pending::Prefix(operator)) => {
                        loosest <= operator.precedence()
                    }
                    _ => false,
                };
                self.now.in_doubtful_pair = (!may_be_needed).then_some(loosest);
                inside
            }
            _ => inside,
        };
        self.now.operand = Operand::Done(value);
        Some(())
    }

    #[inline]
    fn apply(&mut self, operator: Operator, left: Known, right: Known) -> Option<Known> {
        Some(self.noted(Known::apply(operator, left, right).hull()?))
    }

    #[inline]
    fn noted(&mut self, value: Known) -> Known {
        self.now.is_exact &= value.exact().is_some();
        value
    }
}

/// Whether a value belongs to `next`, rather than to an operator of precedence `before`.
#[inline]
fn takes_operand_from(next: Operator, before: Precedence) -> bool {
    next.precedence() > before || next == Operator::Power && before == Precedence::Power
}
