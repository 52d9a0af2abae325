//! The number to get close to, and proved distances from it.

use std::fmt;

use crate::lang::{
    budget::Budget,
    diagnostic::Diagnostic,
    eval::evaluate,
    number::{Integer, Meter, Number},
    rules::RuleSet,
    syntax::{Names, Reader},
};

/// π is enclosed between two decimals of this many places.
const PI_PLACES: usize = 80;

/// A real number, such as `pi`, `e` or `√2`.
#[derive(Clone, Debug)]
pub(crate) struct RealTarget {
    /// As it was typed.
    pub text: String,
    /// Its exact value; or, with π in it, its values at the two ends of π's enclosure.
    values: Vec<Number>,
    pub(super) approx: f64,
}

/// How far a value is from a target. Its three printed digits are proved.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Distance {
    /// Zero only if the value is proved to be the target.
    pub(super) size: f64,
}

impl RealTarget {
    /// Reads any expression, in which `pi` and `e` are known. Labels point into `text`.
    pub fn read(text: &str, budget: &Budget) -> Result<Self, Diagnostic> {
        let rules = RuleSet::unrestricted();
        let plain = Reader::new(rules.dialect());
        // `pi` has as many bytes as `π`, so the labels still fit.
        let spelt = text.replace('π', "pi").replace("PI", "pi").replace("Pi", "pi");
        let mut exprs = Vec::new();
        for pi in pi_enclosure() {
            let mut names = Names::default();
            names.define("pi", plain.expression(&format!("{pi}/10^{PI_PLACES}"))?.expr)?;
            names.define("e", plain.expression("2^(1/ln(2))")?.expr)?;
            exprs.push(Reader { names: &names, ..plain }.expression(&spelt)?.expr);
        }
        exprs.dedup();
        let value = |expr| evaluate(expr, &rules, budget).map(|evaluation| evaluation.value);
        let values: Vec<Number> = exprs.iter().map(value).collect::<Result<_, _>>()?;
        let approx = values[0].to_f64();
        if approx.is_nan() || approx.abs() > super::step::LARGEST {
            return Err(Diagnostic::limit("a target to get close to lies within ±10^300")
                .at(exprs[0].span(), "this is too large"));
        }
        Ok(Self { text: text.trim().to_owned(), values, approx })
    }

    /// `None` if the distance cannot be proved to three digits.
    pub(super) fn distance(&self, value: &Number, budget: &Budget) -> Option<Distance> {
        let from = |end: &Number| {
            let meter = &mut Meter::new(budget);
            if value.compare(end, meter).ok()?.is_eq() {
                return Some(Distance { size: 0.0 });
            }
            // These digits come from intervals that are narrowed until both ends agree on them.
            let size = value.sub(end, meter).ok()?.to_f64().abs();
            size.is_normal().then_some(Distance { size })
        };
        let ends: Vec<Distance> = self.values.iter().map(from).collect::<Option<_>>()?;
        let agree = ends
            .windows(2)
            .all(|pair| (pair[0].size / pair[1].size - 1.0).abs() < 1e-12 || pair[0] == pair[1]);
        ends.into_iter().next().filter(|_| agree)
    }
}

impl Distance {
    pub fn is_zero(&self) -> bool {
        self.size == 0.0
    }
}

/// Its first three digits, as records quote them: `5.92e-6` for 5.927e-6. Zero is `0`.
impl fmt::Display for Distance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_zero() {
            return f.write_str("0");
        }
        // A double can fall just short of a round distance such as 0.3.
        let size = self.size * (1.0 + 1e-12);
        let exponent = size.log10().floor() as i32;
        let hundredths = (size / 10f64.powi(exponent) * 100.0) as u32;
        write!(f, "{}.{:02}e{exponent}", hundredths / 100, hundredths % 100)
    }
}

/// Whole numbers below and above π × 10^[`PI_PLACES`], from π = 16 arctan(1/5) − 4 arctan(1/239).
fn pi_enclosure() -> [Integer; 2] {
    let arctan_of_inverse = |n: u32| {
        let (mut power, mut sum) = (Integer::from(10).pow(PI_PLACES) / n, Integer::ZERO);
        for odd in (1..2 * PI_PLACES).step_by(2) {
            sum += if odd % 4 == 1 { &power / odd } else { -&power / odd };
            power /= n * n;
        }
        sum
    };
    let middle = 16 * arctan_of_inverse(5) - 4 * arctan_of_inverse(239);
    // Each term is rounded down by less than 1, and the terms left out come to less than 1.
    let error = Integer::from((16 + 4) * (PI_PLACES + 1));
    [&middle - &error, middle + error]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pi_is_enclosed_tightly() {
        let known =
            "314159265358979323846264338327950288419716939937510582097494459230781640628620899";
        let (known, [low, high]): (Integer, _) = (known.parse().unwrap(), pi_enclosure());
        assert!(low < known && known < high && high - low < 10_000.into());
    }

    #[test]
    fn distances_are_right_far_past_a_double() {
        let budget = Budget::unlimited();
        let distance = |target: &str, value: &str| {
            let target = RealTarget::read(target, &budget).unwrap();
            target.distance(&value.parse().unwrap(), &budget).map(|distance| distance.to_string())
        };
        assert_eq!(distance("π", "355/113").unwrap(), "2.66e-7");
        assert_eq!(distance("pi/2", "1.57079632679489661923").unwrap(), "1.32e-21");
        assert_eq!(distance("e", "2.718281828459045235").unwrap(), "3.60e-19");
        assert_eq!(distance("0.7", "1").unwrap(), "3.00e-1");
        assert_eq!(distance("0", "10^-5").unwrap(), "1.00e-5");
        assert_eq!(distance("√2", "2/√2").unwrap(), "0");
        assert_eq!(distance("pi", &format!("{}/10^{PI_PLACES}", pi_enclosure()[0])), None);
    }
}
