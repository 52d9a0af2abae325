//! The first stage: exact real arithmetic, while a corner is negative or irrational.

use std::cmp::Ordering;

use super::{
    binary::Binary,
    endless::{Likeness, Outlines},
    error::GameError,
    whole::Wholes,
};
use crate::lang::{
    budget::Budget,
    diagnostic::Diagnostic,
    number::{Fault, Limit, Meter, Number, Rational},
};

const MAX_STEPS: usize = 1000;

/// The last row of this stage, in the form that the next one needs.
pub(super) enum Handover {
    Whole(Wholes),
    Binary(Binary),
    /// There is no next stage.
    Endless(Likeness),
}

/// Gives the start and the rows after it, up to the first that a later stage can take.
pub(super) fn play(
    start: Vec<Number>,
    budget: &Budget,
) -> Result<(Vec<Vec<Number>>, Handover), Diagnostic> {
    let mut meter = Meter::new(budget);
    let (mut rows, mut row, mut outlines) = (Vec::new(), start, Outlines::default());
    loop {
        let explain = |fault| match fault {
            Fault::Limit(Limit::Work) => GameError::IrrationalUnfinished(rows.len() as u64).into(),
            _ => Diagnostic::from(fault),
        };
        let handover = match without_negatives(&row) {
            Some(fractions) => Some(Handover::Whole(Wholes::new(&fractions, budget)?)),
            None => match as_binary(&row, &mut meter).map_err(explain)? {
                Some(binary) => Some(Handover::Binary(binary)),
                None => {
                    let likeness = outlines.find_likeness(&row, &rows, &mut meter);
                    likeness.map_err(explain)?.map(Handover::Endless)
                }
            },
        };
        if let Some(handover) = handover {
            rows.push(row);
            return Ok((rows, handover));
        }
        if rows.len() == MAX_STEPS {
            return Err(GameError::IrrationalUnfinished(MAX_STEPS as u64).into());
        }
        let next = differences(&row, &mut meter).map_err(explain)?;
        rows.push(std::mem::replace(&mut row, next));
    }
}

/// The start and the rows after it, with no thought of an end, for as long as work is allowed.
pub(crate) fn unchecked_rows(
    start: Vec<Number>,
    budget: &Budget,
) -> impl Iterator<Item = Vec<Number>> {
    let mut meter = Meter::new(budget);
    std::iter::successors(Some(start), move |row| differences(row, &mut meter).ok())
}

fn differences(row: &[Number], meter: &mut Meter) -> Result<Vec<Number>, Fault> {
    let neighbours = row.iter().zip(row.iter().cycle().skip(1));
    neighbours
        .map(|(a, b)| {
            match a.compare(b, meter)? {
                Ordering::Less => b.sub(a, meter)?,
                Ordering::Equal => 0.into(),
                Ordering::Greater => a.sub(b, meter)?,
            }
            .settled(meter)
        })
        .collect()
}

fn without_negatives(row: &[Number]) -> Option<Vec<&Rational>> {
    row.iter()
        .map(|corner| corner.as_rational().filter(|&value| *value >= Rational::ZERO))
        .collect()
}

fn as_binary(row: &[Number], meter: &mut Meter) -> Result<Option<Binary>, Fault> {
    let zero = Number::from(0);
    let (mut bits, mut unit) = (Vec::new(), None);
    for corner in row {
        let sign = corner.compare(&zero, meter)?;
        if sign.is_lt()
            || sign.is_gt() && unit.get_or_insert(corner).compare(corner, meter)?.is_ne()
        {
            return Ok(None);
        }
        bits.push(sign.is_gt());
    }
    Ok(Some(Binary { bits, unit: unit.cloned().unwrap_or(zero) }))
}
