//! The figures of the coverage charts.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Coverage;
use crate::app::{
    command::{Within, defaults},
    page::{Page, PageCall, Problem},
};

/// For the rules in force, and perhaps for a `rival` preset.
#[derive(Deserialize, TS)]
pub(crate) struct ChartCoverage {
    rival: Option<String>,
    longest: Within<1, 64>,
}

#[derive(Serialize, TS)]
pub(crate) struct CurveView {
    name: String,
    targets: usize,
    points: Vec<CurvePoint>,
}

#[derive(Serialize, TS)]
struct CurvePoint {
    length: usize,
    solved: usize,
    seconds: f64,
    strings: f64,
}

impl PageCall for ChartCoverage {
    type Reply = Vec<CurveView>;

    fn call(self, page: &mut Page) -> Result<Vec<CurveView>, Problem> {
        let in_force = page.setup.rules.session_name().to_owned();
        let names = [in_force].into_iter().chain(self.rival).collect();
        let charts = page.run(Coverage { names, max_length: self.longest, ..defaults() })?;
        let views = charts.curves.into_iter().map(|curve| {
            let points = curve.points.iter().map(|point| CurvePoint {
                length: point.length,
                solved: point.solved,
                seconds: point.time.as_secs_f64(),
                strings: point.strings.to_f64().value(),
            });
            CurveView { points: points.collect(), name: curve.name, targets: curve.targets }
        });
        Ok(views.collect())
    }
}
