//! The values of code. None can be seen to change: a list is copied first if another name has it.

mod arithmetic;
mod item;
mod list;
mod order;
mod sequence;
mod show;

use std::{mem, sync::Arc};

pub(super) use self::{
    arithmetic::{add, apply, apply_to_small, multiply},
    list::List,
    order::{compare, order, sorted},
    sequence::{Picks, Sequence, Walk},
};
use super::{
    error::{CodeError, Outcome},
    gauge::Gauge,
};
use crate::lang::{
    budget::Budget,
    eval,
    number::{Integer, Meter, Number, Rational},
    syntax::{Dialect, Expr, Reader},
};

const MAX_TEXT_BYTES: usize = 16_000_000;

/// Sixteen bytes. Those that need no heap come first, so that one comparison tells them apart.
#[derive(Clone, Debug, Default)]
pub(crate) enum Value {
    /// What a slot holds before its name is given a value. Code never sees it.
    #[default]
    Unset,
    None,
    Truth(bool),
    Whole(i64),
    /// In its lowest terms, and not whole.
    Fraction {
        top: i64,
        bottom: u32,
    },
    Function(CodeFunction),
    /// Any other number.
    Exact(Arc<Exact>),
    Text(Arc<String>),
    List(Arc<List>),
    /// A list that is worked out as it is walked.
    Sequence(Arc<Sequence>),
    /// Each field's name, as a text, and then its value.
    Record(Arc<List>),
}

const _: () = assert!(size_of::<Value>() == 16);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum CodeFunction {
    /// A position among the machine's routines.
    Defined(u32),
    /// A position in [`BUILTINS`](super::BUILTINS).
    Builtin(u32),
    /// A position in [`Operator::ALL`](crate::lang::operator::Operator::ALL).
    Operator(u32),
}

#[derive(Debug)]
pub(crate) struct Exact {
    number: Number,
    /// The decimal that it was written as, which is then its numeral in an answer.
    written: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ValueKind {
    None,
    Truth,
    Number,
    Text,
    List,
    Record,
    Function,
}

impl ValueKind {
    pub fn with_article(self) -> &'static str {
        match self {
            Self::None => "`none`",
            Self::Truth => "a truth",
            Self::Number => "a number",
            Self::Text => "a text",
            Self::List => "a list",
            Self::Record => "a record",
            Self::Function => "a function",
        }
    }
}

/// Making values.
impl Value {
    pub fn text(text: String) -> Self {
        Self::Text(Arc::new(text))
    }

    pub(super) fn new_text(text: String, gauge: &mut Gauge) -> Outcome<Self> {
        check_text_length(text.len())?;
        gauge.allocate(text.len())?;
        Ok(Self::text(text))
    }

    pub fn list(items: impl IntoIterator<Item = Self>) -> Outcome<Self> {
        Ok(Self::List(Arc::new(List::of(items)?)))
    }

    pub fn record(fields: impl IntoIterator<Item = (String, Self)>) -> Outcome<Self> {
        let items = fields.into_iter().flat_map(|(name, value)| [Self::text(name), value]);
        Ok(Self::Record(Arc::new(List::of(items)?)))
    }

    pub fn number(number: Number) -> Self {
        let small = number.as_rational().and_then(|exact| {
            Some((i64::try_from(exact.numerator()).ok()?, u32::try_from(exact.denominator()).ok()?))
        });
        match small {
            Some((whole, 1)) => Self::Whole(whole),
            Some((top, bottom)) => Self::Fraction { top, bottom },
            None => Self::Exact(Arc::new(Exact { number, written: None })),
        }
    }

    /// The value of `text`, read as an answer is, under no rules.
    pub fn spelt(text: &str, budget: &Budget) -> Outcome<Self> {
        if let Ok(whole) = text.parse() {
            return Ok(Self::Whole(whole));
        }
        let reading =
            Reader::new(Dialect { double_factorial: true, ..Dialect::default() }).expression(text);
        Self::worked_out(&reading.map_err(CodeError::Outside)?.expr, budget)
    }

    /// The value of an answer, under no rules.
    pub fn worked_out(expr: &Expr, budget: &Budget) -> Outcome<Self> {
        let result = eval::evaluate_freely(expr, budget).map_err(CodeError::Outside)?;
        Ok(Self::number(result.value))
    }

    /// The value of a number token, perhaps after a minus. If `is_kept`, it remembers a point.
    pub(super) fn numeral(written: &str, is_kept: bool) -> Outcome<Self> {
        if let Ok(whole) = written.parse() {
            return Ok(Self::Whole(whole));
        }
        let digits = written.bytes().filter(u8::is_ascii_digit).map(|digit| digit - b'0');
        let after_point = written.split_once('.').map_or("", |(_, after)| after);
        let decimals = after_point.trim_end_matches('_').len();
        let recurring = (after_point.len() - decimals).min(decimals);
        let budget = Budget::unlimited();
        let meter = &mut Meter::new(&budget);
        let size = Number::decimal(&digits.collect::<Vec<_>>(), decimals, recurring, meter)?;
        let number = if written.starts_with('-') { size.neg(meter)? } else { size };
        Ok(if is_kept && decimals > 0 {
            Self::Exact(Arc::new(Exact { number, written: Some(written.to_owned()) }))
        } else {
            Self::number(number)
        })
    }

