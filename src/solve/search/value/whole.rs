//! The operations that are defined on whole numbers alone, and their inverses.

use smallvec::{SmallVec, smallvec};

use super::exact::{FACTORIALS, MAX_BITS, Made, Miss, Value};

/// The factorial and its relatives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::solve::search) enum Counting {
    Factorial,
    DoubleFactorial,
    Subfactorial,
    Gamma,
}

impl Counting {
    pub(super) fn apply(self, n: u64) -> Made {
        let small = || {
            if n < FACTORIALS.len() as u64 { Ok(i128::from(n)) } else { Err(Miss::OutOfBounds) }
        };
        match self {
            Self::Factorial => Value::factorial(n),
            Self::Gamma => Value::factorial(n.checked_sub(1).ok_or(Miss::Undefined)?),
            Self::DoubleFactorial => Value::whole((1..=small()?).rev().step_by(2).product()),
            Self::Subfactorial => Value::whole(
                (1..=small()?).fold(1, |ways, n| ways * n + if n % 2 == 0 { 1 } else { -1 }),
            ),
        }
    }

    /// The operands that give `result`.
    pub(super) fn undo(self, result: Value) -> SmallVec<[Value; 2]> {
        let is_factorial = matches!(self, Self::Factorial | Self::Gamma);
        if let Some(n) = result.undo_factorial().filter(|_| is_factorial) {
            return smallvec![Value::small(i32::from(n) + i32::from(self == Self::Gamma))];
        }
        let Some(whole) = result.as_whole() else { return smallvec![] };
        if is_factorial && whole > 1 && FACTORIALS.binary_search(&(whole as u128)).is_err() {
            return smallvec![];
        }
        let results = (0..).map_while(|n| match self.apply(n as u64) {
            Err(Miss::Undefined) => Some((n, None)),
            made => {
                made.ok()?.as_whole().filter(|&made| made <= whole.max(1)).map(|m| (n, Some(m)))
            }
        });
        results.filter(|&(_, made)| made == Some(whole)).map(|(n, _)| Value::small(n)).collect()
    }
}

/// An operation on two whole numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::solve::search) enum WholeOperation {
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    Modulo,
    Choose,
    Join,
}

impl WholeOperation {
    #[inline]
    pub fn apply(self, left: i64, right: i64) -> Made {
        let natural = |n: i64| u64::try_from(n).map_err(|_| Miss::Undefined);
        let places = || natural(right.min(MAX_BITS.into()));
        Value::whole(match self {
            Self::And => (left & right).into(),
            Self::Or => (left | right).into(),
            Self::Xor => (left ^ right).into(),
            Self::ShiftLeft => i128::from(left) << places()?,
            Self::ShiftRight => (left >> places()?).into(),
            Self::Modulo => {
                let rest = left.checked_rem_euclid(right).ok_or(Miss::Undefined)?;
                (if right < 0 && rest != 0 { rest + right } else { rest }).into()
            }
            Self::Choose => choose(natural(left)?, natural(right)?)?,
            Self::Join => {
                i128::from(natural(left)?) * i128::from(next_power_of_ten(natural(right)?))
                    + i128::from(right)
            }
        })
    }

    /// Whether [`Self::undo`] finds every operand.
    pub fn is_invertible(self) -> bool {
        match self {
            Self::Xor | Self::Join => true,
            // Zero shifted by anything is zero, and the others lose more than that.
            Self::ShiftLeft
            | Self::ShiftRight
            | Self::And
            | Self::Or
            | Self::Modulo
            | Self::Choose => false,
        }
    }

    /// The operand that gives `result` together with `known`, if there is just one.
    pub fn undo(self, result: i64, known: i64, known_is_left: bool) -> Option<i64> {
        let other = match self {
            Self::Xor => result ^ known,
            Self::ShiftLeft if result == 0 => return None,
            Self::ShiftLeft if known_is_left => {
                result.trailing_zeros().checked_sub(known.trailing_zeros())?.into()
            }
            Self::ShiftLeft => result.checked_shr(known.try_into().ok()?)?,
            Self::Join => {
                let (result, known) = (u64::try_from(result).ok()?, u64::try_from(known).ok()?);
                let other = match known_is_left {
                    true if known == 0 => result,
                    true => result % (next_power_of_ten(result) / next_power_of_ten(known)).max(1),
                    false => result / next_power_of_ten(known),
                };
                other as i64
            }
            Self::ShiftRight | Self::And | Self::Or | Self::Modulo | Self::Choose => return None,
        };
        let (left, right) = if known_is_left { (known, other) } else { (other, known) };
        (self.apply(left, right).ok()?.as_whole() == Some(result)).then_some(other)
    }
}

/// Ten to the number of digits in `n`.
fn next_power_of_ten(n: u64) -> u64 {
    10u64.pow(n.max(1).ilog10() + 1)
}

fn choose(n: u64, k: u64) -> Made<i128> {
    let Some(rest) = n.checked_sub(k) else { return Ok(0) };
    let (few, many) = (k.min(rest), k.max(rest));
    // Each step at least doubles the count, so this ends within `MAX_BITS` steps.
    (1..=few).try_fold(1, |ways: i128, step| {
        let ways = ways * i128::from(many + step) / i128::from(step);
        if ways >> MAX_BITS == 0 { Ok(ways) } else { Err(Miss::OutOfBounds) }
    })
}
