//! Shows a number: exactly where that is short, and with `≈` on all that is approximate.

use super::{
    Meter,
    decimal::{Decimal, Digits, with_commas},
    form::Real,
    formula::formula,
    fraction,
};
use crate::budget::Budget;

/// The most characters of a whole number, and of any other exact form, in a result.
const WIDE: Room = Room { whole: 60, formula: 44 };

/// The same for a number inside a sentence.
const NARROW: Room = Room { whole: 24, formula: 24 };

/// A decimal that ends is written in full up to this many digits.
const ENDING_DIGITS: usize = 15;

/// The digits of the decimal in JSON: as many as always survive a trip through a double.
const JSON_DIGITS: usize = f64::DIGITS as usize;

/// The powers of ten for which a decimal is written without an exponent.
const PLAIN: std::ops::Range<i64> = -5..15;

#[derive(Clone, Copy)]
struct Room {
    whole: usize,
    formula: usize,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Style {
    Unicode,
    Ascii,
}

impl Style {
    pub fn times(self) -> &'static str {
        self.pick("×", "*")
    }

    fn about(self) -> &'static str {
        self.pick("≈", "~")
    }

    fn pick(self, unicode: &'static str, ascii: &'static str) -> &'static str {
        match self {
            Self::Unicode => unicode,
            Self::Ascii => ascii,
        }
    }
}

impl Real {
    /// Like `24`, `1/4 = 0.25`, `2√2 ≈ 2.828427` or `≈ 1.340781×10^154 (155 digits)`.
    pub fn show(&self, style: Style) -> String {
        let exact = self.exact(WIDE, style);
        match (exact, self.as_integer()) {
            (Some(exact), Some(_)) => exact,
            (exact, _) => match (exact, self.estimate(style)) {
                (Some(exact), Some((text, true))) => format!("{exact} = {text}"),
                (Some(exact), Some((text, false))) => format!("{exact} {} {text}", style.about()),
                (Some(exact), None) => exact,
                (None, estimate) => self.inexact(estimate, style) + &self.length_note(),
            },
        }
    }

    /// The exact form alone if that is short, and otherwise the estimate alone.
    pub fn brief(&self, style: Style) -> String {
        self.exact(NARROW, style).unwrap_or_else(|| self.inexact(self.estimate(style), style))
    }

    /// Like `2.82842712474619` or `1.34078079299426e154`.
    pub fn approx(&self) -> String {
        if let Some(whole) = self.as_integer().and_then(|whole| i64::try_from(whole).ok()) {
            return whole.to_string();
        }
        let Some(decimal) = self.decimal() else { return self.beyond_range().to_string() };
        let digits = decimal.rounded(JSON_DIGITS).trimmed();
        if PLAIN.contains(&digits.exponent) { digits.plain() } else { digits.scientific("e") }
    }

    pub fn to_f64(&self) -> f64 {
        match (self, self.as_rational().is_none().then(|| self.decimal()).flatten()) {
            (Self::Rational(value), _) => value.to_f64().value(),
            (_, Some(decimal)) => decimal.rounded(20).scientific("e").parse().unwrap_or(f64::NAN),
            (_, None) => self.beyond_range(),
        }
    }

    fn exact(&self, room: Room, style: Style) -> Option<String> {
        let (text, room) = match self.as_rational() {
            Some(value) if fraction::bits(value) > 4 * room.whole => return None,
            Some(value) if value.is_int() => (value.numerator().to_string(), room.whole),
            _ => (formula(self, style)?, room.formula),
        };
        (text.chars().count() <= room).then_some(text)
    }

    fn inexact(&self, estimate: Option<(String, bool)>, style: Style) -> String {
        match estimate {
            Some((text, true)) => text,
            Some((text, false)) => format!("{} {text}", style.about()),
            None if self.beyond_range() == 0.0 => format!("{} 0", style.about()),
            None => "a number too large to write".to_owned(),
        }
    }

    /// Its decimal, and whether that is exact.
    fn estimate(&self, style: Style) -> Option<(String, bool)> {
        let digits = readable(&self.decimal()?);
        if !digits.is_exact && digits.looks_whole() && PLAIN.contains(&digits.exponent) {
            // 4.000000 would pass for 4, so say by how much it misses.
            if let Some((whole, miss)) = self.near_miss() {
                let miss = written(&readable(&miss), style);
                let (sign, size) = miss.strip_prefix('-').map_or(('+', &*miss), |size| ('-', size));
                return Some((format!("{whole} {sign} {size}"), false));
            }
        }
        Some((written(&digits, style), digits.is_exact))
    }

    fn near_miss(&self) -> Option<(super::Integer, Decimal)> {
        with_meter(|meter| {
            let whole = self.round_roughly(meter).ok()?;
            Some((whole.clone(), self.sub(&whole.into(), meter).ok()?.decimal()?))
        })
    }

    fn length_note(&self) -> String {
        let digits =
            self.as_integer().and_then(|_| self.decimal()).map(|decimal| decimal.exponent() + 1);
        digits.map_or_else(String::new, |digits| format!(" ({} digits)", with_commas(digits)))
    }

    fn decimal(&self) -> Option<Decimal> {
        with_meter(|meter| Decimal::of(self, meter).ok().flatten())
    }

    /// Zero or an infinity, for a value that has no leading digits to show.
    fn beyond_range(&self) -> f64 {
        with_meter(|meter| match self.fixed_point(0, fraction::MAX_BITS, meter) {
            Ok(Some(_)) => 0.0,
            _ => self.sign(meter).map_or(f64::NAN, |sign| f64::from(sign as i8) * f64::INFINITY),
        })
    }
}

/// Showing a number cannot fail, so it gets a small allowance of its own.
fn with_meter<T>(work: impl FnOnce(&mut Meter) -> T) -> T {
    work(&mut Meter::for_display(&Budget::unlimited()))
}

/// All the digits of a short decimal; otherwise six places, or six or seven digits if more.
fn readable(decimal: &Decimal) -> Digits {
    let ending = decimal.rounded(ENDING_DIGITS);
    match ending.exponent {
        _ if ending.is_exact => ending,
        exponent if PLAIN.contains(&exponent) => decimal.rounded((exponent + 7).max(6) as usize),
        _ => decimal.rounded(7),
    }
}

fn written(digits: &Digits, style: Style) -> String {
    if PLAIN.contains(&digits.exponent) {
        digits.plain()
    } else {
        digits.scientific(style.pick("×10^", "*10^"))
    }
}
