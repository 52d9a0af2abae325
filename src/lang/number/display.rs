//! Shows a number: exactly where that is short, and with `≈` on all that is approximate.

use std::{fmt, mem};

use super::{
    Integer, Meter,
    decimal::{Decimal, Digits, Estimate, with_commas},
    form::Real,
    formula::formula,
    fraction,
};
use crate::lang::syntax::Region;

/// The most characters of a whole number, and of any other exact form, in a result.
const WIDE: MaxWidth = MaxWidth { whole: 60, formula: 40 };

/// The same for a number inside a sentence.
const NARROW: MaxWidth = MaxWidth { whole: 24, formula: 24 };

/// A decimal that ends is written in full up to this many digits.
const ENDING_DIGITS: usize = 15;

/// The digits of the amount by which a value misses a whole number.
const MISS_DIGITS: usize = 3;

/// The digits of the decimal in JSON: as many as always survive a trip through a double.
const JSON_DIGITS: usize = f64::DIGITS as usize;

/// The powers of ten for which a decimal is written without an exponent.
const PLAIN: std::ops::Range<i64> = -5..15;

const TIMES_TEN: &str = "×10^";

#[derive(Clone, Copy)]
struct MaxWidth {
    whole: usize,
    formula: usize,
}

/// A number as text, which is displayed with `≈` in front if it is rounded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Shown {
    pub text: String,
    pub is_rounded: bool,
}

impl Shown {
    fn exact(text: String) -> Self {
        Self { text, is_rounded: false }
    }

    fn rounded(text: String) -> Self {
        Self { text, is_rounded: true }
    }
}

impl fmt::Display for Shown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_rounded { f.pad(&format!("≈ {}", self.text)) } else { f.pad(&self.text) }
    }
}

impl Real {
    /// Like `24`, `1/4 = 0.25`, `2√2 ≈ 2.828427` or `≈ 1.340781×10^154 (155 digits)`.
    pub fn show(&self) -> Shown {
        let (exact, is_whole) = match (self.exact(WIDE), self.as_integer().is_some()) {
            (Some(whole), true) => return Shown::exact(whole),
            other => other,
        };
        let estimate = Estimate::of(self);
        let mut decimal = self.estimated(&estimate);
        match (exact, &estimate) {
            (Some(exact), Estimate::Beyond(_)) => Shown::exact(exact),
            (Some(exact), _) => {
                let sign = if decimal.is_rounded { " ≈ " } else { " = " };
                Shown::exact([&exact, sign, &decimal.text].concat())
            }
            (None, Estimate::Digits(digits)) if is_whole => {
                decimal.text += &format!(" ({} digits)", with_commas(digits.exponent() + 1));
                decimal
            }
            (None, _) => decimal,
        }
    }

    /// The exact form alone if that is short, and otherwise the estimate alone.
    pub fn brief(&self) -> Shown {
        self.exact(NARROW).map_or_else(|| self.estimated(&Estimate::of(self)), Shown::exact)
    }

    /// Like `2.82842712474619` or `1.34078079299426e154`.
    pub fn approx(&self) -> String {
        if let Some(whole) = self.as_integer().and_then(|whole| i64::try_from(whole).ok()) {
            return whole.to_string();
        }
        self.machine_decimal(JSON_DIGITS)
    }

    pub fn to_f64(&self) -> f64 {
        match self {
            Self::Rational(value) => value.to_f64().value(),
            Self::Sum(_) => self.machine_decimal(JSON_DIGITS + 5).parse().unwrap_or(f64::NAN),
        }
    }

    fn machine_decimal(&self, digits: usize) -> String {
        match Estimate::of(self) {
            Estimate::Digits(decimal) => written(&decimal.rounded(digits).trimmed(), "e"),
            Estimate::NearZero { .. } => "0".to_owned(),
            Estimate::Beyond(_) => "NaN".to_owned(),
        }
    }

    fn exact(&self, width: MaxWidth) -> Option<String> {
        let (text, width) = match self.as_rational() {
            Some(value) if fraction::bits(value) > 4 * width.whole => return None,
            Some(value) if value.is_int() => (value.numerator().to_string(), width.whole),
            _ => (formula(self)?, width.formula),
        };
        (text.chars().count() <= width).then_some(text)
    }

    /// Its decimal.
    fn estimated(&self, estimate: &Estimate) -> Shown {
        let digits = match estimate {
            Estimate::Digits(decimal) => readable(decimal),
            Estimate::NearZero { .. } => return Shown::rounded("0".to_owned()),
            Estimate::Beyond(_) => return Shown::exact("a number too long to write".to_owned()),
        };
        // 4.000000 would pass for 4, so say by how much it misses.
        let looks_whole =
            !digits.is_exact && digits.looks_whole() && PLAIN.contains(&digits.exponent);
        let Some((whole, miss)) = looks_whole.then(|| self.near_miss()).flatten() else {
            return Shown { text: for_people(&digits), is_rounded: !digits.is_exact };
        };
        let mut miss = miss.rounded(MISS_DIGITS);
        let sign = if mem::take(&mut miss.is_negative) { '-' } else { '+' };
        let size = for_people(&miss);
        Shown::rounded(format!("{whole} {sign} {size}"))
    }

    fn near_miss(&self) -> Option<(Integer, Decimal)> {
        Meter::for_display(|meter| {
            let whole = self.round_roughly(meter).ok()?;
            match Estimate::of(&self.sub(&whole.clone().into(), meter).ok()?) {
                Estimate::Digits(miss) => Some((whole, miss)),
                _ => None,
            }
        })
    }
}

/// All the digits of a short decimal; otherwise six places, or six or seven digits if more.
fn readable(decimal: &Decimal) -> Digits {
    if let Some(ending) = decimal.ending_within(ENDING_DIGITS) {
        return ending;
    }
    match decimal.exponent() {
        exponent if PLAIN.contains(&exponent) => decimal.rounded((exponent + 7).max(6) as usize),
        _ => decimal.rounded(7),
    }
}

fn for_people(digits: &Digits) -> String {
    let text = written(digits, TIMES_TEN);
    if Region::current().has_decimal_comma() { text.replace('.', ",") } else { text }
}

fn written(digits: &Digits, times_ten: &str) -> String {
    if PLAIN.contains(&digits.exponent) { digits.plain() } else { digits.scientific(times_ten) }
}
