//! The log scales that both kinds of chart share.

use std::ops::RangeInclusive;

use crate::school::teach::coverage::{Curve, Point};

/// Something that is drawn on a log scale.
#[derive(Clone, Copy)]
pub(super) enum Measure {
    Seconds,
    Strings,
}

impl Measure {
    /// Its base-ten logarithm at `point`.
    pub fn log(self, point: &Point) -> f64 {
        match self {
            // A coarse clock may see no time pass.
            Self::Seconds => point.time.as_secs_f64().max(1e-5).log10(),
            Self::Strings => point.strings.to_f64().value().log10(),
        }
    }

    /// The powers of ten that take in every point.
    pub fn decades(self, curves: &[Curve]) -> RangeInclusive<i32> {
        let logs = curves.iter().flat_map(|curve| &curve.points).map(|point| self.log(point));
        let floors = logs.map(|log| log.floor() as i32);
        floors.clone().min().unwrap_or(0)..=floors.max().unwrap_or(0) + 1
    }

    /// The value whose logarithm is `log`, to two or three digits.
    pub fn label(self, log: f64) -> String {
        let short = |value: f64| match format!("{value:.1}") {
            text if value >= 10.0 || text.ends_with(".0") => format!("{value:.0}"),
            text => text,
        };
        match self {
            Self::Seconds if log < -3.0 => format!("{} ms", 10f64.powf(log + 5.0).round() / 1e2),
            Self::Seconds if log < 0.0 => format!("{} ms", short(10f64.powf(log + 3.0))),
            Self::Seconds => format!("{} s", short(10f64.powf(log))),
            Self::Strings if log < 6.0 => format!("{:.0}", 10f64.powf(log)),
            Self::Strings if log.fract() == 0.0 => format!("10^{log}"),
            Self::Strings => format!("{:.1e}", 10f64.powf(log)).replace('e', "×10^"),
        }
    }
}
