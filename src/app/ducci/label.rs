//! How a corner is written.

use crate::{
    app::render::text,
    lang::number::{BitTest, Natural, Number, Rational, UnsignedAbs},
};

#[derive(Clone, Copy, Debug)]
pub(super) struct Labels {
    /// Whether a fraction whose decimal ends is written as that.
    pub decimals: bool,
    pub unicode: bool,
}

impl Labels {
    /// For a program to read.
    pub const DATA: Self = Self { decimals: false, unicode: false };

    /// In full, and with no space inside. Only a form too tangled to write is approximate.
    pub fn full(self, corner: &Number) -> String {
        self.exact(corner).unwrap_or_else(|| self.approximate(corner, f64::DIGITS as usize))
    }

    /// Each corner in full if that takes no more than `room` characters, and otherwise rounded.
    pub fn row_within(self, room: usize, row: &[Number]) -> Vec<String> {
        let label = |one| self.exact_within(room, one).unwrap_or_else(|| self.rounded(one));
        row.iter().map(label).collect()
    }

    pub fn exact_within(self, room: usize, corner: &Number) -> Option<String> {
        let is_huge = |value: &Rational| value.numerator().bit_len() > 4 * room;
        let exact = (!corner.as_rational().is_some_and(is_huge)).then(|| self.exact(corner));
        exact.flatten().filter(|text| text.chars().count() <= room)
    }

    pub fn rounded(self, corner: &Number) -> String {
        self.approximate(corner, 7)
    }

    fn exact(self, corner: &Number) -> Option<String> {
        let decimal = corner.as_rational().filter(|_| self.decimals).and_then(ending_decimal);
        let text = decimal.or_else(|| Some(corner.formula()?.replace(' ', "")))?;
        Some(if self.unicode { text } else { text::to_ascii(&text).into_owned() })
    }

    fn approximate(self, corner: &Number, digits: usize) -> String {
        let text = corner.approx();
        let (leading, exponent) = text.split_once('e').unwrap_or((&text, "0"));
        // A double holds the leading digits, but may not hold the exponent.
        let rounded = format!("{:.*e}", digits - 1, leading.parse().unwrap_or(f64::NAN));
        let (leading, carry) = rounded.split_once('e').unwrap_or((&rounded, "0"));
        let exponent: i64 =
            [exponent, carry].iter().filter_map(|part| part.parse::<i64>().ok()).sum();
        let about = if self.unicode { '≈' } else { '~' };
        match usize::try_from(digits as i64 - 1 - exponent) {
            Ok(places) if exponent > -4 => format!("{about}{:.places$}", corner.to_f64()),
            _ => format!("{about}{leading}e{exponent}"),
        }
    }
}

/// `None` for a whole number, and for a decimal that never ends or is very long.
fn ending_decimal(value: &Rational) -> Option<String> {
    const MAX_PLACES: usize = 60;
    let bottom = value.denominator();
    let (places, scale) = (1..bottom.bit_len().min(MAX_PLACES + 1))
        .map(|places| (places, Natural::from(10u8).pow(places)))
        .find(|(_, scale)| (scale % bottom).is_zero())?;
    let size = value.numerator().unsigned_abs() * (&scale / bottom);
    let sign = if *value < Rational::ZERO { "-" } else { "" };
    Some(format!("{sign}{}.{:0>places$}", &size / &scale, (&size % &scale).to_string()))
}
