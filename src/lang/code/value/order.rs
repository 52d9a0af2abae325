//! Comparing values. Two numbers are proved equal or unequal, or the comparison fails.

use std::{cmp::Ordering, collections::BTreeSet};

use super::{Value, ValueKind, Walk, arithmetic::small};
use crate::lang::code::{
    error::{CodeError, Outcome},
    gauge::Gauge,
    token::Comparison,
};

pub(crate) fn compare(
    comparison: Comparison,
    left: &Value,
    right: &Value,
    gauge: &mut Gauge,
) -> Outcome<bool> {
    Ok(comparison.holds_for(match comparison {
        Comparison::Equal | Comparison::NotEqual => total_order(left, right, gauge)?,
        _ => order(left, right, gauge)?,
    }))
}

/// The order of two values of one kind. Lists and records go by their first difference.
#[inline]
pub(crate) fn order(left: &Value, right: &Value, gauge: &mut Gauge) -> Outcome<Ordering> {
    match (left, right) {
        (Value::Whole(left), Value::Whole(right)) => Ok(left.cmp(right)),
        _ if left.kind() == right.kind() => total_order(left, right, gauge),
        _ => Err(CodeError::Incomparable(left.kind(), right.kind()).into()),
    }
}

/// As [`order`], with values of different kinds in the order of their kinds.
fn total_order(left: &Value, right: &Value, gauge: &mut Gauge) -> Outcome<Ordering> {
    if let Some(((a, b), (c, d))) = small(left).zip(small(right)) {
        return Ok((i128::from(a) * i128::from(d)).cmp(&(i128::from(c) * i128::from(b))));
    }
    Ok(match (left, right) {
        _ if left.kind() != right.kind() => left.kind().cmp(&right.kind()),
        (Value::Truth(left), Value::Truth(right)) => left.cmp(right),
        (Value::Function(left), Value::Function(right)) => left.cmp(right),
        (Value::Text(left), Value::Text(right)) => {
            gauge.work(left.len().min(right.len()))?;
            left.cmp(right)
        }
        (Value::Record(_), _) => record_order(left, right, gauge)?,
        _ if left.kind() == ValueKind::Number => {
            left.to_number(0)?.compare(&right.to_number(1)?, &mut gauge.meter()?)?
        }
        _ if left.kind() == ValueKind::List => list_order(left, right, gauge)?,
        _ => Ordering::Equal,
    })
}

fn list_order(left: &Value, right: &Value, gauge: &mut Gauge) -> Outcome<Ordering> {
    let (mut left, mut right) = (Walk::over(left, 0)?, Walk::over(right, 1)?);
    loop {
        match (left.next(gauge)?, right.next(gauge)?) {
            (Some(left), Some(right)) => match total_order(&left, &right, gauge)? {
                Ordering::Equal => {}
                order => return Ok(order),
            },
            (left, right) => return Ok(left.is_some().cmp(&right.is_some())),
        }
    }
}

/// Two records with the same fields are equal in whatever order the fields were written.
fn record_order(left: &Value, right: &Value, gauge: &mut Gauge) -> Outcome<Ordering> {
    fn names(record: &Value) -> BTreeSet<&str> {
        record.fields().into_iter().flatten().map(|(name, _)| name).collect()
    }
    let mut order = names(left).cmp(&names(right));
    for (name, own) in left.fields().into_iter().flatten() {
        gauge.tick()?;
        if let Some(other) = right.field(name).filter(|_| order.is_eq()) {
            order = total_order(own, other, gauge)?;
        }
    }
    Ok(order)
}

/// The positions of `items` from the smallest, with equal ones in their first order.
///
/// It is a merge sort of its own, since a comparison can fail and the library's sort cannot.
pub(crate) fn sorted(items: &[Value], gauge: &mut Gauge) -> Outcome<Vec<usize>> {
    let (mut positions, mut merged) = (Vec::from_iter(0..items.len()), Vec::new());
    let mut width = 1;
    while width < items.len() {
        for pair in positions.chunks(2 * width) {
            let (mut first, mut second) = pair.split_at(width.min(pair.len()));
            while let ([one, ..], [other, ..]) = (first, second) {
                gauge.tick()?;
                let is_other_less = total_order(&items[*other], &items[*one], gauge)?.is_lt();
                let taken = if is_other_less { &mut second } else { &mut first };
                merged.extend(taken.split_off_first().copied());
            }
            merged.extend(first.iter().chain(second));
        }
        positions = std::mem::take(&mut merged);
        width *= 2;
    }
    Ok(positions)
}

impl Value {
    /// `self in whole`: an item of a list, a part of a text, or the name of a field.
    pub(in crate::lang::code) fn is_in(&self, whole: &Self, gauge: &mut Gauge) -> Outcome<bool> {
        match (self, whole) {
            (Self::Text(part), Self::Text(text)) => {
                gauge.work(text.len()).map(|()| text.contains(part.as_str()))
            }
            (_, Self::Text(_)) => Err(self.is_not("a text", 0)),
            (_, Self::Record(_)) => Ok(whole.field(&self.to_text(gauge)?).is_some()),
            _ => match (self, Walk::over(whole, 1)?) {
                (Self::Whole(number), Walk::Range(range)) => Ok(range.contains(number)),
                (_, mut walk) => {
                    while let Some(item) = walk.next(gauge)? {
                        if compare(Comparison::Equal, self, &item, gauge)? {
                            return Ok(true);
                        }
                    }
                    Ok(false)
                }
            },
        }
    }
}