    #[inline(always)]
    pub(super) fn set_whole(&mut self, whole: i64) {
        match self {
            Self::Whole(own) => *own = whole,
            _ => self.set(Self::Whole(whole)),
        }
    }

    #[inline(always)]
    pub(super) fn set_copy(&mut self, other: &Self) {
        match other {
            Self::Whole(whole) => self.set_whole(*whole),
            _ => self.set(other.clone()),
        }
    }

    /// An assignment, which over a value with nothing on the heap needs no call.
    #[inline(always)]
    pub(super) fn set(&mut self, new: Self) {
        if matches!(self, Self::Unset | Self::None | Self::Truth(_) | Self::Whole(_)) {
            mem::forget(mem::replace(self, new));
        } else {
            *self = new;
        }
    }
}

fn check_text_length(bytes: usize) -> Outcome<()> {
    if bytes > MAX_TEXT_BYTES { Err(CodeError::TextTooLong.into()) } else { Ok(()) }
}

/// Looking at values. Where a method takes an `operand`, a value of the wrong kind is blamed as that.
impl Value {
    pub fn kind(&self) -> ValueKind {
        match self {
            Self::Unset | Self::None => ValueKind::None,
            Self::Truth(_) => ValueKind::Truth,
            Self::Whole(_) | Self::Fraction { .. } | Self::Exact(_) => ValueKind::Number,
            Self::Function(_) => ValueKind::Function,
            Self::Text(_) => ValueKind::Text,
            Self::List(_) | Self::Sequence(_) => ValueKind::List,
            Self::Record(_) => ValueKind::Record,
        }
    }

    /// About how much of the heap it holds.
    #[inline]
    pub fn bytes(&self) -> usize {
        const HEADER: usize = 32;
        match self {
            Self::Exact(exact) => size_of::<Exact>() + exact.number.bytes(),
            Self::Text(text) => HEADER + text.len(),
            Self::List(list) | Self::Record(list) => size_of::<List>() + list.bytes,
            Self::Sequence(sequence) => HEADER + sequence.source().map_or(0, |list| list.bytes),
            _ => 0,
        }
    }

    #[inline]
    fn depth(&self) -> usize {
        match self {
            Self::List(list) | Self::Record(list) => list.depth + 1,
            Self::Sequence(sequence) => sequence.source().map_or(1, |list| list.depth + 2),
            _ => 0,
        }
    }

    /// Where on the heap it is, which tells when two names share a value.
    pub fn address(&self) -> Option<usize> {
        match self {
            Self::Exact(exact) => Some(Arc::as_ptr(exact).addr()),
            Self::Text(text) => Some(Arc::as_ptr(text).addr()),
            Self::List(list) | Self::Record(list) => Some(Arc::as_ptr(list).addr()),
            Self::Sequence(sequence) => Some(Arc::as_ptr(sequence).addr()),
            _ => None,
        }
    }

    #[cold]
    pub fn is_not(&self, wanted: &'static str, operand: usize) -> Box<CodeError> {
        let found = match self.kind() {
            ValueKind::Number => self.brief(),
            ValueKind::Text => format!("the text {}", self.brief()),
            kind => kind.with_article().to_owned(),
        };
        CodeError::WrongKind { operand, wanted, found }.into()
    }

    #[inline]
    pub fn to_truth(&self, operand: usize) -> Outcome<bool> {
        match self {
            Self::Truth(truth) => Ok(*truth),
            _ => Err(self.is_not("`true` or `false`", operand)),
        }
    }

    pub fn to_number(&self, operand: usize) -> Outcome<Number> {
        match self {
            Self::Whole(whole) => Ok((*whole).into()),
            Self::Fraction { top, bottom } => {
                Ok(Number::rational(Rational::from_parts((*top).into(), (*bottom).into())))
            }
            Self::Exact(exact) => Ok(exact.number.clone()),
            _ => Err(self.is_not("a number", operand)),
        }
    }

    /// Its value, if it is proved to be a fraction or a whole number.
    pub(super) fn to_rational(
        &self,
        operand: usize,
        gauge: &mut Gauge,
    ) -> Outcome<Option<Rational>> {
        Ok(self.to_number(operand)?.settled(&mut gauge.meter()?)?.as_rational().cloned())
    }

    pub(super) fn to_integer(&self, operand: usize, gauge: &mut Gauge) -> Outcome<Integer> {
        if let Self::Whole(whole) = self {
            return Ok((*whole).into());
        }
        let exact = self.to_rational(operand, gauge)?.filter(Rational::is_int);
        exact.map(|it| it.numerator().clone()).ok_or_else(|| self.is_not("a whole number", operand))
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }
}
