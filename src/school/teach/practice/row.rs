//! One line of working, as the row of numbers, signs and brackets that a pupil sees.

use std::{fmt, ops::RangeInclusive};

use crate::lang::{
    answer::Puzzle,
    budget::Budget,
    diagnostic::{Message, math},
    number::{Rational, Signed},
    operator::Operator::{self, Add, Divide, Multiply, Negate, Power, Sqrt, Subtract},
    rules::RuleSet,
    syntax::{Expr, Item},
};

/// A longer line is no exercise, and the limit bounds the depth of [`PracticeRow::lay_out`].
const MAX_NODES: usize = 60;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum RowToken {
    Number(Rational),
    Sign(Operator),
    Open,
    Close,
}

/// Brackets never hold a lone number here, and a minus in front of a number is a part of it. So
/// each sign is one step still to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PracticeRow {
    pub tokens: Vec<RowToken>,
    pub is_rpn: bool,
}

impl PracticeRow {
    /// `None` if `expr` is too long, or has a sign that practice does not teach.
    pub fn new(expr: &Expr, is_rpn: bool) -> Option<Self> {
        let is_taught =
            |sign| matches!(sign, Add | Subtract | Multiply | Divide | Power | Sqrt | Negate);
        if expr.nodes().len() > MAX_NODES || !expr.operators().all(is_taught) {
            return None;
        }
        let mut row = Self { tokens: Vec::new(), is_rpn };
        row.lay_out(expr, expr.root())?;
        Some(row.tidied())
    }

    fn lay_out(&mut self, expr: &Expr, node: usize) -> Option<()> {
        let Item::Operator(sign) = expr.nodes()[node].item else {
            self.tokens.push(RowToken::Number(value_of(&expr.part(node))?));
            return Some(());
        };
        let operands = expr.operands(node);
        for (position, &operand) in operands.iter().enumerate() {
            let is_last = position + 1 == operands.len();
            self.tokens.extend((is_last && !self.is_rpn).then_some(RowToken::Sign(sign)));
            let is_bracketed = !self.is_rpn
                && (sign == Sqrt
                    || expr.needs_brackets(node, position)
                    || expr.operator_at(operand) == Some(Negate) && is_last);
            self.tokens.extend(is_bracketed.then_some(RowToken::Open));
            self.lay_out(expr, operand)?;
            self.tokens.extend(is_bracketed.then_some(RowToken::Close));
        }
        self.tokens.extend(self.is_rpn.then_some(RowToken::Sign(sign)));
        Some(())
    }

    /// Drops the brackets round lone numbers, and joins each minus in front to its number.
    fn tidied(mut self) -> Self {
        use RowToken::{Close, Number, Open, Sign};
        let mut at = 0;
        while at < self.tokens.len() {
            let (length, number) = match &self.tokens[at..] {
                [Open, Number(number), Close, ..] => (3, number.clone()),
                [Number(number), Sign(Negate), ..] if self.is_rpn && !number.is_negative() => {
                    (2, -number)
                }
                [Sign(Negate), Number(number), rest @ ..]
                    if !self.is_rpn
                        && !number.is_negative()
                        && rest.first() != Some(&Sign(Power)) =>
                {
                    (2, -number)
                }
                _ => {
                    at += 1;
                    continue;
                }
            };
            self.tokens.splice(at..at + length, [Number(number)]);
            at = 0;
        }
        self
    }

    /// The row with `number` in place of the tokens at `places`.
    pub fn replacing(&self, places: RangeInclusive<usize>, number: Rational) -> Self {
        let mut row = self.clone();
        row.tokens.splice(places, [RowToken::Number(number)]);
        row.tidied()
    }

    /// The row with each fraction in brackets, such as `(2/3)`, taken as one number.
    pub fn with_fractions(self) -> Self {
        let fraction = |(at, tokens): (usize, &[RowToken])| {
            let [
                RowToken::Open,
                RowToken::Number(_),
                RowToken::Sign(Divide),
                RowToken::Number(_),
                RowToken::Close,
            ] = tokens
            else {
                return None;
            };
            Some((at, self.part(at..=at + 4).value().filter(|value| !value.is_int())?))
        };
        match self.tokens.windows(5).enumerate().find_map(fraction) {
            Some((at, value)) => self.replacing(at..=at + 4, value).with_fractions(),
            None => self,
        }
    }

