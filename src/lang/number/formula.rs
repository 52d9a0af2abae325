//! Writes an exact form as infix that reads back to the same value: `2√2`, `1 + √5`, `ln(3)/ln(2)`.

use crate::lang::sort::sort_by_key;
use dashu_base::{BitTest, Gcd, UnsignedAbs};

use super::{
    Natural, Rational,
    form::{Base, Factor, Real, Term},
    fraction::{self, is_negative},
};

/// A form with more parts, or a number with more bits, is surely too long to show.
const MAX_PARTS: usize = 30;
const MAX_BITS: usize = 200;

/// Roots of whole numbers share one sign while the number under it has at most these many bits.
const MAX_RADICAND_BITS: usize = 24;

/// `None` for a form that is plainly too long to be of use.
pub(super) fn formula(value: &Real) -> Option<String> {
    if value.size().parts > MAX_PARTS {
        return None;
    }
    let mut terms = value.terms().into_owned();
    sort_by_key(&mut terms, |term| is_negative(&term.coefficient));
    let mut text = String::new();
    for term in &terms {
        text += match (text.is_empty(), is_negative(&term.coefficient)) {
            (true, false) => "",
            (true, true) => "-",
            (false, false) => " + ",
            (false, true) => " - ",
        };
        text += &unsigned_term(term)?;
    }
    Some(if text.is_empty() { "0".to_owned() } else { text })
}

fn unsigned_term(term: &Term) -> Option<String> {
    if fraction::bits(&term.coefficient) > MAX_BITS {
        return None;
    }
    let shown = |number: &Natural| (!number.is_one()).then(|| number.to_string());
    let mut above = Vec::from_iter(shown(&term.coefficient.numerator().unsigned_abs()));
    let mut below = Vec::from_iter(shown(term.coefficient.denominator()));
    let (radicals, mut others): (Vec<_>, Vec<_>) =
        term.factors.iter().partition(|factor| factor.is_radical());
    match common_root(&radicals) {
        Some((radicand, degree)) => above.push(root(&radicand.to_string(), degree)),
        None => others = term.factors.iter().collect(),
    }
    for Factor { base, exponent } in others {
        match exponent {
            Real::Rational(exponent) if is_negative(exponent) => {
                below.push(power(base, &(-exponent).into())?)
            }
            _ => above.push(power(base, exponent)?),
        }
    }
    let top = if above.is_empty() { "1".to_owned() } else { multiplied(&above) };
    Some(match below.len() {
        0 => top,
        1 => format!("{top}/{}", multiplied(&below)),
        _ => format!("{top}/({})", multiplied(&below)),
    })
}

fn multiplied(pieces: &[String]) -> String {
    let mut text = String::new();
    for piece in pieces {
        let can_touch = piece.starts_with('√') && is_numeral(&text);
        if !text.is_empty() && !can_touch {
            text.push('×');
        }
        text += piece;
    }
    text
}

/// One number and one degree for several roots: `√2·√3` is `√6`.
fn common_root(radicals: &[&Factor]) -> Option<(Natural, usize)> {
    let mut degree = 1usize;
    for factor in radicals {
        let own = usize::try_from(factor.exponent.as_rational()?.denominator()).ok()?;
        degree = degree.checked_mul(own / degree.gcd(own))?;
    }
    let mut radicand = Natural::ONE;
    for factor in radicals {
        let Base::Whole(base) = &factor.base else { return None };
        let times =
            usize::try_from((factor.exponent.as_rational()? * Rational::from(degree)).floor())
                .ok()?;
        if (base.bit_len() - 1).saturating_mul(times) + radicand.bit_len() > MAX_RADICAND_BITS {
            return None;
        }
        radicand *= base.pow(times);
    }
    (degree > 1).then_some((radicand, degree))
}

fn root(radicand: &str, degree: usize) -> String {
    match degree {
        2 | 4 | 8 => "√".repeat(degree.ilog2() as usize) + &bracketed(radicand),
        _ => format!("root({degree},{radicand})"),
    }
}

fn power(base: &Base, exponent: &Real) -> Option<String> {
    let inner = base_text(base)?;
    let exponent_value = exponent.as_rational().filter(|value| value.numerator().is_one());
    let degree = exponent_value.and_then(|value| usize::try_from(value.denominator()).ok());
    let operand = if matches!(base, Base::Sum(_)) { bracketed(&inner) } else { inner.clone() };
    Some(match degree {
        Some(1) => operand,
        Some(degree) => root(&inner, degree),
        None => format!("{operand}^{}", bracketed(&formula(exponent)?)),
    })
}

fn base_text(base: &Base) -> Option<String> {
    Some(match base {
        Base::Whole(number) => (number.bit_len() <= MAX_BITS).then(|| number.to_string())?,
        Base::Factorial(count) => bracketed(&formula(count)?) + "!",
        Base::Sum(sum) => formula(sum)?,
        // The logarithm of anything else may be negative, and infix has no absolute value.
        Base::Ln(inner) => match **inner {
            Base::Whole(_) | Base::Factorial(_) => format!("ln({})", base_text(inner)?),
            Base::Sum(_) | Base::Ln(_) => return None,
        },
    })
}

fn is_numeral(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn bracketed(text: &str) -> String {
    if is_numeral(text) { text.to_owned() } else { format!("({text})") }
}
