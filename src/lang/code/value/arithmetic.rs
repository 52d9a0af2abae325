//! The operators on values. Small numbers are worked in machine words, and all others by `number`.

use std::sync::Arc;

use super::{List, Value, ValueKind, check_text_length};
use crate::lang::{
    code::{
        error::{CodeError, Outcome},
        gauge::Gauge,
    },
    eval,
    number::{Fault, Gcd},
    operator::Operator,
};

pub(crate) fn add(left: &Value, right: &Value, gauge: &mut Gauge) -> Outcome<Value> {
    apply(Operator::Add, left, right, gauge)
}

pub(crate) fn multiply(left: &Value, right: &Value, gauge: &mut Gauge) -> Outcome<Value> {
    apply(Operator::Multiply, left, right, gauge)
}

/// `right` is unused by an operator of one operand.
pub(crate) fn apply(
    operator: Operator,
    left: &Value,
    right: &Value,
    gauge: &mut Gauge,
) -> Outcome<Value> {
    apply_to_small(operator, left, right)
        .map_or_else(|| in_general(operator, left, right, gauge), Ok)
}

/// `None` unless the operands and the result are all small numbers.
#[inline(never)]
pub(crate) fn apply_to_small(operator: Operator, left: &Value, right: &Value) -> Option<Value> {
    in_words(operator, small(left)?, small(right)?)
}

/// The numerator and the denominator of a small number.
#[inline]
pub(super) fn small(value: &Value) -> Option<(i64, i64)> {
    match *value {
        Value::Whole(whole) => Some((whole, 1)),
        Value::Fraction { top, bottom } => Some((top, bottom.into())),
        _ => None,
    }
}

/// a/b and c/d under `operator`. `None` leaves it to [`in_general`], which also finds every error.
#[inline]
fn in_words(operator: Operator, (a, b): (i64, i64), (c, d): (i64, i64)) -> Option<Value> {
    let are_whole = b == 1 && d == 1;
    let across = || Some((a.checked_mul(d)?, c.checked_mul(b)?, b.checked_mul(d)?));
    match operator {
        // A whole number does not change the denominator of what it is added to.
        Operator::Add | Operator::Subtract if b == 1 || d == 1 => {
            let (x, y, under) = across()?;
            in_lowest_terms(
                if operator == Operator::Add { x.checked_add(y)? } else { x.checked_sub(y)? },
                under,
            )
        }
        Operator::Add => across().and_then(|(x, y, under)| fraction(x.checked_add(y)?, under)),
        Operator::Subtract => across().and_then(|(x, y, under)| fraction(x.checked_sub(y)?, under)),
        Operator::Multiply => fraction(a.checked_mul(c)?, b.checked_mul(d)?),
        Operator::Divide if c != 0 => {
            fraction(a.checked_mul(d * c.signum())?, b.checked_mul(c.checked_abs()?)?)
        }
        Operator::Negate => in_lowest_terms(a.checked_neg()?, b),
        Operator::Floor => Some(Value::Whole(a.div_euclid(b))),
        Operator::Modulo if are_whole && c > 0 => Some(Value::Whole(a.rem_euclid(c))),
        Operator::Power if d == 1 && c > 0 => {
            let times = u32::try_from(c).ok()?;
            in_lowest_terms(a.checked_pow(times)?, b.checked_pow(times)?)
        }
        Operator::And if are_whole => Some(Value::Whole(a & c)),
        Operator::Or if are_whole => Some(Value::Whole(a | c)),
        Operator::Xor if are_whole => Some(Value::Whole(a ^ c)),
        _ => None,
    }
}

/// `bottom` is above zero.
#[inline]
fn fraction(top: i64, bottom: i64) -> Option<Value> {
    if bottom == 1 {
        return Some(Value::Whole(top));
    }
    let common = top.unsigned_abs().gcd(bottom.unsigned_abs()) as i64;
    if common == 1 {
        in_lowest_terms(top, bottom)
    } else {
        in_lowest_terms(top / common, bottom / common)
    }
}

#[inline]
fn in_lowest_terms(top: i64, bottom: i64) -> Option<Value> {
    let bottom = u32::try_from(bottom).ok()?;
    Some(if bottom == 1 { Value::Whole(top) } else { Value::Fraction { top, bottom } })
}

#[inline(never)]
fn in_general(
    operator: Operator,
    left: &Value,
    right: &Value,
    gauge: &mut Gauge,
) -> Outcome<Value> {
    match (operator, left) {
        (Operator::And, Value::Truth(first)) => Ok(Value::Truth(first & right.to_truth(1)?)),
        (Operator::Or, Value::Truth(first)) => Ok(Value::Truth(first | right.to_truth(1)?)),
        (Operator::Xor, Value::Truth(first)) => Ok(Value::Truth(first ^ right.to_truth(1)?)),
        (Operator::Add, _) if matches!(left.kind(), ValueKind::Text | ValueKind::List) => {
            let mut joined = left.clone();
            joined.increase(right, gauge)?;
            Ok(joined)
        }
        _ => {
            let numbers = [left.to_number(0)?, right.to_number(1)?];
            let result = eval::apply(operator, &numbers[0], &numbers[1], &mut gauge.meter()?);
            let result = Value::number(result.map_err(|fault| match fault {
                Fault::Domain { operand, .. } => {
                    CodeError::Domain { fault, operand, value: numbers[operand].clone() }
                }
                fault => CodeError::Arithmetic(fault),
            })?);
            gauge.allocate(result.bytes())?;
            Ok(result)
        }
    }
}

impl Value {
    /// `self := self + more`. A list or a text that nothing else has is not copied, so a loop that
    /// builds one takes linear time.
    pub(in crate::lang::code) fn increase(
        &mut self,
        more: &Self,
        gauge: &mut Gauge,
    ) -> Outcome<()> {
        if let Self::Sequence(_) = self {
            *self = Self::List(self.to_list(0, gauge)?);
        }
        match self {
            Self::List(list) => {
                let more = more.to_list(1, gauge)?;
                list.check_room(more.bytes, more.depth)?;
                gauge.allocate(more.own_bytes())?;
                List::unshared(list, gauge)?.append(&more)
            }
            Self::Text(text) => {
                let more =
                    more.as_text().ok_or_else(|| more.is_not("a text, such as \"{n}\",", 1))?;
                check_text_length(text.len() + more.len())?;
                let copied = if Arc::strong_count(text) > 1 { text.len() } else { 0 };
                gauge.allocate(copied + more.len())?;
                Arc::make_mut(text).push_str(more);
                Ok(())
            }
            _ => add(self, more, gauge).map(|sum| *self = sum),
        }
    }
}
