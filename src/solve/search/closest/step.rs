//! The arithmetic of each operator in floating point, forward and backward.

use std::f64::consts::LN_10;

use smallvec::{SmallVec, smallvec};

use crate::lang::operator::{BodyStep, Operator};

/// Steps lie between this and its reciprocal, or are zero.
pub(super) const LARGEST: f64 = 1e300;

/// Values that differ by less than this part of their size are taken for the same.
pub(super) const ROUNDING: f64 = 4.0 * f64::EPSILON;

/// The largest size at which a double still tells each whole number from the next.
pub(super) const LARGEST_WHOLE: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

/// Both ends count.
#[derive(Clone, Copy, Debug)]
pub(super) struct Interval {
    pub low: f64,
    pub high: f64,
}

/// Which operand of two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum OperandPlace {
    Left,
    Right,
}

impl OperandPlace {
    pub fn other(self) -> Self {
        if self == Self::Left { Self::Right } else { Self::Left }
    }
}

impl Interval {
    /// From two ends in either order, with room for their rounding.
    #[inline]
    pub fn between(a: f64, b: f64) -> Self {
        let (low, high) = if a < b { (a, b) } else { (b, a) };
        let (low, high) = (low.clamp(-LARGEST, LARGEST), high.clamp(-LARGEST, LARGEST));
        Self { low: low - low.abs() * ROUNDING, high: high + high.abs() * ROUNDING }
    }

    #[inline]
    pub fn map(self, monotone: impl Fn(f64) -> f64) -> Self {
        Self::between(monotone(self.low), monotone(self.high))
    }

    /// The part from zero up.
    #[inline]
    pub fn non_negative(self) -> Option<Self> {
        (self.high >= 0.0).then(|| Self { low: self.low.max(0.0), ..self })
    }

    fn holds(self, value: f64) -> bool {
        self.low <= value && value <= self.high
    }

    const EVERYTHING: Self = Self { low: -LARGEST, high: LARGEST };
}

pub(super) type Intervals = SmallVec<[Interval; 2]>;

/// `None` if the step has no value, or one that a double cannot hold. `b` is unused by an operator
/// of one operand.
#[inline]
pub(super) fn apply(operator: Operator, a: f64, b: f64) -> Option<f64> {
    let value = match operator {
        Operator::Add => sum(a, b),
        Operator::Subtract => sum(a, -b),
        Operator::Multiply => unless_vanished(a * b, a == 0.0 || b == 0.0)?,
        Operator::Divide => unless_vanished(a / b, a == 0.0)?,
        Operator::Power => power(a, b)?,
        Operator::Negate => 0.0 - a,
        Operator::Sqrt => a.sqrt(),
        Operator::Factorial => falling_product(natural(a)?, 1),
        Operator::DoubleFactorial => falling_product(natural(a)?, 2),
        Operator::Gamma => falling_product(natural(a - 1.0)?, 1),
        Operator::Subfactorial => subfactorial(natural(a)?),
        Operator::Percent => a / 100.0,
        Operator::Root => power(b, (a != 0.0).then(|| a.recip())?)?,
        Operator::Square => unless_vanished(a * a, a == 0.0)?,
        Operator::And => (whole(a)? & whole(b)?) as f64,
        Operator::Xor => (whole(a)? ^ whole(b)?) as f64,
        Operator::Or => (whole(a)? | whole(b)?) as f64,
        Operator::ShiftLeft => whole(a)? as f64 * (natural(b)? as f64).exp2(),
        Operator::ShiftRight => (whole(a)? >> natural(b)?.min(63)) as f64,
        Operator::Floor => a.floor(),
        Operator::Ceiling => a.ceil(),
        Operator::Log => (a > 0.0).then(|| b.ln() / a.ln())?,
        Operator::Ln => a.ln(),
        Operator::Lg => a.log10(),
        Operator::Modulo => {
            let (a, b) = (whole(a)?, whole(b)?);
            ((a.checked_rem(b)? + b) % b) as f64
        }
        Operator::Choose => choose(natural(a)?, natural(b)?),
        Operator::Join => {
            let digits = natural(b)?.checked_ilog10().unwrap_or(0) + 1;
            natural(a)? as f64 * 10f64.powi(digits as i32) + b
        }
        Operator::Defined(defined) => run(defined.body(), [a, b])?,
    };
    // This also refuses the NaN or infinity of a step that is undefined.
    if value != 0.0 && !(LARGEST.recip()..=LARGEST).contains(&value.abs()) {
        return None;
    }
    // `4/.4_` must be exactly 9 for a factorial to take it.
    let nearest = (value + 0.5f64.copysign(value)) as i64 as f64;
    Some(if (value - nearest).abs() <= value.abs() * ROUNDING { nearest } else { value })
}

/// The values of an operand for which a unary `operator` gives a result in `wanted`.
/// `None` for an operator that cannot be undone.
pub(super) fn undo_unary(operator: Operator, wanted: Interval) -> Option<Intervals> {
    let from_zero = wanted.non_negative().into_iter();
    Some(match operator {
        Operator::Negate => smallvec![wanted.map(|value| -value)],
        Operator::Percent => smallvec![wanted.map(|value| value * 100.0)],
        Operator::Sqrt => from_zero.map(|part| part.map(|value| value * value)).collect(),
        Operator::Square => from_zero
            .flat_map(|part| [part.map(f64::sqrt), part.map(|value| -value.sqrt())])
            .collect(),
        Operator::Ln => smallvec![wanted.map(f64::exp)],
        Operator::Lg => smallvec![wanted.map(|value| (value * LN_10).exp())],
        _ => return None,
    })
}

