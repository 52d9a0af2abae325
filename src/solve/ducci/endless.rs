//! The proof that a game never ends.
//!
//! A step commutes with scaling, turning and mirroring. So if a row is an earlier one, scaled and
//! perhaps turned or mirrored, the rows after it repeat those between them at ever smaller sizes.

use crate::lang::{
    diagnostic::Diagnostic,
    number::{Fault, Meter, Number},
    rules::RuleSet,
    syntax::{Names, Reader},
};

/// The Tribonacci constant, which solves t³ = t² + t + 1.
const TRIBONACCI: &str = "(1+root(3,19+3*sqrt(33))+root(3,19-3*sqrt(33)))/3";

/// Shares of the largest corner that differ by more than this are certainly different.
const ROUNDING: f64 = 1e-9;

/// One step multiplies these corners by t - 1. They are read with [`tribonacci_names`].
pub(crate) const ENDLESS_SQUARE: [&str; 4] = ["1", "t", "t²", "t³"];

/// Names in which `t` is the Tribonacci constant.
pub(crate) fn tribonacci_names() -> Result<Names, Diagnostic> {
    let (mut names, reader) = (Names::default(), Reader::new(RuleSet::unrestricted().dialect()));
    names.define("t", reader.expression(TRIBONACCI)?.expr)?;
    Ok(names)
}

/// The last row of a game is `factor` times the row after `step` steps.
#[derive(Clone, Debug)]
pub(super) struct Likeness {
    pub step: usize,
    pub factor: Number,
}

/// A row in floating point, which can only suggest a likeness.
struct Outline {
    /// Each corner as a share of the largest.
    shares: Vec<f64>,
    total: f64,
    largest: usize,
}

/// The outlines of the rows so far. A row with a negative corner has none.
#[derive(Default)]
pub(super) struct Outlines(Vec<Option<Outline>>);

impl Outlines {
    /// Takes the next `row` of a game, and finds which of the `earlier` ones it is a multiple of.
    pub fn find_likeness(
        &mut self,
        row: &[Number],
        earlier: &[Vec<Number>],
        meter: &mut Meter,
    ) -> Result<Option<Likeness>, Fault> {
        self.0.push(Outline::of(row));
        let Some((Some(new), olds)) = self.0.split_last() else { return Ok(None) };
        let count = row.len();
        for (step, (old, old_row)) in olds.iter().zip(earlier).enumerate() {
            let is_close = |old: &&Outline| (old.total - new.total).abs() < ROUNDING * count as f64;
            let Some(old) = old.as_ref().filter(is_close) else { continue };
            for (start, stride) in (0..count).flat_map(|start| [(start, 1), (start, count - 1)]) {
                let pairs = (0..count)
                    .map(|gone| ((new.largest + gone) % count, (start + gone * stride) % count));
                if pairs.clone().any(|(a, b)| (new.shares[a] - old.shares[b]).abs() > ROUNDING) {
                    continue;
                }
                let factor = row[new.largest].div(&old_row[start], meter)?.settled(meter)?;
                let mut is_multiple = true;
                for (a, b) in pairs.skip(1) {
                    is_multiple &= old_row[b].mul(&factor, meter)?.compare(&row[a], meter)?.is_eq();
                }
                if is_multiple {
                    return Ok(Some(Likeness { step, factor }));
                }
            }
        }
        Ok(None)
    }
}

impl Outline {
    fn of(row: &[Number]) -> Option<Self> {
        let sizes: Vec<f64> = row.iter().map(Number::to_f64).collect();
        let largest = (0..row.len()).max_by(|&a, &b| sizes[a].total_cmp(&sizes[b]))?;
        let shares: Vec<f64> = sizes.iter().map(|size| size / sizes[largest]).collect();
        let is_usable = sizes[largest].is_normal() && sizes.iter().all(|&size| size >= 0.0);
        is_usable.then(|| Self { total: shares.iter().sum(), shares, largest })
    }
}