    pub fn part(&self, places: RangeInclusive<usize>) -> Self {
        Self { tokens: self.tokens[places].to_vec(), is_rpn: self.is_rpn }
    }

    /// The places of the signs, from the left.
    pub fn signs(&self) -> impl Iterator<Item = usize> {
        (0..self.tokens.len()).filter(|&at| self.sign(at).is_some())
    }

    pub fn sign(&self, at: usize) -> Option<Operator> {
        if let RowToken::Sign(sign) = self.tokens.get(at)? { Some(*sign) } else { None }
    }

    pub fn number(&self, at: usize) -> Option<&Rational> {
        if let RowToken::Number(number) = self.tokens.get(at)? { Some(number) } else { None }
    }

    /// The place of the bracket that opens or closes the one `at`.
    pub fn partner(&self, at: usize) -> Option<usize> {
        let mut depth = 0;
        let balances = |&place: &usize| {
            depth += match self.tokens[place] {
                RowToken::Open => 1,
                RowToken::Close => -1,
                _ => 0,
            };
            depth == 0
        };
        match self.tokens[at] {
            RowToken::Open => (at..self.tokens.len()).find(balances),
            RowToken::Close => (0..=at).rev().find(balances),
            _ => None,
        }
    }

    /// Whether the number `at` is written in brackets, to keep its minus or its stroke to itself.
    pub fn is_wrapped(&self, at: usize) -> bool {
        let is_first = at == 0 || self.tokens[at - 1] == RowToken::Open;
        let is_alone =
            is_first && self.tokens.get(at + 1).is_none_or(|next| *next == RowToken::Close);
        let is_base = self.sign(at + 1) == Some(Power);
        let needs_it =
            |it: &Rational| !it.is_int() && !is_alone || it.is_negative() && (!is_first || is_base);
        !self.is_rpn && self.number(at).is_some_and(needs_it)
    }

    pub fn expr(&self) -> Option<Expr> {
        Puzzle::new(&RuleSet::unrestricted(), &Budget::unlimited()).parse(&self.to_string())
    }

    /// `None` unless it is a whole number or a fraction.
    pub fn value(&self) -> Option<Rational> {
        value_of(&self.expr()?)
    }

    pub fn message(&self) -> Message {
        if !self.is_rpn {
            return math(self.to_string()).into();
        }
        let word = |token: &RowToken| match token {
            RowToken::Sign(Negate) | RowToken::Open | RowToken::Close => "neg".into(),
            RowToken::Sign(sign) => Message::from(*sign),
            RowToken::Number(number) => in_rpn(number).into(),
        };
        Message::join(self.tokens.iter().map(word), " ")
    }
}

/// As it is typed.
impl fmt::Display for PracticeRow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_rpn {
            return self.message().fmt(f);
        }
        self.tokens.iter().enumerate().try_for_each(|(at, token)| match token {
            RowToken::Number(number)
                if self.is_wrapped(at) || at > 0 && self.sign(at - 1) == Some(Sqrt) =>
            {
                write!(f, "({number})")
            }
            RowToken::Number(number) => number.fmt(f),
            RowToken::Sign(sign) => f.write_str(sign.row().ascii),
            RowToken::Open => f.write_str("("),
            RowToken::Close => f.write_str(")"),
        })
    }
}

/// RPN has no way to write a negative number or a fraction but as its steps.
fn in_rpn(number: &Rational) -> String {
    let (rules, budget) = (RuleSet::unrestricted(), Budget::unlimited());
    Puzzle::new(&rules, &budget)
        .parse(&number.to_string())
        .map(|it| it.spaced_rpn())
        .unwrap_or_default()
}

fn value_of(expr: &Expr) -> Option<Rational> {
    Puzzle::new(&RuleSet::unrestricted(), &Budget::unlimited())
        .values(expr)
        .pop()?
        .as_rational()
        .cloned()
}