/// The values of the operand on the side `unknown` for which `operator` gives a result in `wanted`,
/// when the other is `known`. The base of a power is taken to be positive or zero.
/// `None` for an operator that cannot be undone.
#[inline]
pub(super) fn undo(
    operator: Operator,
    unknown: OperandPlace,
    known: f64,
    wanted: Interval,
) -> Option<Intervals> {
    let anything_if =
        |result: f64| wanted.holds(result).then_some(Interval::EVERYTHING).into_iter().collect();
    let one = |interval: Interval| -> Intervals { smallvec![interval] };
    Some(match (operator, unknown) {
        (Operator::Add, _) => one(wanted.map(|value| value - known)),
        (Operator::Subtract, OperandPlace::Left) => one(wanted.map(|value| value + known)),
        (Operator::Subtract, OperandPlace::Right) => one(wanted.map(|value| known - value)),
        (Operator::Multiply | Operator::Divide, _) if known == 0.0 => anything_if(0.0),
        (Operator::Multiply, _) => one(wanted.map(|value| value / known)),
        (Operator::Divide, OperandPlace::Left) => one(wanted.map(|value| value * known)),
        (Operator::Divide, OperandPlace::Right) if wanted.holds(0.0) => smallvec![
            Interval::between(known / wanted.high.abs(), known * f64::INFINITY),
            Interval::between(known / -wanted.low.abs(), -known * f64::INFINITY),
        ],
        (Operator::Divide, OperandPlace::Right) => one(wanted.map(|value| known / value)),
        (Operator::Power, OperandPlace::Left) if known == 0.0 => anything_if(1.0),
        (Operator::Power, OperandPlace::Left) => {
            let exponent = known.recip();
            wanted
                .non_negative()
                .map_or_else(Intervals::new, |part| one(part.map(|value| value.powf(exponent))))
        }
        (Operator::Power, OperandPlace::Right) if known == 1.0 => anything_if(1.0),
        (Operator::Power, OperandPlace::Right) if known == 0.0 => {
            let zero = wanted.holds(1.0).then_some(Interval::between(0.0, 0.0));
            zero.into_iter().chain(wanted.holds(0.0).then_some(Interval::EVERYTHING)).collect()
        }
        (Operator::Power, OperandPlace::Right) => {
            let part = wanted.non_negative().filter(|_| known > 0.0);
            let scale = known.ln().recip();
            part.map_or_else(Intervals::new, |part| one(part.map(|value| value.ln() * scale)))
        }
        _ => return None,
    })
}

/// A difference that is only rounding is zero.
#[inline]
fn sum(a: f64, b: f64) -> f64 {
    if (a + b).abs() <= a.abs() * ROUNDING { 0.0 } else { a + b }
}

#[inline]
fn unless_vanished(value: f64, should_be_zero: bool) -> Option<f64> {
    (value != 0.0 || should_be_zero).then_some(value)
}

#[inline]
fn power(base: f64, exponent: f64) -> Option<f64> {
    if base == 0.0 {
        (exponent > 0.0).then_some(0.0)
    } else {
        unless_vanished(base.powf(exponent), false)
    }
}

fn whole(value: f64) -> Option<i64> {
    (value.fract() == 0.0 && value.abs() < LARGEST_WHOLE).then_some(value as i64)
}

fn natural(value: f64) -> Option<u64> {
    whole(value)?.try_into().ok()
}

/// A product of this many factors, each 2 or more, is past [`LARGEST`].
const MAX_FACTORS: u64 = 1000;

fn falling_product(from: u64, stride: usize) -> f64 {
    (1..=from.min(MAX_FACTORS)).rev().step_by(stride).map(|factor| factor as f64).product()
}

fn subfactorial(n: u64) -> f64 {
    (1..=n.min(MAX_FACTORS))
        .fold(1.0, |last, n| last * n as f64 + if n % 2 == 0 { 1.0 } else { -1.0 })
}

fn choose(n: u64, k: u64) -> f64 {
    let Some(rest) = n.checked_sub(k) else { return 0.0 };
    (1..=k.min(rest).min(MAX_FACTORS))
        .fold(1.0, |ways, taken| ways * (n + 1 - taken) as f64 / taken as f64)
}

fn run(body: &[BodyStep], operands: [f64; 2]) -> Option<f64> {
    let mut stack: SmallVec<[f64; 8]> = SmallVec::new();
    for step in body {
        let value = match step {
            BodyStep::Constant(value) => value.to_f64().value(),
            BodyStep::Operand(position) => operands[*position],
            BodyStep::Apply(operator) => {
                let first = stack.len() - operator.arity();
                let value = apply(*operator, stack[first], stack[stack.len() - 1])?;
                stack.truncate(first);
                value
            }
        };
        stack.push(value);
    }
    stack.pop()
}
