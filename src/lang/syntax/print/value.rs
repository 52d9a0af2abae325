//! Values, as they are written in a line of working.

use crate::lang::{
    budget::Budget,
    number::{Abs, Integer, Meter, Number, Rational, Signed},
    operator::Precedence,
    syntax::{Expr, Region},
};

/// A decimal with more places than this is clearer as a fraction.
const MAX_PLACES: usize = 8;

/// Text that is printed in place of a part, such as its value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct StandIn {
    pub text: String,
    /// How tightly the text holds together.
    pub precedence: Precedence,
}

impl Expr {
    /// `value` in short, as the writer of this expression would put it: `1.6` if they wrote
    /// decimals, and otherwise `8/5`.
    pub fn quote(&self, value: &Number) -> String {
        self.as_decimal(value).unwrap_or_else(|| value.brief())
    }

    /// `value` as a decimal that ends, if it is not whole and this expression has such a decimal.
    pub fn as_decimal(&self, value: &Number) -> Option<String> {
        let mut literals = self.literals().map(|(literal, _)| literal);
        let has_decimals = literals.any(|it| !it.after_point().is_empty() && it.recurring() == 0);
        decimal(value.as_rational().filter(|_| has_decimals)?)
    }

    /// Any value but a plain one is kept in brackets, where it cannot pass for work still to do.
    pub fn stand_in(&self, value: &Number) -> StandIn {
        let is_plain = value.to_i64().is_some() || self.as_decimal(value).is_some();
        let is_root = !is_plain && is_lone_root(value);
        let precedence = match value.to_f64() < 0.0 {
            true if is_plain || is_root => Precedence::Negation,
            false if is_plain => Precedence::Atom,
            false if is_root => Precedence::Prefix,
            _ => Precedence::Or,
        };
        StandIn { text: self.quote(value), precedence }
    }
}

fn decimal(value: &Rational) -> Option<String> {
    let size = value.clone().abs();
    let (places, scaled) = (0..=MAX_PLACES)
        .map(|places| (places, &size * Rational::from(Integer::from(10).pow(places))))
        .find(|(_, scaled)| scaled.is_int())
        .filter(|&(places, _)| places > 0)?;
    let digits = format!("{:01$}", u64::try_from(scaled.numerator()).ok()?, places + 1);
    let (whole, fraction) = digits.split_at(digits.len() - places);
    let (sign, mark) = (if value.is_negative() { "-" } else { "" }, Region::current().decimal("."));
    Some(format!("{sign}{whole}{mark}{fraction}"))
}

/// Whether `value` is written as `√n` or `-√n`, with nothing taken out of the root.
fn is_lone_root(value: &Number) -> bool {
    const LARGEST: i64 = 1_000_000;
    let square = value.square(&mut Meter::new(&Budget::unlimited())).ok();
    let square = square.and_then(|square| square.to_i64()).filter(|&n| n <= LARGEST);
    square.is_some_and(|n| (2..=n.isqrt()).all(|factor| n % (factor * factor) != 0))
}
