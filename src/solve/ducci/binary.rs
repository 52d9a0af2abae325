//! The last stage: every corner is zero or one other value, so a difference is an exclusive or.
//!
//! A step multiplies the row by 1 + x, as a polynomial over GF(2) modulo x^n + 1. Since
//! (1 + x)^(2^k) is 1 + x^(2^k), any 2^k steps cost no more than one, and a period is found from
//! the factors of a known multiple of it, without going round the cycle.

use super::{error::GameError, step_with};
use crate::lang::{
    budget::Budget,
    diagnostic::Diagnostic,
    number::{Gcd, Number},
};

/// Enough to settle the primes of every period that fits in 64 bits with up to 130 corners.
const MAX_TRIAL_DIVISIONS: u128 = 1 << 26;

#[derive(Clone, Debug)]
pub(super) struct Binary {
    pub bits: Vec<bool>,
    /// The value of each corner that is not zero.
    pub unit: Number,
}

impl Binary {
    pub fn advance(&mut self, steps: u64) {
        self.bits = after(&self.bits, steps.into(), 0);
    }

    pub fn numbers(&self) -> Vec<Number> {
        self.bits.iter().map(|&bit| if bit { self.unit.clone() } else { 0.into() }).collect()
    }

    /// The steps left before the zeros or the cycle, and the period if it is a cycle.
    pub fn fate(&self, budget: &Budget) -> Result<(u64, Option<u64>), Diagnostic> {
        let lead = steps_to_cycle(&self.bits);
        let row = after(&self.bits, lead.into(), 0);
        Ok((lead, row.contains(&true).then(|| period(&row, budget)).transpose()?))
    }
}

/// The row after `steps * 2^doublings` steps.
fn after(row: &[bool], mut steps: u128, doublings: u32) -> Vec<bool> {
    let mut row = row.to_vec();
    let mut reach = (1 << doublings) % row.len();
    while steps > 0 {
        if steps % 2 == 1 {
            let mut turned = row.clone();
            turned.rotate_left(reach);
            row.iter_mut().zip(turned).for_each(|(bit, other)| *bit ^= other);
        }
        (steps, reach) = (steps / 2, 2 * reach % row.len());
    }
    row
}

/// With 2^a the largest power of two in n, a row recurs just when x^(2^a) + 1 divides it: when
/// wrapping it round a shape of 2^a corners leaves zeros.
fn steps_to_cycle(row: &[bool]) -> u64 {
    let mut wrapped = vec![false; 1 << row.len().trailing_zeros()];
    for lap in row.chunks(wrapped.len()) {
        wrapped.iter_mut().zip(lap).for_each(|(bit, other)| *bit ^= other);
    }
    let mut steps = 0;
    while wrapped.contains(&true) {
        step_with(&mut wrapped, |a, b| a ^ b);
        steps += 1;
    }
    steps
}

/// `row` is in a cycle. Its period divides 2^a (2^k - 1), for any k such that turning it by
/// 2^(a+k) places is the same as turning it by 2^a.
fn period(row: &[bool], budget: &Budget) -> Result<u64, Diagnostic> {
    let most_doublings = row.len().trailing_zeros();
    let recurs = |steps, doublings| after(row, steps, doublings) == row;
    let leap = after(row, 1, most_doublings);
    let order = (1..u128::BITS)
        .find(|order| after(row, 1 << order, most_doublings) == leap)
        .ok_or(GameError::PeriodTooLong)?;

    let mut odd_part = (1 << order) - 1;
    for factor in factors_below_power_of_two(order, budget)? {
        let (Factor::Prime(value) | Factor::Unsplit(value)) = factor;
        while odd_part % value == 0 && recurs(odd_part / value, most_doublings) {
            odd_part /= value;
        }
        if matches!(factor, Factor::Unsplit(_)) && odd_part % value == 0 {
            return Err(GameError::PeriodTooLong.into());
        }
    }
    let doublings = (0..most_doublings).find(|&doublings| recurs(odd_part, doublings));
    let period = odd_part.checked_mul(1 << doublings.unwrap_or(most_doublings));
    period.and_then(|period| period.try_into().ok()).ok_or_else(|| GameError::PeriodTooLong.into())
}

#[derive(Clone, Copy)]
enum Factor {
    Prime(u128),
    /// Too large to test.
    Unsplit(u128),
}

/// The factors of 2^order - 1. A prime that first divides 2^d - 1 is one more than a multiple of d.
fn factors_below_power_of_two(order: u32, budget: &Budget) -> Result<Vec<Factor>, Diagnostic> {
    let mut factors = Vec::new();
    for d in (2..=order).filter(|&d| order.is_multiple_of(d)) {
        let mut rest: u128 = (1 << d) - 1;
        for &(Factor::Prime(known) | Factor::Unsplit(known)) in &factors {
            while let shared @ 2.. = rest.gcd(known) {
                rest /= shared;
            }
        }
        let mut trials = (1..=MAX_TRIAL_DIVISIONS).map(|times| (times, 1 + times * u128::from(d)));
        while rest > 1 {
            let Some((times, trial)) = trials.next() else {
                factors.push(Factor::Unsplit(rest));
                break;
            };
            if times % (1 << 16) == 0 {
                budget.check()?;
            }
            let candidate = if trial * trial > rest { rest } else { trial };
            if rest.is_multiple_of(candidate) {
                factors.push(Factor::Prime(candidate));
                while rest.is_multiple_of(candidate) {
                    rest /= candidate;
                }
            }
        }
    }
    Ok(factors)
}
